//! An option as an engine declares it, and whether a value fits it.

use std::collections::BTreeMap;
use std::fmt;
use std::num::IntErrorKind;

use serde::{Deserialize, Serialize};

use crate::tr;

/// Values by option name, as they were typed.
pub type OptionValues = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OptionSpec {
    pub name: String,
    pub kind: OptionKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OptionKind {
    Check { default: bool },
    Spin { default: i64, min: i64, max: i64 },
    Combo { default: String, choices: Vec<String> },
    Button,
    Text { default: String },
    Filename { default: String },
}

/// A value that does not fit the engine's declarations.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Misfit {
    pub option: String,
    pub value: String,
    /// What the engine declares under that name, if anything.
    pub declared: Option<OptionKind>,
}

impl Misfit {
    /// Whether the value is merely missing from a combo's list, which some engines allow.
    pub fn is_unlisted_choice(&self) -> bool {
        matches!(self.declared, Some(OptionKind::Combo { .. }))
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { option, value, declared } = self;
        f.write_str(&match declared {
            None => tr!("misfit-unknown", option = option),
            Some(OptionKind::Check { .. }) => tr!("misfit-check", option = option, value = value),
            Some(OptionKind::Spin { min, max, .. }) => {
                tr!("misfit-spin", option = option, value = value, min = min, max = max)
            }
            Some(OptionKind::Combo { choices, .. }) => {
                tr!("misfit-combo", option = option, value = value, choices = choices.join(", "))
            }
            Some(OptionKind::Button) => tr!("misfit-button", option = option),
            Some(OptionKind::Text { .. } | OptionKind::Filename { .. }) => {
                tr!("misfit-text", option = option)
            }
        })
    }
}

/// Such as `Threads=4 USI_Hash=64`.
pub fn assignments(values: &OptionValues) -> String {
    values.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
}

/// USI writes empty text as `<empty>`.
pub(super) fn without_empty_mark(text: &str) -> &str {
    if text == "<empty>" { "" } else { text }
}

/// Splits `text` around the first `word` that stands alone in it, and trims both parts.
pub(super) fn split_at_word<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let apart = |neighbour: Option<char>| neighbour.is_none_or(char::is_whitespace);
    text.match_indices(word)
        .map(|(at, _)| (&text[..at], &text[at + word.len()..]))
        .find(|(before, after)| apart(before.chars().next_back()) && apart(after.chars().next()))
        .map(|(before, after)| (before.trim(), after.trim()))
}

fn saturating_number(word: &str) -> Option<i64> {
    match word.parse::<i64>().map_err(|error| *error.kind()) {
        Err(IntErrorKind::PosOverflow) => Some(i64::MAX),
        Err(IntErrorKind::NegOverflow) => Some(i64::MIN),
        number => number.ok(),
    }
}

impl OptionKind {
    /// A text option of the USI type `string` or `filename`.
    pub fn text(filename: bool, default: &str) -> Self {
        let default = without_empty_mark(default).to_owned();
        if filename { Self::Filename { default } } else { Self::Text { default } }
    }

    /// Reads what follows the word `type`.
    fn parse(text: &str) -> Option<Self> {
        let (kind, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let after = |word| split_at_word(rest, word).map_or("", |(_, after)| after);
        let first_after = |word| after(word).split_whitespace().next().unwrap_or_default();
        let number = |word| saturating_number(first_after(word));
        Some(match kind {
            "check" => Self::Check { default: first_after("default").eq_ignore_ascii_case("true") },
            "spin" => Self::Spin {
                default: number("default").or(number("min")).unwrap_or_default(),
                min: number("min").unwrap_or(i64::MIN),
                max: number("max").unwrap_or(i64::MAX),
            },
            "combo" => Self::combo(rest),
            "button" => Self::Button,
            "string" | "filename" => Self::text(kind == "filename", after("default")),
            _ => return None,
        })
    }

    fn combo(text: &str) -> Self {
        // `default` is a keyword only once: it is also a common choice.
        let mut fields: Vec<(bool, Vec<&str>)> = Vec::new();
        for word in text.split_whitespace() {
            let has_default = fields.iter().any(|&(is_default, _)| is_default);
            match (word, fields.last_mut()) {
                ("var", _) => fields.push((false, Vec::new())),
                (_, Some((_, words))) if word != "default" || has_default || words.is_empty() => {
                    words.push(word)
                }
                ("default", _) => fields.push((true, Vec::new())),
                _ => {}
            }
        }
        let values =
            |default| fields.iter().filter(move |field| field.0 == default).map(|field| field.1.join(" "));
        Self::Combo {
            default: values(true).chain(values(false)).next().unwrap_or_default(),
            choices: values(false).collect(),
        }
    }
}

impl OptionSpec {
    /// Reads what follows the word `option`.
    pub fn parse(text: &str) -> Option<Self> {
        let (name, kind) = split_at_word(split_at_word(text, "name")?.1, "type")?;
        (!name.is_empty()).then_some(Self { name: name.to_owned(), kind: OptionKind::parse(kind)? })
    }

    /// The value that the engine starts with. A button has none.
    pub fn default_value(&self) -> Option<String> {
        match &self.kind {
            OptionKind::Check { default } => Some(default.to_string()),
            OptionKind::Spin { default, .. } => Some(default.to_string()),
            OptionKind::Combo { default, .. }
            | OptionKind::Text { default }
            | OptionKind::Filename { default } => Some(default.clone()),
            OptionKind::Button => None,
        }
    }

    /// Whether the engine takes `value`. It always takes its default, even one outside its own range.
    pub fn check(&self, value: &str) -> Result<(), Misfit> {
        let fits = match &self.kind {
            OptionKind::Check { .. } => ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(value)),
            OptionKind::Spin { default, min, max } => {
                value.parse().is_ok_and(|number: i64| number == *default || (*min..=*max).contains(&number))
            }
            OptionKind::Combo { default, choices } => {
                choices.iter().chain([default]).any(|choice| choice == value)
            }
            OptionKind::Button => false,
            OptionKind::Text { .. } | OptionKind::Filename { .. } => !value.contains(['\r', '\n']),
        };
        let misfit = || Misfit {
            option: self.name.clone(),
            value: value.to_owned(),
            declared: Some(self.kind.clone()),
        };
        if fits { Ok(()) } else { Err(misfit()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind(declaration: &str) -> OptionKind {
        OptionSpec::parse(&format!("name X type {declaration}")).unwrap().kind
    }

    #[test]
    fn names_and_defaults_keep_their_spaces() {
        let option =
            OptionSpec::parse(r"name Debug Log File type filename default C:\My  logs\a.txt").unwrap();
        assert_eq!(option.name, "Debug Log File");
        assert_eq!(option.kind, OptionKind::Filename { default: r"C:\My  logs\a.txt".into() });
    }

    #[test]
    fn both_ways_to_write_empty_text_are_empty() {
        for declaration in ["string default <empty>", "string default", "string default ", "string"] {
            assert_eq!(kind(declaration), OptionKind::Text { default: String::new() });
        }
    }

    #[test]
    fn a_spin_has_64_bits_and_its_default_is_always_valid() {
        let option = OptionSpec::parse("name N type spin default -1 min 0 max 9223372036854775807").unwrap();
        for value in ["-1", "0", "9223372036854775807"] {
            assert_eq!(option.check(value), Ok(()));
        }
        for value in ["-2", "1.5", "", "9223372036854775808"] {
            assert!(option.check(value).is_err(), "{value}");
        }
        let unsigned = kind("spin default 0 min 0 max 18446744073709551615");
        assert_eq!(unsigned, OptionKind::Spin { default: 0, min: 0, max: i64::MAX });
    }

    #[test]
    fn a_combo_may_have_spaces_and_a_choice_named_default() {
        let choices = vec!["default".to_owned(), "very wild".to_owned()];
        let expected = OptionKind::Combo { default: "very wild".into(), choices };
        assert_eq!(kind("combo default very wild var default var very wild"), expected);
        assert_eq!(kind("combo var default var very wild default very wild"), expected);
    }

    #[test]
    fn broken_declarations_are_no_options() {
        for text in ["", "name", "name X", "name type check", "name X type colour"] {
            assert_eq!(OptionSpec::parse(text), None);
        }
    }
}
