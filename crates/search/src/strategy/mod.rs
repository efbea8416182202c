//! Openings as one side's plan: steps towards a formation, whatever the other side plays.
//!
//! Nothing here knows of the search. Each module uses only those above it.

mod trails;

mod step;

mod plans;

mod choice;

mod advice;

pub(crate) use advice::{Advice, advise};
pub use choice::{ParseStrategyError, Strategy};
