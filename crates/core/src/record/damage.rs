//! What can be wrong with a record, and where.

use std::fmt;

use super::{MAX_BYTES, MAX_HEADERS, MAX_MOVES};
use crate::shogi::SfenError;
use crate::shogi::notation::ReadMoveError;
use crate::tr;

/// Nothing could be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    Empty,
    NotARecord,
    TooLarge,
    TooManyMoves,
    TooManyHeaders,
    /// The damage comes before the first move, so that the start position is unknown.
    Start(Damage),
}

/// A place from which a line of moves could not be read on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("damage-at-line", line = .line, cause = .cause))]
pub struct Damage {
    /// Which of the file's games, from 0.
    pub game: usize,
    /// The line of the file, from 1.
    pub line: usize,
    /// Whether the main line is whole all the same.
    pub in_variation: bool,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Unreadable(String),
    Move(String, ReadMoveError),
    Number { expected: i64, found: u64 },
    AfterEnding(String),
    NoBranchPoint(u64),
    MovesMissing { stated: u64, read: usize },
    CutShort,
    Bytes,
    Row(String),
    Rows(usize),
    Hand(String),
    Handicap(String),
    Sfen(SfenError),
    Json(String),
}

/// The start of `text`, fit to be quoted in a message.
pub(super) fn excerpt(text: &str) -> String {
    let mut letters = text.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let mut excerpt: String = letters.by_ref().take(48).collect();
    excerpt.extend(letters.next().map(|_| '…'));
    excerpt
}

impl Cause {
    pub(super) fn unreadable(text: &str) -> Self {
        Self::Unreadable(excerpt(text))
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Unreadable(text) => tr!("damage-unreadable", text = text),
            Self::Move(text, error) => tr!("damage-move", text = text, why = error),
            Self::Number { expected, found } => tr!("damage-number", expected = expected, found = found),
            Self::AfterEnding(text) => tr!("damage-after-ending", text = text),
            Self::NoBranchPoint(number) => tr!("damage-no-branch-point", number = number),
            Self::MovesMissing { stated, read } => tr!("damage-moves-missing", stated = stated, read = read),
            Self::CutShort => tr!("damage-cut-short"),
            Self::Bytes => tr!("damage-bytes"),
            Self::Row(text) => tr!("damage-row", text = text),
            Self::Rows(rows) => tr!("damage-rows", rows = rows),
            Self::Hand(text) => tr!("damage-hand", text = text),
            Self::Handicap(text) => tr!("damage-handicap", text = text),
            Self::Sfen(error) => excerpt_of_message(&error.to_string()),
            Self::Json(error) => tr!("damage-json", why = excerpt_of_message(error)),
        })
    }
}

/// A message may quote a field of any length.
fn excerpt_of_message(message: &str) -> String {
    message.chars().filter(|letter| !letter.is_control()).take(200).collect()
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Empty => tr!("read-empty"),
            Self::NotARecord => tr!("read-not-a-record"),
            Self::TooLarge => tr!("read-too-large", most = MAX_BYTES >> 20),
            Self::TooManyMoves => tr!("read-too-many-moves", most = MAX_MOVES),
            Self::TooManyHeaders => tr!("read-too-many-headers", most = MAX_HEADERS),
            Self::Start(damage) => damage.to_string(),
        })
    }
}
