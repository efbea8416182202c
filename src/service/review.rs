//! Reviews of a game or of many, each engine taking one game after another.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::watch;
use tokio::task::{JoinSet, spawn_blocking};

use super::review_files::{Game, Queue};
use super::{Event, Link, Query, Service};
use crate::config::{Launch, Warning};
use crate::engine::{Engine, EngineEvent, EngineHandle, lock};
use crate::files::Saved;
use crate::game::Limits;
use crate::record::Record;
use crate::review::{Findings, Puzzle, ReviewSearch, Reviewer, Signature, VerdictScale};
use crate::shogi::Move;
use crate::tr;
use crate::usi::{Answer, Go, Identity};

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
    /// Those of `done` that needed no search, since an earlier review has them.
    pub skipped: usize,
    pub left: Option<Duration>,
    /// The sum of all searches, each from `go` to `bestmove`.
    pub engine_time: Duration,
}

/// Dropping it cancels the review.
pub struct Review {
    shared: Arc<Shared>,
    engines: Vec<EngineHandle>,
}

struct Shared {
    id: ReviewId,
    link: Link,
    setup: ReviewSetup,
    progress: Mutex<Progress>,
    /// Set by whatever ends the review early.
    end: watch::Sender<Option<ReviewEnd>>,
}

#[derive(Clone)]
enum Work {
    /// Its findings go to whoever keeps the record.
    Record(Box<Record>),
    Files(Arc<Mutex<Queue>>),
}

struct Worker {
    engine: Engine,
    shared: Arc<Shared>,
    /// How many workers there are.
    crew: u32,
    has_searched: bool,
}

impl ReviewSetup {
    pub fn new(launch: Launch, limits: Limits) -> Self {
        Self { launch, limits, multipv: 1, scale: VerdictScale::default(), engines: None }
    }

    /// The first engine tells how many of these can run.
    fn most_engines(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.engines.unwrap_or(cores).max(1)
    }

    fn signature(&self, engine: String) -> Signature {
        let limits = or_a_second(self.limits);
        let clock = limits
            .has_clock()
            .then(|| [limits.time, limits.increment, limits.byoyomi].into_iter().flatten().sum());
        let time: Option<Duration> = clock.into_iter().chain(limits.movetime).min();
        let mut options = self.launch.analysis_settings().saved;
        options.extend(self.launch.given.clone());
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
        let record = Box::new(record.clone());
        self.start_review(setup, 1, |shared| {
            lock(&shared.progress).total =
                Reviewer::position_count(&record).map_err(|error| error.to_string())?;
            Ok((Work::Record(record), 1))
        })
    }

    /// Reviews the records in `paths`, which are files and folders, and saves them in `out`.
    pub fn review_files(&self, setup: ReviewSetup, paths: Vec<PathBuf>, out: Option<PathBuf>) -> Review {
        let engines = setup.most_engines();
        let aside = self.home.replaced();
        self.start_review(setup, engines, move |shared| {
            let queue =
                Queue::new(&paths, out, aside, &|problem| shared.report(problem), &|| shared.has_ended())?;
            lock(&shared.progress).total = queue.position_count;
            let games = queue.game_count;
            Ok((Work::Files(Arc::new(Mutex::new(queue))), games))
        })
    }

    /// `load` gives the work, and its number of games.
    fn start_review(
        &self,
        setup: ReviewSetup,
        engines: usize,
        load: impl FnOnce(&Shared) -> Result<(Work, usize), String> + Send + 'static,
    ) -> Review {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let engine = |_| {
            let mut engine = Engine::new(setup.launch.clone(), "engine", self.link.context.clone());
            engine.configure(setup.launch.review_settings());
            engine
        };
        let engines: Vec<_> = (0..engines).map(engine).collect();
        let id = ReviewId(NEXT.fetch_add(1, Ordering::Relaxed));
        let link = self.link.clone();
        let shared =
            Arc::new(Shared { id, link, setup, progress: Mutex::default(), end: watch::Sender::new(None) });
        let review = Review {
            shared: shared.clone(),
            engines: engines.iter().map(|it| it.handle().clone()).collect(),
        };
        self.spawn(async move {
            let loader = shared.clone();
            match spawn_blocking(move || load(&loader)).await {
                Ok(Ok((work, games))) => shared.employ(engines, work, games).await,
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

    fn has_ended(&self) -> bool {
        self.end.borrow().is_some()
    }

    fn report(&self, problem: String) {
        self.send(ReviewEvent::Problem(problem));
    }

    /// Runs `work` until it is done or the review ends. A failure ends the review.
    async fn unless_ended<T>(&self, work: impl Future<Output = Result<T, String>>) -> Option<T> {
        let mut end = self.end.subscribe();
        tokio::select! {
            biased;
            _ = end.wait_for(Option::is_some) => None,
            () = self.link.context.closing() => {
                self.end_with(ReviewEnd::Cancelled);
                None
            }
            result = work => result.map_err(|reason| self.end_with(ReviewEnd::Failed(reason))).ok(),
        }
    }

    async fn employ(self: &Arc<Self>, mut engines: Vec<Engine>, work: Work, games: usize) {
        engines.truncate(games);
        if let Some(first) = engines.first_mut() {
            let Some(identity) = self.unless_ended(identify(first)).await else { return first.close().await };
            if self.setup.multipv > 1 && identity.multipv().is_none() {
                first.warn(Warning::NoMultiPv { engine: first.handle().name() });
            }
            engines
                .truncate(self.setup.engines.unwrap_or_else(|| self.setup.launch.copies(&identity)).max(1));
        }
        let crew = engines.len() as u32;
        let worker =
            |engine| Worker { engine, shared: self.clone(), crew, has_searched: false }.run(work.clone());
        engines.into_iter().map(worker).collect::<JoinSet<_>>().join_all().await;
    }

    fn finish(&self, queue: &Mutex<Queue>, game: Game, has_findings: bool) {
        let saved = lock(queue).save(&game, has_findings).map_err(|error| self.report(error.to_string()));
        self.send(ReviewEvent::Game {
            index: game.index,
            path: game.input.path.clone(),
            saved: saved.ok().flatten(),
            record: Box::new(game.record),
            was_done: !has_findings,
        });
    }
}

async fn identify(engine: &mut Engine) -> Result<Arc<Identity>, String> {
    loop {
        match engine.next().await {
            EngineEvent::Identified(identity) => return Ok(identity),
            EngineEvent::Failed(failure) => return Err(failure.to_string()),
            _ => {}
        }
    }
}

impl Worker {
    async fn run(mut self, work: Work) {
        let shared = self.shared.clone();
        if shared.unless_ended(self.prepare()).await.is_some() {
            match work {
                Work::Record(record) => {
                    let total = lock(&shared.progress).total;
                    let found = |findings| shared.send(ReviewEvent::Found(findings));
                    shared.unless_ended(self.review(&record, total, found)).await;
                }
                Work::Files(queue) => self.review_files(queue).await,
            }
        }
        self.engine.close().await;
    }

    async fn review_files(&mut self, queue: Arc<Mutex<Queue>>) {
        let shared = self.shared.clone();
        while !shared.has_ended() {
            let reporter = shared.clone();
            let waiting = queue.clone();
            let next = spawn_blocking(move || lock(&waiting).next(&|problem| reporter.report(problem)));
            // A thread that has panicked has said so already.
            let Ok(Some(mut game)) = next.await else { return };
            let before = game.record.clone();
            let mut has_findings = false;
            let found = |findings: Findings| {
                findings.apply(&mut game.record);
                has_findings = true;
            };
            let is_finished =
                shared.unless_ended(self.review(&before, game.position_count, found)).await.is_some();
            if is_finished || has_findings {
                let shared = shared.clone();
                let queue = queue.clone();
                let _ = spawn_blocking(move || shared.finish(&queue, game, has_findings)).await;
            }
        }
    }

    /// Reviews a game, of which the total has `counted` positions.
    async fn review(
        &mut self,
        record: &Record,
        counted: usize,
        mut found: impl FnMut(Findings),
    ) -> Result<(), String> {
        let name = self.engine.handle().name();
        let setup = &self.shared.setup;
        let mut reviewer = Reviewer::new(record, setup.scale, &setup.signature(name.clone()))
            .map_err(|error| error.to_string())?;
        let mut remaining = reviewer.remaining();
        {
            let mut progress = lock(&self.shared.progress);
            progress.total += remaining.saturating_sub(counted);
            progress.done += counted.saturating_sub(remaining);
            progress.skipped += counted.saturating_sub(remaining);
        }
        if remaining > 0 && self.has_searched {
            self.prepare().await?;
        }
        loop {
            let task = reviewer.next_task();
            if let Some(findings) = reviewer.take_findings() {
                found(findings);
            }
            self.advance(remaining - reviewer.remaining());
            remaining = reviewer.remaining();
            let Some(task) = task else { break };
            let answer = self.search(&task).await?;
            self.has_searched = true;
            reviewer.hear(&task, &answer, &self.engine.session.thinking());
        }
        if reviewer.has_scores() { Ok(()) } else { Err(tr!("review-no-scores", engine = name)) }
    }

    async fn prepare(&mut self) -> Result<(), String> {
        self.engine.session.new_game(Instant::now());
        loop {
            match self.engine.next().await {
                EngineEvent::Ready => return Ok(()),
                EngineEvent::Failed(failure) => return Err(failure.to_string()),
                _ => {}
            }
        }
    }

    async fn search(&mut self, task: &ReviewSearch) -> Result<Answer, String> {
        let setup = &self.shared.setup;
        let now = Instant::now();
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
        let Progress { done, total, skipped, engine_time, .. } = *progress;
        let share = || total.saturating_sub(done) as f64 / (done - skipped) as f64 / f64::from(self.crew);
        progress.left = (done > skipped && !engine_time.is_zero()).then(|| engine_time.mul_f64(share()));
        self.shared.link.changed();
    }
}
