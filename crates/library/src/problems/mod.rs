//! Next-move problems from a player's own mistakes, and the schedule on which they come back.

mod choosing;
mod problem;
mod schedule;
mod set;

pub use choosing::{LINES, Suspect};
pub use problem::{Candidate, Origin, Problem};
pub use schedule::{Day, Grade, NEW_A_DAY, Standing};
pub use set::{ProblemSet, SetError};
