//! The names that a game has, as they are stored.

use komadai_core::shogi::Color;
use serde::{Deserialize, Serialize};

use super::rules::{Kind, RULES};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tags {
    pub game: TagList,
    pub black: TagList,
    pub white: TagList,
}

/// Japanese names, each once, in the order in which they came. They share one string, as a library has millions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TagList(Box<str>);

impl<'a> FromIterator<&'a str> for TagList {
    fn from_iter<T: IntoIterator<Item = &'a str>>(names: T) -> Self {
        let mut once = Vec::new();
        for name in names {
            if !once.contains(&name) {
                once.push(name);
            }
        }
        Self(once.join("\n").into())
    }
}

impl TagList {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split_terminator('\n')
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(name) && self.iter().any(|known| known == name)
    }

    /// Those of `kind` that no other refines.
    pub fn finest(&self, kind: Kind) -> impl DoubleEndedIterator<Item = &str> {
        let refines = |finer, name| {
            RULES.named(finer).is_some_and(|rule| rule.refines.iter().any(|coarse| coarse == name))
        };
        self.iter()
            .filter(move |name| super::rules::kind(name) == kind)
            .filter(move |name| !self.iter().any(|finer| refines(finer, *name)))
    }

    /// The one name that says most of the opening.
    pub fn opening(&self) -> Option<&str> {
        self.finest(Kind::Opening).next().or_else(|| self.finest(Kind::Style).next())
    }

    /// The castle that was built last.
    pub fn castle(&self) -> Option<&str> {
        self.finest(Kind::Castle).next_back()
    }
}

impl Tags {
    pub fn of_side(&self, color: Color) -> &TagList {
        color.pick(&self.black, &self.white)
    }

    /// A side's names and the game's, each once.
    pub fn seen_by(&self, color: Color) -> impl Iterator<Item = &str> {
        let own = self.of_side(color);
        own.iter().chain(self.game.iter().filter(|name| !own.has(name)))
    }

    pub fn json(&self) -> serde_json::Value {
        let [game, black, white] =
            [&self.game, &self.black, &self.white].map(|list| Vec::from_iter(list.iter()));
        serde_json::json!({ "game": game, "black": black, "white": white })
    }
}
