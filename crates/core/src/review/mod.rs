//! Game review: which positions to search, what the results say of each move, and how a record holds them.
//!
//! A review is nothing but evaluations on the main line, so whatever keeps a record's notes keeps it.
//!
//! ```
//! use komadai_core::review::{VerdictScale, Verdict};
//!
//! assert_eq!(VerdictScale::default().verdict(12.5), Some(Verdict::Dubious));
//! ```

mod puzzle;
mod reviewer;
mod signature;
mod storage;
mod summary;
mod verdict;

pub use puzzle::{Attempt, Puzzle};
pub use reviewer::{ReviewSearch, Reviewer};
pub use signature::Signature;
pub use storage::{Findings, candidates, clear, is_reviewed};
pub use summary::{ReviewSummary, SideSummary};
pub use verdict::{MoveReview, Verdict, VerdictScale};
