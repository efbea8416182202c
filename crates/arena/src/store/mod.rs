//! The run directory, as ShogiArena lays it out. `game.db` alone says which games have been played.

mod census;
mod database;
mod details;
mod directory;
mod game;
mod identity;
mod incidents;
mod inputs;
mod manifest;
mod moves;
mod past;
mod provenance;
mod resuming;
mod transcript;

use std::path::Path;

use serde_json::Value;

pub(super) use self::details::Details;
pub(super) use self::directory::{Directory, Progress};
pub(super) use self::game::{Breakdown, FinishedGame};
pub use self::game::{StoredGame, open_game};
pub(super) use self::incidents::IncidentReport;
pub(super) use self::inputs::{Declared, Inputs};
pub(super) use self::manifest::Manifest;
pub(super) use self::moves::{PlayedMove, fingerprint};
pub use self::past::{PastRun, open_run, past_runs};
pub(super) use self::past::{read_failures, read_run};
pub(super) use self::provenance::hash_of;
pub use self::provenance::verify_provenance;
pub(super) use self::provenance::{hash_file, list_files};
pub(super) use self::resuming::{Unopened, is_begun};
use komadai_core::files::write_atomically;

use super::Error;

pub(super) const CONFIG: &str = "inputs/config_resolved.yaml";
const DATABASE: &str = "game.db";
const MANIFEST: &str = "manifest.json";
const STATE: &str = "state.json";
const COMPLETION: &str = "completion_status.json";
const FLAG: &str = "completed.flag";
const FAILURES: &str = "failures/run_failures.json";
const SPSA: &str = "spsa";
const RECORDS: &str = "records";
const TRANSCRIPTS: &str = "transcripts";

/// Below an output folder: a folder for each experiment, and in that one for each run.
const RUNS: &str = "tournament/runs";

/// Null if there is no such file.
fn read_json(path: &Path) -> Result<Value, Error> {
    match std::fs::read(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Value::Null),
        bytes => serde_json::from_slice(&bytes.map_err(Error::reading(path))?).map_err(Error::reading(path)),
    }
}

fn write_json(path: &Path, value: &Value) -> Result<(), Error> {
    Ok(write_atomically(path, format!("{value:#}\n").as_bytes())?)
}

/// The present in ISO 8601, with its offset.
fn now() -> String {
    jiff::Zoned::now().strftime("%Y-%m-%dT%H:%M:%S%.6f%:z").to_string()
}
