//! Starting and following the review of a game, or of many.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use tokio::task::spawn_blocking;

use super::review_batch::{Games, ReviewBatch};
use super::review_files::{Queue, QueuedGame};
use super::review_library::{LibraryGame, LibraryQueue};
use super::review_method::or_a_second;
use super::{Event, Link, Query, Service};
use crate::config::Launch;
use crate::engine::{EngineHandle, lock};
use crate::files::Saved;
use crate::game::Limits;
use crate::library::{self, LibraryError, SharedLibrary};
use crate::pool::{Batch, BatchEnd, Pool, PoolHandle, PoolSetup, Progress};
use crate::record::Record;
use crate::review::{Findings, Puzzle, Reviewer, Scope, VerdictScale};
use crate::shogi::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReviewId(u64);

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewSetup {
    pub launch: Launch,
    /// For the first search of each position. With none, the review chooses.
    pub limits: Limits,
    pub multipv: u32,
    pub scale: VerdictScale,
    pub scope: Scope,
    /// How many engines share the work. By default, as many as [`Launch::copies`] allows.
    pub engines: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReviewEvent {
    /// For the record under review.
    Found(Findings),
    /// A game from a file is reviewed, or as much of it as will be. `index` is its place among all the games.
    Game { index: usize, path: PathBuf, saved: Option<Saved>, record: Box<Record>, was_done: bool },
    /// A game of the library has been given its review, or a problem.
    Stored(library::GameId),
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
pub(super) struct ReviewRun {
    id: ReviewId,
    link: Link,
    pub setup: ReviewSetup,
}

impl ReviewSetup {
    pub fn new(launch: Launch, limits: Limits) -> Self {
        Self {
            launch,
            limits,
            multipv: 1,
            scale: VerdictScale::default(),
            scope: Scope::default(),
            engines: None,
        }
    }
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
        self.start_review(setup, |_, _| {
            let position_count = Reviewer::position_count(&record).map_err(|error| error.to_string())?;
            Ok((Games::Record(Mutex::new(Some(record.into()))), position_count))
        })
    }

    /// Reviews the records in `paths`, which are files and folders, and saves them in `out`.
    pub fn review_files(&self, setup: ReviewSetup, paths: Vec<PathBuf>, out: Option<PathBuf>) -> Review {
        let aside = self.home.replaced();
        self.start_review(setup, move |run, pool| {
            let queue =
                Queue::new(&paths, out, aside, &|problem| run.report(problem), &|| pool.has_stopped())?;
            let position_count = queue.position_count;
            Ok((Games::Files(Arc::new(Mutex::new(queue))), position_count))
        })
    }

    /// Reviews `games`, and stores each review with its game.
    pub fn review_library(
        &self,
        setup: ReviewSetup,
        library: SharedLibrary,
        games: Vec<library::GameId>,
    ) -> Review {
        self.start_review(setup, move |_, _| {
            let queue = LibraryQueue::new(&library, &games).map_err(|error| error.to_string())?;
            let position_count = queue.position_count();
            Ok((Games::Library(Arc::new(Mutex::new(queue))), position_count))
        })
    }

    /// `load` has a thread of its own, and may read files. It gives the games, and how many positions they have.
    fn start_review(
        &self,
        setup: ReviewSetup,
        load: impl FnOnce(Arc<ReviewRun>, PoolHandle) -> Result<(Games, usize), String> + Send + 'static,
    ) -> Review {
        let load = |run: Arc<ReviewRun>, pool: PoolHandle| {
            let (games, position_count) = load(run.clone(), pool.clone())?;
            Ok(ReviewBatch::new(run, pool, games, position_count))
        };
        self.start_batch(setup, load, |batch| async move { batch.finish().await })
    }

    /// Runs on a pool the batch that `load` gives, and then `finish`.
    pub(super) fn start_batch<B: Batch + Clone, F: Future<Output = ()> + Send>(
        &self,
        setup: ReviewSetup,
        load: impl FnOnce(Arc<ReviewRun>, PoolHandle) -> Result<B, String> + Send + 'static,
        finish: impl FnOnce(B) -> F + Send + 'static,
    ) -> Review {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = ReviewId(NEXT.fetch_add(1, Ordering::Relaxed));
        let pool_setup = PoolSetup {
            launch: setup.launch.clone(),
            settings: setup.settings(),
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
                Ok(batch) => {
                    pool.run(batch.clone()).await;
                    finish(batch).await;
                }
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
    pub fn send(&self, event: ReviewEvent) {
        self.link.send(Event::Review { review: self.id, event });
    }

    pub fn report(&self, problem: String) {
        self.send(ReviewEvent::Problem(problem));
    }

    pub fn store(
        &self,
        queue: &Mutex<LibraryQueue>,
        game: &LibraryGame,
        is_done: bool,
    ) -> Result<(), String> {
        match lock(queue).save(game, is_done) {
            Ok(()) if is_done && !game.findings.is_empty() => self.send(ReviewEvent::Stored(game.id)),
            Ok(()) | Err(LibraryError::NoSuchGame(_)) => {}
            Err(error) => return Err(error.to_string()),
        }
        Ok(())
    }

    pub fn save(&self, queue: &Mutex<Queue>, game: QueuedGame, has_findings: bool) {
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
