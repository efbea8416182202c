//! Playing and watching on a CSA server. Each game has a tab like any other.

mod passwords;
mod play_dialog;
mod state;
mod watch_dialog;

pub use state::{ServerAction, Servers};
