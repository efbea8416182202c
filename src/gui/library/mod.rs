//! The library of games: its page, with the table, the statistics and the training; the explorer; and the work that
//! goes on behind them.

mod actions;
mod background;
mod drill;
pub mod explorer;
mod followed;
mod form;
mod games;
mod importing;
mod owner;
mod page;
mod pieces_dialog;
mod plots;
mod preview;
pub mod repertoire;
mod state;
mod statistics;
mod table;
mod toolbar;
mod training;
mod watching;

pub use actions::{LibraryAction, OpenGame, ShowLibrary};
pub use page::{LibraryPage, PageEdit};
pub use state::GameLibrary;
