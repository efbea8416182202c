//! One map of a document, read key by key, with errors that name the place.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use komadai_core::text::suggestion;
use komadai_core::tr;
use serde_json::Value;

use super::document::{Document, Key};
use super::scalars;
use crate::Error;
use crate::config::truth;

#[derive(Clone)]
pub struct Block<'a> {
    pub document: &'a Document,
    key: Key,
    value: &'a Value,
}

/// Keys, each with the name of its field in ShogiArena, which takes either.
const OTHER_NAMES: [(&str, &str); 12] = [
    ("clear_hash", "is_clear_hash_enabled"),
    ("crn", "is_crn_enabled"),
    ("enable_early_ponder", "is_early_ponder_enabled"),
    ("enable_max_plies", "is_max_plies_enabled"),
    ("enabled", "is_enabled"),
    ("isready_lock_skip_if_exists", "should_skip_isready_lock_if_exists"),
    ("mate_default_infinite", "is_mate_default_infinite"),
    ("mate_wait_for_bestmove", "should_mate_wait_for_bestmove"),
    ("resign_two_sided", "is_resign_two_sided"),
    ("snap_float_to_step", "is_snap_float_to_step"),
    ("sync_max_plies_with_engine", "should_sync_max_plies_with_engine"),
    ("usi_transcript", "is_usi_transcript_enabled"),
];

fn other_name(key: &str) -> Option<&'static str> {
    OTHER_NAMES.iter().find(|(known, _)| *known == key).map(|&(_, other)| other)
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

impl<'a> Block<'a> {
    pub fn top(document: &'a Document) -> Self {
        Self { document, key: Key::default(), value: &document.root }
    }

    /// The value of `name`, there or not. Without that key it is the value of its other name.
    pub fn get(&self, name: &str) -> Self {
        let name =
            other_name(name).filter(|other| !self.mentions(name) && self.mentions(other)).unwrap_or(name);
        Self { document: self.document, key: self.key.name(name), value: &self.value[name] }
    }

    /// As it was typed: `1.10` and `False` are strings.
    pub fn value(&self) -> &'a Value {
        self.value
    }

    /// As YAML means it: `1.10` is a number, and `False` a boolean.
    pub fn meaning(&self) -> Value {
        scalars::meaning(self.value)
    }

    pub fn is_given(&self) -> bool {
        !self.value.is_null()
    }

    /// Whether `name` is written, even as null.
    pub fn mentions(&self, name: &str) -> bool {
        self.value.get(name).is_some()
    }

    pub fn error(&self, message: impl Display) -> Error {
        Error::at(self.document.place(&self.key), message)
    }

    fn not_a(&self, expected: String) -> Error {
        let found: String = self.value.to_string().chars().take(60).collect();
        self.error(tr!("yaml-wrong-value", expected = expected, found = found))
    }

    /// Notes in the resolved config that this is the value in use.
    pub fn fill(&self, value: impl Into<Value>) {
        if let Some(entry) = self.key.entry(&mut self.document.filled.borrow_mut()) {
            *entry = value.into();
        }
    }

    /// The entries of a map whose keys are the user's own.
    pub fn entries(&self) -> Result<Vec<(&'a str, Self)>, Error> {
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Object(map) => Ok(map.keys().map(|name| (&**name, self.get(name))).collect()),
            _ => Err(self.not_a(tr!("yaml-a-map"))),
        }
    }

    /// Checks that it is a map of `known` keys. ShogiArena's `refused` keys may only be empty or false.
    pub fn keys(self, known: &str, refused: &str) -> Result<Self, Error> {
        let known: Vec<_> = known.split_whitespace().collect();
        self.document.gathering(|| {
            for (name, entry) in self.entries()? {
                if refused.split_whitespace().any(|refused| refused == name) {
                    if !["null", "{}", "[]", "false"].contains(&&*entry.meaning().to_string()) {
                        entry.refuse()?;
                    }
                } else if !known.iter().any(|&key| key == name || other_name(key) == Some(name)) {
                    let message = tr!("yaml-unknown-key", suggestion = suggestion(name, &known));
                    self.document.refuse(|| entry.error(message))?;
                }
            }
            Ok(())
        })?;
        Ok(self)
    }

    /// Refuses a setting of ShogiArena's that the rest can be read without.
    pub fn refuse(&self) -> Result<(), Error> {
        self.document.refuse(|| self.unsupported())
    }

    pub fn unsupported(&self) -> Error {
        self.error(tr!("yaml-unsupported"))
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(&self) -> Vec<Self> {
        let item = |(index, value)| Self { document: self.document, key: self.key.index(index), value };
        match self.value {
            Value::Null => Vec::new(),
            Value::Array(list) => list.iter().enumerate().map(item).collect(),
            _ => vec![self.clone()],
        }
    }

    fn read<T>(
        &self,
        read: impl Fn(String) -> Option<T>,
        kind: impl Fn() -> String,
    ) -> Result<Option<T>, Error> {
        let value = scalar(self.value).and_then(read);
        if value.is_none() && self.is_given() {
            self.document.refuse_value(|| self.not_a(kind()))?;
        }
        Ok(value)
    }

    /// The same for a number or a flag, which the resolved config then holds in its usual spelling.
    fn read_meaning<T>(
        &self,
        read: impl Fn(String) -> Option<T>,
        kind: impl Fn() -> String,
    ) -> Result<Option<T>, Error> {
        let meaning = self.meaning();
        if meaning != *self.value {
            self.fill(meaning.clone());
        }
        Block { value: &meaning, ..self.clone() }.read(read, kind)
    }

    pub fn text(&self) -> Result<Option<String>, Error> {
        self.read(|text| (!text.contains(char::is_control)).then_some(text), || tr!("yaml-a-text"))
    }

    pub fn texts(&self) -> Result<Vec<String>, Error> {
        self.items().iter().filter_map(|item| item.text().transpose()).collect()
    }

    pub fn flag(&self) -> Result<Option<bool>, Error> {
        self.read_meaning(|word| truth(&word), || tr!("yaml-a-flag"))
    }

    pub fn real(&self) -> Result<Option<f64>, Error> {
        self.read_meaning(
            |text| text.parse().ok().filter(|real: &f64| real.is_finite()),
            || tr!("yaml-a-number"),
        )
    }

    pub fn whole<T>(&self, range: RangeInclusive<T>) -> Result<Option<T>, Error>
    where
        T: std::str::FromStr + PartialOrd + Display,
    {
        let read = |text: String| text.strip_suffix(".0").unwrap_or(&text).replace('_', "").parse().ok();
        self.read_meaning(
            |text| read(text).filter(|number| range.contains(number)),
            || tr!("yaml-a-whole-number", least = range.start(), most = range.end()),
        )
    }

    fn or<T: Clone + Into<Value>>(&self, given: Option<T>, usual: T) -> T {
        let value = given.unwrap_or(usual);
        self.fill(value.clone());
        value
    }

    pub fn flag_or(&self, usual: bool) -> Result<bool, Error> {
        Ok(self.or(self.flag()?, usual))
    }

    pub fn real_or(&self, usual: f64) -> Result<f64, Error> {
        Ok(self.or(self.real()?, usual))
    }

    pub fn whole_or(&self, range: RangeInclusive<u32>, usual: u32) -> Result<u32, Error> {
        Ok(self.or(self.whole(range)?, usual))
    }

    /// What its word stands for. The first of `choices` is the default.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Error> {
        let word = self.or(self.text()?, choices[0].0.to_owned());
        if let Some(&(_, meaning)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word)) {
            return Ok(meaning);
        }
        let known: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        let message = tr!("yaml-unknown-word", word = word, suggestion = suggestion(&word, &known));
        self.document.refuse_value(|| self.error(message))?;
        Ok(choices[0].1)
    }

    /// One of the `known` words, of which the first is the default.
    pub fn word(&self, known: &'static str) -> Result<&'static str, Error> {
        self.choice(&known.split_whitespace().map(|word| (word, word)).collect::<Vec<_>>())
    }

    /// A map of texts. Null is the empty text.
    pub fn text_map(&self) -> Result<Vec<(String, String)>, Error> {
        let entry = |(name, value): (&str, Self)| Ok((name.to_owned(), value.text()?.unwrap_or_default()));
        self.entries()?.into_iter().map(entry).collect()
    }
}

pub fn read_seconds(block: &Block<'_>) -> Result<Option<Duration>, Error> {
    let read = |seconds| Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
    block.real()?.map(|seconds| read(seconds).ok_or_else(|| block.error(tr!("yaml-not-seconds")))).transpose()
}
