//! The user's choices of what the board shows.

use serde::{Deserialize, Serialize};

use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct BoardOptions {
    pub coordinates: bool,
    /// Each kind of piece keeps its place on a stand, held or not.
    pub empty_places: bool,
    /// A hand runs from pawn to rook, and not from rook to pawn.
    pub pawns_first: bool,
    /// Pieces that would be lost to a capture are marked.
    pub dangers: bool,
    /// For each engine.
    pub most_arrows: u8,
    /// A candidate that is more points of win rate behind the best has no arrow.
    pub arrow_range: u8,
    pub arrow_label: ArrowLabel,
}

/// What a candidate's arrow says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ArrowLabel {
    Rank,
    Score,
}

impl Default for BoardOptions {
    fn default() -> Self {
        Self {
            coordinates: true,
            empty_places: false,
            pawns_first: false,
            dangers: false,
            most_arrows: 4,
            arrow_range: 100,
            arrow_label: ArrowLabel::Rank,
        }
    }
}

impl BoardOptions {
    pub const ARROW_COUNTS: [u8; 6] = [1, 2, 3, 4, 6, 10];
    pub const ARROW_RANGES: [u8; 5] = [2, 5, 10, 20, 100];

    pub fn held_in_range(self) -> Self {
        Self { most_arrows: self.most_arrows.clamp(1, 10), arrow_range: self.arrow_range.min(100), ..self }
    }
}

impl ArrowLabel {
    pub const ALL: [Self; 2] = [Self::Rank, Self::Score];

    pub fn label(self) -> String {
        tr!(["arrow-label-rank", "arrow-label-score"][self as usize])
    }
}
