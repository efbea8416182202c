//! A game that has been played.

use std::time::Duration;

use jiff::Timestamp;
use komadai_core::game::TimeoutOrigin;
use komadai_core::record::Record;
use komadai_core::shogi::{ByColor, Move, Score};
use komadai_core::usi::SearchStats;
use komadai_runtime::engine::Excerpt;
use serde::{Deserialize, Serialize};

use super::effort::Effort;
use super::incident::IncidentReport;
use super::row::GameRow;

/// A game on its way to the disk.
pub struct FinishedGame {
    pub row: GameRow,
    /// None if it never began.
    pub record: Option<Record>,
    pub moves: Vec<PlayedMove>,
    pub efforts: ByColor<Effort>,
    /// Its start and its end.
    pub times: [Timestamp; 2],
    pub origin: Option<TimeoutOrigin>,
    pub breakdown: Option<Breakdown>,
    pub transcripts: ByColor<Option<GameTranscript>>,
    pub incidents: Vec<IncidentReport>,
}

/// What one engine was told and said in a game.
pub struct GameTranscript {
    /// How it was started and what it had been told before, which may be many games ago: keys with their values.
    pub setup: Vec<(String, String)>,
    pub lines: Excerpt,
}

#[derive(Clone, Copy, Debug)]
pub struct PlayedMove {
    pub mv: Move,
    /// What the clock was charged, which leaves out our own stalls.
    pub charged: Duration,
    /// From `go` to `bestmove`.
    pub elapsed: Duration,
    pub score: Option<Score>,
    pub effort: SearchStats,
}

/// An engine's failure in a game.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Breakdown {
    pub engine: usize,
    pub phase: FailurePhase,
}

/// They are stored under these names.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FailurePhase {
    EngineStart,
    Isready,
    Think,
    MoveValidation,
}
