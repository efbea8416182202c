//! Engines at work on a book: growing it, and judging a repertoire's moves.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use tokio::sync::Notify;
use tokio::task::spawn_blocking;

use super::review_method::{or_a_second, prepare};
use super::{PoolWork, ReviewSetup, Service};
use crate::book::repertoire::Turn;
use crate::book::{BookError, BookMove, Growth, Leaf, Size};
use crate::engine::lock;
use crate::game::Limits;
use crate::pool::{Batch, PoolEngine, PoolHandle, Stopped};
use crate::shogi::{History, Move};
use crate::tr;
use crate::usi::Answer;

/// A repertoire's move is doubted if it scores this much less than the engine's.
const DOUBTFUL: i64 = 150;

/// A repertoire's move that the engine dislikes.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub history: History,
    pub mv: Move,
    pub better: Move,
    /// In centipawns.
    pub loss: i64,
}

/// The engine's moves, the best first.
async fn search(
    engine: &mut PoolEngine,
    history: &History,
    limits: Limits,
) -> Result<Vec<BookMove>, Stopped> {
    let go = prepare(engine, history, or_a_second(limits)).await?;
    let (answer, thinking) = engine.search(history, go).await?;
    let mut moves = Vec::<BookMove>::new();
    for line in &thinking.lines {
        if let Some(&mv) = line.moves.first().filter(|&&mv| moves.iter().all(|known| known.mv != mv)) {
            moves.push(BookMove::searched(mv, line.moves.get(1).copied(), line.score, line.depth));
        }
    }
    match answer {
        Answer::Illegal(text) => {
            Err(engine.pool().fail(tr!("cli-illegal-answer", engine = engine.name(), text = text)))
        }
        Answer::Move { mv, ponder } if moves.is_empty() => {
            Ok(vec![BookMove::searched(mv, ponder, None, None)])
        }
        _ => Ok(moves),
    }
}

#[derive(Clone)]
struct Grower(Arc<GrowerState>);

struct GrowerState {
    growth: Mutex<Growth>,
    pool: PoolHandle,
    limits: Limits,
    queue: tokio::sync::Mutex<VecDeque<Leaf>>,
    /// How many new positions are still to be chosen.
    wanted: AtomicUsize,
    running: AtomicUsize,
    job_done: Notify,
}

impl Grower {
    async fn on_book<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Growth) -> Result<T, BookError> + Send + 'static,
    ) -> Result<T, String> {
        let state = self.0.clone();
        let done = spawn_blocking(move || work(&mut lock(&state.growth)).map_err(|error| error.to_string()));
        done.await.unwrap_or_else(|panic| Err(panic.to_string()))
    }

    async fn choose(&self) -> Option<Vec<Leaf>> {
        let pool = self.0.pool.clone();
        let most = Some(self.0.wanted.load(Ordering::Relaxed)).filter(|&most| most > 0)?;
        let choose = move |growth: &mut Growth| {
            let goes_on =
                |_| if pool.has_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
            growth.choose(pool.engines().len(), most, &goes_on)
        };
        let leaves = self.on_book(choose).await.map_err(|reason| self.0.pool.fail(reason)).ok()?;
        let new = leaves.iter().filter(|leaf| leaf.is_new).count();
        self.0.wanted.fetch_sub(new, Ordering::Relaxed);
        self.0.pool.expect(leaves.len() - new);
        Some(leaves)
    }
}

impl Batch for Grower {
    type Job = Leaf;

    fn job_count(&self) -> usize {
        self.0.wanted.load(Ordering::Relaxed)
    }

    async fn next_job(&self) -> Option<Leaf> {
        let mut queue = self.0.queue.lock().await;
        while queue.is_empty() {
            let job_done = self.0.job_done.notified();
            let is_last_chance = self.0.running.load(Ordering::Relaxed) == 0;
            queue.extend(self.choose().await?);
            if queue.is_empty() {
                if is_last_chance {
                    return None;
                }
                tokio::select! { () = job_done => {}, () = self.0.pool.stopped() => return None }
            }
        }
        self.0.running.fetch_add(1, Ordering::Relaxed);
        queue.pop_front()
    }

    async fn run(&self, leaf: Leaf, engine: &mut PoolEngine) {
        match search(engine, &leaf.history, self.0.limits).await {
            // The engine has resigned or declared, so another position takes this one's place.
            Ok(moves) if moves.is_empty() && leaf.is_new => _ = self.0.wanted.fetch_add(1, Ordering::Relaxed),
            Ok(moves) => match self.on_book(move |growth| growth.keep(&leaf, moves)).await {
                Ok(()) => engine.advance(1),
                Err(reason) => _ = self.0.pool.fail(reason),
            },
            Err(Stopped) => {}
        }
        self.0.running.fetch_sub(1, Ordering::Relaxed);
        self.0.job_done.notify_waiters();
    }
}

#[derive(Clone)]
struct Judge {
    limits: Limits,
    turns: Arc<Mutex<VecDeque<Turn>>>,
    doubts: Arc<Mutex<Vec<Doubt>>>,
}

impl Judge {
    /// Both moves are judged by a search of the position after them, so that neither is seen deeper.
    async fn judge(&self, Turn { history, moves }: Turn, engine: &mut PoolEngine) -> Result<(), Stopped> {
        let Some(better) = search(engine, &history, self.limits).await?.first().map(|best| best.mv) else {
            return Ok(());
        };
        let others: Vec<_> = moves.into_iter().filter(|&mv| mv != better).collect();
        let mut best = None;
        for &mv in others.first().map(|_| &better).into_iter().chain(&others) {
            let Ok(after) = history.clone().followed_by([mv]) else { continue };
            let replies = search(engine, &after, self.limits).await?;
            let score = replies.first().and_then(|reply| reply.centipawns(history.position().turn()));
            if mv == better {
                best = score;
            } else if let Some(loss) =
                best.zip(score).map(|(best, own)| best - own).filter(|&loss| loss >= DOUBTFUL)
            {
                lock(&self.doubts).push(Doubt { history: history.clone(), mv, better, loss });
            }
        }
        Ok(())
    }
}

impl Batch for Judge {
    type Job = Turn;

    fn job_count(&self) -> usize {
        lock(&self.turns).len()
    }

    async fn next_job(&self) -> Option<Turn> {
        lock(&self.turns).pop_front()
    }

    async fn run(&self, turn: Turn, engine: &mut PoolEngine) {
        if self.judge(turn, engine).await.is_ok() {
            engine.advance(1);
        }
    }
}

impl Service {
    /// Searches until the book at `path` has `positions` more, on lines from `root`.
    pub fn grow_book(
        &self,
        setup: ReviewSetup,
        path: PathBuf,
        root: History,
        positions: usize,
    ) -> PoolWork<Size> {
        let limits = setup.limits;
        self.pool_work(setup, positions, move |pool| async move {
            let begun = spawn_blocking(move || Growth::begin(&path, root))
                .await
                .map_err(|panic| panic.to_string())?;
            let grower = Grower(Arc::new(GrowerState {
                growth: Mutex::new(begun.map_err(|error| error.to_string())?),
                pool: pool.handle().clone(),
                limits,
                queue: tokio::sync::Mutex::default(),
                wanted: positions.into(),
                running: 0.into(),
                job_done: Notify::new(),
            }));
            pool.run(grower.clone()).await;
            grower.on_book(Growth::finish).await
        })
    }

    /// The moves of `turns` that the engine dislikes, the worst first.
    pub fn judge_repertoire(&self, setup: ReviewSetup, turns: Vec<Turn>) -> PoolWork<Vec<Doubt>> {
        let count = turns.len();
        let judge =
            Judge { limits: setup.limits, turns: Arc::new(Mutex::new(turns.into())), doubts: Arc::default() };
        self.pool_work(setup, count, move |pool| async move {
            pool.run(judge.clone()).await;
            let mut doubts = std::mem::take(&mut *lock(&judge.doubts));
            doubts.sort_by_key(|doubt| -doubt.loss);
            Ok(doubts)
        })
    }
}
