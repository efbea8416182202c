//! How an engine ends a search, checked against the position.

use super::words::Words;
use crate::shogi::{Move, Position};
use crate::text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A legal move, and the reply that the engine expects if that is legal too.
    Move {
        mv: Move,
        ponder: Option<Move>,
    },
    Resign,
    /// A declaration, which the referee has yet to judge.
    Win,
    /// What the engine wrote in place of a legal move.
    Illegal(String),
    /// Legal moves that end in mate, futile interpositions aside.
    Mate(Vec<Move>),
    /// It is proved that there is no mate.
    NoMate,
    /// The mate search ran out of time or memory.
    MateUnknown,
    MateUnsupported,
}

impl Answer {
    /// Reads what follows `bestmove`.
    pub fn of_bestmove(mut words: Words<'_>, position: &Position) -> Self {
        let word = match words.next().unwrap_or_default() {
            b"resign" => return Self::Resign,
            b"win" => return Self::Win,
            word => word,
        };
        let Some(mv) = Move::from_usi(word).filter(|&mv| position.is_legal(mv)) else {
            return Self::illegal(word);
        };
        let guess = words.next().filter(|&word| word == b"ponder").and_then(|_| words.next());
        Self::Move {
            mv,
            ponder: guess.and_then(Move::from_usi).filter(|&reply| position.after(mv).is_legal(reply)),
        }
    }

    /// Reads what follows `checkmate`.
    pub fn of_checkmate(words: Words<'_>, position: &Position) -> Self {
        let line = match words.rest() {
            b"nomate" => return Self::NoMate,
            // YaneuraOu's solver says `none` when it gives up.
            b"timeout" | b"none" => return Self::MateUnknown,
            b"notimplemented" => return Self::MateUnsupported,
            line => line,
        };
        let mut end = *position;
        let moves: Option<Vec<_>> =
            words.map(|word| Move::from_usi(word).filter(|&mv| end.play(mv).is_ok())).collect();
        match moves {
            Some(moves) if end.turn() != position.turn() && end.is_mated_in_effect() => Self::Mate(moves),
            _ => Self::illegal(line),
        }
    }

    fn illegal(written: &[u8]) -> Self {
        Self::Illegal(text::printable(written))
    }
}
