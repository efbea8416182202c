//! The networks that are installed for the built-in engine, and which of them is in use.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use komadai_core::files::safe_name;
use serde::{Deserialize, Serialize};

use super::{ConfigError, Home, Stored};

/// Stands in the place of a network's name for the hand-made evaluation.
pub const NO_NETWORK: &str = "none";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct NetworkList {
    pub installed: Vec<InstalledNetwork>,
    in_use: Option<String>,
    /// The window is not to offer a network.
    pub offer_declined: bool,
    /// Files of removed networks. Windows deletes none while an engine has it mapped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    discarded: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InstalledNetwork {
    /// What is typed.
    pub name: String,
    /// What is shown.
    pub title: String,
    pub shape: String,
    pub fv_scale: i32,
    /// Of the `nn.bin` that it was made from.
    pub sha256: String,
    /// Where that was, unless in an archive.
    pub origin: Option<PathBuf>,
    /// The name of its file, which is a hash of that file's bytes.
    pub file: String,
    pub bytes: u64,
    /// Where that file is.
    #[serde(skip)]
    pub path: PathBuf,
}

impl Stored for NetworkList {
    const FILE: &'static str = "networks.ron";
    const VERSION: u32 = 1;

    fn complete(&mut self, home: &Home) {
        for network in &mut self.installed {
            network.path = home.networks().join(safe_name(&network.file));
        }
    }
}

impl InstalledNetwork {
    pub fn is_called(&self, name: &str) -> bool {
        [&self.name, &self.title].iter().any(|own| own.to_lowercase() == name.trim().to_lowercase())
    }
}

impl NetworkList {
    pub fn in_use(&self) -> Option<&InstalledNetwork> {
        self.installed.iter().find(|network| Some(&network.name) == self.in_use.as_ref())
    }

    pub fn get(&self, name: &str) -> Result<&InstalledNetwork, ConfigError> {
        self.installed.iter().find(|network| network.is_called(name)).ok_or_else(|| {
            let names = self.installed.iter().map(|network| network.name.clone());
            let known = names.chain([NO_NETWORK.to_owned()]).collect();
            ConfigError::NoSuchNetwork { name: name.to_owned(), known }
        })
    }

    /// The network that `name` stands for, or none for [`NO_NETWORK`].
    pub fn resolve(&self, name: &str) -> Result<Option<&InstalledNetwork>, ConfigError> {
        if name.trim().eq_ignore_ascii_case(NO_NETWORK) { Ok(None) } else { self.get(name).map(Some) }
    }

    pub fn put_in_use(&mut self, name: &str) -> Result<(), ConfigError> {
        self.in_use = self.resolve(name)?.map(|network| network.name.clone());
        Ok(())
    }

    /// Adds `network`, in the place of any other of its name, and puts it in use.
    pub fn put(&mut self, network: InstalledNetwork) {
        self.in_use = Some(network.name.clone());
        match self.installed.iter_mut().find(|known| known.is_called(&network.name)) {
            Some(known) => self.discarded.push(std::mem::replace(known, network).file),
            None => self.installed.push(network),
        }
    }

    pub fn remove(&mut self, name: &str) -> Result<(), ConfigError> {
        let InstalledNetwork { name, file, .. } = self.get(name)?.clone();
        self.installed.retain(|network| network.name != name);
        self.in_use.take_if(|in_use| *in_use == name);
        self.discarded.push(file);
        Ok(())
    }

    fn delete_discarded(&mut self, folder: &Path) {
        self.discarded.retain(|file| {
            let is_wanted = self.installed.iter().any(|network| network.file == *file);
            !is_wanted
                && fs::remove_file(folder.join(safe_name(file)))
                    .is_err_and(|error| error.kind() != ErrorKind::NotFound)
        });
    }
}

impl Home {
    /// The folder of the installed networks. It is absolute, as an engine may have another working folder.
    pub fn networks(&self) -> PathBuf {
        let folder = self.data.join("networks");
        std::path::absolute(&folder).unwrap_or(folder)
    }

    /// As [`Home::update`]. Once the list is written, the files that it no longer names are deleted.
    pub fn update_networks(
        &self,
        change: impl FnOnce(&mut NetworkList) -> Result<(), ConfigError>,
    ) -> Result<NetworkList, ConfigError> {
        let list = self.update(change)?;
        if list.discarded.is_empty() {
            return Ok(list);
        }
        self.update(|list: &mut NetworkList| {
            list.delete_discarded(&self.networks());
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{Council, EngineList, Launch, Member};

    fn install(home: &Home, name: &str, file: &str) {
        let path = home.networks().join(file);
        komadai_core::files::write_copy(&path, b"weights").unwrap();
        let network = InstalledNetwork {
            name: name.to_owned(),
            title: name.to_uppercase(),
            shape: String::new(),
            fv_scale: 16,
            sha256: String::new(),
            origin: None,
            file: file.to_owned(),
            bytes: 7,
            path,
        };
        let put = |list: &mut NetworkList| {
            list.put(network);
            Ok(())
        };
        home.update_networks(put).unwrap();
    }

    fn launch(home: &Home, engine: &str) -> Launch {
        home.load::<EngineList>().unwrap().resolve(&engine.parse().unwrap()).unwrap()
    }

    #[test]
    fn the_full_engine_gets_the_network_in_use_alone_and_in_a_council_and_the_levels_get_none() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let members =
            ["builtin", "builtin:8"].map(|name| Member { engine: name.parse().unwrap(), weight: 1 });
        let council = Council { name: "both".into(), rule: Default::default(), members: members.into() };
        home.update(|list: &mut EngineList| list.put_council(council)).unwrap();
        let level = launch(&home, "builtin:8");

        install(&home, "first", "1.knn");

        let mut full = launch(&home, "builtin");
        assert_eq!(Path::new(&full.saved["EvalFile"]), folder.path().join("networks/1.knn"));
        assert_eq!(full.network_title().as_deref(), Some("FIRST"));
        assert_eq!(launch(&home, "builtin:8"), level);
        let members = launch(&home, "both").council.unwrap().members;
        assert_eq!([&members[0].engine, &members[1].engine], [&full, &level]);

        full.given.insert("evalfile".into(), String::new());
        assert_eq!(full.network_title(), None);
        home.update_networks(|list| list.put_in_use("None")).unwrap();
        assert!(launch(&home, "builtin").saved.is_empty());
    }

    #[test]
    fn a_file_is_deleted_with_the_last_network_that_has_it() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        install(&home, "first", "1.knn");
        install(&home, "second", "1.knn");

        let list = home.update_networks(|list| list.remove("second")).unwrap();
        assert!(list.in_use().is_none() && list.installed[0].path.exists());

        home.update_networks(|list| list.remove("first")).unwrap();
        assert!(!list.installed[0].path.exists());
    }

    #[test]
    fn a_damaged_list_stops_only_the_engine_that_would_have_a_network() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(NetworkList::FILE), "(version: 1, data: oops").unwrap();
        let engines: EngineList = Home::at(folder.path()).load().unwrap();

        assert!(engines.resolve(&"builtin:3".parse().unwrap()).is_ok());
        let error = engines.resolve(&"builtin".parse().unwrap()).unwrap_err();
        assert!(error.to_string().contains("networks.ron"), "{error}");
    }
}
