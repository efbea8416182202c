//! A run directory that this program has locked, and writes.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use komadai_core::files::{FileLock, create_free, write_atomically};
use komadai_core::tr;
use serde_json::{Value, json};

use super::inputs::Inputs;
use super::resuming::{Candidate, OpenError};
use crate::Error;
use crate::compat::files::{
    COMPLETION, CONFIG, DATABASE, Database, FAILURES, FLAG, LOCK, MANIFEST, Manifest, RECORDS, SPSA, STATE,
    TRANSCRIPTS, completion_json, experiment_folder, game_files, read_status, write_json, write_state_files,
};
use crate::compat::yaml::to_yaml;
use crate::completion::{Completion, RunEnd, Status, Termination, Verdict};
use crate::game::{FinishedGame, IncidentReport};
use crate::plan::Plan;
use crate::results::Scoreboard;

pub struct Directory {
    pub folder: PathBuf,
    pub manifest: Manifest,
    database: Option<Database>,
    /// The system lets go of it however the program ends.
    _lock: FileLock,
}

fn timestamp() -> String {
    jiff::Zoned::now().strftime("%Y%m%d%H%M%S").to_string()
}

/// Makes a folder in `parent` that is named after the present time.
fn new_folder(parent: &Path) -> Result<PathBuf, Error> {
    fs::create_dir_all(parent).map_err(Error::writing(parent))?;
    let stamp = timestamp();
    let name = |number| parent.join(if number == 1 { stamp.clone() } else { format!("{stamp}-{number}") });
    let (folder, ()) = create_free(name, |folder| fs::create_dir(folder)).map_err(Error::writing(parent))?;
    Ok(folder)
}

fn lock(folder: &Path) -> Result<FileLock, Error> {
    fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    // Whoever shows the run has the lock for a moment, to see whether it is free.
    for _ in 0..10 {
        if let Some(lock) = FileLock::try_take(&folder.join(LOCK)).map_err(Error::writing(folder))? {
            return Ok(lock);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Err(Error(tr!("run-locked", path = folder.display())))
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
    for name in files {
        if folder.join(name).exists() {
            fs::rename(folder.join(name), aside.join(name)).map_err(Error::writing(&aside))?;
        }
    }
    Ok(())
}

fn completed(folder: &Path) -> Option<Completion> {
    if !folder.join(FLAG).exists() {
        return None;
    }
    let status = read_status(folder);
    match &status {
        Status::Ended(completion) if status.is_complete() => Some(completion.clone()),
        _ => None,
    }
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
    let first = plan.config.mode.first_replayable(database.last_valid()?.saturating_sub(1));
    for id in database.forget_invalid(first + 1)? {
        for file in game_files(folder, &id) {
            remove(&file)?;
        }
    }
    for transcript in database.forget_incidents_of_newcomers()? {
        remove(&folder.join(transcript))?;
    }
    database.close()
}

impl Directory {
    /// Makes, resumes or extends the directory of `plan`. Returns it with the plan as it goes on there, and the games
    /// that it holds.
    pub fn open(
        plan: &Plan,
        inputs: &Inputs,
        warn: impl Fn(String),
    ) -> Result<(Self, Plan, Scoreboard), OpenError> {
        let candidate = Candidate { plan, inputs, manifest: Manifest::of(plan, inputs) };
        let folder = match &plan.run_dir {
            Some(folder) => Some(folder.clone()),
            None if plan.afresh => None,
            None => candidate.unfinished_run(&warn),
        };
        let folder = folder.map_or_else(|| new_folder(&experiment_folder(plan)), Ok)?;
        let folder = std::path::absolute(&folder).map_err(Error::writing(&folder))?;
        let lock = lock(&folder)?;
        let mut manifest = candidate.manifest.clone();
        let mut plan = plan.clone();
        let mut is_over = false;
        if let Some(old) = stored_manifest(&folder, &plan)? {
            let count = candidate.count(&folder)?;
            candidate.check(&folder, &old, &count)?;
            let is_longer = old.scheduled() < Some(plan.total_games());
            is_over = count.valid > 0 && completed(&folder).is_some() && !old.has_games_left(&folder, &plan);
            if !is_over {
                forget_invalid(&folder, &plan)?;
            }
            if count.valid > 0 {
                plan = old.continued(&plan).unwrap_or(plan);
                manifest = Manifest::of(&plan, inputs);
                manifest.continue_from(&old, &count.players, &plan.config.rules);
                if is_longer && is_over {
                    warn(tr!("run-not-extended"));
                    manifest = old;
                } else if is_longer {
                    // A kill from here on must not leave a longer run that says that it has ended.
                    remove(&folder.join(COMPLETION))?;
                }
            } else {
                // Its players may have had other names.
                remove(&folder.join(DATABASE))?;
                remove(&folder.join(STATE)).unwrap_or_default();
            }
        }
        if !is_over {
            remove(&folder.join(FLAG))?;
            // The config comes first: it may ask for more games than the manifest has, but not for fewer.
            write_atomically(&folder.join(CONFIG), to_yaml(&plan.resolved).as_bytes())
                .map_err(Error::from)?;
            manifest.run_dir = Some(folder.display().to_string());
            write_json(&folder.join(MANIFEST), &json!(manifest))?;
        }
        for name in [RECORDS, TRANSCRIPTS] {
            fs::create_dir_all(folder.join(name)).map_err(Error::writing(&folder))?;
        }
        let mut names = plan.config.names();
        let database = Database::create(&folder.join(DATABASE), &names)?;
        let players = database.players(&mut names)?;
        let mut scoreboard = plan.scoreboard(names.len());
        database.read_games(&players, &mut scoreboard)?;
        Ok((Self { folder, manifest, database: Some(database), _lock: lock }, plan, scoreboard))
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
        for game in games {
            game.write_files(&self.folder, plan)?;
        }
        match &mut self.database {
            Some(database) => database.insert(plan, games),
            None => Ok(()),
        }
    }

    pub fn write_state(&self, scoreboard: &Scoreboard, end: Option<&RunEnd>) -> Result<(), Error> {
        write_state_files(&self.folder, &self.manifest, scoreboard, end)
    }

    fn timeouts(&self) -> Result<Value, Error> {
        Ok(json!(self.database.as_ref().map(Database::timeouts_by_origin).transpose()?))
    }

    /// Says why the run is ending, in case it is killed before its engines are gone.
    pub fn write_provisional(&self, scoreboard: &Scoreboard, mut end: RunEnd) -> Result<(), Error> {
        end.completion.is_provisional = true;
        write_json(
            &self.folder.join(COMPLETION),
            &completion_json(&self.manifest, scoreboard, &end, &self.timeouts()?),
        )
    }

    fn write_failures(&self) -> Result<(), Error> {
        let failures = self.database.as_ref().map(Database::failures).transpose()?.unwrap_or_default();
        if failures.is_empty() {
            return Ok(());
        }
        write_json(&self.folder.join(FAILURES), &json!({ "schema_version": 1, "failures": failures }))
    }

    /// Writes the last files, the status after all else that can fail, and returns how the run has ended.
    pub fn finish(mut self, scoreboard: &Scoreboard, mut end: RunEnd) -> Completion {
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
        let status = write_json(
            &self.folder.join(COMPLETION),
            &completion_json(&self.manifest, scoreboard, &end, &timeouts),
        );
        if let Err(error) = status.and_then(|()| Ok(write_atomically(&self.folder.join(FLAG), b"")?)) {
            fail(&mut end.completion, Termination::FinalizationError, error);
        }
        end.completion
    }
}
