//! A YAML file with its overrides, and the place in it of each key.

use std::cell::RefCell;
use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::str::FromStr;

use komadai_core::files::read_text;
use komadai_core::tr;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use serde_saphyr::Spanned;

use super::scalars::{self, parse_as_typed};
use crate::Error;

/// The way from the top of a document to a value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Key(Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    Name(String),
    Index(usize),
}

/// `KEY=VALUE` from the command line: a dotted path with optional `[n]`, and a YAML value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Override {
    key: Key,
    value: Value,
}

#[derive(Clone)]
pub struct Document {
    pub root: Value,
    /// The same, with the defaults that were used and with absolute paths.
    pub filled: RefCell<Value>,
    /// Its path and text, unless it was made in memory.
    file: Option<(PathBuf, String)>,
    overridden: Vec<Key>,
    /// The keys refused so far, while they are being gathered. The files that it includes share the list.
    refusals: Rc<RefCell<Option<Refusals>>>,
}

#[derive(Default)]
struct Refusals {
    lines: Vec<String>,
    /// A wrong value is read on as if it were missing, so a later error may only follow from that.
    has_wrong_value: bool,
}

impl Key {
    const DEEPEST: usize = 16;

    pub fn name(&self, name: &str) -> Self {
        Self([&self.0[..], &[Step::Name(name.to_owned())]].concat())
    }

    pub fn index(&self, index: usize) -> Self {
        Self([&self.0[..], &[Step::Index(index)]].concat())
    }

    fn parse(text: &str) -> Option<Self> {
        let mut steps = Vec::new();
        for part in text.split('.') {
            let mut pieces = part.trim().split('[');
            steps.push(Step::Name(pieces.next().filter(|name| !name.is_empty())?.to_owned()));
            for index in pieces {
                steps.push(Step::Index(index.strip_suffix(']')?.parse().ok()?));
            }
        }
        (steps.len() <= Self::DEEPEST).then_some(Self(steps))
    }

    /// Its value in `root`, made with its parents if it is missing. A list grows by at most one.
    pub fn entry<'a>(&self, root: &'a mut Value) -> Option<&'a mut Value> {
        self.0.iter().try_fold(root, |value, step| {
            if value.is_null() {
                *value =
                    if matches!(step, Step::Name(_)) { Map::new().into() } else { Value::Array(Vec::new()) };
            }
            match (step, value) {
                (Step::Name(name), Value::Object(map)) => Some(map.entry(name).or_insert(Value::Null)),
                (&Step::Index(index), Value::Array(list)) => {
                    list.extend((index == list.len()).then_some(Value::Null));
                    list.get_mut(index)
                }
                _ => None,
            }
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Name(name) => write!(f, "{}{}", if depth == 0 { "" } else { "." }, name.escape_debug()),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}

impl Override {
    /// `key` is a dotted path of this program's own.
    pub fn new(key: &str, value: impl Into<Value>) -> Self {
        Self { key: Key::parse(key).expect("the key is written in the source"), value: value.into() }
    }

    /// The list of engines that `--engine` groups define, each group being `KEY=VALUE` words.
    pub fn engines(groups: &[Vec<Self>]) -> Result<Self, Error> {
        let engine = |(number, group): (usize, &Vec<Self>)| {
            let mut engine = serde_json::json!({ "name": format!("engine-{number}") });
            for word in group {
                let accumulates = ["engine_args", "options_overlays"].contains(&&*word.key.to_string());
                match (word.entry(&mut engine)?, word.value.clone()) {
                    (Value::Array(list), Value::Array(more)) if accumulates => list.extend(more),
                    (Value::Array(list), one) if accumulates => list.push(one),
                    (entry, one) if accumulates && !one.is_array() => *entry = vec![one].into(),
                    (entry, value) => *entry = value,
                }
            }
            Ok(engine)
        };
        Ok(Self::new("engines", (1..).zip(groups).map(engine).collect::<Result<Vec<_>, Error>>()?))
    }

    fn entry<'a>(&self, root: &'a mut Value) -> Result<&'a mut Value, Error> {
        self.key.entry(root).ok_or_else(|| Error(tr!("yaml-override-misfit", key = self.key)))
    }

    pub(crate) fn apply(&self, root: &mut Value) -> Result<(), Error> {
        self.entry(root).map(|entry| entry.clone_from(&self.value))
    }
}

impl FromStr for Override {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text.split_once('=').and_then(|(key, value)| Some((Key::parse(key)?, value)));
        let (key, value) = parts.ok_or_else(|| Error(tr!("yaml-override-form", text = text)))?;
        // A path such as `%HOME%\x` or `{engine_dir}/x` is no YAML, and is meant as text.
        Ok(Self { key, value: parse_as_typed(value).unwrap_or_else(|_| value.into()) })
    }
}

impl Document {
    pub fn new(root: Value) -> Self {
        Self {
            filled: root.clone().into(),
            root,
            file: None,
            overridden: Vec::new(),
            refusals: Rc::default(),
        }
    }

    pub fn load(path: &Path) -> Result<Self, Error> {
        let text = read_text(path)?;
        let root = parse_as_typed(&text).map_err(|error| {
            Error::at(path.display(), tr!("yaml-syntax", cause = error.without_snippet()))
        })?;
        Ok(Self { file: Some((path.to_owned(), text)), ..Self::new(root) })
    }

    /// Loads a file that this one names.
    pub fn include(&self, path: &Path) -> Result<Self, Error> {
        Ok(Self { refusals: self.refusals.clone(), ..Self::load(path)? })
    }

    /// Lets `read` go on past the keys and values that it refuses, and then fails with all of them, a line each.
    pub fn gathering<T>(&self, read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        if self.refusals.borrow().is_some() {
            return read();
        }
        self.refusals.replace(Some(Refusals::default()));
        let outcome = read();
        let Refusals { mut lines, has_wrong_value } = self.refusals.take().unwrap_or_default();
        if lines.is_empty() {
            return outcome;
        }
        if !has_wrong_value && let Err(error) = outcome {
            lines.push(error.0);
        }
        Err(Error(lines.join("\n")))
    }

    /// Notes a refused key if they are being gathered, and otherwise fails with it.
    pub fn refuse(&self, error: impl FnOnce() -> Error) -> Result<(), Error> {
        // Finding a key's line reads the file again, and a file of another kind may have thousands.
        const MOST: usize = 100;
        let mut refusals = self.refusals.borrow_mut();
        let Some(Refusals { lines, .. }) = refusals.as_mut().filter(|refusals| refusals.lines.len() < MOST)
        else {
            return Err(error());
        };
        let line = error().0;
        if !lines.contains(&line) {
            lines.push(line);
        }
        Ok(())
    }

    /// The same for a wrong value.
    pub fn refuse_value(&self, error: impl FnOnce() -> Error) -> Result<(), Error> {
        self.refuse(error)?;
        if let Some(refusals) = &mut *self.refusals.borrow_mut() {
            refusals.has_wrong_value = true;
        }
        Ok(())
    }

    pub fn apply(&mut self, change: &Override) -> Result<(), Error> {
        self.overridden.push(change.key.clone());
        change.apply(&mut self.root)?;
        change.apply(self.filled.get_mut())
    }

    pub fn folder(&self) -> Option<&Path> {
        self.file.as_ref()?.0.parent()
    }

    /// The file, line and key, as far as they are known.
    pub fn place(&self, key: &Key) -> String {
        let is_overridden = self.overridden.iter().any(|changed| key.0.starts_with(&changed.0));
        let (line, is_written) = self.file.as_ref().map_or((1, false), |(_, text)| line_of(text, key));
        let is_made = !is_written && self.overridden.iter().any(|changed| changed.0.starts_with(&key.0));
        match &self.file {
            Some((path, _)) if key.0.is_empty() => path.display().to_string(),
            _ if is_overridden || is_made => tr!("yaml-place-command", key = key),
            Some((path, _)) => tr!("yaml-place", path = path.display(), line = line, key = key),
            None => key.to_string(),
        }
    }
}

/// The line of `key`, or of its nearest parent, and whether it is that of the key itself.
fn line_of(text: &str, key: &Key) -> (u64, bool) {
    let outline: Outline = scalars::parse(text).unwrap_or_default();
    let mut level = &outline;
    let mut line = 1;
    for step in &key.0 {
        let Some((_, at, inner)) = level.0.iter().find(|(known, ..)| known == step) else {
            return (line, false);
        };
        level = inner;
        line = *at;
    }
    (line, true)
}

/// The keys of a document with their lines.
#[derive(Default)]
struct Outline(Vec<(Step, u64, Outline)>);

impl<'de> Deserialize<'de> for Outline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

macro_rules! leaves {
    ($($method:ident($($kind:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $kind)?) -> Result<Self, E> {
            Ok(self)
        })*
    };
}

impl<'de> Visitor<'de> for Outline {
    type Value = Self;

    leaves!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str), visit_unit());
    leaves!(visit_i128(i128), visit_u128(u128));

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("YAML")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(item) = list.next_element::<Spanned<Self>>()? {
            self.0.push((Step::Index(self.0.len()), item.referenced.line(), item.value));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, inner)) = map.next_entry::<Spanned<String>, Self>()? {
            self.0.push((Step::Name(name.value), name.referenced.line(), inner));
        }
        Ok(self)
    }
}
