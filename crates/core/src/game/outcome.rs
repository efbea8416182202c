//! How a game ended.

use super::TimeoutOrigin;
use crate::record::Ending;
use crate::shogi::{Color, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Reason {
    Resign,
    Mate,
    Repetition,
    PerpetualCheck,
    Declaration,
    Try,
    Impasse,
    MaxPlies,
    Timeout,
    /// An illegal move, or a declaration that fails.
    IllegalMove,
    EngineFailure,
    Adjudication,
    Interrupted,
    /// Both engines' scores have stayed even.
    ScoreDraw,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Outcome {
    pub winner: Option<Color>,
    pub reason: Reason,
    /// What happened, in the user's language.
    pub explanation: String,
    /// How a record ends: after the foul, if there is one.
    pub ending: Ending,
    /// The illegal move that lost, if a board can show it.
    pub foul: Option<Move>,
    /// Whose fault a timeout is, in a game with a watchdog. With no winner the game is invalid.
    pub origin: Option<TimeoutOrigin>,
}

impl Reason {
    pub const ALL: [Self; 14] = [
        Self::Resign,
        Self::Mate,
        Self::Repetition,
        Self::PerpetualCheck,
        Self::Declaration,
        Self::Try,
        Self::Impasse,
        Self::MaxPlies,
        Self::Timeout,
        Self::IllegalMove,
        Self::EngineFailure,
        Self::Adjudication,
        Self::Interrupted,
        Self::ScoreDraw,
    ];

    /// The name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Resign => "resign",
            Self::Mate => "mate",
            Self::Repetition => "repetition",
            Self::PerpetualCheck => "perpetual_check",
            Self::Declaration => "declaration",
            Self::Try => "try",
            Self::Impasse => "impasse",
            Self::MaxPlies => "max_plies",
            Self::Timeout => "timeout",
            Self::IllegalMove => "illegal_move",
            Self::EngineFailure => "engine_failure",
            Self::Adjudication => "adjudication",
            Self::Interrupted => "interrupted",
            Self::ScoreDraw => "score_draw",
        }
    }

    /// Whether a record's ending falls short of telling it, so that a comment must.
    pub fn needs_comment(self) -> bool {
        matches!(
            self,
            Self::PerpetualCheck
                | Self::Try
                | Self::IllegalMove
                | Self::EngineFailure
                | Self::Adjudication
                | Self::ScoreDraw
        )
    }
}
