//! Moves as people write them: in Japanese, in Western letters, or in USI.
//!
//! ```
//! use komadai_core::shogi::Position;
//! use komadai_core::shogi::notation::{self, Marks, Notation};
//!
//! let start = Position::start();
//! let mv = notation::read(&start, "58金右", None)?;
//! assert_eq!(Notation::Western.write(&start, mv, None), "G4i-5h");
//! assert_eq!(Notation::Japanese.line(&start, &[mv], None, Marks::Triangles), "▲５八金右");
//! # Ok::<(), notation::ReadMoveError>(())
//! ```

mod japanese;
mod scan;
#[cfg(test)]
mod tests;
mod western;
mod written;

use serde::{Deserialize, Serialize};

pub use japanese::{Direction, Motion, relative_words, write_kif};
pub use scan::{digit, role_of_kanji, side_mark};
pub use western::{csa_code, role_of_csa_code, write_csa};
pub use written::{ReadMoveError, Written};

use super::{Color, Move, Position, Square};
use crate::i18n::{Language, language};
use crate::text::half_width;
use crate::tr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Notation {
    #[default]
    Japanese,
    Western,
    Usi,
}

/// The signs that tell whose move it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    None,
    /// ▲ and △, which every encoding has.
    Triangles,
    /// ☗ and ☖.
    Pieces,
}

impl Marks {
    pub fn of(self, color: Color) -> &'static str {
        match self {
            Self::None => "",
            Self::Triangles => color.pick("▲", "△"),
            Self::Pieces => color.pick("☗", "☖"),
        }
    }
}

impl Notation {
    pub const ALL: [Self; 3] = [Self::Japanese, Self::Western, Self::Usi];

    /// The one that goes with the user's language.
    pub fn usual() -> Self {
        match language() {
            Language::English => Self::Western,
            Language::Japanese => Self::Japanese,
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Japanese => tr!("notation-japanese"),
            Self::Western => tr!("notation-western"),
            Self::Usi => tr!("notation-usi"),
        }
    }

    /// `mv`, legal or not, with no side mark. `previous` is where the move before it went.
    pub fn write(self, before: &Position, mv: Move, previous: Option<Square>) -> String {
        let mut text = String::new();
        self.append(&mut text, before, mv, previous);
        text
    }

    /// As [`Notation::write`], at the end of `out`.
    pub fn append(self, out: &mut String, before: &Position, mv: Move, previous: Option<Square>) {
        match (self, before.mover(mv)) {
            (Self::Japanese, Some(piece)) => japanese::write(out, before, piece, mv, previous),
            (Self::Western, Some(piece)) => western::write(out, before, piece, mv),
            _ => mv.write_usi(out),
        }
    }

    /// `moves` played one after another, parted by spaces.
    pub fn line(
        self,
        before: &Position,
        moves: &[Move],
        mut previous: Option<Square>,
        marks: Marks,
    ) -> String {
        let mut text = String::new();
        let mut position = *before;
        for &mv in moves {
            if !text.is_empty() {
                text.push(' ');
            }
            text.push_str(marks.of(position.turn()));
            self.append(&mut text, &position, mv, previous);
            position.apply(mv);
            previous = Some(mv.to());
        }
        text
    }
}

/// The legal move that `text` names, in any notation. `previous` is where the move before it went.
pub fn read(position: &Position, text: &str, previous: Option<Square>) -> Result<Move, ReadMoveError> {
    let text = text.trim();
    let is_remark = |rest: &str| rest.chars().all(|letter| "!?. ".contains(half_width(letter)));
    let written = Written::scan(text)
        .or_else(|| Written::scan_digits(text))
        .filter(|(_, rest)| is_remark(rest))
        .ok_or_else(|| ReadMoveError::NotAMove(text.to_owned()))?;
    let mv = written.0.resolve(position, previous)?;
    position.checked(mv)?;
    Ok(mv)
}

/// The legal moves with which `text` begins, in any notation, and the text that follows them.
pub fn read_line<'a>(start: &Position, text: &'a str, mut previous: Option<Square>) -> (Vec<Move>, &'a str) {
    let mut position = *start;
    let mut moves = Vec::new();
    let mut rest = text.trim_start();
    while let Some((written, tail)) = Written::scan(rest)
        && let Ok(mv) = written.resolve(&position, previous)
        && position.play(mv).is_ok()
    {
        moves.push(mv);
        previous = Some(mv.to());
        rest = tail.trim_start_matches(|letter: char| letter.is_whitespace() || ",、".contains(letter));
    }
    (moves, rest)
}
