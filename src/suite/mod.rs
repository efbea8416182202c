//! Test suites: positions with their right answers, what engines made of them, and where two engines disagree.
//!
//! ```
//! use komadai::suite::{Goal, Suite};
//!
//! let suite = Suite::parse("startpos moves 7g7f\t3c3d 8c8d", "replies.tsv".as_ref())?;
//! assert_eq!(suite.cases[0].goal, Some(Goal::Moves(vec!["3c3d".parse()?, "8c8d".parse()?])));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod case;
mod reading;
mod results;

pub use attempt::{Attempt, Moment};
pub use case::{Case, Goal};
pub use reading::Suite;
pub use results::{Disagreement, Results, Tally};
