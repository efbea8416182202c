//! Searches a player's mistakes more deeply, and keeps as problems those with a clear answer.

use std::sync::{Arc, Mutex};

use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use super::review::ReviewRun;
use super::review_method::prepare;
use super::{Review, ReviewEvent, ReviewSetup, Service};
use crate::engine::lock;
use crate::game::Limits;
use crate::library::problems::{LINES, Suspect};
use crate::library::{Filter, Library, LibraryError, SharedLibrary};
use crate::pool::{Batch, PoolEngine, PoolHandle, Stopped};
use crate::review::lines_of;
use crate::tr;

/// So many are searched at one go, which makes problems for weeks.
const MOST_SUSPECTS: usize = 2000;

#[derive(Clone)]
struct ProblemBatch(Arc<SharedSearch>);

struct SharedSearch {
    run: Arc<ReviewRun>,
    library: Mutex<Library>,
    /// The next is the last.
    suspects: Mutex<Vec<Suspect>>,
    count: usize,
    limits: OnceCell<Limits>,
}

impl SharedSearch {
    /// The user's, or else more than the review has spent on any move.
    async fn choose_limits(&self, engine: &mut PoolEngine) -> Result<Limits, Stopped> {
        let setup = &self.run.setup;
        if engine.identity().multipv().is_none() {
            return Err(engine.pool().fail(tr!("problems-need-lines", engine = engine.name())));
        }
        if !setup.limits.is_none() {
            return Ok(setup.limits);
        }
        let deepest = setup.passes(engine).await?.limits.pop().unwrap_or_default();
        Ok(Limits { nodes: deepest.nodes.map(|nodes| nodes * u64::from(LINES)), ..deepest })
    }

    async fn search(self: Arc<Self>, suspect: Suspect, engine: &mut PoolEngine) -> Result<(), Stopped> {
        let limits = *self.limits.get_or_try_init(|| self.choose_limits(engine)).await?;
        let go = prepare(engine, &suspect.history, limits).await?;
        let (answer, thinking) = engine.search_lines(&suspect.history, go, LINES).await?;
        let lines = lines_of(&answer, &thinking);
        if lines.is_empty() {
            return Err(engine.pool().fail(tr!("review-no-scores", engine = engine.name())));
        }
        let settle = move || {
            let problem = suspect.problem(&lines);
            lock(&self.library).settle(&suspect, problem.as_ref())?;
            if let Some(game) = suspect.game().filter(|_| problem.is_some()) {
                self.run.send(ReviewEvent::Stored(game));
            }
            Ok::<_, LibraryError>(())
        };
        // A thread that has panicked has said so already.
        spawn_blocking(settle)
            .await
            .unwrap_or(Ok(()))
            .map_err(|error| engine.pool().fail(error.to_string()))?;
        engine.advance(1);
        Ok(())
    }
}

impl Batch for ProblemBatch {
    type Job = Suspect;

    fn job_count(&self) -> usize {
        self.0.count
    }

    async fn next_job(&self) -> Option<Suspect> {
        lock(&self.0.suspects).pop()
    }

    async fn run(&self, suspect: Suspect, engine: &mut PoolEngine) {
        // The pool knows why it has stopped.
        let _ = self.0.clone().search(suspect, engine).await;
    }
}

impl Service {
    /// Makes problems from the reviewed games that `filter` chooses. Each new one is told as [`ReviewEvent::Stored`].
    pub fn make_problems(&self, setup: ReviewSetup, library: SharedLibrary, filter: Filter) -> Review {
        let load = move |run, pool: PoolHandle| {
            let library_and_suspects = library
                .search(|library| library.suspects(&filter, MOST_SUSPECTS))
                .and_then(|suspects| Ok((library.connect()?, suspects)));
            let (library, mut suspects) = library_and_suspects.map_err(|error| error.to_string())?;
            suspects.reverse();
            let count = suspects.len();
            pool.expect(count);
            let (library, suspects, limits) = (library.into(), suspects.into(), OnceCell::new());
            Ok(ProblemBatch(Arc::new(SharedSearch { run, library, suspects, count, limits })))
        };
        self.start_batch(setup, load, |_| async {})
    }
}
