//! The names of the files in a run directory, and how the JSON ones are read and written.

use std::path::{Path, PathBuf};

use komadai_core::files::write_atomically;
use serde_json::Value;

use crate::Error;
use crate::config::ModeConfig;

pub const CONFIG: &str = "inputs/config_resolved.yaml";
pub const DATABASE: &str = "game.db";
pub const MANIFEST: &str = "manifest.json";
pub const STATE: &str = "state.json";
pub const COMPLETION: &str = "completion_status.json";
pub const FLAG: &str = "completed.flag";
pub const FAILURES: &str = "failures/run_failures.json";
pub const LOCK: &str = ".lock";
pub const SPSA: &str = "spsa";
pub const RECORDS: &str = "records";
pub const TRANSCRIPTS: &str = "transcripts";

/// Below an output folder: a folder for each experiment, and in that one for each run.
pub const RUNS: &str = "tournament/runs";

/// Null if there is no such file.
pub fn read_json(path: &Path) -> Result<Value, Error> {
    match std::fs::read(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Value::Null),
        bytes => serde_json::from_slice(&bytes.map_err(Error::reading(path))?).map_err(Error::reading(path)),
    }
}

pub fn write_json(path: &Path, value: &Value) -> Result<(), Error> {
    Ok(write_atomically(path, format!("{value:#}\n").as_bytes())?)
}

/// The present in ISO 8601, with its offset.
pub fn now() -> String {
    jiff::Zoned::now().strftime("%Y-%m-%dT%H:%M:%S%.6f%:z").to_string()
}

/// ShogiArena's word for the kind of a run.
pub fn run_mode(mode: &ModeConfig) -> &'static str {
    match mode {
        ModeConfig::Sprt(_) => "sprt",
        ModeConfig::Generate => "generate",
        ModeConfig::Tournament | ModeConfig::Spsa(_) => "tournament",
    }
}

pub fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    komadai_core::files::list(folder).unwrap_or_default().into_iter().filter(|path| path.is_dir())
}
