//! All that is shown of a run at one moment.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use komadai_core::shogi::ByColor;
use komadai_core::stats::{Estimate, Interval, Outcome, Sample};

use super::{GameList, Incident, SprtState, Status};
use crate::TuningState;

/// Engines are numbered by their place in `engines`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub name: String,
    /// None until it has been made.
    pub folder: Option<PathBuf>,
    pub status: Status,
    pub resumable: bool,
    /// Why the run in `folder` was not resumed. The games are then those that it holds.
    pub refusal: Option<Refusal>,
    pub engines: Vec<String>,
    pub scheduled: usize,
    pub invalid: usize,
    /// How many games repeat an earlier one of the same players move for move.
    pub repeated: usize,
    /// By engine, and then by kind.
    pub incidents: Vec<Incident>,
    pub time_left: Option<Duration>,
    pub games: GameList,
    /// How many of them were played before it was resumed.
    pub resumed: usize,
    /// The best first.
    pub standings: Vec<Standing>,
    /// Each engine's results against each opponent.
    pub crosstable: Vec<Vec<Tally>>,
    /// The same without repeats.
    pub distinct: Vec<Vec<Tally>>,
    /// With exactly two engines.
    pub duel: Option<Duel>,
    pub sprt: Option<SprtState>,
    /// In an SPSA run.
    pub tuning: Option<TuningState>,
    /// At most 257 moments, evenly spread, of which the last is the present.
    pub history: Vec<Point>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// New games would not belong with the stored ones, so only a fresh start is left.
    Changed,
    /// It may work another time.
    Failed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub engine: usize,
    pub tally: Tally,
    pub sides: ByColor<Tally>,
    /// `tally` without repeats.
    pub distinct: Tally,
    /// In Elo above the average of all.
    pub rating: Estimate,
    /// By the `rating` block: it moves with each game, and so depends on their order.
    pub running_elo: f64,
}

/// One of two engines' results against the other, without repeats. In an SPRT it is the test's sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duel {
    pub engine: usize,
    pub sample: Sample,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    pub games: usize,
    /// Each engine's; empty with two engines.
    pub ratings: Vec<f64>,
    /// Of the duel.
    pub elo: Option<f64>,
    pub interval: Interval,
    pub llr: Option<f64>,
}

impl Tally {
    pub(crate) fn add(&mut self, outcome: Outcome) {
        *match outcome {
            Outcome::Win => &mut self.wins,
            Outcome::Draw => &mut self.draws,
            Outcome::Loss => &mut self.losses,
        } += 1;
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, from 0 to 1.
    pub fn score(self) -> Option<f64> {
        self.sample().score()
    }

    pub fn sample(self) -> Sample {
        Sample::games(self.wins, self.draws, self.losses)
    }

    /// As the opponent sees it.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{}-{}", self.wins, self.draws, self.losses))
    }
}

impl Duel {
    /// A sweep has no variance, but its wins and losses still tell.
    pub fn los(&self) -> Option<f64> {
        self.sample.los().or_else(|| self.sample.los_of_decisive_games())
    }
}

impl Snapshot {
    /// The chance that `engine` is stronger than `opponent`.
    pub fn los(&self, engine: usize, opponent: usize) -> Option<f64> {
        match self.duel {
            Some(duel) if duel.engine == engine => duel.los(),
            Some(duel) => duel.los().map(|los| 1.0 - los),
            None => Duel { engine, sample: self.distinct[engine][opponent].sample() }.los(),
        }
    }
}
