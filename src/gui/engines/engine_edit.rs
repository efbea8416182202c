//! A change to the list of engines. It is made in memory at once, and again to the file as the file is then.

use std::collections::BTreeSet;
use std::fmt::Debug;

use crate::config::{
    ConfigError, Council, DEFAULT_PROFILE, EngineChoice, EngineEntry, EngineList, Import, Profile, Program,
};
use crate::usi::{Extension, Identity, Quirk};

#[derive(Clone, Debug, PartialEq)]
pub enum EngineEdit {
    Add(Box<EngineEntry>),
    Import(Import),
    Remove(String),
    Rename(String, String),
    Program(String, Program),
    Refresh(String, Identity),
    Profile {
        engine: String,
        profile: String,
        edit: ProfileEdit,
    },
    AddProfile(String, Profile),
    Dialect(String, DialectEdit),
    /// Adds a council, or changes the one of its name.
    Council(Council),
}

#[derive(Clone, Debug, PartialEq)]
pub enum DialectEdit {
    Quirks(BTreeSet<Quirk>),
    Quirk(Quirk, Option<bool>),
    Switch(Extension, Option<bool>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ProfileEdit {
    /// None goes back to the engine's default.
    Set(String, Option<String>),
    ResetAll,
    Duplicate,
    Rename(String),
    Delete,
}

/// What an edit has to tell.
#[derive(Default)]
pub struct Edited {
    /// The engine and profile to show next.
    pub select: Option<(String, String)>,
    pub notes: Vec<String>,
}

impl EngineEdit {
    pub fn apply(self, list: &mut EngineList) -> Result<Edited, ConfigError> {
        let mut edited = Edited::default();
        match self {
            Self::Add(entry) => edited.select = Some((list.add(*entry), DEFAULT_PROFILE.into())),
            Self::Import(import) => edited.notes = list.merge(import),
            Self::Remove(name) => list.remove(&name)?,
            Self::Rename(old, new) => {
                list.rename(&old, &new)?;
                edited.select = Some((new, DEFAULT_PROFILE.into()));
            }
            Self::Dialect(name, DialectEdit::Quirks(quirks)) => list.get_mut(&name)?.dialect.quirks = quirks,
            Self::Dialect(name, DialectEdit::Quirk(quirk, state)) => {
                list.get_mut(&name)?.dialect.switch_quirk(quirk, state)
            }
            Self::Dialect(name, DialectEdit::Switch(extension, state)) => {
                list.get_mut(&name)?.dialect.switch(extension, state)
            }
            Self::Council(council) => {
                edited.select = Some((council.name.clone(), DEFAULT_PROFILE.into()));
                list.put_council(council)?;
            }
            Self::Program(name, program) => list.get_mut(&name)?.program = program,
            Self::Refresh(name, identity) => {
                edited.notes =
                    list.get_mut(&name)?.refresh(identity).iter().map(ToString::to_string).collect();
            }
            Self::Profile { engine, profile, edit } => {
                edited.select = edit.apply(list, &engine, &profile)?.map(|profile| (engine, profile));
            }
            Self::AddProfile(engine, profile) => {
                let profile = list.get_mut(&engine)?.add_profile(profile);
                edited.select = Some((engine, profile));
            }
        }
        Ok(edited)
    }

    /// If this renames the engine or the profile of `choice`, gives `choice` the new name.
    pub fn rename_in(&self, choice: &mut EngineChoice) {
        match (self, choice) {
            (Self::Rename(old, new), EngineChoice::Registered { name, .. }) if name == old => {
                name.clone_from(new)
            }
            (
                Self::Profile { engine, profile: old, edit: ProfileEdit::Rename(new) },
                EngineChoice::Registered { name, profile: Some(profile) },
            ) if name == engine && profile == old => profile.clone_from(new),
            _ => {}
        }
    }
}

impl ProfileEdit {
    /// Returns the name of the profile that it made.
    fn apply(
        self,
        list: &mut EngineList,
        engine: &str,
        profile: &str,
    ) -> Result<Option<String>, ConfigError> {
        let entry = list.get_mut(engine)?;
        match self {
            Self::Set(option, Some(value)) => _ = entry.profile_mut(profile)?.values.insert(option, value),
            Self::Set(option, None) => _ = entry.profile_mut(profile)?.values.remove(&option),
            Self::ResetAll => entry.profile_mut(profile)?.values.clear(),
            Self::Duplicate => return entry.duplicate_profile(profile).map(Some),
            Self::Rename(name) => return list.rename_profile(engine, profile, &name).map(|()| Some(name)),
            Self::Delete => list.delete_profile(engine, profile)?,
        }
        Ok(None)
    }
}
