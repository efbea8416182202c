//! A registered engine and its profiles.

use std::fmt;
use std::time::Duration;

use komadai_core::files;
use komadai_core::tr;
use komadai_core::usi::{Dialect, Identity, Misfit, OptionValues, assignments};
use serde::{Deserialize, Serialize};

use super::choice::{BUILTIN, file_label};
use super::{ConfigError, DEFAULT_PROFILE, Profile, Program};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineEntry {
    pub name: String,
    pub program: Program,
    /// What it declared when it was last asked.
    pub identity: Identity,
    /// The default one first.
    pub profiles: Vec<Profile>,
    #[serde(default)]
    pub dialect: Dialect,
}

/// How an engine differs from the one that was registered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Difference {
    Added(String),
    Removed(String),
    /// Its type, range or default has changed.
    Changed(String),
    /// A saved value that is kept, but no longer fits.
    Misfit {
        profile: String,
        misfit: Misfit,
    },
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Added(option) => tr!("difference-added", option = option),
            Self::Removed(option) => tr!("difference-removed", option = option),
            Self::Changed(option) => tr!("difference-changed", option = option),
            Self::Misfit { profile, misfit } => tr!("difference-misfit", profile = profile, misfit = misfit),
        })
    }
}

/// `NAME:PROFILE` must not be mistaken for a path, nor either part for two.
fn is_barred(letter: char) -> bool {
    matches!(letter, ':' | '/' | '\\') || letter.is_control()
}

fn is_reserved(name: &str) -> bool {
    ["", BUILTIN, "human"].iter().any(|reserved| reserved.eq_ignore_ascii_case(name))
}

/// `name` without surrounding space, if a user may choose it.
pub(super) fn checked_name(name: &str, is_taken: impl Fn(&str) -> bool) -> Result<String, ConfigError> {
    match name.trim().to_owned() {
        name if is_reserved(&name) || name.contains(is_barred) => Err(ConfigError::BadName { name }),
        name if is_taken(&name) => Err(ConfigError::NameTaken { name }),
        name => Ok(name),
    }
}

/// The nearest name to `wanted` that is allowed and free.
pub(super) fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let base = wanted.trim().replace(is_barred, "-");
    let name = |number| if number == 1 { base.clone() } else { format!("{base} {number}").trim().to_owned() };
    files::free_name(name, |name| is_reserved(name) || is_taken(name))
}

impl EngineEntry {
    pub fn new(program: Program, identity: Identity) -> Self {
        let name = if identity.name.is_empty() { file_label(&program.path) } else { identity.name.clone() };
        let supplied =
            identity.known().profiles().map(|(name, values)| Profile { name, values, follows_default: true });
        let profiles =
            [Profile::new(DEFAULT_PROFILE, OptionValues::new())].into_iter().chain(supplied).collect();
        Self { name, program, identity, profiles, dialect: Dialect::default() }
    }

    /// What Komadai does by itself for this engine, its quirks aside, in the user's language.
    pub fn remarks(&self) -> Vec<String> {
        let known = self.identity.known();
        let options = known.options(Duration::ZERO);
        let review_options = known.review_options();
        let mut remarks = Vec::new();
        if !options.is_empty() {
            remarks.push(tr!("known-options", values = assignments(&options)));
        }
        if !review_options.is_empty() {
            remarks.push(tr!("known-review-options", values = assignments(&review_options)));
        }
        if known.uses_gpu() {
            remarks.push(tr!("known-gpu"));
        }
        remarks
    }

    fn index_of(&self, name: &str) -> Result<usize, ConfigError> {
        self.profiles.iter().position(|profile| profile.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = self.profiles.iter().map(|profile| profile.name.clone()).collect();
            ConfigError::NoSuchProfile { engine: self.name.clone(), name: name.to_owned(), known }
        })
    }

    fn index_unless_default(&self, name: &str) -> Result<usize, ConfigError> {
        if name.eq_ignore_ascii_case(DEFAULT_PROFILE) {
            Err(ConfigError::DefaultProfile)
        } else {
            self.index_of(name)
        }
    }

    pub fn profile(&self, name: &str) -> Result<&Profile, ConfigError> {
        self.index_of(name).map(|index| &self.profiles[index])
    }

    pub fn profile_mut(&mut self, name: &str) -> Result<&mut Profile, ConfigError> {
        self.index_of(name).map(|index| &mut self.profiles[index])
    }

    /// The values of the default profile, from which a new one starts.
    pub fn default_values(&self) -> OptionValues {
        self.profile(DEFAULT_PROFILE).map(|profile| profile.values.clone()).unwrap_or_default()
    }

    /// The values that `profile` has without setting them itself.
    pub fn inherited_values(&self, profile: &Profile) -> OptionValues {
        if profile.follows_default { self.default_values() } else { OptionValues::new() }
    }

    pub fn create_profile(&mut self, name: &str, values: OptionValues) -> Result<(), ConfigError> {
        let name = checked_name(name, |name| self.profile(name).is_ok())?;
        self.profiles.push(Profile::new(name, values));
        Ok(())
    }

    /// Adds `profile` under its own name or, if that is taken, a numbered one. Returns the name.
    pub fn add_profile(&mut self, profile: Profile) -> String {
        let name = free_name(&profile.name, |name| self.profile(name).is_ok());
        self.profiles.push(Profile { name: name.clone(), ..profile });
        name
    }

    /// Returns the name of the copy.
    pub fn duplicate_profile(&mut self, name: &str) -> Result<String, ConfigError> {
        Ok(self.add_profile(self.profile(name)?.clone()))
    }

    pub fn rename_profile(&mut self, old: &str, new: &str) -> Result<(), ConfigError> {
        let index = self.index_unless_default(old)?;
        self.profiles[index].name =
            checked_name(new, |name| self.index_of(name).is_ok_and(|other| other != index))?;
        Ok(())
    }

    pub fn delete_profile(&mut self, name: &str) -> Result<(), ConfigError> {
        self.profiles.remove(self.index_unless_default(name)?);
        Ok(())
    }

    /// Takes what the engine declares now, and lists what is different. No saved value is dropped.
    pub fn refresh(&mut self, identity: Identity) -> Vec<Difference> {
        let old = std::mem::replace(&mut self.identity, identity);
        let gone = old.options.iter().filter(|option| self.identity.option(&option.name).is_none());
        let new = self.identity.options.iter().filter_map(|option| match old.option(&option.name) {
            None => Some(Difference::Added(option.name.clone())),
            Some(was) => (was.kind != option.kind).then(|| Difference::Changed(option.name.clone())),
        });
        let misfits = self.profiles.iter().flat_map(|profile| {
            let misfits = self.identity.misfits(&profile.values).into_iter();
            misfits.map(|misfit| Difference::Misfit { profile: profile.name.clone(), misfit })
        });
        gone.map(|option| Difference::Removed(option.name.clone())).chain(new).chain(misfits).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn identity(options: &[&str]) -> Identity {
        let declare = |name| format!("option name {name} type spin default 1 min 0 max 2000\n");
        Identity::parse(&options.iter().map(declare).collect::<String>())
    }

    #[test]
    fn profiles_are_created_copied_renamed_exported_and_deleted() {
        let mut entry = EngineEntry::new(Program::new("engine"), identity(&["A"]));
        entry.create_profile(" 検討 ", [("A".into(), "2".into())].into()).unwrap();
        assert_eq!(entry.duplicate_profile("検討").unwrap(), "検討 2");
        entry.rename_profile("検討 2", "deep").unwrap();

        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        entry.profile("deep").unwrap().export(&file).unwrap();
        entry.delete_profile("検討").unwrap();
        entry.add_profile(Profile::import(&file).unwrap());

        let names: Vec<_> = entry.profiles.iter().map(|profile| &profile.name).collect();
        assert_eq!(names, ["default", "deep", "deep 2"]);
        assert_eq!(entry.profile("deep 2").unwrap().values["A"], "2");
        assert_eq!(entry.delete_profile("default"), Err(ConfigError::DefaultProfile));
        for name in ["DEEP", "a:b", "a/b", " "] {
            assert!(entry.rename_profile("deep 2", name).is_err(), "{name}");
        }
    }

    #[test]
    fn a_new_binary_keeps_the_values_and_lists_the_differences() {
        let mut entry = EngineEntry::new(Program::new("engine"), identity(&["A", "C"]));
        entry.profiles[0].values = [("A".into(), "2".into()), ("C".into(), "3".into())].into();

        let differences = entry.refresh(identity(&["B", "C"]));

        assert_eq!(differences[..2], [Difference::Removed("A".into()), Difference::Added("B".into())]);
        assert!(matches!(&differences[2..], [Difference::Misfit { misfit, .. }] if misfit.option == "A"));
        assert_eq!(entry.profiles[0].values.len(), 2);
    }

    #[test]
    fn yaneuraous_fast_profile_has_the_threads_that_are_set_in_default() {
        let mut entry = EngineEntry::new(Program::new("yo"), identity(&["NetworkDelay2", "Threads"]));
        entry.profiles[0].values =
            [("Threads".into(), "2".into()), ("NetworkDelay2".into(), "9".into())].into();
        let list = crate::config::EngineList { engines: vec![entry], ..Default::default() };

        let saved = list.resolve(&"yo:fast".parse().unwrap()).unwrap().saved;

        assert_eq!(saved, [("Threads".into(), "2".into()), ("NetworkDelay2".into(), "0".into())].into());
    }
}
