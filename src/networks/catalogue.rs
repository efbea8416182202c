//! The networks that Komadai knows where to get.

use serde::{Deserialize, Serialize};

use crate::config::{InstalledNetwork, NetworkList, Stored};
use crate::tr;

/// In the order in which they are offered. A `catalogue.ron` among the settings takes the place of the built-in one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Catalogue(pub Vec<Published>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Published {
    pub name: String,
    pub title: String,
    pub author: String,
    /// None if its author states none.
    pub licence: Option<String>,
    pub shape: String,
    pub fv_scale: i32,
    /// Of a 7z, a zip or a bare `nn.bin`.
    pub address: String,
    /// Of the download, roughly.
    pub megabytes: u32,
    /// Of the download.
    pub sha256: String,
    /// Of its `nn.bin`, by which it is known when it comes another way.
    #[serde(default)]
    pub network_sha256: Option<String>,
    /// Its layout is known only from reports.
    #[serde(default)]
    pub untried: bool,
}

impl Default for Catalogue {
    fn default() -> Self {
        #[derive(Deserialize)]
        struct File {
            data: Catalogue,
        }
        let file: File = ron::from_str(include_str!("../../assets/networks.ron")).expect("a test reads it");
        file.data
    }
}

impl Stored for Catalogue {
    const FILE: &'static str = "catalogue.ron";
    const VERSION: u32 = 1;

    fn hold_in_range(&mut self) {
        for network in &mut self.0 {
            network.fv_scale = network.fv_scale.clamp(1, 128);
        }
    }
}

impl Catalogue {
    /// By its name or its title.
    pub fn get(&self, name: &str) -> Option<&Published> {
        let name = name.trim().to_lowercase();
        self.0.iter().find(|it| [&it.name, &it.title].iter().any(|own| own.to_lowercase() == name))
    }

    /// The network whose download or `nn.bin` has this hash.
    pub(super) fn with_hash(&self, sha256: &str) -> Option<&Published> {
        let has = |it: &&Published| {
            [&it.sha256].into_iter().chain(&it.network_sha256).any(|own| own.eq_ignore_ascii_case(sha256))
        };
        self.0.iter().find(has)
    }

    pub fn not_installed<'a>(&'a self, networks: &'a NetworkList) -> impl Iterator<Item = &'a Published> {
        self.0.iter().filter(|published| published.installed(networks).is_none())
    }

    /// The one to offer when `failed` cannot be had.
    pub fn after(&self, failed: &str, networks: &NetworkList) -> Option<&Published> {
        let mut later = self.0.iter().skip_while(|it| it.name != failed).skip(1);
        later.find(|it| it.installed(networks).is_none())
    }
}

impl Published {
    pub fn installed<'a>(&self, networks: &'a NetworkList) -> Option<&'a InstalledNetwork> {
        networks.get(&self.name).ok()
    }

    /// Its size, author and licence, in a line.
    pub fn terms(&self) -> String {
        let licence = self.licence.clone().unwrap_or_else(|| tr!("networks-no-licence"));
        let terms =
            tr!("networks-terms", megabytes = self.megabytes, author = self.author, licence = licence);
        if self.untried { tr!("networks-untried", terms = terms) } else { terms }
    }

    pub fn host(&self) -> &str {
        self.address.split('/').nth(2).unwrap_or(&self.address)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_catalogue_begins_with_hao_and_pins_every_download_over_https() {
        let catalogue = Catalogue::default();
        assert_eq!(catalogue.get("HÁO"), catalogue.0.first());
        for network in &catalogue.0 {
            assert!(network.address.starts_with("https://"), "{}", network.name);
            assert_eq!(network.untried, network.shape.starts_with("SFNN"), "{}", network.name);
            for hash in [&network.sha256].into_iter().chain(&network.network_sha256) {
                assert_eq!(data_encoding::HEXLOWER.decode(hash.as_bytes()).map(|it| it.len()), Ok(32));
                assert_eq!(catalogue.with_hash(hash), Some(network));
            }
        }
    }
}
