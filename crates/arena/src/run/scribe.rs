//! The thread that stores finished games and publishes their figures.

use std::sync::Arc;
use std::time::{Duration, Instant};

use komadai_core::tr;
use tokio::sync::mpsc::Receiver;

use super::Shown;
use crate::results::Scoreboard;
use crate::store::{Declared, Directory, FinishedGame, IncidentReport, Inputs, Progress, Unopened};
use crate::{Completion, Error, GameRow, Plan, Termination, Verdict};

/// Games that end within this time of a commit share the next one, and its sync.
const COMMIT_EVERY: Duration = Duration::from_millis(100);

/// `state.json` only mirrors the database.
const STATE_EVERY: Duration = Duration::from_secs(2);

pub enum Note {
    Game(Box<FinishedGame>),
    Incidents(Vec<IncidentReport>),
    /// The run is being stopped, and its engines are still there.
    Stopping(Progress),
}

pub struct Scribe {
    plan: Arc<Plan>,
    shown: Arc<Shown>,
    pub directory: Directory,
    pub scoreboard: Scoreboard,
    resumed: usize,
    failure: Option<Error>,
}

impl Scribe {
    pub fn open(plan: Arc<Plan>, declared: &Declared, shown: Arc<Shown>) -> Result<Self, Unopened> {
        let host = shown.service.host.clone().or_else(|| std::env::current_exe().ok()).unwrap_or_default();
        let inputs = shown.inputs.get_or_init(|| Inputs::read(&plan.config, declared, &host));
        let (directory, scoreboard) = Directory::open(&plan, inputs, |warning| shown.warn(warning))?;
        let resumed = scoreboard.games.len();
        shown.update(|snapshot| {
            (snapshot.folder, snapshot.resumed) = (Some(directory.folder.clone()), resumed)
        });
        shown.show(&scoreboard, None);
        Ok(Self { plan, shown, directory, scoreboard, resumed, failure: None })
    }

    /// Takes notes until there are no more. If the disk fails it hangs up, which stops the run.
    pub fn work(mut self, notes: Receiver<Note>, played: impl Fn() -> Duration) -> Self {
        self.failure = self.take_all(notes, played).err();
        self
    }

    fn take_all(&mut self, mut notes: Receiver<Note>, played: impl Fn() -> Duration) -> Result<(), Error> {
        self.directory.begin()?;
        self.mirror(None);
        let mut batch = Vec::new();
        let mut mirrored = Instant::now();
        let most = notes.max_capacity();
        while let taken @ 1.. = notes.blocking_recv_many(&mut batch, most) {
            let mut games = Vec::new();
            let mut incidents = Vec::new();
            let mut stopping = None;
            for note in batch.drain(..) {
                match note {
                    Note::Game(game) => games.push(*game),
                    Note::Incidents(reports) => incidents.extend(reports),
                    Note::Stopping(end) => stopping = Some(end),
                }
            }
            self.directory.store_incidents(incidents, &mut self.scoreboard)?;
            self.directory.store(&self.plan, &games)?;
            for game in games {
                self.scoreboard.add(game.row);
            }
            let done = self.scoreboard.games.len();
            let fresh = done - self.resumed;
            let left = self.plan.total_games().saturating_sub(done);
            self.shown
                .show(&self.scoreboard, (fresh > 0).then(|| played().mul_f64(left as f64 / fresh as f64)));
            if let Some(end) = stopping {
                self.directory.write_provisional(&self.scoreboard, end)?;
            } else if mirrored.elapsed()
                >= self.plan.config.tuning.as_ref().map_or(STATE_EVERY, |tuning| tuning.mirror_every)
            {
                self.mirror(None);
                mirrored = Instant::now();
            }
            if taken < most && !notes.is_closed() {
                std::thread::sleep(COMMIT_EVERY);
            }
        }
        Ok(())
    }

    /// The games are safe in the database, so the run goes on if this fails.
    fn mirror(&self, end: Option<&Progress>) {
        if let Err(error) = self.directory.write_state(&self.scoreboard, end) {
            self.shown.warn(tr!("run-mirror-failed", cause = error));
        }
    }

    pub fn finish(self, mut end: Progress) -> Completion {
        let games = &self.scoreboard.games;
        let completion = &mut end.completion;
        if let Some(error) = &self.failure {
            *completion =
                Completion::new(Termination::RuntimeError, Some(tr!("run-disk-failed", cause = error)));
        } else if completion.reason.is_complete() && self.scoreboard.invalid == games.len() {
            let cause = games.iter().next().map(GameRow::explanation);
            completion.verdict = Verdict::Failed;
            completion.message = cause;
        } else if completion.reason.is_complete() && self.scoreboard.has_anomalies() {
            completion.verdict = Verdict::WithAnomalies;
        }
        completion.invalid_games = self.scoreboard.invalid;
        self.mirror(Some(&end));
        self.directory.finish(&self.scoreboard, end)
    }
}
