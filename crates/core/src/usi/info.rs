//! An `info` line, read without allocating. Its moves stay text until someone asks for them.

use super::words::{Words, number};
use crate::shogi::{Bound, Color, Move, Position, Score};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Info<'a> {
    pub multipv: Option<u64>,
    pub depth: Option<u32>,
    pub seldepth: Option<u32>,
    pub nodes: Option<u64>,
    pub nps: Option<u64>,
    pub time: Option<u64>,
    pub hashfull: Option<u32>,
    pub currmove: Option<Move>,
    pub score: Option<Score>,
    pub bound: Bound,
    pub pv: &'a [u8],
    pub string: Option<&'a [u8]>,
}

fn narrow(number: u64) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}

impl<'a> Info<'a> {
    /// Reads what follows `info` in a search of `position`. Words that it does not know are skipped.
    pub fn parse(mut words: Words<'a>, position: &Position) -> Self {
        let mut info = Self::default();
        while let Some(word) = words.next() {
            match word {
                b"multipv" => info.multipv = words.number(),
                b"depth" => info.depth = words.number().map(narrow),
                b"seldepth" => info.seldepth = words.number().map(narrow),
                b"nodes" => info.nodes = words.number(),
                b"nps" => info.nps = words.number(),
                b"time" => info.time = words.number(),
                b"hashfull" => info.hashfull = words.number().map(narrow),
                b"currmove" => info.currmove = words.next().and_then(Move::from_usi),
                b"cp" => info.score = words.next().and_then(|value| centipawns(value, position)),
                b"mate" => info.score = words.next().and_then(|value| mate(value, position)),
                b"lowerbound" => info.bound = Bound::Lower.seen_by(position.turn()),
                b"upperbound" => info.bound = Bound::Upper.seen_by(position.turn()),
                b"pv" => return Self { pv: words.rest(), ..info },
                b"string" => return Self { string: Some(words.rest()), ..info },
                _ => {}
            }
        }
        info
    }

    /// Whether it tells of a line, and not only of progress.
    pub fn has_line(&self) -> bool {
        self.score.is_some() || !self.pv.is_empty()
    }

    /// Whether its line can start from `position`.
    pub fn fits(&self, position: &Position) -> bool {
        match Words::new(self.pv).next() {
            None | Some(b"resign" | b"win" | [b'r', b'e', b'p', b'_', ..]) => true,
            Some(word) => Move::from_usi(word).is_some_and(|mv| position.is_legal(mv)),
        }
    }
}

/// What follows `score`, as an engine writes it when `turn` is to move.
pub fn score_words(score: Score, bound: Bound, turn: Color) -> String {
    let bound = match bound.seen_by(turn) {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    match score.seen_by(turn) {
        Score::Cp(cp) => format!("cp {cp}{bound}"),
        Score::Mate { winner, plies: None } => {
            format!("mate {}{bound}", winner.pick('+', '-'))
        }
        Score::Mate { winner, plies: Some(plies) } => {
            format!("mate {}{plies}{bound}", winner.pick("", "-"))
        }
    }
}

/// Whether `value` has a minus sign, and what follows its sign.
fn signed(value: &[u8]) -> (bool, &[u8]) {
    match value {
        [sign @ (b'-' | b'+'), digits @ ..] => (*sign == b'-', digits),
        digits => (false, digits),
    }
}

fn centipawns(value: &[u8], position: &Position) -> Option<Score> {
    let (negative, digits) = signed(value);
    let size = i32::try_from(number(digits)?).unwrap_or(i32::MAX);
    Some(Score::from_cp(position.turn(), if negative { -size } else { size }))
}

fn mate(value: &[u8], position: &Position) -> Option<Score> {
    let (negative, digits) = signed(value);
    let plies = if digits.is_empty() { None } else { Some(narrow(number(digits)?)) };
    // Engines that come from chess say `mate 0` when they are mated; others when they can declare.
    let loses = negative || plies == Some(0) && position.is_mated();
    Some(Score::Mate { winner: if loses { !position.turn() } else { position.turn() }, plies })
}
