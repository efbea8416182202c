//! The built-in engine's networks: the banner that offers one, their dialog, and installing them.

mod actions;
pub mod banner;
mod dialog;
pub mod evaluation;
mod state;

pub use actions::NetworkAction;
pub use state::Networks;
