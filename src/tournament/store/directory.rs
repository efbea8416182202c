//! A run directory that this program has locked, and writes.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::database::Database;
use super::game::transcript_path;
use super::past::{read_status, subfolders};
use super::{
    COMPLETION, CONFIG, DATABASE, FAILURES, FLAG, FinishedGame, MANIFEST, Manifest, RECORDS, RUNS, SPSA,
    STATE, TRANSCRIPTS, now, write_json,
};
use crate::config::write_atomically;
use crate::play::{Watchdog, WatchdogReport};
use crate::shogi::Color;
use crate::tournament::config::to_yaml;
use crate::tournament::results::Scoreboard;
use crate::tournament::{Completion, Error, Plan, Status, Termination, Verdict};
use crate::tr;

pub struct Directory {
    pub folder: PathBuf,
    manifest: Manifest,
    database: Option<Database>,
    /// The system lets go of it however the program ends.
    _lock: File,
}

/// What the runner knows of a run's end, and the database does not.
#[derive(Clone, Debug)]
pub struct Progress {
    pub completion: Completion,
    /// The games that were stopped in play.
    pub cancelled: Vec<String>,
    pub watchdog: WatchdogReport,
}

fn timestamp() -> String {
    jiff::Zoned::now().strftime("%Y%m%d%H%M%S").to_string()
}

/// Makes a folder in `parent` that is named after the present time.
fn new_folder(parent: &Path) -> Result<PathBuf, Error> {
    fs::create_dir_all(parent).map_err(Error::writing(parent))?;
    let (stamp, mut tries) = (timestamp(), 1);
    loop {
        let folder = parent.join(if tries == 1 { stamp.clone() } else { format!("{stamp}-{tries}") });
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => tries += 1,
            made => return made.map_err(Error::writing(&folder)).map(|()| folder.clone()),
        }
    }
}

/// The latest run of `plan`, if that is unfinished and may be resumed, or else a new folder.
fn usual_folder(plan: &Plan, manifest: &Manifest) -> Result<PathBuf, Error> {
    let is_safe = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    let name: String =
        plan.name.chars().take(48).map(|letter| if is_safe(letter) { letter } else { '_' }).collect();
    let hash = manifest.0["hashes"]["schedule_hash"].as_str().unwrap_or_default();
    let parent = plan.config.output.join(RUNS).join(format!("{name}-{hash:.8}"));
    let is_same =
        |folder: &PathBuf| Manifest::read(folder).is_ok_and(|old| old.difference(manifest).is_none());
    let latest = subfolders(&parent).filter(is_same).max();
    latest
        .filter(|folder| !plan.afresh && !read_status(folder).is_complete())
        .map_or_else(|| new_folder(&parent), Ok)
}

fn lock(folder: &Path) -> Result<File, Error> {
    let open = || File::options().create(true).truncate(false).write(true).open(folder.join(".lock"));
    let file = fs::create_dir_all(folder).and_then(|()| open()).map_err(Error::writing(folder))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error(tr!("run-locked", path = folder.display()))),
        locked => locked.map(|()| file).map_err(Error::writing(folder)),
    }
}

fn remove(path: &Path) -> Result<(), Error> {
    if path.exists() { fs::remove_file(path).map_err(Error::writing(path)) } else { Ok(()) }
}

/// Moves a run into `previous`, so that starting afresh destroys nothing.
fn set_aside(folder: &Path) -> Result<(), Error> {
    let aside = new_folder(&folder.join("previous"))?;
    // The manifest goes last: a folder with games and no manifest would be refused.
    let files = [
        FLAG,
        COMPLETION,
        STATE,
        RECORDS,
        TRANSCRIPTS,
        SPSA,
        "failures",
        "inputs",
        "game.db-wal",
        DATABASE,
        MANIFEST,
    ];
    let mut present = files.iter().filter(|name| folder.join(name).exists());
    present
        .try_for_each(|name| fs::rename(folder.join(name), aside.join(name)))
        .map_err(Error::writing(&aside))
}

fn completed(folder: &Path) -> Option<Completion> {
    let status =
        Some(read_status(folder)).filter(|status| status.is_complete() && folder.join(FLAG).exists());
    if let Some(Status::Ended(completion)) = status { Some(completion) } else { None }
}

/// The manifest of the run in `folder`, if there is one to go on with.
fn resumable(folder: &Path, plan: &Plan, wanted: &Manifest) -> Result<Option<Manifest>, Error> {
    let database = folder.join(DATABASE);
    if !database.exists() {
        // Files of these names are common, and those of another program must not be overwritten.
        let is_ours = Manifest::read(folder).is_ok_and(|manifest| manifest.is_ours());
        let taken = [MANIFEST, STATE]
            .map(|name| folder.join(name))
            .into_iter()
            .find(|path| !is_ours && path.exists());
        return taken.map_or(Ok(None), |path| Err(Error(tr!("run-in-the-way", path = path.display()))));
    }
    if plan.afresh {
        return set_aside(folder).map(|()| None);
    }
    let manifest = Manifest::read(folder)?;
    match manifest.difference(wanted) {
        _ if !manifest.is_ours() => Err(Error(tr!("run-foreign", path = folder.display()))),
        None => Ok(Some(manifest)),
        Some(_) if !Database::open(&database)?.has_games()? => remove(&database).map(|()| None),
        Some(difference) => Err(Error(tr!("run-differs", path = folder.display(), difference = difference))),
    }
}

impl Directory {
    /// Makes or resumes the directory of `plan`, and returns it with the games that it holds.
    pub fn open(plan: &Plan) -> Result<(Self, Scoreboard), Error> {
        let mut manifest = Manifest::of(plan);
        let folder = plan.run_dir.clone().map_or_else(|| usual_folder(plan, &manifest), Ok)?;
        let folder = std::path::absolute(&folder).map_err(Error::writing(&folder))?;
        let lock = lock(&folder)?;
        match resumable(&folder, plan, &manifest)? {
            Some(old) => manifest = old,
            None => {
                remove(&folder.join(FLAG))?;
                manifest.0["run_dir"] = folder.display().to_string().into();
                write_json(&folder.join(MANIFEST), &manifest.0)?;
            }
        }
        write_atomically(&folder.join(CONFIG), to_yaml(&plan.resolved).as_bytes())?;
        for name in [RECORDS, TRANSCRIPTS] {
            fs::create_dir_all(folder.join(name)).map_err(Error::writing(&folder))?;
        }
        let (config, mut names) = (&plan.config, plan.config.names());
        let mut database = Database::create(&folder.join(DATABASE), &names)?;
        // The engine may have been mended since.
        if completed(&folder).is_none() {
            for id in database.forget_unstarted()? {
                Color::ALL.iter().try_for_each(|&color| remove(&transcript_path(&folder, &id, color)))?;
            }
        }
        let players = database.players(&mut names)?;
        let mut scoreboard = config.scoreboard(names.len());
        database.read_games(&players, &mut scoreboard)?;
        Ok((Self { folder, manifest, database: Some(database), _lock: lock }, scoreboard))
    }

    /// How the run ended, if it has all its games and nothing more is to be written.
    pub fn completed(&self) -> Option<Completion> {
        completed(&self.folder)
    }

    /// Takes away the marks of an earlier end.
    pub fn begin(&self, scoreboard: &Scoreboard) -> Result<(), Error> {
        [FLAG, COMPLETION, FAILURES].iter().try_for_each(|name| remove(&self.folder.join(name)))?;
        self.write_state(scoreboard, None)
    }

    /// A game's files come before its rows, so a game that counts always has them.
    pub fn store(&mut self, plan: &Plan, games: &[FinishedGame]) -> Result<(), Error> {
        games.iter().try_for_each(|game| game.write_files(&self.folder, plan))?;
        self.database.iter_mut().try_for_each(|database| database.insert(plan, games))
    }

    pub fn write_state(&self, scoreboard: &Scoreboard, end: Option<&Progress>) -> Result<(), Error> {
        let (manifest, total) = (&self.manifest.0, self.manifest.scheduled());
        let mut state = json!({
            "schema_version": 1,
            "schedule_hash": manifest["hashes"]["schedule_hash"],
            "resume_hash": self.manifest.resume_hash(),
            "total_games": total,
            "original_total_games": total,
            "completed_games_count": scoreboard.games.len(),
            "cancelled_game_ids": end.map_or(&[][..], |end| &end.cancelled),
            "is_finished": end.is_some_and(|end| end.completion.reason.is_complete()),
            "created_at": manifest["created_at"],
            "updated_at": now(),
        });
        scoreboard.sequential.iter().for_each(|sequential| state["sprt_state"] = sequential.state.json());
        if let Some(tuner) = &scoreboard.tuner {
            write_json(&self.folder.join(SPSA).join("current.json"), &tuner.state.json())?;
        }
        write_json(&self.folder.join(STATE), &state)
    }

    fn status(&self, scoreboard: &Scoreboard, end: &Progress, timeouts: &Value) -> Value {
        let (scheduled, completed) = (self.manifest.scheduled().unwrap_or_default(), scoreboard.games.len());
        let (watchdog, ms) = (end.watchdog, |time: std::time::Duration| time.as_secs_f64() * 1000.0);
        let mut status = json!({
            "schema_version": 1,
            "status": null,
            "termination_reason": null,
            "scheduled": scheduled,
            "completed": completed,
            "cancelled": end.cancelled.len(),
            "not_played": scheduled.saturating_sub(completed + end.cancelled.len()),
            "error_games": scoreboard.invalid,
            "timeouts_by_origin": timeouts,
            "coverage_incomplete_timeouts": watchdog.dropped.min(timeouts["unknown"].as_u64().unwrap_or(0)),
            "watchdog": {
                "loop_lag_events": watchdog.games.events,
                "thread_lag_events": watchdog.idle.events,
                "max_loop_lag_ms": ms(watchdog.games.longest),
                "max_thread_lag_ms": ms(watchdog.idle.longest),
                "loop_threshold_ms": ms(Watchdog::THRESHOLD),
                "thread_threshold_ms": ms(Watchdog::THRESHOLD),
                "dropped_loop_events": watchdog.dropped,
                "is_coverage_complete": watchdog.dropped == 0,
            },
        });
        json!(end.completion)
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, value)| status[key] = value.clone());
        status
    }

    fn timeouts(&self) -> Result<Value, Error> {
        Ok(json!(self.database.as_ref().map(Database::timeouts_by_origin).transpose()?))
    }

    /// Says why the run is ending, in case it is killed before its engines are gone.
    pub fn write_provisional(&self, scoreboard: &Scoreboard, mut end: Progress) -> Result<(), Error> {
        end.completion.is_provisional = true;
        write_json(&self.folder.join(COMPLETION), &self.status(scoreboard, &end, &self.timeouts()?))
    }

    fn write_failures(&self) -> Result<(), Error> {
        match self
            .database
            .as_ref()
            .map(Database::failures)
            .transpose()?
            .filter(|failures| !failures.is_empty())
        {
            Some(failures) => {
                write_json(&self.folder.join(FAILURES), &json!({ "schema_version": 1, "failures": failures }))
            }
            None => Ok(()),
        }
    }

    /// Writes the last files, the status after all else that can fail, and returns how the run has ended.
    pub fn finish(mut self, scoreboard: &Scoreboard, mut end: Progress) -> Completion {
        // The first cause of a failure is the one that is kept.
        let fail = |completion: &mut Completion, reason, error: Error| {
            if completion.verdict != Verdict::Failed {
                *completion = Completion::new(reason, Some(error.to_string()));
            }
        };
        let written = self.write_failures().and_then(|()| self.write_state(scoreboard, Some(&end)));
        let timeouts = self.timeouts().unwrap_or_else(|_| json!({}));
        if let Err(error) = written {
            fail(&mut end.completion, Termination::FinalizationError, error);
        }
        if let Some(Err(error)) = self.database.take().map(Database::close) {
            fail(&mut end.completion, Termination::CleanupError, error.clone());
            end.completion.cleanup_error = Some(error.to_string());
        }
        let status = write_json(&self.folder.join(COMPLETION), &self.status(scoreboard, &end, &timeouts));
        if let Err(error) = status.and_then(|()| Ok(write_atomically(&self.folder.join(FLAG), b"")?)) {
            fail(&mut end.completion, Termination::FinalizationError, error);
        }
        end.completion
    }
}
