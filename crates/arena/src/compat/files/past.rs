//! Runs read back from their directories, ours and ShogiArena's alike.

use std::path::{Path, PathBuf};

use komadai_core::files::FileLock;
use komadai_core::stats::Decision;
use komadai_core::tr;
use komadai_runtime::config::Home;
use serde_json::Value;

use super::count::GameCount;
use super::database::Database;
use super::layout::{COMPLETION, DATABASE, FAILURES, LOCK, MANIFEST, RUNS, STATE, read_json, subfolders};
use super::manifest::Manifest;
use crate::Error;
use crate::completion::{Completion, Status, Termination};
use crate::config::{MOST_ENGINES, ModeConfig};
use crate::mode::Mode;
use crate::results::{Scoreboard, Snapshot};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastRun {
    pub folder: PathBuf,
    pub name: String,
    /// In local time, as `2027-01-02 05:12`.
    pub created: String,
    pub engines: Vec<String>,
    /// After a kill it may be a few seconds behind the database.
    pub completed: usize,
    pub scheduled: usize,
    pub status: Status,
    pub resumable: bool,
}

fn stored_status(folder: &Path) -> Status {
    // A runner writes how it has ended before it lets go of the lock, so the lock is looked at first.
    let is_held = FileLock::is_held(&folder.join(LOCK));
    let completion =
        read_json(&folder.join(COMPLETION)).ok().and_then(|json| serde_json::from_value(json).ok());
    match (completion, is_held) {
        (Some(completion), _) => Status::Ended(completion),
        (None, Ok(true)) => Status::RunningElsewhere,
        (None, Ok(false)) => Status::Killed,
        (None, Err(_)) => Status::Unfinished,
    }
}

fn is_decided(status: &Status) -> bool {
    matches!(status, Status::Ended(completion) if completion.reason == Termination::SprtFinished)
}

/// How the run in `folder` stands. A test's decision is checked against its games.
pub fn read_status(folder: &Path) -> Status {
    let stored = stored_status(folder);
    if is_decided(&stored) { open_run(folder).map_or(stored, |run| run.status) } else { stored }
}

pub fn read_failures(folder: &Path) -> Result<Vec<Value>, Error> {
    let path = folder.join(FAILURES);
    if let Some(failures) = read_json(&path)?["failures"].as_array() {
        return Ok(failures.clone());
    }
    // This is all that a ShogiArena that was killed has written.
    let lines = std::fs::read_to_string(path.with_extension("jsonl")).unwrap_or_default();
    Ok(lines.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
}

/// The runs in the data folder, the newest first.
pub fn past_runs(home: &Home) -> Vec<PastRun> {
    let read = |folder: PathBuf| {
        let manifest = Manifest::read(&folder).ok()?;
        let created = manifest.created()?;
        let state = read_json(&folder.join(STATE)).unwrap_or_default();
        // Reading every test's games would make the list slow. A state with this count is of a run without repeats
        // in its sample.
        let status =
            if state["valid_games_count"].is_null() { read_status(&folder) } else { stored_status(&folder) };
        let run = PastRun {
            name: manifest.name(),
            created: manifest.created_text()?,
            engines: manifest.engine_names(),
            completed: state["completed_games_count"].as_u64().unwrap_or_default() as usize,
            scheduled: manifest.scheduled().unwrap_or_default(),
            resumable: manifest.is_ours() && !status.is_complete(),
            status,
            folder,
        };
        Some((created, run))
    };
    let mut runs: Vec<_> =
        subfolders(&home.data.join(RUNS)).flat_map(|named| subfolders(&named)).filter_map(read).collect();
    runs.sort_by_key(|&(created, _)| std::cmp::Reverse(created));
    runs.into_iter().map(|(_, run)| run).collect()
}

/// The run at `path`, which is its directory or a file in that.
pub fn open_run(path: &Path) -> Result<Snapshot, Error> {
    read_run(path).map(|(snapshot, _)| snapshot)
}

/// A database may also stand alone, with no manifest beside it.
pub fn read_run(path: &Path) -> Result<(Snapshot, Manifest), Error> {
    let folder = if path.is_file() { path.parent().unwrap_or(path) } else { path };
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let is_database = path.is_file() && path.extension().is_some_and(|extension| extension == "db");
    let file = if is_database { path.to_owned() } else { folder.join(DATABASE) };
    let is_own =
        file == folder.join(DATABASE) && Manifest::read(folder).is_ok_and(|manifest| manifest.is_ours());
    let count = if is_own { GameCount::of(folder)? } else { GameCount::default() };
    if let Some(loss) = count.loss.as_ref().filter(|_| count.valid == 0) {
        return Err(Error(loss.clone()));
    }
    let database = Database::open(&file)?;
    let is_alone = is_database && !folder.join(MANIFEST).exists();
    let manifest = if is_alone { Manifest::default() } else { Manifest::read(folder)? };

    let mut engines = manifest.engine_names();
    engines.sort_by_key(|name| manifest.sprt["tested_engine"] != **name);
    let players = database.players(&mut engines)?;
    if engines.len() > MOST_ENGINES {
        return Err(Error::at(path.display(), tr!("entrants-count", most = MOST_ENGINES)));
    }
    let mut mode = manifest.mode(engines.len());
    let stored = read_json(&folder.join(STATE)).unwrap_or_default()["sprt_state"].clone();
    let stored = Some(stored).filter(|state| state.is_object() && !manifest.is_ours());
    if let (ModeConfig::Sprt(test), Some(_)) = (&mut mode, &stored) {
        test.min_games = u32::MAX;
    }
    let mut scoreboard = Scoreboard::new(engines.len(), &mode, manifest.running_elo());
    database.read_games(&players, &mut scoreboard)?;
    if let (Mode::Sprt(sequential), Some(stored)) = (&mut scoreboard.mode, &stored) {
        sequential.adopt(stored);
    }
    let mut status = stored_status(folder);
    // Version 0.1.0 counted a game each time that it was repeated, and may have decided on that.
    let is_open = scoreboard.mode.sprt().is_some_and(|test| test.decision == Decision::Continue);
    if manifest.is_ours() && is_decided(&status) && is_open {
        status = Status::Ended(Completion {
            invalid_games: scoreboard.invalid,
            ..Completion::new(Termination::SprtUndecided, Some(tr!("run-decision-withdrawn")))
        });
    }
    let mut snapshot = Snapshot {
        name: manifest.name(),
        folder: (!is_alone).then(|| folder.to_owned()),
        resumable: manifest.is_ours() && !status.is_complete(),
        scheduled: manifest.scheduled().unwrap_or(scoreboard.games.len()),
        settings: manifest.settings().into(),
        status,
        engines,
        ..scoreboard.figures()
    };
    snapshot.warnings.extend(count.loss);
    Ok((snapshot, manifest))
}
