//! Game review: which positions to search, what the results say of each move, and how a record holds them.
//!
//! A review is nothing but evaluations on the main line, so whatever keeps a record's notes keeps it.
//!
//! ```
//! use komadai_core::review::{VerdictScale, Verdict};
//!
//! assert_eq!(VerdictScale::default().verdict(12.5), Some(Verdict::Dubious));
//! ```

mod calibration;
mod doubt;
mod explanation;
mod lines;
mod material;
mod puzzle;
mod reason;
mod reviewer;
mod scope;
mod signature;
mod storage;
mod summary;
mod verdict;

pub use calibration::Calibration;
pub use explanation::{Draft, ProvedMate};
pub use lines::lines_of;
pub use material::is_in_danger;
pub use puzzle::{Attempt, Puzzle};
pub use reason::{Reason, ReasonKind};
pub use reviewer::{Method, Purpose, ReviewSearch, Reviewer};
pub use scope::Scope;
pub use signature::Signature;
pub use storage::{Findings, candidates, clear, is_reviewed, judging_lines, overrules};
pub use summary::{ReviewSummary, SideSummary, accuracy};
pub use verdict::{MoveReview, Verdict, VerdictScale};
