//! The rules of `names.ron`, and the names in each language.

use std::collections::HashMap;
use std::sync::LazyLock;

use komadai_core::i18n::{Language, language};
use komadai_core::shogi::{Color, Move, Role, Square};
use ron::extensions::Extensions;
use serde::Deserialize;

use super::pattern::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Kind {
    /// Static or ranging rook, and what the two sides' choices make together.
    Style,
    Opening,
    Castle,
}

/// `names.ron` says what each field means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rule {
    pub name: String,
    en: String,
    pub kind: Kind,
    #[serde(default)]
    also: Vec<String>,
    #[serde(default)]
    pub has: Option<Pattern>,
    #[serde(default)]
    pub by: Vec<Move>,
    #[serde(default)]
    pub takes: bool,
    #[serde(default)]
    pub until: Option<usize>,
    #[serde(default)]
    pub side: Option<Color>,
    #[serde(default)]
    pub with: Vec<String>,
    #[serde(default)]
    pub without: Vec<String>,
    #[serde(default)]
    pub against: Vec<String>,
    #[serde(default)]
    pub refines: Vec<String>,
    #[serde(default)]
    pub ranges: bool,
    #[serde(default)]
    pub names: Owner,
}

/// Whose name it is, beside the side that meets the rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(super) enum Owner {
    #[default]
    Side,
    Game,
    Both,
}

pub(super) struct Rules {
    pub all: Vec<Rule>,
    by_name: HashMap<String, usize>,
    /// For each role and square, the castles that a piece arriving there may complete.
    castles: Vec<Vec<usize>>,
}

pub(super) static RULES: LazyLock<Rules> = LazyLock::new(|| {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let all: Vec<Rule> = options.from_str(include_str!("names.ron")).expect("a test reads the rules");
    let mut castles = vec![Vec::new(); Role::ALL.len() * 81];
    for (at, rule) in all.iter().enumerate().filter(|(_, rule)| rule.kind == Kind::Castle) {
        for (role, square) in rule.has.iter().flat_map(Pattern::own_pieces) {
            castles[role as usize * 81 + square.index()].push(at);
        }
    }
    let by_name = all.iter().enumerate().rev().map(|(at, rule)| (rule.name.clone(), at)).collect();
    Rules { all, by_name, castles }
});

impl Rules {
    pub fn named(&self, name: &str) -> Option<&Rule> {
        self.by_name.get(name).map(|&at| &self.all[at])
    }

    pub fn castles_with(&self, role: Role, square: Square) -> impl Iterator<Item = &Rule> {
        self.castles[role as usize * 81 + square.index()].iter().map(|&at| &self.all[at])
    }
}

/// `name` in the user's language. One that only a record gives stays as it is.
pub fn label(name: &str) -> &str {
    match RULES.named(name) {
        Some(rule) if language() == Language::English => &rule.en,
        _ => name,
    }
}

/// A name that only a record gives counts as an opening.
pub fn kind(name: &str) -> Kind {
    RULES.named(name).map_or(Kind::Opening, |rule| rule.kind)
}

/// The name as it is stored, for one that is typed in either language or in another spelling.
pub fn known_name(typed: &str) -> Option<&'static str> {
    let typed = typed.trim();
    let is_meant = |rule: &&Rule| {
        rule.name == typed
            || rule.en.eq_ignore_ascii_case(typed)
            || rule.also.iter().any(|also| also == typed)
    };
    RULES.all.iter().find(is_meant).map(|rule| &*rule.name)
}

pub fn known_names() -> impl Iterator<Item = (&'static str, Kind)> {
    let first = RULES.all.iter().enumerate().filter(|&(at, rule)| RULES.by_name[&rule.name] == at);
    first.map(|(_, rule)| (&*rule.name, rule.kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_that_a_rule_refers_to_has_a_rule() {
        for rule in &RULES.all {
            for name in [&rule.with, &rule.without, &rule.against, &rule.refines].into_iter().flatten() {
                assert!(RULES.named(name).is_some(), "{} refers to {name}", rule.name);
            }
        }
    }
}
