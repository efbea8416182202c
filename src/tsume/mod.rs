//! Mating problems (詰将棋): the sets that ship, a user's own, and the state of an attempt at one.
//!
//! ```
//! use komadai::tsume::{ProblemSet, Source};
//!
//! let set = ProblemSet::open(Source::Shipped(3))?;
//! assert_eq!(set.problems[0].solution.as_ref().map(Vec::len), Some(3));
//! # Ok::<(), String>(())
//! ```

mod attempt;
mod problem;
mod set;

pub use attempt::{Attempt, AttemptState, Grade};
pub use problem::MateProblem;
pub use set::{ProblemSet, Source};
