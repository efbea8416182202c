//! Reviews of a game or of many, each engine taking one game after another.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::watch;
use tokio::task::{JoinSet, spawn_blocking};

use super::review_files::{self, Origin, Shelf};
use super::{Event, Link, Query, Service};
use crate::config::{Launch, Warning};
use crate::engine::{Engine, EngineEvent, EngineHandle, lock};
use crate::game::Limits;
use crate::record::Record;
use crate::review::{Findings, Puzzle, Reviewer, Scale, Task};
use crate::shogi::Move;
use crate::tr;
use crate::usi::{Answer, Go};

/// A suspected mistake gets this many times the time or nodes, or two more plies.
const DEEPER: u32 = 4;

/// An engine in its book gives no score, and YaneuraOu may hold back its last line.
const OPTIONS: [(&str, &str); 3] = [("USI_OwnBook", "false"), ("BookDepth", "0"), ("PvInterval", "0")];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReviewId(u64);

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewSetup {
    pub launch: Launch,
    /// For each position; with none, about a second.
    pub limits: Limits,
    pub multipv: u32,
    pub scale: Scale,
    /// How many engines share several games. By default, as many as the cores can run.
    pub engines: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReviewEvent {
    /// For the record under review.
    Found(Findings),
    /// A game from a file is reviewed, or as much of it as will be. `index` is its place among all the games.
    Game { index: usize, path: PathBuf, saved: Option<PathBuf>, record: Box<Record> },
    /// A file could not be read or written. The others go on.
    Problem(String),
    /// The last event of every review.
    Ended(ReviewEnd),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReviewEnd {
    Finished,
    Cancelled,
    Failed(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// In positions.
    pub done: usize,
    pub total: usize,
    pub left: Option<Duration>,
    /// The sum of all searches, each from `go` to `bestmove`.
    pub engine_time: Duration,
}

/// Dropping it cancels the review.
pub struct Review {
    shared: Arc<Shared>,
    engines: Vec<EngineHandle>,
}

/// A game that waits for an engine, with its record if the service keeps that.
pub(super) struct Assignment {
    pub reviewer: Reviewer,
    pub origin: Option<Origin>,
}

struct Shared {
    id: ReviewId,
    link: Link,
    setup: ReviewSetup,
    progress: Mutex<Progress>,
    /// Set by whatever ends the review early.
    end: watch::Sender<Option<ReviewEnd>>,
}

/// The games, and where those from files are saved.
pub(super) struct Work {
    games: Mutex<VecDeque<Assignment>>,
    shelf: Mutex<Option<Shelf>>,
}

struct Worker {
    engine: Engine,
    shared: Arc<Shared>,
    work: Arc<Work>,
    /// How many workers there are.
    crew: u32,
}

impl Work {
    pub fn new(games: VecDeque<Assignment>, shelf: Option<Shelf>) -> Self {
        Self { games: Mutex::new(games), shelf: Mutex::new(shelf) }
    }
}

impl ReviewSetup {
    pub fn new(launch: Launch, limits: Limits) -> Self {
        Self { launch, limits, multipv: 1, scale: Scale::default(), engines: None }
    }

    fn engine_count(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.engines.unwrap_or(cores / self.launch.threads().max(1) as usize).max(1)
    }

    fn go(&self, task: &Task) -> Go {
        let (limits, factor) = (or_a_second(self.limits), if task.is_deep { DEEPER } else { 1 });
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
        self.shared.id
    }

    /// What is done is kept, and saved if it is from a file.
    pub fn cancel(&self) {
        self.shared.end_with(ReviewEnd::Cancelled);
    }

    pub fn progress(&self) -> Progress {
        *lock(&self.shared.progress)
    }

    pub fn engines(&self) -> Vec<EngineHandle> {
        self.engines.clone()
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
        let reviewer = Reviewer::new(record, setup.scale).map_err(|error| error.to_string());
        self.start_review(setup, 1, |_| {
            Ok(Work::new([Assignment { reviewer: reviewer?, origin: None }].into(), None))
        })
    }

    /// Reviews the records in `paths`, which are files and folders, and saves them in `out`.
    pub fn review_files(&self, setup: ReviewSetup, paths: Vec<PathBuf>, out: Option<PathBuf>) -> Review {
        let (engines, scale) = (setup.engine_count(), setup.scale);
        self.start_review(setup, engines, move |problem| review_files::load(&paths, out, scale, problem))
    }

    fn start_review(
        &self,
        setup: ReviewSetup,
        engines: usize,
        load: impl FnOnce(&dyn Fn(String)) -> Result<Work, String> + Send + 'static,
    ) -> Review {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let engine = |_| {
            let mut settings = setup.launch.analysis_settings();
            settings.saved.extend(OPTIONS.map(|(name, value)| (name.to_owned(), value.to_owned())));
            let mut engine = Engine::new(setup.launch.clone(), "engine", self.link.surroundings.clone());
            engine.configure(settings);
            engine
        };
        let engines: Vec<_> = (0..engines).map(engine).collect();
        let (id, link) = (ReviewId(NEXT.fetch_add(1, Ordering::Relaxed)), self.link.clone());
        let shared =
            Arc::new(Shared { id, link, setup, progress: Mutex::default(), end: watch::Sender::new(None) });
        let review = Review {
            shared: shared.clone(),
            engines: engines.iter().map(|it| it.handle().clone()).collect(),
        };
        self.spawn(async move {
            let reporter = shared.clone();
            match spawn_blocking(move || load(&|problem| reporter.send(ReviewEvent::Problem(problem)))).await
            {
                Ok(Ok(work)) => shared.employ(engines, work).await,
                Ok(Err(reason)) => shared.end_with(ReviewEnd::Failed(reason)),
                Err(panic) => shared.end_with(ReviewEnd::Failed(panic.to_string())),
            }
            let end = shared.end.borrow().clone();
            shared.send(ReviewEvent::Ended(end.unwrap_or(ReviewEnd::Finished)));
        });
        review
    }
}

impl Shared {
    fn send(&self, event: ReviewEvent) {
        self.link.send(Event::Review { review: self.id, event });
    }

    fn end_with(&self, end: ReviewEnd) {
        self.end.send_modify(|first| _ = first.get_or_insert(end));
    }

    async fn employ(self: &Arc<Self>, mut engines: Vec<Engine>, work: Work) {
        lock(&self.progress).total = lock(&work.games).iter().map(|game| game.reviewer.remaining()).sum();
        engines.truncate(lock(&work.games).len());
        let (crew, work) = (engines.len() as u32, Arc::new(work));
        let worker = |engine| Worker { engine, shared: self.clone(), work: work.clone(), crew }.run();
        engines.into_iter().map(worker).collect::<JoinSet<_>>().join_all().await;
    }
}

impl Worker {
    async fn run(mut self) {
        let (shared, work) = (self.shared.clone(), self.work.clone());
        let mut end = shared.end.subscribe();
        let next = || lock(&work.games).pop_front().filter(|_| shared.end.borrow().is_none());
        while let Some(mut game) = next() {
            tokio::select! {
                biased;
                _ = end.wait_for(Option::is_some) => {}
                () = shared.link.surroundings.closing() => shared.end_with(ReviewEnd::Cancelled),
                result = self.review(&mut game) => result.unwrap_or_else(|reason| shared.end_with(ReviewEnd::Failed(reason))),
            }
            if let Some(origin) = game.origin.filter(|origin| origin.is_reviewed) {
                let (shared, work) = (shared.clone(), work.clone());
                // A thread that has panicked has said so already.
                let _ = spawn_blocking(move || {
                    origin.finish(lock(&work.shelf).as_mut(), |event| shared.send(event))
                })
                .await;
            }
        }
        self.engine.close().await;
    }

    async fn review(&mut self, Assignment { reviewer, origin }: &mut Assignment) -> Result<(), String> {
        self.prepare().await?;
        let (name, mut remaining) = (self.engine.handle().name(), reviewer.remaining());
        loop {
            let task = reviewer.next_task(&name);
            match (reviewer.take_findings(), &mut *origin) {
                (Some(findings), Some(origin)) => origin.apply(&findings),
                (Some(findings), None) => self.shared.send(ReviewEvent::Found(findings)),
                (None, _) => {}
            }
            self.advance(std::mem::replace(&mut remaining, reviewer.remaining()) - remaining);
            let Some(task) = task else { break };
            let answer = self.search(&task).await?;
            reviewer.hear(&task, &answer, &self.engine.session.thinking(), &name);
        }
        if reviewer.has_scores() { Ok(()) } else { Err(tr!("review-no-scores", engine = name)) }
    }

    async fn prepare(&mut self) -> Result<(), String> {
        self.engine.session.new_game(Instant::now());
        loop {
            match self.engine.next().await {
                EngineEvent::Identified(identity)
                    if self.shared.setup.multipv > 1 && identity.multipv().is_none() =>
                {
                    self.engine.warn(Warning::NoMultiPv { engine: self.engine.handle().name() });
                }
                EngineEvent::Ready => return Ok(()),
                EngineEvent::Failed(failure) => return Err(failure.to_string()),
                _ => {}
            }
        }
    }

    async fn search(&mut self, task: &Task) -> Result<Answer, String> {
        let (setup, now) = (&self.shared.setup, Instant::now());
        // No game is at stake, so a late answer is as good as any.
        let go = Go { grace: None, ..setup.go(task) };
        self.engine.session.set_multipv(setup.multipv.max(1), now);
        self.engine.session.search(&task.history, &go, now);
        loop {
            match self.engine.next().await {
                EngineEvent::Finished { answer: Answer::Illegal(text), .. } => {
                    return Err(tr!("cli-illegal-answer", engine = self.engine.handle().name(), text = text));
                }
                EngineEvent::Finished { answer, elapsed } => {
                    lock(&self.shared.progress).engine_time += elapsed;
                    return Ok(answer);
                }
                // What was typed in its console has taken the search's place.
                EngineEvent::Typed(_) => drop(self.engine.session.search(&task.history, &go, Instant::now())),
                EngineEvent::Failed(failure) => return Err(failure.to_string()),
                _ => {}
            }
        }
    }

    fn advance(&self, positions: usize) {
        let mut progress = lock(&self.shared.progress);
        progress.done += positions;
        let Progress { done, total, engine_time, .. } = *progress;
        let share = || (total - done) as f64 / done as f64 / f64::from(self.crew);
        progress.left = (done > 0 && !engine_time.is_zero()).then(|| engine_time.mul_f64(share()));
        self.shared.link.changed();
    }
}
