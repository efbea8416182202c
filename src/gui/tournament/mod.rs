//! The page of a tournament: its form, and then its results.

mod actions;
mod boards;
mod form;
mod game_list;
mod layout;
mod opening;
mod page;
mod plot;
mod progress;
mod ratings;
mod settings;
mod tables;
mod tuning;

pub use actions::TournamentAction;
pub use opening::{OpenTournament, UnfinishedRun};
pub use page::TournamentPage;
pub use ratings::RatingsAction;
