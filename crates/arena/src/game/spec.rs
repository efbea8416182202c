//! A game that is yet to be played.

use komadai_core::game::Limits;
use komadai_core::shogi::ByColor;
use serde::{Deserialize, Serialize};

use crate::config::{Opening, TimeControl};

/// All that sets one game apart from the others of its run. The director and a worker play from the same.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameSpec {
    pub id: String,
    /// Its place in the schedule, from 1.
    pub number: usize,
    /// The run's name.
    pub event: String,
    /// By their place among the entrants.
    pub players: ByColor<usize>,
    pub time_controls: ByColor<TimeControl>,
    pub variants: ByColor<Variant>,
    pub opening: Opening,
    /// `file:line`.
    pub opening_id: Option<String>,
    /// The two games of one opening share it.
    pub pair: Option<u32>,
}

/// What an engine is told before one game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Variant {
    pub values: Vec<(String, String)>,
    pub clears_hash: bool,
}

impl GameSpec {
    pub fn limits(&self) -> ByColor<Limits> {
        self.time_controls.map(|control| control.limits)
    }

    pub fn has_player(&self, entrant: usize) -> bool {
        self.players.black == entrant || self.players.white == entrant
    }
}
