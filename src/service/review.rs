//! Reviews of a game or of many, each engine taking one game after another.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::task::spawn_blocking;

use super::review_files::{Queue, QueuedGame};
use super::{Event, Link, Query, Service};
use crate::config::Launch;
use crate::engine::{EngineHandle, lock};
use crate::files::Saved;
use crate::game::Limits;
use crate::pool::{Batch, BatchEnd, Pool, PoolEngine, PoolHandle, PoolSetup, Progress, Stopped};
use crate::record::Record;
use crate::review::{Findings, Puzzle, ReviewSearch, Reviewer, Signature, VerdictScale};
use crate::shogi::Move;
use crate::tr;
use crate::usi::{Answer, Go, THREADS};

/// A suspected mistake gets this many times the time or nodes, or two more plies.
const DEEPER: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReviewId(u64);

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewSetup {
    pub launch: Launch,
    /// For each position; with none, about a second.
    pub limits: Limits,
    pub multipv: u32,
    pub scale: VerdictScale,
    /// How many engines share several games. By default, as many as [`Launch::copies`] allows.
    pub engines: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReviewEvent {
    /// For the record under review.
    Found(Findings),
    /// A game from a file is reviewed, or as much of it as will be. `index` is its place among all the games.
    Game { index: usize, path: PathBuf, saved: Option<Saved>, record: Box<Record>, was_done: bool },
    /// A file could not be read or written. The others go on.
    Problem(String),
    /// The last event of every review.
    Ended(BatchEnd),
}

/// Dropping it cancels the review.
pub struct Review {
    id: ReviewId,
    pool: PoolHandle,
}

/// What the jobs of one review share.
struct ReviewRun {
    id: ReviewId,
    link: Link,
    setup: ReviewSetup,
}

/// One job, whose findings go to whoever keeps the record.
struct RecordBatch {
    run: Arc<ReviewRun>,
    record: Mutex<Option<Record>>,
    position_count: usize,
}

/// A job for each game of some files.
struct FileBatch {
    run: Arc<ReviewRun>,
    queue: Arc<Mutex<Queue>>,
}

impl ReviewSetup {
    pub fn new(launch: Launch, limits: Limits) -> Self {
        Self { launch, limits, multipv: 1, scale: VerdictScale::default(), engines: None }
    }

    fn signature(&self, engine: String) -> Signature {
        let limits = or_a_second(self.limits);
        let clock = limits
            .has_clock()
            .then(|| [limits.time, limits.increment, limits.byoyomi].into_iter().flatten().sum());
        let time: Option<Duration> = clock.into_iter().chain(limits.movetime).min();
        let mut options = self.launch.analysis_settings().saved;
        options.extend(self.launch.given.clone());
        // These change only how fast an engine finds the same.
        options.retain(|name, _| {
            !THREADS.iter().chain(&["USI_Hash", "Hash"]).any(|size| size.eq_ignore_ascii_case(name))
        });
        let mut checksum = flate2::Crc::new();
        for (name, value) in &options {
            checksum.update(format!("{name}={value}\n").as_bytes());
        }
        Signature {
            engine,
            milliseconds: time.map(|time| time.as_millis() as u64),
            nodes: limits.nodes,
            depth: limits.depth.map(u64::from),
            lines: (self.multipv > 1).then_some(self.multipv.into()),
            options: (!options.is_empty()).then(|| checksum.sum().into()),
        }
    }

    fn go(&self, task: &ReviewSearch) -> Go {
        let limits = or_a_second(self.limits);
        let factor = if task.is_deep { DEEPER } else { 1 };
        let longer = |time: Option<Duration>| time.map(|time| time.saturating_mul(factor));
        let limits = Limits {
            time: longer(limits.time),
            increment: longer(limits.increment),
            byoyomi: longer(limits.byoyomi),
            movetime: longer(limits.movetime),
            nodes: limits.nodes.map(|nodes| nodes.saturating_mul(factor.into())),
            depth: limits.depth.map(|depth| depth.saturating_add(factor / 2)),
        };
        Query { limits, ..Query::new(task.history.clone()) }.go()
    }
}

/// Byoyomi is the one limit that every engine knows.
fn or_a_second(limits: Limits) -> Limits {
    if limits.is_none() { Limits { byoyomi: Some(Duration::from_secs(1)), ..limits } } else { limits }
}

impl Query {
    /// The search that [`Puzzle::judge_by`] needs.
    pub fn attempt(puzzle: &Puzzle, mv: Move, limits: Limits) -> Self {
        let history = puzzle.after(mv).unwrap_or_else(|| puzzle.history.clone());
        Self { node: puzzle.node, limits: or_a_second(limits), ..Self::new(history) }
    }
}

impl Review {
    pub fn id(&self) -> ReviewId {
        self.id
    }

    /// What is done is kept, and saved if it is from a file.
    pub fn cancel(&self) {
        self.pool.cancel();
    }

    pub fn progress(&self) -> Progress {
        self.pool.progress()
    }

    pub fn engines(&self) -> Vec<EngineHandle> {
        self.pool.engines().to_vec()
    }
}

impl Drop for Review {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Service {
    /// Reviews the main line of `record`.
    pub fn review(&self, setup: ReviewSetup, record: &Record) -> Review {
        let record = record.clone();
        self.start_review(ReviewSetup { engines: Some(1), ..setup }, |run, pool| {
            let position_count = Reviewer::position_count(&record).map_err(|error| error.to_string())?;
            pool.expect(position_count);
            Ok(RecordBatch { run, record: Mutex::new(Some(record)), position_count })
        })
    }

    /// Reviews the records in `paths`, which are files and folders, and saves them in `out`.
    pub fn review_files(&self, setup: ReviewSetup, paths: Vec<PathBuf>, out: Option<PathBuf>) -> Review {
        let aside = self.home.replaced();
        self.start_review(setup, move |run, pool| {
            let queue =
                Queue::new(&paths, out, aside, &|problem| run.report(problem), &|| pool.has_stopped())?;
            pool.expect(queue.position_count);
            Ok(FileBatch { run, queue: Arc::new(Mutex::new(queue)) })
        })
    }

    /// `load` has a thread of its own, and may read files.
    fn start_review<B: Batch>(
        &self,
        setup: ReviewSetup,
        load: impl FnOnce(Arc<ReviewRun>, PoolHandle) -> Result<B, String> + Send + 'static,
    ) -> Review {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = ReviewId(NEXT.fetch_add(1, Ordering::Relaxed));
        let pool_setup = PoolSetup {
            launch: setup.launch.clone(),
            settings: setup.launch.review_settings(),
            multipv: setup.multipv,
            engines: setup.engines,
        };
        let pool = Pool::new(pool_setup, self.link.context.clone());
        let review = Review { id, pool: pool.handle().clone() };
        let run = Arc::new(ReviewRun { id, link: self.link.clone(), setup });
        self.spawn(async move {
            let handle = pool.handle().clone();
            let loading = {
                let run = run.clone();
                let handle = handle.clone();
                spawn_blocking(move || load(run, handle))
            };
            match loading.await.unwrap_or_else(|panic| Err(panic.to_string())) {
                Ok(batch) => pool.run(batch).await,
                Err(reason) => {
                    handle.fail(reason);
                }
            }
            run.send(ReviewEvent::Ended(handle.end()));
        });
        review
    }
}

impl ReviewRun {
    fn send(&self, event: ReviewEvent) {
        self.link.send(Event::Review { review: self.id, event });
    }

    fn report(&self, problem: String) {
        self.send(ReviewEvent::Problem(problem));
    }

    /// Reviews a game, of which the total has `counted` positions.
    async fn review(
        &self,
        engine: &mut PoolEngine,
        record: &Record,
        counted: usize,
        mut found: impl FnMut(Findings),
    ) -> Result<(), Stopped> {
        let pool = engine.pool().clone();
        let name = engine.name();
        let mut reviewer = Reviewer::new(record, self.setup.scale, &self.setup.signature(name.clone()))
            .map_err(|error| pool.fail(error.to_string()))?;
        let mut remaining = reviewer.remaining();
        pool.expect(remaining.saturating_sub(counted));
        pool.skip(counted.saturating_sub(remaining));
        if remaining > 0 {
            engine.new_game().await?;
        }
        loop {
            let task = reviewer.next_task();
            if let Some(findings) = reviewer.take_findings() {
                found(findings);
            }
            engine.advance(remaining - reviewer.remaining());
            remaining = reviewer.remaining();
            let Some(task) = task else { break };
            let (answer, thinking) = engine.search(&task.history, self.setup.go(&task)).await?;
            if let Answer::Illegal(text) = answer {
                return Err(pool.fail(tr!("cli-illegal-answer", engine = name, text = text)));
            }
            reviewer.hear(&task, &answer, &thinking);
        }
        if reviewer.has_scores() { Ok(()) } else { Err(pool.fail(tr!("review-no-scores", engine = name))) }
    }

    fn save(&self, queue: &Mutex<Queue>, game: QueuedGame, has_findings: bool) {
        let saved = lock(queue).save(&game, has_findings).unwrap_or_else(|error| {
            self.report(error.to_string());
            None
        });
        self.send(ReviewEvent::Game {
            index: game.index,
            path: game.input.path.clone(),
            saved,
            record: Box::new(game.record),
            was_done: !has_findings,
        });
    }
}

impl Batch for RecordBatch {
    type Job = Record;

    fn job_count(&self) -> usize {
        1
    }

    async fn next_job(&self) -> Option<Record> {
        lock(&self.record).take()
    }

    async fn run(&self, record: Record, engine: &mut PoolEngine) {
        let found = |findings| self.run.send(ReviewEvent::Found(findings));
        // The findings have been sent, and the pool knows how it ended.
        let _ = self.run.review(engine, &record, self.position_count, found).await;
    }
}

impl Batch for FileBatch {
    type Job = QueuedGame;

    fn job_count(&self) -> usize {
        lock(&self.queue).game_count
    }

    async fn next_job(&self) -> Option<QueuedGame> {
        let run = self.run.clone();
        let queue = self.queue.clone();
        let next = spawn_blocking(move || lock(&queue).next(&|problem| run.report(problem)));
        // A thread that has panicked has said so already.
        next.await.ok().flatten()
    }

    async fn run(&self, mut game: QueuedGame, engine: &mut PoolEngine) {
        let before = game.record.clone();
        let mut has_findings = false;
        let found = |findings: Findings| {
            findings.apply(&mut game.record);
            has_findings = true;
        };
        let is_finished = self.run.review(engine, &before, game.position_count, found).await.is_ok();
        if is_finished || has_findings {
            let run = self.run.clone();
            let queue = self.queue.clone();
            let _ = spawn_blocking(move || run.save(&queue, game, has_findings)).await;
        }
    }
}
