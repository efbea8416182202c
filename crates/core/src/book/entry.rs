//! A move of a book, and the choice among them.

use crate::shogi::{Color, Move, Position, Score};
use crate::tr;

/// A move that scores this much below the best is not played. YaneuraOu keeps the same margin.
const MARGIN: i64 = 30;

#[derive(Clone, Debug, PartialEq)]
pub struct BookMove {
    pub mv: Move,
    /// Books hold illegal moves too.
    pub legal: bool,
    pub reply: Option<Move>,
    pub score: Option<Score>,
    pub depth: Option<u32>,
    /// How often it was played, or its weight.
    pub count: Option<u64>,
    /// Its part of the position's counts, from 0 to 1.
    pub share: Option<f64>,
    pub mark: Option<MoveMark>,
    pub comment: String,
}

/// What the author of a ShogiGUI book thinks of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveMark {
    Forced = 1,
    Good,
    Dubious,
    Blunder,
}

impl MoveMark {
    pub fn label(self) -> String {
        match self {
            Self::Forced => tr!("book-forced"),
            Self::Good => tr!("book-good"),
            Self::Dubious => tr!("verdict-dubious"),
            Self::Blunder => tr!("verdict-mistake"),
        }
    }
}

impl BookMove {
    pub(super) fn new(position: &Position, mv: Move) -> Self {
        Self {
            mv,
            legal: position.is_legal(mv),
            reply: None,
            score: None,
            depth: None,
            count: None,
            share: None,
            mark: None,
            comment: String::new(),
        }
    }

    /// Its score for the side that plays it.
    pub fn centipawns(&self, mover: Color) -> Option<i64> {
        match self.score? {
            Score::Cp(cp) => Some(i64::from(cp) * mover.pick(1, -1)),
            Score::Mate { .. } => None,
        }
    }
}

/// A position that stands in a book twice may list a move twice: the first counts.
pub(super) fn with_shares(mut moves: Vec<BookMove>) -> Vec<BookMove> {
    let mut seen = std::collections::HashSet::new();
    moves.retain(|entry| seen.insert(entry.mv));
    let total: f64 = moves.iter().filter_map(|entry| entry.count).map(|count| count as f64).sum();
    for entry in &mut moves {
        entry.share = entry.count.filter(|_| total > 0.0).map(|count| count as f64 / total);
    }
    moves
}

/// A move for `mover` to play: a legal one that the book neither condemns nor scores well below its best,
/// each as often as its count says.
pub fn choose(moves: &[BookMove], mover: Color, random: &mut fastrand::Rng) -> Option<Move> {
    let is_sound =
        |entry: &&BookMove| entry.legal && !matches!(entry.mark, Some(MoveMark::Dubious | MoveMark::Blunder));
    let mut moves: Vec<_> = moves.iter().filter(is_sound).collect();
    if moves.iter().any(|entry| entry.mark == Some(MoveMark::Forced)) {
        moves.retain(|entry| entry.mark == Some(MoveMark::Forced));
    }
    let best = moves.iter().filter_map(|entry| entry.centipawns(mover)).max();
    moves.retain(|entry| entry.centipawns(mover).zip(best).is_none_or(|(own, best)| own + MARGIN >= best));
    let weight = |entry: &BookMove| entry.share.unwrap_or(0.0);
    let mut lot = random.f64() * moves.iter().map(|entry| weight(entry)).sum::<f64>();
    let drawn = moves.iter().find(|entry| {
        lot -= weight(entry);
        lot < 0.0
    });
    drawn.or_else(|| random.choice(&moves)).map(|entry| entry.mv)
}
