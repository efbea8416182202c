//! The rules by which a player picks one of a book's moves.

use std::str::FromStr;

use komadai_core::shogi::{Color, Move};
use komadai_core::tr;
use serde::{Deserialize, Serialize};

use crate::entry::{BookMove, MoveMark};

/// A sound move scores at most this much below the best. YaneuraOu keeps the same margin.
const MARGIN: i64 = 30;

/// A move that scores this much less is chosen 1/e times as often.
const TEMPERATURE: f64 = 100.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    /// Those near the best score, each as often as its count says.
    #[default]
    Sound,
    /// The highest score, and among equals the first.
    Best,
    Count,
    Score,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("book-choice-unknown", text = .0))]
pub struct UnknownChoice(String);

impl Choice {
    pub const ALL: [Self; 4] = [Self::Sound, Self::Best, Self::Count, Self::Score];

    pub fn id(self) -> &'static str {
        ["sound", "best", "count", "score"][self as usize]
    }

    pub fn label(self) -> String {
        match self {
            Self::Sound => tr!("book-choice-sound"),
            Self::Best => tr!("book-choice-best"),
            Self::Count => tr!("book-choice-count"),
            Self::Score => tr!("book-choice-score"),
        }
    }

    /// The moves that it chooses among. No rule plays a move that is illegal or marked as bad, or passes over one
    /// that is marked as forced.
    pub fn candidates(self, moves: &[BookMove], mover: Color) -> Vec<&BookMove> {
        let mut moves: Vec<_> = moves.iter().filter(|entry| entry.is_playable()).collect();
        if moves.iter().any(|entry| entry.mark == Some(MoveMark::Forced)) {
            moves.retain(|entry| entry.mark == Some(MoveMark::Forced));
        }
        let best = moves.iter().filter_map(|entry| entry.centipawns(mover)).max();
        match self {
            Self::Best => moves.retain(|entry| entry.centipawns(mover) == best),
            Self::Sound => moves.retain(|entry| loss(entry, best, mover).is_none_or(|loss| loss <= MARGIN)),
            Self::Count | Self::Score => {}
        }
        moves
    }

    pub fn choose(self, moves: &[BookMove], mover: Color, random: &mut fastrand::Rng) -> Option<Move> {
        let moves = self.candidates(moves, mover);
        if self == Self::Best {
            return moves.first().map(|entry| entry.mv);
        }
        let best = moves.iter().filter_map(|entry| entry.centipawns(mover)).max();
        let weight = |entry: &BookMove| match self {
            Self::Score => loss(entry, best, mover).map_or(0.0, |loss| (-loss as f64 / TEMPERATURE).exp()),
            _ => entry.count.unwrap_or(0) as f64,
        };
        let mut lot = random.f64() * moves.iter().map(|entry| weight(entry)).sum::<f64>();
        let drawn = moves.iter().find(|entry| {
            lot -= weight(entry);
            lot < 0.0
        });
        drawn.or_else(|| random.choice(&moves)).map(|entry| entry.mv)
    }
}

/// How much less than `best` the move scores.
fn loss(entry: &BookMove, best: Option<i64>, mover: Color) -> Option<i64> {
    Some(best? - entry.centipawns(mover)?)
}

impl FromStr for Choice {
    type Err = UnknownChoice;

    fn from_str(text: &str) -> Result<Self, UnknownChoice> {
        Self::ALL.into_iter().find(|choice| choice.id() == text).ok_or_else(|| UnknownChoice(text.to_owned()))
    }
}
