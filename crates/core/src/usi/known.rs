//! What Komadai knows of engines, which is all in `assets/known-engines.ron`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;

use super::{Identity, OptionKind, OptionValues, Quirk};

static FAMILIES: LazyLock<Vec<Family>> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../../assets/known-engines.ron")).expect("the tests read this file")
});

/// Engines that have something in common. One engine may belong to several families.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Family {
    /// How its programs' names begin, in lower case. The next two hold for such a program.
    files: Vec<String>,
    pub arguments: Vec<String>,
    /// Its default, until it has declared that itself.
    pub threads: Option<u32>,
    /// An engine belongs if its `id name` begins with one of `names`, or it has an option in `declares`, or every
    /// option in `declares_all`.
    names: Vec<String>,
    declares: Vec<String>,
    declares_all: Vec<String>,
    quirks: Vec<Quirk>,
    /// In place of the engine's defaults.
    options: Values,
    review_options: Values,
    /// Those that it gets when it is registered.
    profiles: BTreeMap<String, Values>,
    pub uses_gpu: bool,
    strength: Option<Strength>,
    /// With a limit on nodes alone it would search for ever, so such a game is refused.
    ignores_nodes_and_stop: bool,
    /// It may hang if a game begins from another position than the last one did.
    keeps_one_start: bool,
    /// It greets in ASCII, but on Windows takes the names of files in the system's code page.
    reads_code_page: bool,
    harmless_errors: Vec<HarmlessError>,
    /// The option under which it reports on the opponent's position, after `bestmove` and while it ponders.
    ponders_for_opponent: Option<String>,
    /// If only some of its versions read clocks after `ponderhit`, how the numbers of those begin.
    early_ponder_versions: Option<Vec<String>>,
}

/// Beside the built-in engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Strength {
    /// Above the hand-made evaluation.
    Strong,
    /// To be preferred even to a network of the built-in engine.
    Top,
}

type Values = BTreeMap<String, Value>;

#[derive(Deserialize)]
enum Value {
    Is(String),
    /// The lowest that the option allows.
    Least,
    /// The milliseconds that the engine must leave on its clock.
    Margin,
}

/// A line with all of `words`, while none of the options `unless_set` has been sent.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct HarmlessError {
    words: Vec<String>,
    unless_set: Vec<String>,
}

/// All that is known of one engine, by what it says of itself.
#[derive(Clone, Copy)]
pub struct Known<'a>(&'a Identity);

impl Family {
    pub fn of_program(path: &Path) -> Option<&'static Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        FAMILIES.iter().find(|family| family.files.iter().any(|start| name.starts_with(start)))
    }

    fn includes(&self, identity: &Identity) -> bool {
        let is_declared = |option: &String| identity.option(option).is_some();
        self.names.iter().any(|start| identity.name.starts_with(start))
            || self.declares.iter().any(is_declared)
            || !self.declares_all.is_empty() && self.declares_all.iter().all(is_declared)
    }
}

impl Identity {
    pub fn known(&self) -> Known<'_> {
        Known(self)
    }
}

impl Known<'_> {
    fn families(self) -> impl Iterator<Item = &'static Family> {
        FAMILIES.iter().filter(move |family| family.includes(self.0))
    }

    /// Those of `values` that the engine takes, under its own spellings.
    fn fitting(self, values: &Values, margin: Duration) -> OptionValues {
        let mut fitting = OptionValues::new();
        for (name, value) in values {
            let Some(option) = self.0.option(name) else { continue };
            let text = match (value, &option.kind) {
                (Value::Is(text), _) => text.clone(),
                (Value::Margin, _) => margin.as_millis().to_string(),
                (Value::Least, OptionKind::Spin { min, .. }) => min.max(&0).to_string(),
                (Value::Least, _) => continue,
            };
            if option.check(&text).is_ok() {
                fitting.insert(option.name.clone(), text);
            }
        }
        fitting
    }

    pub fn quirks(self) -> BTreeSet<Quirk> {
        self.families().flat_map(|family| family.quirks.iter().copied()).collect()
    }

    /// The values that stand in for its defaults, where it must leave `margin` on its clock.
    pub fn options(self, margin: Duration) -> OptionValues {
        self.families().flat_map(|family| self.fitting(&family.options, margin)).collect()
    }

    pub fn review_options(self) -> OptionValues {
        self.families().flat_map(|family| self.fitting(&family.review_options, Duration::ZERO)).collect()
    }

    pub fn profiles(self) -> impl Iterator<Item = (String, OptionValues)> {
        let profiles = self.families().flat_map(|family| &family.profiles);
        profiles.map(move |(name, values)| (name.clone(), self.fitting(values, Duration::ZERO)))
    }

    /// None for an engine that is weak or unknown.
    pub fn strength(self) -> Option<Strength> {
        self.families().filter_map(|family| family.strength).max()
    }

    pub fn uses_gpu(self) -> bool {
        self.families().any(|family| family.uses_gpu)
    }

    pub fn ignores_nodes_and_stop(self) -> bool {
        self.families().any(|family| family.ignores_nodes_and_stop)
    }

    /// False if it may pass over the clocks after `ponderhit`, and so would search with none.
    pub fn can_ponder_early(self) -> bool {
        let has_version = |start: &String| {
            self.0.name.split_whitespace().any(|word| word.trim_start_matches(['V', 'v']).starts_with(start))
        };
        let mut lists = self.families().filter_map(|family| family.early_ponder_versions.as_ref());
        lists.all(|versions| versions.iter().any(has_version))
    }

    pub fn reads_code_page(self) -> bool {
        self.families().any(|family| family.reads_code_page)
    }

    pub fn keeps_one_start(self) -> bool {
        self.families().any(|family| family.keeps_one_start)
    }

    /// Whether a sound engine prints the error `line` when it has been `sent` these options.
    pub(super) fn is_harmless(self, line: &str, sent: &OptionValues) -> bool {
        self.families().flat_map(|family| &family.harmless_errors).any(|error| {
            error.words.iter().all(|word| line.contains(word))
                && !error.unless_set.iter().any(|option| sent.contains_key(option))
        })
    }

    pub(super) fn ponders_for_opponent(self, sent: &OptionValues) -> bool {
        let switches =
            self.families().filter_map(|family| self.0.option(family.ponders_for_opponent.as_ref()?));
        let mut values =
            switches.filter_map(|option| sent.get(&option.name).cloned().or(option.default_value()));
        values.any(|value| value.eq_ignore_ascii_case("true"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quirks_are_known_for_the_version_that_has_them() {
        let quirks = |name: &str| Identity::parse(&format!("id name {name}")).known().quirks();
        assert_eq!(quirks("Fairy-Stockfish 11.1 LB 64"), [Quirk::SwappedClocks].into());
        assert_eq!(quirks("Fairy-Stockfish 14"), [].into());
        assert!(quirks("gpsshogi (smp) vm r3033").contains(&Quirk::NoIncrement));
    }
}
