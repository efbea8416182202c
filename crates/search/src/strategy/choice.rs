//! The opening that a user asks of the engine.

use std::fmt;
use std::str::FromStr;

use komadai_core::builtin::Style;
use komadai_core::i18n::Language;
use komadai_core::shogi::{Color, Handicap};
use komadai_core::text::half_width;
use komadai_core::tr;
use serde::{Deserialize, Serialize};

use super::plans::{PLANS, Plan, Wing};

/// 戦法. Written as the values of the `Opening` option, and read as its name in either language too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Strategy(Wish);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Wish {
    #[default]
    Auto,
    NoPlan,
    Wing(Wing),
    /// An index of the openings.
    Plan(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseStrategyError(String);

impl Strategy {
    /// The engine's option.
    pub const OPTION: &str = "Opening";
    /// A level chooses a plan for each game, and full strength has none.
    pub const AUTO: Self = Self(Wish::Auto);
    /// The search chooses every move.
    pub const NONE: Self = Self(Wish::NoPlan);

    pub fn all() -> impl Iterator<Item = Self> {
        let general = [Wish::Auto, Wish::Wing(Wing::Static), Wish::Wing(Wing::Ranging)];
        general.into_iter().chain((0..PLANS.openings.len()).map(Wish::Plan)).chain([Wish::NoPlan]).map(Self)
    }

    /// Whether `style` can be asked for an opening.
    pub fn is_for(style: Style) -> bool {
        matches!(style, Style::Level(_) | Style::Full)
    }

    /// Whether `color` can play it in a game with `handicap`.
    pub fn suits(self, handicap: Handicap, color: Color) -> bool {
        self == Self::NONE || self.plans().any(|plan| plan.suits(handicap, color))
    }

    /// Its name in the user's language.
    pub fn name(self) -> String {
        tr!(self.key())
    }

    /// The plans that would grant it.
    pub(super) fn plans(self) -> impl Iterator<Item = &'static Plan> {
        let granting = PLANS.openings.iter().enumerate().filter(move |&(index, plan)| match self.0 {
            Wish::Auto => true,
            Wish::NoPlan => false,
            Wish::Wing(wing) => plan.wing() == wing,
            Wish::Plan(wanted) => index == wanted,
        });
        granting.map(|(_, plan)| plan)
    }

    fn key(self) -> &'static str {
        match self.0 {
            Wish::Auto => "strategy-auto",
            Wish::NoPlan => "strategy-none",
            Wish::Wing(Wing::Static) => "strategy-static-rook",
            Wish::Wing(Wing::Ranging) => "strategy-ranging-rook",
            Wish::Plan(index) => &PLANS.openings[index].key,
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key().trim_start_matches("strategy-"))
    }
}

impl FromStr for Strategy {
    type Err = ParseStrategyError;

    /// Case, spaces, punctuation and the width of letters do not matter.
    fn from_str(text: &str) -> Result<Self, ParseStrategyError> {
        let plain = |text: &str| -> String {
            text.chars()
                .map(half_width)
                .filter(|letter| letter.is_alphanumeric())
                .flat_map(char::to_lowercase)
                .collect()
        };
        let wanted = plain(text);
        let is_named = |strategy: &Self| {
            Language::ALL.iter().any(|language| plain(&language.speaking(|| strategy.name())) == wanted)
        };
        Self::all()
            .find(|strategy| plain(&strategy.to_string()) == wanted)
            .or_else(|| Self::all().find(is_named))
            .ok_or_else(|| ParseStrategyError(text.to_owned()))
    }
}

impl fmt::Display for ParseStrategyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let known: Vec<_> =
            Strategy::all().map(|strategy| format!("{strategy} ({})", strategy.name())).collect();
        f.write_str(&tr!("strategy-unknown", text = self.0, known = known.join(", ")))
    }
}

impl std::error::Error for ParseStrategyError {}

impl TryFrom<String> for Strategy {
    type Error = ParseStrategyError;

    fn try_from(text: String) -> Result<Self, ParseStrategyError> {
        text.parse()
    }
}

impl From<Strategy> for String {
    fn from(strategy: Strategy) -> Self {
        strategy.to_string()
    }
}
