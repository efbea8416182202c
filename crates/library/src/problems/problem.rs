//! One position, and the moves that solve it.

use komadai_core::shogi::{ByColor, Move, Position, Score};

use crate::summary::GameId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub position: Position,
    /// The best first, and that is accepted.
    pub candidates: Vec<Candidate>,
    /// What was played in the game.
    pub played: (Move, Option<Score>),
    /// The move that led here, and the position before it.
    pub previous: Option<(Move, Position)>,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// At least one move.
    pub line: Vec<Move>,
    pub score: Option<Score>,
    pub depth: Option<u32>,
    pub is_accepted: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// In this library.
    pub game: Option<GameId>,
    pub path: Option<String>,
    /// That of the move that was played.
    pub ply: Option<usize>,
    pub players: ByColor<Option<String>>,
    pub date: Option<String>,
}

impl Problem {
    /// Whether it asks for the move of a repertoire, which need not be the best.
    pub fn is_planned(&self) -> bool {
        self.origin == Origin::default() && self.accepts(self.played.0)
    }

    pub fn candidate(&self, mv: Move) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.line[0] == mv)
    }

    /// A move that mates is right, whatever the list says.
    pub fn accepts(&self, mv: Move) -> bool {
        self.candidate(mv).is_some_and(|candidate| candidate.is_accepted)
            || self.position.checked(mv).is_ok_and(|after| after.is_mated())
    }
}
