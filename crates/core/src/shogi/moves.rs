//! A move, and its USI text.

use std::fmt;
use std::str::FromStr;

use super::{Role, Square};
use crate::tr;

/// A move as it is written. Only a [`Position`](super::Position) can say whether it is legal.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    Board { from: Square, to: Square, promote: bool },
    Drop { role: Role, to: Square },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("move-not-usi", text = .0))]
pub struct ParseMoveError(pub String);

impl Move {
    pub fn to(self) -> Square {
        let (Self::Board { to, .. } | Self::Drop { to, .. }) = self;
        to
    }

    /// The square that the piece leaves; none for a drop.
    pub fn origin(self) -> Option<Square> {
        match self {
            Self::Board { from, .. } => Some(from),
            Self::Drop { .. } => None,
        }
    }

    pub fn promotes(self) -> bool {
        matches!(self, Self::Board { promote: true, .. })
    }

    /// Reads `7g7f`, `8h2b+` or `P*5e`.
    pub fn from_usi(word: &[u8]) -> Option<Self> {
        match *word {
            [letter @ b'A'..=b'Z', b'*', file, rank] => Some(Self::Drop {
                role: Role::from_letter(letter.into()).filter(|&role| role != Role::King)?,
                to: Square::from_usi(file, rank)?,
            }),
            [a, b, c, d] | [a, b, c, d, b'+'] => Some(Self::Board {
                from: Square::from_usi(a, b)?,
                to: Square::from_usi(c, d)?,
                promote: word.len() == 5,
            }),
            _ => None,
        }
    }

    pub fn write_usi(self, out: &mut String) {
        match self {
            Self::Board { from, .. } => out.extend(from.usi().map(char::from)),
            Self::Drop { role, .. } => out.extend([role.letter(), '*']),
        }
        out.extend(self.to().usi().map(char::from));
        if self.promotes() {
            out.push('+');
        }
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(word: &str) -> Result<Self, ParseMoveError> {
        Self::from_usi(word.as_bytes()).ok_or_else(|| ParseMoveError(word.to_owned()))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write_usi(&mut text);
        f.pad(&text)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Move {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
