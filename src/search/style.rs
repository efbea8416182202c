//! The ways in which the engine can play, from random moves to full strength.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::value::{MAX_PLY, Value};
use crate::tr;

/// Written as the text after `builtin:`: `random`, `minimax`, `1` to `8`, or `full`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Style {
    /// Any legal move.
    Random,
    /// Three plies, counting material alone.
    Minimax,
    /// From 1, for a beginner, to [`Style::TOP_LEVEL`].
    Level(u8),
    #[default]
    Full,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("builtin-unknown-style", text = .0, top = Style::TOP_LEVEL))]
pub struct ParseStyleError(pub String);

/// What holds a style back.
#[derive(Clone, Copy)]
pub(super) struct Strength {
    pub depth: u32,
    pub nodes: u64,
    pub time: Option<Duration>,
    /// Each move is misjudged by up to this many centipawns, either way.
    pub error: Value,
    /// How many of a hundred hard replies it overlooks.
    pub blindness: u32,
}

impl Style {
    pub const TOP_LEVEL: u8 = 8;

    /// The two simple styles, the levels from the weakest, and full strength.
    pub fn all() -> impl Iterator<Item = Self> {
        let levels = (1..=Self::TOP_LEVEL).map(Self::Level);
        [Self::Random, Self::Minimax].into_iter().chain(levels).chain([Self::Full])
    }

    /// The style's name in the user's language.
    pub fn name(self) -> String {
        match self {
            Self::Random => tr!("builtin-random"),
            Self::Minimax => tr!("builtin-minimax"),
            Self::Level(level) => tr!("builtin-level", level = level),
            Self::Full => tr!("builtin-full"),
        }
    }

    pub(super) fn strength(self) -> Strength {
        let full =
            Strength { depth: MAX_PLY as u32 / 2, nodes: u64::MAX, time: None, error: 0, blindness: 0 };
        match self {
            Self::Random | Self::Full => full,
            // Its values are whole pawns, so an error of under half a pawn only breaks ties.
            Self::Minimax => Strength { depth: 3, error: 49, ..full },
            Self::Level(level) => {
                let (depth, nodes, error, blindness) = match level {
                    ..=1 => (1, 1_000, 200, 95),
                    2 => (1, 2_000, 150, 65),
                    3 => (2, 3_000, 120, 45),
                    4 => (3, 5_000, 70, 20),
                    5 => (4, 10_000, 45, 8),
                    6 => (6, 25_000, 30, 3),
                    7 => (9, 80_000, 15, 0),
                    _ => (14, 400_000, 0, 0),
                };
                let time = Some(Duration::from_millis(1500));
                Strength { depth, nodes, time, error, blindness }
            }
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.pad("random"),
            Self::Minimax => f.pad("minimax"),
            Self::Level(level) => level.fmt(f),
            Self::Full => f.pad("full"),
        }
    }
}

impl FromStr for Style {
    type Err = ParseStyleError;

    fn from_str(text: &str) -> Result<Self, ParseStyleError> {
        Self::all()
            .find(|style| style.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| ParseStyleError(text.to_owned()))
    }
}

impl TryFrom<String> for Style {
    type Error = ParseStyleError;

    fn try_from(text: String) -> Result<Self, ParseStyleError> {
        text.parse()
    }
}

impl From<Style> for String {
    fn from(style: Style) -> Self {
        style.to_string()
    }
}
