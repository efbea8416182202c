//! The thread that stores finished games and publishes their figures.

use std::sync::Arc;
use std::time::{Duration, Instant};

use komadai_core::tr;
use tokio::sync::mpsc::Receiver;

use super::state::RunState;
use crate::Error;
use crate::compat::files::TrainingFiles;
use crate::completion::{Completion, RunEnd, Termination, Verdict};
use crate::game::{FinishedGame, GameRow, IncidentReport};
use crate::plan::Plan;
use crate::results::Scoreboard;
use crate::store::{Declared, Directory, Inputs, OpenError, as_begun};

/// Games that end within this time of a commit share the next one, and its sync.
const COMMIT_EVERY: Duration = Duration::from_millis(100);

pub enum Message {
    Game(Box<FinishedGame>),
    Incidents(Vec<IncidentReport>),
    /// The run is being stopped, and its engines are still there.
    Stopping(RunEnd),
}

pub struct Writer {
    /// As it is played.
    pub plan: Arc<Plan>,
    state: Arc<RunState>,
    training: Option<TrainingFiles>,
    pub directory: Directory,
    pub scoreboard: Scoreboard,
    pub inputs: Arc<Inputs>,
    resumed: usize,
    failure: Option<Error>,
}

impl Writer {
    pub fn open(plan: Arc<Plan>, declared: &Declared, state: Arc<RunState>) -> Result<Self, OpenError> {
        let host = state.service.host.clone().or_else(|| std::env::current_exe().ok()).unwrap_or_default();
        let inputs = Arc::new(Inputs::read(&plan.config, declared, &host));
        TrainingFiles::check_free(&plan)?;
        let (directory, plan, scoreboard) = Directory::open(&plan, &inputs, |warning| state.warn(warning))?;
        let plan = as_begun(Arc::new(plan), &directory.manifest);
        let training = TrainingFiles::open(&plan, &directory.folder)?;
        let resumed = scoreboard.games.len();
        state.update(|snapshot| {
            snapshot.folder = Some(directory.folder.clone());
            snapshot.resumed = resumed;
            snapshot.scheduled = directory.manifest.scheduled().unwrap_or(snapshot.scheduled);
            snapshot.settings = directory.manifest.settings().into();
        });
        state.show(&scoreboard, None);
        Ok(Self { plan, state, training, directory, scoreboard, inputs, resumed, failure: None })
    }

    /// Takes messages until there are no more. If the disk fails it hangs up, which stops the run.
    pub fn work(mut self, messages: Receiver<Message>, played: impl Fn() -> Duration) -> Self {
        self.failure = self.take_all(messages, played).err();
        self
    }

    fn take_all(
        &mut self,
        mut messages: Receiver<Message>,
        played: impl Fn() -> Duration,
    ) -> Result<(), Error> {
        self.directory.begin()?;
        self.mirror(None);
        let mut batch = Vec::new();
        let mut mirrored = Instant::now();
        let most = messages.max_capacity();
        while let taken @ 1.. = messages.blocking_recv_many(&mut batch, most) {
            let mut games = Vec::new();
            let mut incidents = Vec::new();
            let mut stopping = None;
            for message in batch.drain(..) {
                match message {
                    Message::Game(game) => games.push(*game),
                    Message::Incidents(reports) => incidents.extend(reports),
                    Message::Stopping(end) => stopping = Some(end),
                }
            }
            self.directory.store_incidents(incidents, &mut self.scoreboard)?;
            self.directory.store(&self.plan, &games)?;
            for game in games {
                self.scoreboard.add_efforts(game.row.players, game.efforts);
                self.scoreboard.add(game.row);
            }
            if let Some(training) = &mut self.training
                && training.catch_up()?
            {
                self.state.warn(tr!("training-no-scores"));
            }
            let done = self.scoreboard.games.len();
            let fresh = done - self.resumed;
            let left = self.plan.total_games().saturating_sub(done);
            self.state
                .show(&self.scoreboard, (fresh > 0).then(|| played().mul_f64(left as f64 / fresh as f64)));
            if let Some(end) = stopping {
                self.directory.write_provisional(&self.scoreboard, end)?;
            } else if mirrored.elapsed() >= self.plan.config.mode.mirror_every() {
                self.mirror(None);
                mirrored = Instant::now();
            }
            if taken < most && !messages.is_closed() {
                std::thread::sleep(COMMIT_EVERY);
            }
        }
        Ok(())
    }

    /// The games are safe in the database, so the run goes on if this fails.
    fn mirror(&self, end: Option<&RunEnd>) {
        let listed = self.training.as_ref().map_or(Ok(()), TrainingFiles::write_manifest);
        if let Err(error) = listed.and(self.directory.write_state(&self.scoreboard, end)) {
            self.state.warn(tr!("run-mirror-failed", cause = error));
        }
    }

    pub fn finish(self, mut end: RunEnd) -> Completion {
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
        // It has the database open too.
        drop(self.training);
        self.directory.finish(&self.scoreboard, end)
    }
}
