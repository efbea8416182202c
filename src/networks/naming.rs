//! What a new network is called. It never takes the name of a different one.

use std::path::Path;

use super::{Catalogue, InstallError, Order, Published};
use crate::config::{ConfigError, InstalledNetwork, NO_NETWORK, NetworkList};
use crate::{files, tr};

const LONGEST_NAME: usize = 60;

pub fn check_name(name: &str) -> Result<(), InstallError> {
    let is_sound = (1..=LONGEST_NAME).contains(&name.trim().chars().count())
        && !name.contains(char::is_control)
        && !name.trim().eq_ignore_ascii_case(NO_NETWORK);
    if is_sound { Ok(()) } else { Err(InstallError::Local(tr!("networks-bad-name", most = LONGEST_NAME))) }
}

/// The name and the title of `network`, which has come from `path`. It keeps those that it has in `list`.
pub fn names(
    order: &Order,
    path: &Path,
    published: Option<&Published>,
    network: &InstalledNetwork,
    list: &NetworkList,
    catalogue: &Catalogue,
) -> Result<(String, String), ConfigError> {
    let is_taken = |name: &str| {
        name.eq_ignore_ascii_case(NO_NETWORK)
            || list.get(name).is_ok_and(|other| other.sha256 != network.sha256)
            || catalogue.get(name).is_some_and(|other| Some(other) != published)
    };
    if let Some(name) = order.name.as_deref().map(str::trim) {
        if is_taken(name) {
            return Err(ConfigError::NameTaken { name: name.to_owned() });
        }
        return Ok((name.to_owned(), name.to_owned()));
    }
    if let Some(published) = published {
        return Ok((published.name.clone(), published.title.clone()));
    }
    if let Some(same) = list.installed.iter().find(|other| other.file == network.file) {
        return Ok((same.name.clone(), same.title.clone()));
    }
    let stem = order.proposed_name.clone().unwrap_or_else(|| telling_name(path));
    let stem: String = crate::text::one_line(&stem).trim().chars().take(LONGEST_NAME).collect();
    let numbered = |number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") };
    let name = files::free_name(numbered, |name| is_taken(name));
    Ok((name.clone(), name))
}

/// The last part of `path` that is not the same for every network.
fn telling_name(path: &Path) -> String {
    let last = if path.is_dir() { path.file_name() } else { path.file_stem() };
    let folders = path.ancestors().skip(1).flat_map(Path::file_name);
    let mut names = last.into_iter().chain(folders).map(|name| name.to_string_lossy());
    let name = names.find(|name| !["nn", "eval", ""].contains(&&*name.trim().to_lowercase()));
    name.map_or_else(|| "network".to_owned(), Into::into)
}
