//! A run directory that this program has locked, and writes.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use komadai_core::files::write_atomically;
use komadai_core::tr;
use komadai_runtime::play::{Watchdog, WatchdogReport};
use serde_json::{Value, json};

use super::database::Database;
use super::game::game_files;
use super::past::read_status;
use super::resuming::{Candidate, Unopened, experiment_folder};
use super::{
    COMPLETION, CONFIG, DATABASE, FAILURES, FLAG, FinishedGame, IncidentReport, Inputs, MANIFEST, Manifest,
    RECORDS, SPSA, STATE, TRANSCRIPTS, now, write_json,
};
use crate::config::to_yaml;
use crate::results::Scoreboard;
use crate::{Completion, Error, Plan, Status, Termination, Verdict};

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
    /// How many games a stall spoiled, so that they were played again.
    pub spoiled: usize,
    pub watchdog: WatchdogReport,
}

fn timestamp() -> String {
    jiff::Zoned::now().strftime("%Y%m%d%H%M%S").to_string()
}

/// Makes a folder in `parent` that is named after the present time.
fn new_folder(parent: &Path) -> Result<PathBuf, Error> {
    fs::create_dir_all(parent).map_err(Error::writing(parent))?;
    let stamp = timestamp();
    let mut tries = 1;
    loop {
        let folder = parent.join(if tries == 1 { stamp.clone() } else { format!("{stamp}-{tries}") });
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => tries += 1,
            made => return made.map_err(Error::writing(&folder)).map(|()| folder.clone()),
        }
    }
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
fn stored_manifest(folder: &Path, plan: &Plan) -> Result<Option<Manifest>, Error> {
    let manifest = Manifest::read(folder);
    let is_ours = manifest.as_ref().is_ok_and(Manifest::is_ours);
    if !is_ours && !folder.join(DATABASE).exists() {
        // Files of these names are common, and those of another program must not be overwritten.
        let taken = [MANIFEST, STATE].map(|name| folder.join(name)).into_iter().find(|path| path.exists());
        return taken.map_or(Ok(None), |path| Err(Error(tr!("run-in-the-way", path = path.display()))));
    }
    if plan.afresh {
        return set_aside(folder).map(|()| None);
    }
    match manifest? {
        manifest if is_ours => Ok(Some(manifest)),
        _ => Err(Error(tr!("run-foreign", path = folder.display()))),
    }
}

/// Deletes the invalid games of the run in `folder`, so that they are played again.
fn forget_invalid(folder: &Path, plan: &Plan) -> Result<(), Error> {
    let mut database = Database::create(&folder.join(DATABASE), &[])?;
    // A tuning cannot go back behind an update from whose values valid games have been played.
    let first = match &plan.config.tuning {
        Some(tuning) => tuning.stage_start(database.last_valid()?.saturating_sub(1)) + 1,
        None => 1,
    };
    for id in database.forget_invalid(first)? {
        game_files(folder, &id).try_for_each(|file| remove(&file))?;
    }
    for transcript in database.forget_incidents_of_newcomers()? {
        remove(&folder.join(transcript))?;
    }
    database.close()
}

impl Directory {
    /// Makes or resumes the directory of `plan`, and returns it with the games that it holds.
    pub fn open(plan: &Plan, inputs: &Inputs, warn: impl Fn(String)) -> Result<(Self, Scoreboard), Unopened> {
        let candidate = Candidate { plan, inputs, manifest: Manifest::of(plan, inputs) };
        let folder = match &plan.run_dir {
            Some(folder) => Some(folder.clone()),
            None if plan.afresh => None,
            None => candidate.unfinished_run(warn),
        };
        let folder = folder.map_or_else(|| new_folder(&experiment_folder(plan)), Ok)?;
        let folder = std::path::absolute(&folder).map_err(Error::writing(&folder))?;
        let lock = lock(&folder)?;
        let mut manifest = candidate.manifest.clone();
        manifest.0["run_dir"] = folder.display().to_string().into();
        let mut is_over = false;
        if let Some(old) = stored_manifest(&folder, plan)? {
            let census = candidate.census(&folder)?;
            candidate.check(&folder, &old, &census)?;
            is_over = census.valid > 0 && completed(&folder).is_some();
            if !is_over {
                forget_invalid(&folder, plan)?;
            }
            if census.valid > 0 {
                manifest.continue_from(&old, &census.players);
            } else {
                // Its players may have had other names.
                remove(&folder.join(DATABASE))?;
                remove(&folder.join(STATE)).unwrap_or_default();
            }
        }
        if !is_over {
            remove(&folder.join(FLAG))?;
            write_json(&folder.join(MANIFEST), &manifest.0)?;
            write_atomically(&folder.join(CONFIG), to_yaml(&plan.resolved).as_bytes())
                .map_err(Error::from)?;
        }
        for name in [RECORDS, TRANSCRIPTS] {
            fs::create_dir_all(folder.join(name)).map_err(Error::writing(&folder))?;
        }
        let mut names = plan.config.names();
        let database = Database::create(&folder.join(DATABASE), &names)?;
        let players = database.players(&mut names)?;
        let mut scoreboard = plan.config.scoreboard(names.len());
        database.read_games(&players, &mut scoreboard)?;
        Ok((Self { folder, manifest, database: Some(database), _lock: lock }, scoreboard))
    }

    /// How the run ended, if it has all its games and nothing more is to be written.
    pub fn completed(&self) -> Option<Completion> {
        completed(&self.folder)
    }

    /// Takes away the marks of an earlier end.
    pub fn begin(&self) -> Result<(), Error> {
        [FLAG, COMPLETION, FAILURES].iter().try_for_each(|name| remove(&self.folder.join(name)))
    }

    pub fn store_incidents(
        &mut self,
        reports: Vec<IncidentReport>,
        scoreboard: &mut Scoreboard,
    ) -> Result<(), Error> {
        match &mut self.database {
            Some(database) if !reports.is_empty() => {
                database.insert_incidents(&self.folder, reports, scoreboard)
            }
            _ => Ok(()),
        }
    }

    /// A game's files come before its rows, so a game that counts always has them.
    pub fn store(&mut self, plan: &Plan, games: &[FinishedGame]) -> Result<(), Error> {
        games.iter().try_for_each(|game| game.write_files(&self.folder, plan))?;
        self.database.iter_mut().try_for_each(|database| database.insert(plan, games))
    }

    pub fn write_state(&self, scoreboard: &Scoreboard, end: Option<&Progress>) -> Result<(), Error> {
        let manifest = &self.manifest.0;
        let total = self.manifest.scheduled();
        let mut state = json!({
            "schema_version": 1,
            "schedule_hash": manifest["hashes"]["schedule_hash"],
            "resume_hash": self.manifest.resume_hash(),
            "total_games": total,
            "original_total_games": total,
            "completed_games_count": scoreboard.games.len(),
            "valid_games_count": scoreboard.games.len() - scoreboard.invalid,
            "cancelled_game_ids": end.map_or(&[][..], |end| &end.cancelled),
            "is_finished": end.is_some_and(|end| end.completion.reason.is_complete()),
            "created_at": manifest["created_at"],
            "updated_at": now(),
        });
        for sequential in scoreboard.sequential.iter() {
            state["sprt_state"] = sequential.state.json();
        }
        if let Some(tuner) = &scoreboard.tuner {
            write_json(&self.folder.join(SPSA).join("current.json"), &tuner.state.json())?;
        }
        write_json(&self.folder.join(STATE), &state)
    }

    fn status(&self, scoreboard: &Scoreboard, end: &Progress, timeouts: &Value) -> Value {
        let scheduled = self.manifest.scheduled().unwrap_or_default();
        let completed = scoreboard.games.len();
        let watchdog = end.watchdog;
        let ms = |time: std::time::Duration| time.as_secs_f64() * 1000.0;
        let mut status = json!({
            "schema_version": 1,
            "status": null,
            "termination_reason": null,
            "scheduled": scheduled,
            "completed": completed,
            "cancelled": end.cancelled.len(),
            "not_played": scheduled.saturating_sub(completed + end.cancelled.len()),
            "spoiled_games": end.spoiled,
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
        for (key, value) in json!(end.completion).as_object().into_iter().flatten() {
            status[key] = value.clone();
        }
        status["error_games"] = scoreboard.invalid.into();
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
        let written = self.write_failures();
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
