//! A run's messages in the language of whoever looks at it.
//!
//! A run keeps its explanations as text, in its runner's language. Such a text is matched against the messages of that
//! language, and written again from the keys and arguments that it matches.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

use komadai_core::i18n::{Language, language};

/// The arguments whose values are messages themselves. Any other is a name, a path or a number, and stays.
const NESTED: [&str; 10] =
    ["advice", "cause", "difference", "foul", "message", "misfit", "side", "status", "step", "what"];

/// Stands on both sides of an argument's name in a message that is written as a pattern.
const MARK: char = '\u{1}';

/// A line that has fewer bytes in common with the messages is somebody else's text.
const LEAST_MATCHED: usize = 10;

/// A longer line is left as it is.
const LONGEST_LINE: usize = 2000;

static PATTERNS: LazyLock<[Vec<Pattern>; 2]> = LazyLock::new(|| Language::ALL.map(patterns));

/// One wording of a message.
struct Pattern {
    key: &'static str,
    /// Fixed text and the names of arguments by turns, with fixed text at both ends.
    parts: Vec<String>,
    /// The wording for a `count` of one need not show the count.
    is_singular: bool,
}

#[derive(Clone)]
struct Translation {
    text: String,
    /// How many bytes of the original were letters of a message, less one for each message, so that the simplest
    /// reading wins.
    matched: usize,
}

/// The arguments with which the parts of a pattern give a text.
#[derive(Default)]
struct Arguments<'a> {
    values: Vec<(&'a str, String)>,
    matched: usize,
}

struct Translator<'a> {
    /// Those whose fixed text is all in the line.
    patterns: Vec<&'static Pattern>,
    known: HashMap<&'a str, Translation>,
}

fn patterns(language: Language) -> Vec<Pattern> {
    let mut names: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in crate::MESSAGES.sources(language).into_iter().flat_map(str::lines) {
        if line.starts_with(|first: char| first.is_ascii_lowercase())
            && let Some((key, _)) = line.split_once(" =")
        {
            names.push((key, Vec::new()));
        }
        if let Some((_, arguments)) = names.last_mut() {
            let after_signs = line.split('$').skip(1);
            arguments.extend(after_signs.filter_map(|rest| rest.split([' ', '}']).next()));
        }
    }
    let mut patterns = Vec::new();
    for (key, arguments) in names {
        for is_singular in [false, true] {
            if is_singular && !arguments.contains(&"count") {
                continue;
            }
            let mark = |name| {
                if is_singular && name == "count" { "1".to_owned() } else { format!("{MARK}{name}{MARK}") }
            };
            let marks: Vec<_> = arguments.iter().map(|&name| (name, mark(name))).collect();
            let parts = write(language, key, &marks).split(MARK).map(str::to_owned).collect();
            patterns.push(Pattern { key, parts, is_singular });
        }
    }
    patterns
}

fn letters(text: &str) -> usize {
    text.chars().filter(|letter| letter.is_alphanumeric()).map(char::len_utf8).sum()
}

fn write(language: Language, key: &str, arguments: &[(&str, String)]) -> String {
    let arguments: Vec<_> = arguments.iter().map(|(name, value)| (*name, value as &dyn Display)).collect();
    crate::MESSAGES.message(language, key, &arguments)
}

impl<'a> Translator<'a> {
    /// By the message that accounts for most of `text`.
    fn translate(&mut self, text: &'a str) -> Translation {
        if let Some(known) = self.known.get(text) {
            return known.clone();
        }
        let mut best = Translation { text: text.to_owned(), matched: 0 };
        // A message that is only its argument would lead back here.
        self.known.insert(text, best.clone());
        // The name of an engine or a machine, or a place in a file, may stand before a message.
        if let Some((place, message)) = text.split_once(": ") {
            let message = self.translate(message);
            best = Translation { text: format!("{place}: {}", message.text), ..message };
        }
        for pattern in self.patterns.clone() {
            let Some(mut arguments) = self.arguments(&pattern.parts, text) else { continue };
            arguments.matched = arguments.matched.saturating_sub(1);
            if pattern.is_singular {
                arguments.values.push(("count", "1".to_owned()));
            }
            // One language's wording may leave out an argument that the other's needs.
            let own = PATTERNS[language() as usize].iter().filter(|own| own.key == pattern.key);
            let mut needed = own.flat_map(|own| own.parts.iter().skip(1).step_by(2));
            let is_known = |name: &String| arguments.values.iter().any(|(known, _)| known == name);
            if arguments.matched > best.matched && needed.all(is_known) {
                best = Translation {
                    text: write(language(), pattern.key, &arguments.values),
                    matched: arguments.matched,
                };
            }
        }
        self.known.insert(text, best.clone());
        best
    }

    fn arguments(&mut self, parts: &'static [String], text: &'a str) -> Option<Arguments<'static>> {
        let [fixed, name, rest @ ..] = parts else {
            return (parts[0] == text).then(|| Arguments { matched: letters(text), ..Arguments::default() });
        };
        let text =
            text.strip_prefix(fixed.as_str()).filter(|text| text.ends_with(&parts[parts.len() - 1]))?;
        // Where no words part two arguments, the first is whole sentences.
        let is_sentence = rest.len() > 1 && rest[0].trim().is_empty();
        let mut best: Option<Arguments> = None;
        // The last argument takes all but the closing text.
        let shortest = if let [closing] = rest { text.len() - closing.len() } else { 1 };
        for end in (shortest.max(1)..=text.len()).filter(|&end| text.is_char_boundary(end)) {
            let (value, after) = text.split_at(end);
            if is_sentence && NESTED.contains(&name.as_str()) && !value.ends_with(['.', '。']) {
                continue;
            }
            let Some(mut arguments) = self.arguments(rest, after) else { continue };
            let value = if NESTED.contains(&name.as_str()) {
                self.translate(value)
            } else {
                Translation { text: value.to_owned(), matched: 0 }
            };
            arguments.matched += letters(fixed) + value.matched;
            arguments.values.push((name, value.text));
            if best.as_ref().is_none_or(|best| arguments.matched > best.matched) {
                best = Some(arguments);
            }
        }
        best
    }
}

fn translate_line(line: &str) -> String {
    let other = match language() {
        Language::English if line.is_ascii() => return line.to_owned(),
        Language::English => Language::Japanese,
        Language::Japanese => Language::English,
    };
    // An engine's own output is quoted with an indent.
    if line.starts_with(' ') || line.len() > LONGEST_LINE {
        return line.to_owned();
    }
    let is_in_line =
        |pattern: &&Pattern| pattern.parts.iter().step_by(2).all(|fixed| line.contains(fixed.as_str()));
    let patterns = PATTERNS[other as usize].iter().filter(is_in_line).collect();
    let translation = Translator { patterns, known: HashMap::new() }.translate(line);
    if translation.matched >= LEAST_MATCHED { translation.text } else { line.to_owned() }
}

/// `text` in the present language, as far as it is made of this program's messages in the other.
pub fn translated(text: &str) -> String {
    text.split('\n').map(translate_line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use komadai_core::game::quote_output;
    use komadai_core::shogi::Color;
    use komadai_core::tr;

    use super::*;

    #[track_caller]
    fn assert_translated_both_ways(message: impl Fn() -> String) {
        let [english, japanese] = Language::ALL.map(|language| language.speaking(&message));
        for text in [&english, &japanese] {
            assert_eq!(Language::Japanese.speaking(|| translated(text)), japanese);
            assert_eq!(Language::English.speaking(|| translated(text)), english);
        }
    }

    #[test]
    fn a_crash_is_translated_with_its_step_and_advice_but_not_its_name_or_output() {
        assert_translated_both_ways(|| {
            let status = tr!("status-exit-code", code = 3);
            let what = tr!(
                "failure-exited",
                engine = "while idle v1. 水匠",
                step = tr!("step-loading"),
                status = status
            );
            let cause = tr!("failure-advice", what = what, advice = tr!("advice-loading"));
            tr!("run-withdrawn", engine = "A", cause = cause)
                + &quote_output(&["The game was interrupted.".into()])
        });
    }

    #[test]
    fn an_outcome_and_a_workers_warning_are_translated_whatever_their_counts() {
        assert_translated_both_ways(|| {
            tr!(
                "outcome-win",
                cause = tr!("outcome-timeout", side = Color::Black.name()),
                side = Color::White.name()
            )
        });
        for count in [1, 4] {
            assert_translated_both_ways(|| {
                format!("far: {}", tr!("capacity-machine", count = count, slots = 8, has = 2))
            });
        }
    }

    #[test]
    fn other_text_stays() {
        assert_translated_both_ways(|| "Segmentation fault: core dumped. 評価関数 is 12 moves".into());
    }
}
