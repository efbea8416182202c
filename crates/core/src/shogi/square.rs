//! The 81 squares.

use std::fmt;

use super::Color;
use crate::i18n::{Language, language};

/// A square. Files run 9 to 1 from Black's left, and ranks 1 to 9 from White's side.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        match (file, rank) {
            (1..=9, 1..=9) => Some(Self((file - 1) * 9 + rank - 1)),
            _ => None,
        }
    }

    /// Reads the two bytes of a USI square such as `7g`.
    pub fn from_usi(file: u8, rank: u8) -> Option<Self> {
        Self::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'a' - 1))
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..81).map(Self)
    }

    /// The squares of `rank` as a diagram has them, from file 9 to file 1.
    pub fn of_rank(rank: u8) -> impl Iterator<Item = Self> {
        (1..=9).rev().filter_map(move |file| Self::new(file, rank))
    }

    /// Where `color`'s king starts.
    pub fn throne(color: Color) -> Self {
        Self(color.pick(44, 36))
    }

    /// (file − 1) × 9 + (rank − 1).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn from_index(index: u8) -> Option<Self> {
        if index < 81 { Some(Self(index)) } else { None }
    }

    pub const fn file(self) -> u8 {
        self.0 / 9 + 1
    }

    pub const fn rank(self) -> u8 {
        self.0 % 9 + 1
    }

    /// The rank as `color` sees it: 1 is the farthest.
    pub fn rank_for(self, color: Color) -> u8 {
        color.pick(self.rank(), 10 - self.rank())
    }

    pub fn in_promotion_zone(self, color: Color) -> bool {
        self.rank_for(color) <= 3
    }

    #[inline]
    pub const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks))
    }

    /// Its place in a set of squares.
    pub(super) const fn bit(self) -> u128 {
        1 << self.0
    }

    /// The square as Japanese records write it, such as ７六.
    pub fn japanese(self) -> [char; 2] {
        const FILES: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
        const RANKS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
        [FILES[self.index() / 9], RANKS[self.index() % 9]]
    }

    /// The square's name in the user's language.
    pub fn name(self) -> String {
        match language() {
            Language::English => self.to_string(),
            Language::Japanese => self.japanese().iter().collect(),
        }
    }

    pub fn usi(self) -> [u8; 2] {
        [b'0' + self.file(), b'a' - 1 + self.rank()]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [file, rank] = self.usi().map(char::from);
        write!(f, "{file}{rank}")
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
