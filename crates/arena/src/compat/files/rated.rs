//! Finding runs, and reading them for a rating list.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::layout::{DATABASE, subfolders};
use super::manifest::{Manifest, recorded};
use super::past::read_run;
use crate::Error;
use crate::hash::hash_of;
use crate::results::{RatedRun, RunPlayer};

/// A run lies this many folders below an output folder.
const DEEPEST: usize = 4;

/// The keys of an engine's entry that can change its play, besides its clock and its files.
const PLAYS_BY: [&str; 10] = [
    "/builtin",
    "/builtin_source",
    "/council",
    "/own_book",
    "/book_choice",
    "/effective_options",
    "/engine_args",
    "/environment",
    "/bytes_hash/engine_binary_sha256",
    "/bytes_hash/path_options",
];

fn add_runs(folder: &Path, depth: usize, runs: &mut Vec<PathBuf>) {
    if folder.is_file() || folder.join(DATABASE).is_file() {
        runs.push(folder.to_owned());
    } else if depth < DEEPEST {
        for inner in subfolders(folder) {
            add_runs(&inner, depth + 1, runs);
        }
    }
}

/// The run at `path`, or the runs below that folder.
pub fn runs_in(path: &Path) -> Vec<PathBuf> {
    let mut runs = Vec::new();
    add_runs(path, 0, &mut runs);
    runs
}

fn identity(manifest: &Manifest, engine: &Value) -> String {
    // Files may move.
    let mut files: Vec<_> =
        recorded(engine).into_values().flat_map(|input| input.files.into_values()).collect();
    files.sort();
    let mut parts = json!([PLAYS_BY.map(|pointer| engine.pointer(pointer)), manifest.limits(engine), files]);
    parts.sort_all_objects();
    hash_of(parts.to_string())
}

impl RatedRun {
    /// None if it is a tuning, whose players change as it goes, or self-play.
    pub fn open(path: &Path) -> Result<Option<Self>, Error> {
        let (snapshot, manifest) = read_run(path)?;
        if snapshot.tuning.is_some() || !manifest.spsa.is_null() || manifest.settings().is_self_play {
            return Ok(None);
        }
        let names = manifest.engine_names();
        let player = |name: String| {
            let entry = names.iter().zip(manifest.entries()).find(|(known, _)| **known == name);
            let entry = entry.map_or(&Value::Null, |(_, entry)| entry);
            RunPlayer { identity: identity(&manifest, entry), is_builtin: entry["builtin"].is_string(), name }
        };
        Ok(Some(Self {
            name: snapshot.name,
            created: manifest.created_text().unwrap_or_default(),
            players: snapshot.engines.into_iter().map(player).collect(),
            games: snapshot.games,
        }))
    }
}
