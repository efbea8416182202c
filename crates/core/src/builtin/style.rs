//! The ways in which the engine can play, from random moves to full strength.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Rank;
use crate::tr;

/// Each level's estimated rating at Shogi Club 24. docs/opponents.md has the method.
const RATINGS: [i32; 12] = [-100, 100, 300, 600, 950, 1200, 1600, 2000, 2450, 2700, 3000, 3300];

/// Written as the text after `builtin:`: `random`, `minimax`, `1` to `12`, or `full`.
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

/// A level that needs a network has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("builtin-needs-network", level = .0, top = Style::TOP_HAND_MADE_LEVEL))]
pub struct NoNetworkError(pub Style);

impl Style {
    pub const TOP_LEVEL: u8 = RATINGS.len() as u8;
    /// The levels above it evaluate with a network.
    pub const TOP_HAND_MADE_LEVEL: u8 = 8;

    /// The two simple styles, the levels from the weakest, and full strength.
    pub fn all() -> impl Iterator<Item = Self> {
        let levels = (1..=Self::TOP_LEVEL).map(Self::Level);
        [Self::Random, Self::Minimax].into_iter().chain(levels).chain([Self::Full])
    }

    /// Whether it evaluates with a network, if it is given one.
    pub fn uses_network(self) -> bool {
        self == Self::Full || self.needs_network()
    }

    pub fn needs_network(self) -> bool {
        matches!(self, Self::Level(level) if level > Self::TOP_HAND_MADE_LEVEL)
    }

    /// The levels that can be played, from the weakest, and full strength.
    pub fn ladder(has_network: bool) -> impl Iterator<Item = Self> {
        let top = if has_network { Self::TOP_LEVEL } else { Self::TOP_HAND_MADE_LEVEL };
        (1..=top).map(Self::Level).chain([Self::Full])
    }

    /// The estimated rank of a level.
    pub fn rank(self) -> Option<Rank> {
        let Self::Level(level) = self else { return None };
        RATINGS.get(usize::from(level).checked_sub(1)?).copied().map(Rank::of_rating)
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
