//! What people and engines have said about a position.

use crate::shogi::{Move, Score, Square};

/// The notes on a node. They concern the position after its move.
#[derive(Clone, Debug, Default, Eq)]
pub struct Notes {
    /// The user's own text, without the lines that stand for evaluations and marks.
    pub comment: String,
    pub bookmark: Option<String>,
    /// Of each source, the first is the one that counts.
    pub evaluations: Vec<Evaluation>,
    pub marks: Vec<Mark>,
    /// Other programs' lines that say more than their evaluation holds. They are written back as they came.
    pub originals: Vec<(Evaluation, String)>,
}

impl Notes {
    pub fn evaluation(&self, source: Source) -> Option<&Evaluation> {
        self.evaluations.iter().find(|evaluation| evaluation.source == source)
    }

    /// The score for a graph: that of analysis, or else the player's own.
    pub fn score(&self) -> Option<Score> {
        self.evaluation(Source::Analysis).or(self.evaluations.first()).map(|evaluation| evaluation.score)
    }

    /// About how much memory they take.
    pub(super) fn bytes(&self) -> usize {
        self.comment.len() + self.evaluations.len() * 256
    }

    pub fn is_empty(&self) -> bool {
        self.comment.is_empty()
            && self.bookmark.is_none()
            && self.evaluations.is_empty()
            && self.marks.is_empty()
    }
}

impl PartialEq for Notes {
    fn eq(&self, other: &Self) -> bool {
        (&self.comment, &self.bookmark, &self.evaluations, &self.marks)
            == (&other.comment, &other.bookmark, &other.evaluations, &other.marks)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Source {
    /// The search with which the player chose this move.
    Player,
    Analysis,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Evaluation {
    pub source: Source,
    pub engine: Option<String>,
    pub score: Score,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// The expected line, from the position after the node's move.
    pub line: Vec<Move>,
    /// What a review says of the node's move, in one line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Evaluation {
    /// A score, with nothing else known of the search.
    pub fn new(source: Source, score: Score) -> Self {
        Self { source, engine: None, score, depth: None, nodes: None, line: Vec::new(), reason: None }
    }
}

/// Something that the user drew on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Arrow { from: Square, to: Square },
    Circle(Square),
}
