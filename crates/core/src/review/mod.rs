//! Game review: which positions to search, what the results say of each move, and how a record holds them.
//!
//! A review is nothing but evaluations on the main line, so whatever keeps a record's notes keeps it.
//!
//! ```
//! use komadai_core::review::{Scale, Verdict};
//!
//! assert_eq!(Scale::default().verdict(12.5), Some(Verdict::Dubious));
//! ```

mod puzzle;
mod reviewer;
mod signature;
mod storage;
mod summary;
mod verdict;

pub use puzzle::{Attempt, Puzzle};
pub use reviewer::{Reviewer, Task};
pub use signature::Signature;
pub use storage::{Findings, candidates, clear, is_reviewed};
pub use summary::{SideSummary, Summary};
pub use verdict::{MoveReview, Scale, Verdict};
