//! All that is shown of a run at one moment.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use komadai_core::shogi::ByColor;
use komadai_core::stats::{Estimate, Interval, Sample, Tally};
use komadai_core::text::one_line;
use komadai_core::tr;

use super::settings::Settings;
use crate::completion::Status;
use crate::game::{Effort, GameList, Incident, LiveGame};
use crate::mode::{SprtState, TuningState};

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
    pub settings: Arc<Settings>,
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
    pub effort: Effort,
    pub time_losses: u64,
    /// In games and between them.
    pub crashes: u64,
    /// The pairs of games from one opening in which it scored 0, ½, 1, 1½ and 2. A pair with a repeat is left out.
    pub pairs: [u64; 5],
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

impl Duel {
    /// A sweep has no variance, but its wins and losses still tell.
    pub fn los(&self) -> Option<f64> {
        self.sample.los().or_else(|| self.sample.los_of_decisive_games())
    }
}

impl Snapshot {
    /// The pairs of a duel's engine, if it has any. In a test that counts pairs they are its sample.
    pub fn pentanomial(&self) -> Option<[u64; 5]> {
        let duel = self.duel?;
        let standing = self.standings.iter().find(|standing| standing.engine == duel.engine)?;
        let pairs = self.sprt.as_ref().and_then(SprtState::pairs).unwrap_or(standing.pairs);
        (pairs != [0; 5]).then_some(pairs)
    }

    /// Whether it has ended only for want of games, and Komadai can add some.
    pub fn can_be_extended(&self) -> bool {
        self.settings.is_own && self.settings.length.is_some() && self.status.is_out_of_games()
    }

    pub fn incident_text(&self, incident: &Incident) -> String {
        one_line(&tr!(
            "incident-line",
            engine = self.engines[incident.engine],
            kind = incident.kind_name(),
            times = incident.count,
            example = incident.example_text().split_whitespace().collect::<Vec<_>>().join(" "),
        ))
    }

    /// The chance that `engine` is stronger than `opponent`.
    pub fn los(&self, engine: usize, opponent: usize) -> Option<f64> {
        match self.duel {
            Some(duel) if duel.engine == engine => duel.los(),
            Some(duel) => duel.los().map(|los| 1.0 - los),
            None => Duel { engine, sample: self.distinct[engine][opponent].sample() }.los(),
        }
    }
}

/// A run at one moment, with its games in play.
pub struct RunView {
    /// Another run that is shown at the same address has another.
    pub run_id: String,
    pub snapshot: Arc<Snapshot>,
    pub live: Vec<LiveGame>,
}
