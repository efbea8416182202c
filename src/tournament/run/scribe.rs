//! The thread that stores finished games and publishes their figures.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::Receiver;

use super::Shown;
use crate::tournament::results::Scoreboard;
use crate::tournament::store::{Directory, FinishedGame, Progress};
use crate::tournament::{Completion, Error, GameRow, Plan, Termination, Verdict};
use crate::tr;

/// Games that end within this time of a commit share the next one, and its sync.
const COMMIT_EVERY: Duration = Duration::from_millis(100);

/// `state.json` only mirrors the database.
const STATE_EVERY: Duration = Duration::from_secs(2);

pub enum Note {
    Game(Box<FinishedGame>),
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
    pub fn open(plan: Arc<Plan>, shown: Arc<Shown>) -> Result<Self, Error> {
        let (directory, scoreboard) = Directory::open(&plan)?;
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
        self.directory.begin(&self.scoreboard)?;
        let (mut batch, mut mirrored, most) = (Vec::new(), Instant::now(), notes.max_capacity());
        while let taken @ 1.. = notes.blocking_recv_many(&mut batch, most) {
            let (mut games, mut stopping) = (Vec::new(), None);
            for note in batch.drain(..) {
                match note {
                    Note::Game(game) => games.push(*game),
                    Note::Stopping(end) => stopping = Some(end),
                }
            }
            self.directory.store(&self.plan, &games)?;
            games.into_iter().for_each(|game| self.scoreboard.add(game.row));
            let done = self.scoreboard.games.len();
            let (fresh, left) = (done - self.resumed, self.plan.total_games().saturating_sub(done));
            self.shown
                .show(&self.scoreboard, (fresh > 0).then(|| played().mul_f64(left as f64 / fresh as f64)));
            if let Some(end) = stopping {
                self.directory.write_provisional(&self.scoreboard, end)?;
            } else if mirrored.elapsed()
                >= self.plan.config.tuning.as_ref().map_or(STATE_EVERY, |tuning| tuning.mirror_every)
            {
                self.directory.write_state(&self.scoreboard, None)?;
                mirrored = Instant::now();
            }
            if taken < most && !notes.is_closed() {
                std::thread::sleep(COMMIT_EVERY);
            }
        }
        Ok(())
    }

    pub fn finish(self, mut end: Progress) -> Completion {
        let (games, completion) = (&self.scoreboard.games, &mut end.completion);
        if let Some(error) = self.failure {
            *completion =
                Completion::new(Termination::RuntimeError, Some(tr!("run-disk-failed", cause = error)));
        } else if completion.reason.is_complete() && self.scoreboard.invalid == games.len() {
            let cause = games.iter().next().map(GameRow::explanation);
            (completion.verdict, completion.message) = (Verdict::Failed, cause);
        } else if completion.reason.is_complete() && games.iter().any(GameRow::is_anomalous) {
            completion.verdict = Verdict::WithAnomalies;
        }
        self.directory.finish(&self.scoreboard, end)
    }
}
