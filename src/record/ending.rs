//! How a line of a record ends.

use crate::shogi::Color;

/// An ending takes the place of the next move, so it speaks of the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Resign,
    Mate,
    Timeout,
    FoulLoss,
    FoulWin,
    EnteringKing,
    Repetition,
    Impasse,
    Draw,
    MaxMoves,
    Interrupt,
    NoMate,
    DefaultWin,
    DefaultLoss,
    /// A word that no format defines, kept as it was written.
    Other(Box<str>),
}

impl Ending {
    /// Who won, when `turn` was to move.
    pub fn winner(&self, turn: Color) -> Option<Color> {
        match self {
            Self::Resign | Self::Mate | Self::Timeout | Self::FoulLoss | Self::DefaultLoss => Some(!turn),
            Self::FoulWin | Self::EnteringKing | Self::DefaultWin => Some(turn),
            _ => None,
        }
    }
}
