//! Where networks are: in a folder, and beside the user's other engines.

use std::path::{Path, PathBuf};

use super::InstallError;
use crate::config::{EngineEntry, EngineList};
use crate::search::nnue::Network;
use crate::{fetch, files, tr};

/// How far below a folder a network is looked for, and among how many files.
const MOST_DEPTH: usize = 4;
const MOST_FILES: usize = 10_000;

/// A network that a registered engine reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineNetwork {
    pub engine: String,
    pub path: PathBuf,
    pub bytes: u64,
    /// If the engine's profile sets one.
    pub fv_scale: Option<i32>,
}

/// Whether `path`, which the user has dropped, is a network, a network's folder or an archive.
pub fn is_network_source(path: &Path) -> bool {
    // Unpacking often puts a folder in another of the same name.
    let only = files::list(path).ok().filter(|inside| inside.len() == 1 && inside[0].is_dir());
    let file = Network::file(only.as_ref().map_or(path, |inside| &inside[0]));
    let is_named_so = file.file_name().is_some_and(|name| name.eq_ignore_ascii_case("nn.bin"));
    // An engine in Java is a zip too.
    let is_jar = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jar"));
    is_named_so || Network::is_in(&file) || fetch::is_archive(path) && !is_jar
}

/// Whether a file of this name may be a network, or belong beside one.
pub(super) fn may_matter(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["bin", "nnue"].iter().any(|known| extension.eq_ignore_ascii_case(known))
        || path.ends_with("eval_options.txt")
}

/// The one network in `folder` or below it.
pub(super) fn in_folder(folder: &Path) -> Result<PathBuf, InstallError> {
    let usual = Network::file(folder);
    if usual.is_file() {
        return Ok(usual);
    }
    let deepest = folder.components().count() + MOST_DEPTH;
    let files =
        files::walk(folder, |below| below.components().count() <= deepest && !files::is_hidden(below));
    let mut found: Vec<_> = files.take(MOST_FILES).flatten().collect();
    found.retain(|file| may_matter(file) && Network::is_in(file));
    found.sort();
    match &found[..] {
        [] => Err(InstallError::Network(tr!("networks-none-inside"))),
        [only] => Ok(only.clone()),
        several => {
            let names = several.iter().take(5).flat_map(|file| file.strip_prefix(folder));
            let names: Vec<_> = names.map(|name| name.display().to_string()).collect();
            Err(InstallError::Network(tr!("networks-several-inside", names = names.join(", "))))
        }
    }
}

/// The networks that the registered engines read under any of their profiles, but for those that are installed.
pub fn of_engines(engines: &EngineList) -> Vec<EngineNetwork> {
    let installed = engines.networks.iter().flat_map(|networks| &networks.installed);
    let mut seen: Vec<_> =
        installed.flat_map(|network| &network.origin).map(|it| files::identity(it)).collect();
    let mut found = Vec::new();
    for network in engines.engines.iter().flat_map(of_engine) {
        let identity = files::identity(&network.path);
        if !seen.contains(&identity) {
            seen.push(identity);
            found.push(network);
        }
    }
    found
}

fn of_engine(entry: &EngineEntry) -> Vec<EngineNetwork> {
    let Some(folder) = entry.program.working_folder() else { return Vec::new() };
    let mut found = Vec::new();
    for profile in &entry.profiles {
        let inherited = entry.inherited_values(profile);
        let set = |option: &str| {
            let mut values = profile.values.iter().chain(&inherited);
            values.find(|(name, _)| name.eq_ignore_ascii_case(option)).map(|(_, value)| value.clone())
        };
        let value = |option: &str| set(option).or_else(|| entry.identity.option(option)?.default_value());
        let directory = folder.join(value("EvalDir").unwrap_or_else(|| "eval".to_owned()));
        let named = value("EvalFile").into_iter().flat_map(|file| [directory.join(&file), folder.join(file)]);
        let mut places = named.chain([directory.clone()]).map(|place| Network::file(&place));
        if let Some(path) = places.find(|path| Network::is_in(path)) {
            let scale = set("FV_SCALE").and_then(|scale| scale.parse().ok());
            found.push(EngineNetwork {
                engine: entry.name.clone(),
                bytes: path.metadata().map_or(0, |file| file.len()),
                fv_scale: scale.filter(|scale| (1..=128).contains(scale)),
                path,
            });
        }
    }
    found
}
