//! Reviews, searches for mate, and mistakes as puzzles.

mod actions;
mod mate_search;
mod review_options;
pub mod review_page;
mod reviewing;
mod state;
pub mod study_cards;
mod training;
mod view;

pub use actions::StudyAction;
pub use reviewing::{ReviewAction, chosen_engine, usual_review};
pub use state::{Study, StudyTab};
pub use view::StudyView;
