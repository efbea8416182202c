//! The page of a test suite: its files and engines, and then what they made of each position.

mod form;
mod list;
mod page;
mod report;
mod scatter;

pub use page::{SuiteAction, SuitePage};
