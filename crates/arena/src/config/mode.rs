//! What a run is for, and what follows from that before any game is played.

use std::sync::Arc;
use std::time::Duration;

use super::sprt::Test;
use super::spsa::Tuning;

/// `state.json` only mirrors the database.
const STATE_EVERY: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub enum ModeConfig {
    Tournament,
    Sprt(Test),
    Spsa(Arc<Tuning>),
    /// Two copies of one engine play for the sake of training data.
    Generate,
}

impl ModeConfig {
    /// Whether all the entrants are copies of one engine.
    pub fn is_self_play(&self) -> bool {
        matches!(self, Self::Spsa(_) | Self::Generate)
    }

    /// The id of the game at `index`, if it is not the one that the schedule gives.
    pub fn game_id(&self, index: usize) -> Option<String> {
        match self {
            Self::Tournament | Self::Sprt(_) | Self::Generate => None,
            Self::Spsa(tuning) => Some(tuning.game_id(index)),
        }
    }

    /// The index from which invalid games may be played again, given that of the last valid game.
    pub fn first_replayable(&self, last_valid: usize) -> usize {
        match self {
            Self::Tournament | Self::Sprt(_) | Self::Generate => 0,
            // A tuning cannot go back behind an update from whose values valid games have been played.
            Self::Spsa(tuning) => tuning.stage_start(last_valid),
        }
    }

    /// How often the files that mirror the database are written.
    pub fn mirror_every(&self) -> Duration {
        match self {
            Self::Tournament | Self::Sprt(_) | Self::Generate => STATE_EVERY,
            Self::Spsa(tuning) => tuning.mirror_every,
        }
    }
}
