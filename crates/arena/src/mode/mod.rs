//! What a run is for: which game may be next, what a finished game changes, and when the run is done.

mod sprt;
mod spsa;

use komadai_core::shogi::ByColor;

pub use self::sprt::{Sequential, SprtState};
use self::spsa::Tuner;
pub use self::spsa::{Check, Moment, TuningState};
use crate::completion::Termination;
use crate::config::ModeConfig;
use crate::game::{GameRow, Variant};

#[derive(Clone, Debug)]
pub enum Mode {
    /// Every scheduled game is played.
    Tournament,
    Sprt(Box<Sequential>),
    Spsa(Tuner),
}

impl Mode {
    /// As it stands before the first game.
    pub fn new(config: &ModeConfig) -> Self {
        match config {
            ModeConfig::Tournament | ModeConfig::Generate => Self::Tournament,
            ModeConfig::Sprt(test) => Self::Sprt(Box::new(Sequential::new(*test))),
            ModeConfig::Spsa(tuning) => Self::Spsa(Tuner::new(tuning.clone())),
        }
    }

    /// What the `players` are told before the game at `index`, or None if that game must wait for others to end.
    pub fn next(&self, index: usize, players: ByColor<usize>) -> Option<ByColor<Variant>> {
        match self {
            Self::Tournament | Self::Sprt(_) => Some(ByColor::default()),
            Self::Spsa(tuner) => tuner.is_due(index).then(|| tuner.variants(index, players)),
        }
    }

    pub fn record(&mut self, game: &GameRow) {
        match self {
            Self::Tournament => {}
            Self::Sprt(test) => test.add(game),
            Self::Spsa(tuner) => tuner.add(game),
        }
    }

    /// Why no more games are needed, whatever is left of the schedule.
    pub fn done(&self) -> Option<Termination> {
        match self {
            Self::Tournament => None,
            Self::Sprt(test) if test.is_decided() => Some(Termination::SprtFinished),
            Self::Sprt(test) => test.is_repeating().then_some(Termination::SprtRepeating),
            Self::Spsa(tuner) => tuner.has_settled.then_some(Termination::Settled),
        }
    }

    /// Whether later games wait for a result from each earlier one, so that none can be stored as invalid.
    pub fn needs_every_result(&self) -> bool {
        matches!(self, Self::Spsa(_))
    }

    /// Whether each entrant is the same player throughout. In a tuning they change with each update.
    pub fn has_fixed_players(&self) -> bool {
        !matches!(self, Self::Spsa(_))
    }

    pub fn sprt(&self) -> Option<&SprtState> {
        match self {
            Self::Sprt(test) => Some(&test.state),
            Self::Tournament | Self::Spsa(_) => None,
        }
    }

    pub fn tuning(&self) -> Option<&TuningState> {
        match self {
            Self::Spsa(tuner) => Some(&tuner.state),
            Self::Tournament | Self::Sprt(_) => None,
        }
    }
}
