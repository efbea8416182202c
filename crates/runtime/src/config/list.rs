//! The registered engines.

use std::path::Path;

use std::time::Duration;

use komadai_core::builtin::NoNetworkError;
use komadai_core::game::Limits;
use komadai_core::tr;
use serde::{Deserialize, Serialize};

use super::choice::BUILTIN;
use super::discovery::{find_program, usual_program};
use super::entry::{checked_name, free_name};
use super::{
    ConfigError, Council, DEFAULT_PROFILE, EngineChoice, EngineEntry, Home, Import, InstalledNetwork, Launch,
    NetworkList, Stored,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineList {
    pub engines: Vec<EngineEntry>,
    /// They are chosen by name as engines are, so no name is in both lists.
    #[serde(default)]
    pub councils: Vec<Council>,
    /// The built-in engine's networks, which have a file of their own, or why that cannot be read.
    #[serde(skip, default = "no_networks")]
    pub networks: Result<NetworkList, ConfigError>,
}

fn no_networks() -> Result<NetworkList, ConfigError> {
    Ok(NetworkList::default())
}

impl Default for EngineList {
    fn default() -> Self {
        Self { engines: Vec::new(), councils: Vec::new(), networks: no_networks() }
    }
}

impl Stored for EngineList {
    const FILE: &'static str = "engines.ron";
    const VERSION: u32 = 1;

    fn hold_in_range(&mut self) {
        for entry in &mut self.engines {
            entry.program.wait = entry.program.wait.clamp(Duration::from_millis(1), Limits::LONGEST);
        }
    }

    fn complete(&mut self, home: &Home) {
        self.networks = home.load();
    }
}

impl EngineList {
    /// A list with no registered engine, which needs no `engines.ron` that can be read.
    pub fn unregistered(home: &Home) -> Self {
        Self { networks: home.load(), ..Self::default() }
    }

    /// The network that `builtin` evaluates with.
    pub fn network(&self) -> Option<&InstalledNetwork> {
        self.networks.as_ref().ok()?.in_use()
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.engines.iter().position(|entry| entry.name.eq_ignore_ascii_case(name))
    }

    fn is_taken(&self, name: &str) -> bool {
        self.position(name).is_some() || self.council(name).is_some()
    }

    fn index_of(&self, name: &str) -> Result<usize, ConfigError> {
        self.position(name).ok_or_else(|| {
            if self.council(name).is_some() {
                return ConfigError::BadCouncil { name: name.to_owned(), cause: tr!("council-no-options") };
            }
            let known =
                [BUILTIN.to_owned()].into_iter().chain(self.engines.iter().map(|entry| entry.name.clone()));
            let known = known.chain(self.councils.iter().map(|council| council.name.clone()));
            ConfigError::NoSuchEngine { name: name.to_owned(), known: known.collect() }
        })
    }

    pub fn get(&self, name: &str) -> Result<&EngineEntry, ConfigError> {
        self.index_of(name).map(|index| &self.engines[index])
    }

    pub fn get_mut(&mut self, name: &str) -> Result<&mut EngineEntry, ConfigError> {
        self.index_of(name).map(|index| &mut self.engines[index])
    }

    /// `name` without surrounding space, if a new engine may have it.
    pub fn check_name(&self, name: &str) -> Result<String, ConfigError> {
        checked_name(name, |name| self.is_taken(name))
    }

    /// Adds `entry` under its own name or, if that is taken, a numbered one. Returns the name.
    pub fn add(&mut self, entry: EngineEntry) -> String {
        let name = free_name(&entry.name, |name| self.is_taken(name));
        self.engines.push(EngineEntry { name: name.clone(), ..entry });
        name
    }

    pub fn rename(&mut self, old: &str, new: &str) -> Result<(), ConfigError> {
        if let Some(index) = self.council_index(old) {
            self.councils[index].name =
                checked_name(new, |name| self.is_taken(name) && !name.eq_ignore_ascii_case(old))?;
            return Ok(());
        }
        let index = self.index_of(old)?;
        let new = checked_name(new, |name| self.is_taken(name) && self.position(name) != Some(index))?;
        for member in self.councils.iter_mut().flat_map(|council| &mut council.members) {
            if let EngineChoice::Registered { name, .. } = &mut member.engine
                && name.eq_ignore_ascii_case(old)
            {
                name.clone_from(&new);
            }
        }
        self.engines[index].name = new;
        Ok(())
    }

    /// Removes a council, or an engine that sits in none.
    pub fn remove(&mut self, name: &str) -> Result<(), ConfigError> {
        if let Some(index) = self.council_index(name) {
            self.councils.remove(index);
        } else {
            self.check_unseated(name, None)?;
            self.engines.remove(self.index_of(name)?);
        }
        Ok(())
    }

    /// Deletes a profile with which no council's member plays.
    pub fn delete_profile(&mut self, engine: &str, profile: &str) -> Result<(), ConfigError> {
        self.check_unseated(engine, Some(profile))?;
        self.get_mut(engine)?.delete_profile(profile)
    }

    /// Renames a profile, in the councils too.
    pub fn rename_profile(&mut self, engine: &str, old: &str, new: &str) -> Result<(), ConfigError> {
        self.get_mut(engine)?.rename_profile(old, new)?;
        let members = self.councils.iter_mut().flat_map(|council| &mut council.members);
        for member in members.filter(|member| member.is(engine, Some(old))) {
            member.engine =
                EngineChoice::Registered { name: engine.to_owned(), profile: Some(new.trim().to_owned()) };
        }
        Ok(())
    }

    fn check_unseated(&self, engine: &str, profile: Option<&str>) -> Result<(), ConfigError> {
        let Some(council) = self.councils.iter().find(|council| council.seats(engine, profile)) else {
            return Ok(());
        };
        let engine = profile.map_or(engine.to_owned(), |profile| format!("{engine}:{profile}"));
        Err(ConfigError::InCouncil { engine, council: council.name.clone() })
    }

    /// Adds the imported engines, but for those that an earlier import added. Returns notes for the user.
    pub fn merge(&mut self, import: Import) -> Vec<String> {
        let mut notes = import.notes;
        let earlier = self.engines.len();
        for entry in import.engines {
            let name = free_name(&entry.name, |_| false);
            let is_same = |known: &EngineEntry| {
                let unnumbered =
                    known.name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
                (known.name == name || unnumbered.is_some_and(|(base, _)| base == name))
                    && known.program.path == entry.program.path
                    && known.profiles.first() == entry.profiles.first()
            };
            if self.engines[..earlier].iter().any(is_same) {
                notes.push(tr!("import-already-there", name = name));
            } else {
                self.add(entry);
            }
        }
        notes
    }

    /// What `choice` stands for. A name that is not registered may be that of a program in the current
    /// folder or on the search path; only then is the disk consulted.
    pub fn resolve(&self, choice: &EngineChoice) -> Result<Launch, ConfigError> {
        let (entry, profile) = match choice {
            EngineChoice::Builtin(style) => {
                let mut launch = Launch::from(*style);
                if launch.takes_network() {
                    launch.use_network(self.networks.as_ref().map_err(Clone::clone)?.in_use());
                }
                if style.needs_network() && launch.network.is_none() {
                    return Err(ConfigError::NoNetwork(NoNetworkError(*style)));
                }
                return Ok(launch);
            }
            EngineChoice::Path(path) => return Ok(usual_program(path).into()),
            EngineChoice::Registered { name, profile: None } if let Some(council) = self.council(name) => {
                return self.resolve_council(council);
            }
            EngineChoice::Registered { name, profile } => match (self.get(name), profile) {
                (Err(error), None) => return find_program(Path::new(name)).map(Launch::from).ok_or(error),
                (entry, profile) => (entry?, profile.as_deref().unwrap_or(DEFAULT_PROFILE)),
            },
        };
        let profile = entry.profile(profile)?;
        let choice =
            EngineChoice::Registered { name: entry.name.clone(), profile: Some(profile.name.clone()) };
        Ok(Launch {
            book: None,
            name: choice.label(),
            identity: Some(entry.identity.clone()),
            saved: entry.inherited_values(profile).into_iter().chain(profile.values.clone()).collect(),
            dialect: entry.dialect.clone(),
            ..entry.program.clone().into()
        })
    }
}
