//! Clocks, adjudication and the rules of the game.

use std::time::Duration;

use komadai_core::game::{Limits, Resign, ScoreDraw};
use komadai_core::shogi::ImpasseRule;
use komadai_runtime::play::Overtime;

/// The database counts plies in 16 bits.
pub const MOST_PLIES: u32 = 30_000;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct TimeControl {
    pub limits: Limits,
    pub margin: Duration,
    pub allows_timeout: bool,
    pub longest_wait: Duration,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct GameRules {
    pub impasse: ImpasseRule,
    /// Counted from the even start, so an opening's moves are part of it.
    pub max_plies: Option<u32>,
    /// The options by which engines are told `max_plies`.
    pub max_plies_options: Vec<String>,
    pub resign: Option<Resign>,
    pub draw: Option<ScoreDraw>,
    pub occurrences: usize,
}

impl Default for TimeControl {
    fn default() -> Self {
        let margin = Duration::from_millis(500);
        let longest_wait = Duration::from_secs(600);
        Self { limits: Limits::default(), margin, allows_timeout: false, longest_wait }
    }
}

impl TimeControl {
    pub fn overtime(&self) -> Overtime {
        if self.allows_timeout {
            Overtime::DrawsAfter(self.longest_wait)
        } else {
            Overtime::LosesAfter { grace: self.margin, longest_wait: self.longest_wait }
        }
    }
}
