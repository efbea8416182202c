//! The moves that a review is asked about.

use crate::shogi::Color;

/// By default, every move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// The first and the last move, numbered as the record numbers them.
    pub from: Option<u64>,
    pub to: Option<u64>,
    pub side: Option<Color>,
}

impl Scope {
    pub fn includes(self, number: u64, mover: Color) -> bool {
        self.from.is_none_or(|from| from <= number)
            && self.to.is_none_or(|to| number <= to)
            && self.side.is_none_or(|side| side == mover)
    }
}
