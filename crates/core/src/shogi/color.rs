//! The two sides.

use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

use crate::tr;

/// Black is Sente (先手, or 下手 in a handicap game); White is Gote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    #[default]
    Black,
    White,
}

impl Color {
    pub const ALL: [Self; 2] = [Self::Black, Self::White];

    /// `black` for Black and `white` for White.
    pub fn pick<T>(self, black: T, white: T) -> T {
        match self {
            Self::Black => black,
            Self::White => white,
        }
    }

    /// The side's name in the user's language.
    pub fn name(self) -> String {
        tr!(self.pick("side-black", "side-white"))
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        self.pick(Self::White, Self::Black)
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ByColor<T> {
    pub black: T,
    pub white: T,
}

impl<T> ByColor<T> {
    pub fn from_fn(mut value: impl FnMut(Color) -> T) -> Self {
        Self { black: value(Color::Black), white: value(Color::White) }
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> ByColor<U> {
        ByColor { black: change(self.black), white: change(self.white) }
    }

    pub fn swapped(self) -> Self {
        Self { black: self.white, white: self.black }
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        color.pick(&self.black, &self.white)
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    fn index_mut(&mut self, color: Color) -> &mut T {
        color.pick(&mut self.black, &mut self.white)
    }
}
