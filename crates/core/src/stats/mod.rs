//! What the results of games say about strength: Elo, sequential tests and ratings.
//!
//! ```
//! use komadai_core::stats::{Decision, Sample, Scale, Sprt};
//!
//! let sample = Sample::games(600, 20, 380);
//! assert_eq!(sample.elo().map(f64::round), Some(78.0));
//! let test = Sprt::new(0.0, 10.0, 0.05, 0.05, Scale::Logistic)?;
//! assert_eq!(test.decide(test.llr(&sample)), Decision::AcceptH1);
//! # Ok::<(), komadai_core::stats::SprtError>(())
//! ```

mod ratings;
mod running;
mod sample;
mod sprt;
mod tally;

pub use ratings::{Estimate, Pairing, Ratings};
pub use running::RunningElo;
pub use sample::{Interval, Outcome, Sample};
pub use sprt::{Decision, Scale, Sprt, SprtError};
pub use tally::Tally;

/// The Elo difference that multiplies the odds of winning by e.
const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

/// A normal variable lies within this many standard deviations of its mean 95 times in 100.
const Z_95: f64 = 1.959_963_984_540_054;
