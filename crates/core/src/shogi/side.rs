//! A side as people call it, which depends on the kind of game.

use std::ops::Not;

use super::{Color, History, Position, Role};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    pub color: Color,
    /// In a handicap game Black is 下手 and White is 上手.
    pub is_handicap: bool,
}

impl Side {
    /// `color` in a game from `start`.
    pub fn of(color: Color, start: &Position) -> Self {
        Self { color, is_handicap: start.gives_handicap() }
    }

    /// In the user's language.
    pub fn name(self) -> String {
        if self.is_handicap { tr!(self.color.pick("side-shitate", "side-uwate")) } else { self.color.name() }
    }

    /// Its word in a record's headers.
    pub fn header(self) -> &'static str {
        if self.is_handicap {
            self.color.pick("下手", "上手")
        } else {
            self.color.pick("先手", "後手")
        }
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        Self { color: !self.color, ..self }
    }
}

impl Position {
    /// Whether White is to make the first move of a game, with fewer pieces than Black has.
    fn gives_handicap(&self) -> bool {
        if self.turn() == Color::Black {
            return false;
        }
        let even = Self::start();
        let is_at_home = |(square, piece)| even.piece_at(square) == Some(piece);
        let count = |color| self.pieces().filter(|(_, piece)| piece.color == color).count();
        self.count(Role::King) == 2
            && self.pieces().all(is_at_home)
            && count(Color::White) < count(Color::Black)
    }
}

impl History {
    pub fn side(&self, color: Color) -> Side {
        Side::of(color, self.start())
    }

    pub fn side_to_move(&self) -> Side {
        self.side(self.position().turn())
    }
}
