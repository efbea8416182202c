//! What people and engines have said about a position.

use crate::shogi::{Move, Score, Square};

/// The notes on a node. They concern the position after its move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The user's own text, without the lines that stand for evaluations and marks.
    pub comment: String,
    pub bookmark: Option<String>,
    pub evaluations: Vec<Evaluation>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// The search with which the player chose this move.
    Player,
    Analysis,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub source: Source,
    pub engine: Option<String>,
    pub score: Score,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// The expected line, from the position after the node's move.
    pub line: Vec<Move>,
}

/// Something that the user drew on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Arrow { from: Square, to: Square },
    Circle(Square),
}
