//! Clocks and the referee. Nothing here does I/O or reads a clock.
//!
//! ```
//! use komadai_core::game::{Reason, Rules};
//!
//! let game = format!("startpos moves {}", "2h3h 8b7b 3h2h 7b8b ".repeat(3)).parse()?;
//! assert_eq!(Rules::default().verdict(&game).map(|outcome| outcome.reason), Some(Reason::Repetition));
//! # Ok::<(), komadai_core::shogi::PositionError>(())
//! ```

mod adjudication;
mod clock;
mod limits;
mod outcome;
mod piece_toss;
mod referee;
mod vote;

pub use adjudication::{Adjudicator, Resign, ScoreDraw, TimeoutOrigin};
pub use clock::{ClockReading, Clocks};
pub use limits::Limits;
pub use outcome::{Outcome, Reason};
pub use piece_toss::PieceToss;
pub use referee::Rules;
pub use referee::quote_output;
pub use vote::{Ballot, Proposal, Stance, Vote, VoteRule};
