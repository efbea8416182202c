//! Openings as one side's plan: steps towards a formation, whatever the other side plays.
//!
//! Only `following` knows of the search. Each module uses only those above it.

mod trails;

mod step;

mod plans;

mod choice;

mod advice;

mod following;

pub use choice::{ParseStrategyError, Strategy};
