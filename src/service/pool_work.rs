//! Work on a pool of one engine's copies that ends in one result.

use super::{ReviewSetup, Service, Task};
use crate::engine::EngineHandle;
use crate::pool::{BatchEnd, Pool, PoolHandle, PoolSetup, Progress};

/// Dropping it stops the work. What has been found is kept.
pub struct PoolWork<T> {
    pool: PoolHandle,
    pub result: Task<Result<T, String>>,
}

impl<T> PoolWork<T> {
    pub fn stop(&self) {
        self.pool.cancel();
    }

    pub fn is_stopping(&self) -> bool {
        self.pool.has_stopped()
    }

    pub fn progress(&self) -> Progress {
        self.pool.progress()
    }

    pub fn engines(&self) -> &[EngineHandle] {
        self.pool.engines()
    }
}

impl<T> Drop for PoolWork<T> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Service {
    pub(super) fn pool_work<T: Send + 'static, F: Future<Output = Result<T, String>> + Send + 'static>(
        &self,
        setup: ReviewSetup,
        positions: usize,
        work: impl FnOnce(Pool) -> F,
    ) -> PoolWork<T> {
        let settings = setup.settings();
        let ReviewSetup { launch, multipv, engines, .. } = setup;
        let pool = Pool::new(PoolSetup { launch, settings, multipv, engines }, self.link.context.clone());
        let handle = pool.handle().clone();
        handle.expect(positions);
        let (promise, result) = Task::promised();
        let started = PoolWork { pool: handle.clone(), result };
        let link = self.link.clone();
        let work = work(pool);
        self.spawn(async move {
            promise.fulfil(match (work.await, handle.end()) {
                (Ok(_), BatchEnd::Failed(reason)) => Err(reason),
                (result, _) => result,
            });
            link.changed();
        });
        started
    }
}
