//! Running a suite. The engines take it in turn, so that none slows another.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

use super::review_method::or_a_second;
use super::{Query, Service, Task};
use crate::config::Launch;
use crate::engine::EngineHandle;
use crate::game::Limits;
use crate::pool::{
    Batch, BatchEnd, IsolatedSearch, Isolation, Pool, PoolEngine, PoolHandle, PoolSetup, Progress, Stopped,
};
use crate::suite::{Attempt, Case, Goal, Results, Suite};
use crate::usi::{Answer, Go};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SuiteSetup {
    /// For each search. With none, a second.
    pub limits: Limits,
    /// How many copies of an engine share the positions.
    pub copies: usize,
    pub isolation: Isolation,
}

/// Dropping it stops the run.
pub struct SuiteRun {
    pools: Vec<PoolHandle>,
    copies: usize,
    news: Receiver<(usize, EngineNews)>,
    ended: Task<()>,
}

enum EngineNews {
    Tried(usize, Attempt),
    Failed(String),
}

/// One engine's way through the suite.
struct SuiteBatch {
    suite: Arc<Suite>,
    setup: SuiteSetup,
    engine: usize,
    next: AtomicUsize,
    news: Sender<(usize, EngineNews)>,
}

impl SuiteRun {
    pub fn stop(&self) {
        for pool in &self.pools {
            pool.cancel();
        }
    }

    /// Whether it has ended, or does so within `time`. [`SuiteRun::report`] then gives the last of its results.
    pub fn has_ended(&mut self, time: Duration) -> bool {
        let has_ended = self.ended.wait(time).is_some();
        if has_ended {
            self.ended = Task::done(());
        }
        has_ended
    }

    /// Adds what is new to `results`. Returns whether there was anything.
    pub fn report(&self, results: &mut Results) -> bool {
        let has_news = !self.news.is_empty();
        for (engine, news) in self.news.try_iter().take(self.news.len()) {
            match news {
                EngineNews::Tried(index, attempt) => results.add(engine, index, attempt),
                EngineNews::Failed(reason) => results.engines[engine].error = Some(reason),
            }
        }
        has_news
    }

    /// Of all engines together.
    pub fn progress(&self) -> Progress {
        let mut all = Progress::default();
        for pool in &self.pools {
            let Progress { done, total, engine_time, .. } = pool.progress();
            all.done += done;
            all.total += if pool.has_stopped() { done } else { total };
            all.engine_time += engine_time;
        }
        Progress { left: all.time_left(self.copies), ..all }
    }

    pub fn engines(&self) -> impl Iterator<Item = &EngineHandle> {
        self.pools.iter().flat_map(PoolHandle::engines)
    }
}

impl Drop for SuiteRun {
    fn drop(&mut self) {
        self.stop();
    }
}

impl SuiteBatch {
    /// A question of mate is put by `go mate`, if the engine has that and there is a time, which is its only limit.
    async fn search(&self, case: &Case, engine: &mut PoolEngine) -> Result<IsolatedSearch, Stopped> {
        let SuiteSetup { limits, isolation, .. } = self.setup;
        let go = Query { limits: or_a_second(limits), ..Query::new(case.game.clone()) }.go();
        let clock = go.times.map(|times| times.allowance(case.game.position().turn()));
        let movetime = clock.into_iter().chain(go.movetime).min();
        if movetime.is_some() && case.goal.as_ref().is_some_and(Goal::is_about_mate) {
            let mate = Go { mate: true, movetime, grace: go.grace, ..Go::default() };
            let search = engine.search_isolated(&case.game, &mate, isolation).await?;
            if search.answer != Ok(Answer::MateUnsupported) {
                return Ok(search);
            }
        }
        engine.search_isolated(&case.game, &go, isolation).await
    }
}

impl Batch for SuiteBatch {
    type Job = usize;

    fn job_count(&self) -> usize {
        self.suite.cases.len()
    }

    async fn next_job(&self) -> Option<usize> {
        Some(self.next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < self.job_count())
    }

    async fn run(&self, index: usize, engine: &mut PoolEngine) {
        let case = &self.suite.cases[index];
        if let Ok(search) = self.search(case, engine).await {
            // With no receiver the run is being stopped.
            let _ = self.news.send((self.engine, EngineNews::Tried(index, Attempt::judge(case, search))));
            engine.advance(1);
        }
    }
}

impl Service {
    /// An engine that cannot be started is reported, and the others go on.
    pub fn run_suite(&self, suite: &Arc<Suite>, engines: Vec<Launch>, setup: SuiteSetup) -> SuiteRun {
        let mut pools = Vec::new();
        for launch in engines {
            let settings = launch.review_settings();
            let setup = PoolSetup { launch, settings, multipv: 1, engines: Some(setup.copies) };
            let pool = Pool::new(setup, self.link.context.clone());
            pool.handle().expect(suite.cases.len());
            pools.push(pool);
        }
        let (sender, news) = crossbeam_channel::unbounded();
        let (promise, ended) = Task::promised();
        let handles = pools.iter().map(|pool| pool.handle().clone()).collect();
        let suite = suite.clone();
        let link = self.link.clone();
        self.spawn(async move {
            for (engine, pool) in pools.into_iter().enumerate() {
                let handle = pool.handle().clone();
                let news = sender.clone();
                pool.run(SuiteBatch { suite: suite.clone(), setup, engine, next: 0.into(), news }).await;
                if let BatchEnd::Failed(reason) = handle.end() {
                    let _ = sender.send((engine, EngineNews::Failed(reason)));
                    link.changed();
                }
            }
            promise.fulfil(());
            link.changed();
        });
        SuiteRun { pools: handles, copies: setup.copies.max(1), news, ended }
    }
}
