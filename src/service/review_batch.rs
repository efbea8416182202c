//! A review as the work of a pool. The engines share the searches of one game, and the next game is opened when
//! there are too few to go round.

use std::sync::{Arc, Mutex};

use tokio::sync::{Notify, OnceCell, oneshot};
use tokio::task::spawn_blocking;

use super::ReviewEvent;
use super::review::ReviewRun;
use super::review_files::{Queue, QueuedGame};
use super::review_library::{LibraryGame, LibraryQueue};
use super::review_method::{Passes, prepare};
use super::task::spawn_thread;
use crate::engine::lock;
use crate::pool::{Batch, PoolEngine, PoolHandle, Stopped};
use crate::record::Record;
use crate::review::{Draft, Findings, ProvedMate, Purpose, ReviewSearch, Reviewer};
use crate::search::mate::{self, Effort, MateResult};
use crate::shogi::Position;
use crate::tr;
use crate::usi::Answer;

/// For each mate that a reason may rest on: some hundredths of a second.
const MATE_EFFORT: Effort = Effort { megabytes: 4, nodes: 30_000, further_nodes: 5_000 };

/// Where the games come from.
pub(super) enum Games {
    /// One record, whose findings go to whoever keeps it.
    Record(Mutex<Option<Box<Record>>>),
    Files(Arc<Mutex<Queue>>),
    Library(Arc<Mutex<LibraryQueue>>),
}

/// Where a game's findings go.
enum Keeper {
    /// To whoever has asked for the review; or nowhere, once the game is saved.
    Asker,
    File(Box<QueuedGame>),
    Library(Box<LibraryGame>),
}

#[derive(Clone)]
pub(super) struct ReviewBatch(Arc<SharedWork>);

struct SharedWork {
    run: Arc<ReviewRun>,
    pool: PoolHandle,
    games: Games,
    position_count: usize,
    passes: OnceCell<Passes>,
    schedule: Mutex<Schedule>,
    /// Wakes the engines that have nothing to do.
    job_done: Notify,
}

#[derive(Default)]
struct Schedule {
    /// The oldest first.
    open: Vec<Arc<OpenGame>>,
    jobs_under_way: usize,
    intake: Intake,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Intake {
    #[default]
    Free,
    Opening,
    Exhausted,
}

pub(super) struct OpenGame {
    reviewer: Mutex<Reviewer>,
    /// Held while findings are explained, so that they arrive in order.
    outcome: tokio::sync::Mutex<Outcome>,
}

struct Outcome {
    keeper: Keeper,
    has_findings: bool,
    /// The positions that the progress does not count as done.
    remaining: usize,
}

pub(super) enum Job {
    OpenNextGame,
    Search(Arc<OpenGame>, ReviewSearch),
}

fn proved_mate(position: &Position) -> Option<ProvedMate> {
    match mate::solve_position(position, MATE_EFFORT, &|| false) {
        MateResult::Mate { moves, shortest } if !moves.is_empty() => {
            Some(ProvedMate { moves, is_shortest: shortest })
        }
        _ => None,
    }
}

async fn explained(draft: Draft) -> Option<Findings> {
    if !draft.needs_solver() {
        return Some(draft.explained(&proved_mate));
    }
    let (sender, findings) = oneshot::channel();
    spawn_thread(move || drop(sender.send(draft.explained(&proved_mate))));
    // A thread that has panicked has said so already.
    findings.await.ok()
}

impl Schedule {
    fn next_job(&mut self) -> Option<Job> {
        let search =
            |game: &Arc<OpenGame>| Some(Job::Search(game.clone(), lock(&game.reviewer).next_search()?));
        let job = match self.open.iter().find_map(search) {
            Some(job) => job,
            None if self.intake == Intake::Free => {
                self.intake = Intake::Opening;
                Job::OpenNextGame
            }
            None => return None,
        };
        self.jobs_under_way += 1;
        Some(job)
    }
}

impl ReviewBatch {
    /// `position_count` is that of all the games.
    pub fn new(run: Arc<ReviewRun>, pool: PoolHandle, games: Games, position_count: usize) -> Self {
        pool.expect(position_count);
        let (passes, schedule, job_done) = Default::default();
        Self(Arc::new(SharedWork { run, pool, games, position_count, passes, schedule, job_done }))
    }

    /// Saves what is done of the games that a stopped pool has left open.
    pub async fn finish(&self) {
        let open = std::mem::take(&mut lock(&self.0.schedule).open);
        for game in open {
            let mut outcome = game.outcome.lock().await;
            if outcome.has_findings {
                self.0.save(&mut outcome, false).await;
            }
        }
    }
}

impl SharedWork {
    /// With the positions that the progress has counted for it.
    async fn next_game(&self) -> Option<(Record, Keeper, usize)> {
        match &self.games {
            Games::Record(record) => Some((*lock(record).take()?, Keeper::Asker, self.position_count)),
            Games::Files(queue) => {
                let run = self.run.clone();
                let queue = queue.clone();
                let next = spawn_blocking(move || lock(&queue).next(&|problem| run.report(problem)));
                // A thread that has panicked has said so already.
                let game = next.await.ok()??;
                let counted = game.position_count;
                Some((game.record.clone(), Keeper::File(game.into()), counted))
            }
            Games::Library(queue) => {
                let run = self.run.clone();
                let queue = queue.clone();
                let next = spawn_blocking(move || lock(&queue).next(&|problem| run.report(problem)));
                let (record, game, counted) = next.await.ok()??;
                Some((record, Keeper::Library(game.into()), counted))
            }
        }
    }

    async fn open_next_game(&self, engine: &mut PoolEngine) -> Result<(), Stopped> {
        let Some((record, keeper, counted)) = self.next_game().await else {
            lock(&self.schedule).intake = Intake::Exhausted;
            return Ok(());
        };
        let setup = &self.run.setup;
        let mut reviewer =
            Reviewer::new(&record, setup.scale, &setup.wanted_signature(engine.name()), setup.scope)
                .map_err(|error| self.pool.fail(error.to_string()))?;
        let remaining = reviewer.remaining();
        self.pool.expect(remaining.saturating_sub(counted));
        self.pool.skip(counted.saturating_sub(remaining));
        if !reviewer.is_done() {
            reviewer.begin(self.passes.get_or_try_init(|| setup.passes(engine)).await?.method.clone());
        }
        let outcome = Outcome { keeper, has_findings: false, remaining }.into();
        let game = Arc::new(OpenGame { reviewer: Mutex::new(reviewer), outcome });
        {
            let mut schedule = lock(&self.schedule);
            schedule.open.push(game.clone());
            schedule.intake = Intake::Free;
        }
        self.deliver(&game, engine).await
    }

    async fn search(
        &self,
        game: &Arc<OpenGame>,
        search: ReviewSearch,
        engine: &mut PoolEngine,
    ) -> Result<(), Stopped> {
        let history = lock(&game.reviewer).history(search);
        if !lock(&game.reviewer).settle_by_rules(search, &history) {
            let limits = self.passes.get().expect("the game has begun").limits[search.pass];
            let lines = match search.purpose {
                Purpose::Position => self.run.setup.multipv,
                Purpose::AfterBest(_) => 1,
                Purpose::RunnerUp => 2,
            };
            let go = prepare(engine, &history, limits).await?;
            let (answer, thinking) = engine.search_lines(&history, go, lines).await?;
            if let Answer::Illegal(text) = answer {
                return Err(self.pool.fail(tr!("cli-illegal-answer", engine = engine.name(), text = text)));
            }
            lock(&game.reviewer).hear(search, &answer, &thinking);
        }
        self.job_done.notify_waiters();
        self.deliver(game, engine).await
    }

    /// Passes on what is newly settled, and closes the game if that is all.
    async fn deliver(&self, game: &Arc<OpenGame>, engine: &PoolEngine) -> Result<(), Stopped> {
        let mut outcome = game.outcome.lock().await;
        let (draft, remaining, is_done, has_scores) = {
            let mut reviewer = lock(&game.reviewer);
            (reviewer.take_findings(), reviewer.remaining(), reviewer.is_done(), reviewer.has_scores())
        };
        if let Some(draft) = draft
            && let Some(findings) = explained(draft).await
        {
            outcome.has_findings = true;
            match &mut outcome.keeper {
                Keeper::File(file) => findings.apply(&mut file.record),
                Keeper::Library(game) => game.findings.push(findings),
                Keeper::Asker => self.run.send(ReviewEvent::Found(findings)),
            }
        }
        engine.advance(std::mem::replace(&mut outcome.remaining, remaining) - remaining);
        if is_done {
            if !has_scores {
                return Err(self.pool.fail(tr!("review-no-scores", engine = engine.name())));
            }
            lock(&self.schedule).open.retain(|open| !Arc::ptr_eq(open, game));
            self.save(&mut outcome, true).await;
        }
        Ok(())
    }

    async fn save(&self, outcome: &mut Outcome, is_done: bool) {
        let run = self.run.clone();
        let has_findings = outcome.has_findings;
        match (&self.games, std::mem::replace(&mut outcome.keeper, Keeper::Asker)) {
            (Games::Files(queue), Keeper::File(game)) => {
                let queue = queue.clone();
                let _ = spawn_blocking(move || run.save(&queue, *game, has_findings)).await;
            }
            (Games::Library(queue), Keeper::Library(game)) => {
                let queue = queue.clone();
                // What keeps one game from being stored would keep the next.
                if let Ok(Err(error)) = spawn_blocking(move || run.store(&queue, &game, is_done)).await {
                    self.pool.fail(error);
                }
            }
            _ => {}
        }
    }
}

impl Batch for ReviewBatch {
    type Job = Job;

    fn job_count(&self) -> usize {
        self.0.position_count
    }

    async fn next_job(&self) -> Option<Job> {
        loop {
            let job_done = self.0.job_done.notified();
            {
                let mut schedule = lock(&self.0.schedule);
                let job = schedule.next_job();
                if job.is_some() || schedule.jobs_under_way == 0 {
                    return job;
                }
            }
            tokio::select! {
                () = job_done => {}
                () = self.0.pool.stopped() => return None,
            }
        }
    }

    async fn run(&self, job: Job, engine: &mut PoolEngine) {
        // The pool knows why it has stopped.
        let _ = match job {
            Job::OpenNextGame => self.0.open_next_game(engine).await,
            Job::Search(game, search) => self.0.search(&game, search, engine).await,
        };
        lock(&self.0.schedule).jobs_under_way -= 1;
        self.0.job_done.notify_waiters();
    }
}
