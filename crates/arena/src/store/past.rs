//! Runs read back from their directories, ours and ShogiArena's alike.

use std::path::{Path, PathBuf};

use komadai_core::tr;
use komadai_runtime::config::Home;
use serde_json::Value;

use super::census::Census;
use super::database::Database;
use super::{COMPLETION, DATABASE, FAILURES, MANIFEST, Manifest, RUNS, STATE, read_json};
use crate::config::{Block, Document, MOST_ENGINES};
use crate::results::{RunningElo, Scoreboard, Test};
use crate::{Error, Snapshot, Status, Tuning};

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

pub(super) fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).filter(|path| path.is_dir())
}

pub(super) fn read_status(folder: &Path) -> Status {
    let completion =
        read_json(&folder.join(COMPLETION)).ok().and_then(|json| serde_json::from_value(json).ok());
    completion.map_or(Status::Unfinished, Status::Ended)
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
        let status = read_status(&folder);
        let created: jiff::Timestamp = manifest.0["created_at"].as_str()?.parse().ok()?;
        let state = read_json(&folder.join(STATE)).unwrap_or_default();
        let run = PastRun {
            name: manifest.name(),
            created: created.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string(),
            engines: manifest.engines(),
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
    let census = if is_own { Census::of(folder)? } else { Census::default() };
    if let Some(loss) = census.loss.as_ref().filter(|_| census.valid == 0) {
        return Err(Error(loss.clone()));
    }
    let database = Database::open(&file)?;
    let is_alone = is_database && !folder.join(MANIFEST).exists();
    let manifest = if is_alone { Manifest::default() } else { Manifest::read(folder)? };

    let mut engines = manifest.engines();
    engines.sort_by_key(|name| manifest.0["sprt"]["tested_engine"] != **name);
    let players = database.players(&mut engines)?;
    if engines.len() > MOST_ENGINES {
        return Err(Error::at(path.display(), tr!("entrants-count", most = MOST_ENGINES)));
    }
    let document = Document::new(manifest.0.clone());
    let sprt = Block::top(&document).get("sprt");
    let rating = Block::top(&document).get("rating");
    let mut test = sprt.is_given().then(|| Test::read(&sprt).ok()).flatten().filter(|_| engines.len() == 2);
    let stored = read_json(&folder.join(STATE)).unwrap_or_default()["sprt_state"].clone();
    let stored = Some(stored).filter(|state| state.is_object() && !manifest.is_ours());
    if let (Some(test), Some(_)) = (&mut test, &stored) {
        test.min_games = u32::MAX;
    }
    let tuning = serde_json::from_value(manifest.0["tuning"].clone()).ok().filter(Tuning::is_sound);
    let mut scoreboard = Scoreboard::new(engines.len(), test, RunningElo::read(&rating).unwrap_or_default())
        .tuned(tuning.map(Into::into));
    database.read_games(&players, &mut scoreboard)?;
    if let (Some(sequential), Some(stored)) = (&mut scoreboard.sequential, &stored) {
        sequential.adopt(stored);
    }
    let status = read_status(folder);
    let mut snapshot = Snapshot {
        name: manifest.name(),
        folder: (!is_alone).then(|| folder.to_owned()),
        resumable: manifest.is_ours() && !status.is_complete(),
        scheduled: manifest.scheduled().unwrap_or(scoreboard.games.len()),
        status,
        engines,
        ..scoreboard.figures()
    };
    snapshot.warnings.extend(census.loss);
    Ok((snapshot, manifest))
}
