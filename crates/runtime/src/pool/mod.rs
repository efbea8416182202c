//! Many positions searched on several copies of one engine.
//!
//! A [`Batch`] hands out jobs, and does each with the [`PoolEngine`] that is free. A job may be one position, or
//! many of which each depends on the last. The [`Pool`] starts as many engines as are of use, keeps the progress,
//! stops all of them when one fails, and closes them.

mod isolated;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use komadai_core::shogi::{History, Position};
use komadai_core::usi::{Answer, EngineSettings, Go, Identity, Thinking};
use tokio::sync::watch;
use tokio::task::JoinSet;

pub use self::isolated::{Breakdown, IsolatedSearch, Isolation};
use crate::config::{Launch, Warning};
use crate::engine::{Engine, EngineContext, EngineEvent, EngineHandle, lock};

/// The work of a [`Pool`]. Each engine takes one job after another.
pub trait Batch: Send + Sync + 'static {
    type Job: Send;

    /// No more engines are started than this.
    fn job_count(&self) -> usize;

    fn next_job(&self) -> impl Future<Output = Option<Self::Job>> + Send;

    /// It is not cut short: once the pool has stopped every search fails, and what is done so far can be saved.
    fn run(&self, job: Self::Job, engine: &mut PoolEngine) -> impl Future<Output = ()> + Send;
}

pub struct PoolSetup {
    pub launch: Launch,
    pub settings: EngineSettings,
    pub multipv: u32,
    /// By default, as many as [`Launch::copies`] allows.
    pub engines: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BatchEnd {
    Finished,
    Cancelled,
    Failed(String),
}

/// The pool has been cancelled or has failed. [`PoolHandle::end`] tells which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// In positions.
    pub done: usize,
    pub total: usize,
    /// Those of `done` that needed no search, since an earlier run has them.
    pub skipped: usize,
    pub left: Option<Duration>,
    /// The sum of all searches, each from `go` to `bestmove`.
    pub engine_time: Duration,
}

/// No engine is started before [`Pool::run`].
pub struct Pool {
    setup: PoolSetup,
    engines: Vec<Engine>,
    handle: PoolHandle,
}

/// A pool as other threads see it.
#[derive(Clone)]
pub struct PoolHandle(Arc<PoolState>);

struct PoolState {
    context: Arc<EngineContext>,
    engines: Vec<EngineHandle>,
    progress: Mutex<Progress>,
    /// Set by whatever stops the pool first.
    end: watch::Sender<Option<BatchEnd>>,
}

/// One of a pool's engines, ready to search.
pub struct PoolEngine {
    engine: Engine,
    pool: PoolHandle,
    multipv: u32,
    /// How many engines share the work.
    pool_size: usize,
    /// Where the game of its last search began.
    last_start: Option<Position>,
}

impl Pool {
    pub fn new(setup: PoolSetup, context: Arc<EngineContext>) -> Self {
        // How many of them can run is known only when the first has answered `usi`.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let mut engines = Vec::new();
        for _ in 0..setup.engines.unwrap_or(cores).max(1) {
            let mut engine = Engine::new(setup.launch.clone(), "engine", context.clone());
            engine.configure(setup.settings.clone());
            engines.push(engine);
        }
        let state = PoolState {
            context,
            engines: engines.iter().map(|engine| engine.handle().clone()).collect(),
            progress: Mutex::default(),
            end: watch::Sender::new(None),
        };
        Self { setup, engines, handle: PoolHandle(Arc::new(state)) }
    }

    pub fn handle(&self) -> &PoolHandle {
        &self.handle
    }

    /// Returns when the jobs are done or the pool has stopped, and its engines have ended.
    pub async fn run(self, batch: impl Batch) {
        let Self { setup, mut engines, handle } = self;
        engines.truncate(batch.job_count());
        let Some(first) = engines.first_mut() else { return };
        let Ok(identity) = handle.unless_stopped(identify(first)).await else { return first.close().await };
        if setup.multipv > 1 && identity.multipv().is_none() {
            first.warn(Warning::NoMultiPv { engine: first.handle().name() });
        }
        let as_set = Launch { saved: setup.settings.saved, ..setup.launch };
        engines.truncate(setup.engines.unwrap_or_else(|| as_set.copies(&identity)).max(1));

        let batch = Arc::new(batch);
        let pool_size = engines.len();
        let multipv = setup.multipv.max(1);
        let mut tasks = JoinSet::new();
        for engine in engines {
            let engine = PoolEngine { engine, pool: handle.clone(), multipv, pool_size, last_start: None };
            tasks.spawn(engine.work(batch.clone()));
        }
        tasks.join_all().await;
    }
}

impl PoolHandle {
    /// Those that the pool has no use for are never started.
    pub fn engines(&self) -> &[EngineHandle] {
        &self.0.engines
    }

    pub fn progress(&self) -> Progress {
        *lock(&self.0.progress)
    }

    /// Adds `positions` to the total.
    pub fn expect(&self, positions: usize) {
        lock(&self.0.progress).total += positions;
    }

    /// Counts as done `positions` that need no search.
    pub fn skip(&self, positions: usize) {
        let mut progress = lock(&self.0.progress);
        progress.done += positions;
        progress.skipped += positions;
    }

    pub fn cancel(&self) {
        self.stop(BatchEnd::Cancelled);
    }

    pub fn fail(&self, reason: String) -> Stopped {
        self.stop(BatchEnd::Failed(reason))
    }

    pub fn has_stopped(&self) -> bool {
        self.0.end.borrow().is_some()
    }

    /// How the work ended, once [`Pool::run`] has returned.
    pub fn end(&self) -> BatchEnd {
        self.0.end.borrow().clone().unwrap_or(BatchEnd::Finished)
    }

    /// Returns when it has been cancelled or has failed.
    pub async fn stopped(&self) {
        let _ = self.0.end.subscribe().wait_for(Option::is_some).await;
    }

    fn stop(&self, end: BatchEnd) -> Stopped {
        self.0.end.send_modify(|first| {
            first.get_or_insert(end);
        });
        Stopped
    }

    /// Runs `work` until it is done or the pool stops. Its failure stops the pool.
    async fn unless_stopped<T>(&self, work: impl Future<Output = Result<T, String>>) -> Result<T, Stopped> {
        let mut end = self.0.end.subscribe();
        tokio::select! {
            biased;
            _ = end.wait_for(Option::is_some) => Err(Stopped),
            () = self.0.context.closing() => Err(self.stop(BatchEnd::Cancelled)),
            result = work => result.map_err(|reason| self.fail(reason)),
        }
    }
}

impl PoolEngine {
    pub fn name(&self) -> String {
        self.engine.handle().name()
    }

    /// What it has said of itself.
    pub fn identity(&self) -> Arc<Identity> {
        self.engine.handle().identity().unwrap_or_default()
    }

    pub fn pool(&self) -> &PoolHandle {
        &self.pool
    }

    /// Has the engine forget its earlier searches, so that a job's result does not depend on the job before.
    pub async fn new_game(&mut self) -> Result<(), Stopped> {
        if self.last_start.take().is_some() {
            self.pool.unless_stopped(prepare(&mut self.engine)).await?;
        }
        Ok(())
    }

    /// The engine's answer, which may be an illegal move, and what it found on the way.
    pub async fn search(&mut self, history: &History, go: Go) -> Result<(Answer, Thinking), Stopped> {
        self.search_lines(history, go, self.multipv).await
    }

    /// The same with a number of lines of its own.
    pub async fn search_lines(
        &mut self,
        history: &History,
        go: Go,
        multipv: u32,
    ) -> Result<(Answer, Thinking), Stopped> {
        // No game is at stake, so a late answer is as good as any.
        let go = Go { grace: None, ..go };
        if self.last_start != Some(*history.start()) {
            self.new_game().await?;
        }
        self.last_start = Some(*history.start());
        let searching = search(&mut self.engine, history, &go, multipv);
        let (answer, elapsed) = self.pool.unless_stopped(searching).await?;
        lock(&self.pool.0.progress).engine_time += elapsed;
        let thinking = self.thinking(&answer);
        Ok((answer, thinking))
    }

    /// What the search that gave `answer` has found.
    fn thinking(&self, answer: &Answer) -> Thinking {
        let mut thinking = self.engine.session.thinking();
        // A search that is cut off while its score is a bound has only the first moves of its line.
        if let Answer::Move { mv, .. } = *answer
            && let Some(best) = thinking.lines.first_mut()
            && let Some(exact) = self.engine.session.line_for(mv)
            && exact.moves.starts_with(&best.moves)
        {
            best.moves = exact.moves;
        }
        thinking
    }

    /// Counts as done `positions` that have been searched.
    pub fn advance(&self, positions: usize) {
        let mut progress = lock(&self.pool.0.progress);
        progress.done += positions;
        progress.left = progress.time_left(self.pool_size);
        self.pool.0.context.changes.report();
    }

    async fn work(mut self, batch: Arc<impl Batch>) {
        if self.pool.unless_stopped(prepare(&mut self.engine)).await.is_ok() {
            while !self.pool.has_stopped()
                && let Some(job) = batch.next_job().await
                && !self.pool.has_stopped()
            {
                batch.run(job, &mut self).await;
            }
        }
        self.engine.close().await;
    }
}

impl Progress {
    /// At the pace so far, with this many engines at work.
    pub fn time_left(&self, engines: usize) -> Option<Duration> {
        let searched = self.done - self.skipped;
        if searched == 0 || self.engine_time.is_zero() {
            return None;
        }
        let to_search = self.total.saturating_sub(self.done);
        Some(self.engine_time.mul_f64(to_search as f64 / searched as f64 / engines as f64))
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

async fn prepare(engine: &mut Engine) -> Result<(), String> {
    engine.session.new_game(Instant::now());
    loop {
        match engine.next().await {
            EngineEvent::Ready => return Ok(()),
            EngineEvent::Failed(failure) => return Err(failure.to_string()),
            _ => {}
        }
    }
}

async fn search(
    engine: &mut Engine,
    history: &History,
    go: &Go,
    multipv: u32,
) -> Result<(Answer, Duration), String> {
    let now = Instant::now();
    engine.session.set_multipv(multipv, now);
    engine.session.search(history, go, now);
    loop {
        match engine.next().await {
            EngineEvent::Finished { answer, elapsed } => return Ok((answer, elapsed)),
            // What was typed in its console has taken the search's place.
            EngineEvent::Typed(_) => {
                engine.session.search(history, go, Instant::now());
            }
            EngineEvent::Failed(failure) => return Err(failure.to_string()),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_is_judged_by_the_positions_that_were_searched() {
        let engine_time = Duration::from_secs(20);
        let progress = Progress { done: 40, skipped: 30, total: 100, engine_time, left: None };

        assert_eq!(progress.time_left(4), Some(Duration::from_secs(30)));
        assert_eq!(Progress { done: 30, ..progress }.time_left(4), None);
    }
}
