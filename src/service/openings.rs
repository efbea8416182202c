//! Making a set of balanced openings with an engine.
//!
//! Each attempt follows a book, and then the engine's better moves, both at random. Its line is kept if a longer
//! search finds the last position even, and no earlier line has reached that position.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use tokio::task::spawn_blocking;

use super::review_method::{or_a_second, shallower};
use super::{PoolWork, Query, ReviewSetup, Service};
use crate::book::Book;
use crate::engine::lock;
use crate::game::{Limits, Rules};
use crate::pool::{Batch, PoolEngine, Stopped};
use crate::shogi::{History, Move, Position, Score};
use crate::tr;
use crate::usi::Answer;

/// The engine plays at least this many plies, so that a book with few lines still gives many openings.
const LEAST_FREE_PLIES: usize = 4;
/// A line may run on by this many plies to finish an exchange.
const MOST_EXTRA_PLIES: usize = 4;
/// A move may score this much less than the engine's best.
const MARGIN: i32 = 50;
/// The work ends after this many attempts in a row that add nothing.
const PATIENCE: usize = 300;

#[derive(Clone, Debug)]
pub struct OpeningRecipe {
    pub count: usize,
    pub root: History,
    pub book: Option<Book>,
    /// The plies to add to the root.
    pub plies: usize,
    /// How far from even an opening may score.
    pub balance_cp: u32,
    pub seed: u64,
}

/// The openings so far.
#[derive(Clone, Default)]
pub struct MadeOpenings(Arc<Mutex<Collection>>);

/// Attempts count in the order in which they began, so the set does not depend on how many engines make it.
#[derive(Default)]
struct Collection {
    openings: Vec<History>,
    positions: HashSet<Position>,
    begun: u64,
    counted: u64,
    /// Those that have ended before an earlier one.
    waiting: BTreeMap<u64, Option<History>>,
    fruitless: usize,
}

struct Maker {
    recipe: OpeningRecipe,
    limits: Limits,
    made: MadeOpenings,
}

impl MadeOpenings {
    pub fn lines(&self) -> Vec<History> {
        lock(&self.0).openings.clone()
    }
}

impl Collection {
    fn is_done(&self, count: usize) -> bool {
        self.openings.len() >= count || self.fruitless >= PATIENCE
    }

    /// Returns how many openings the set has gained.
    fn add(&mut self, attempt: u64, opening: Option<History>, count: usize) -> usize {
        let before = self.openings.len();
        self.waiting.insert(attempt, opening);
        while !self.is_done(count)
            && let Some(opening) = self.waiting.remove(&self.counted)
        {
            self.counted += 1;
            self.fruitless += 1;
            if let Some(opening) = opening.filter(|opening| self.positions.insert(*opening.position())) {
                self.openings.push(opening);
                self.fruitless = 0;
            }
        }
        self.openings.len() - before
    }
}

/// The first moves of the engine's lines, the best first, each with its centipawns for the side to move.
async fn scored_moves(
    engine: &mut PoolEngine,
    game: &History,
    limits: Limits,
    lines: Option<u32>,
) -> Result<Vec<(Move, i32)>, Stopped> {
    let go = Query { limits, ..Query::new(game.clone()) }.go();
    let (answer, thinking) = match lines {
        Some(lines) => engine.search_lines(game, go, lines).await?,
        None => engine.search(game, go).await?,
    };
    if let Answer::Illegal(text) = answer {
        return Err(engine.pool().fail(tr!("cli-illegal-answer", engine = engine.name(), text = text)));
    }
    let mut moves = Vec::new();
    for line in &thinking.lines {
        match (line.moves.first(), line.score.map(|score| score.seen_by(game.position().turn()))) {
            (Some(&mv), Some(Score::Cp(cp))) => moves.push((mv, cp)),
            _ => break,
        }
    }
    Ok(moves)
}

/// The root and the book's moves after it.
fn book_line(recipe: &OpeningRecipe, random: &mut Rng) -> Result<History, String> {
    let mut game = recipe.root.clone();
    let Some(book) = &recipe.book else { return Ok(game) };
    for _ in 0..recipe.plies.saturating_sub(LEAST_FREE_PLIES) {
        let Some(mv) = book.choose(game.position(), random).map_err(|error| error.to_string())? else {
            break;
        };
        game.play(mv).map_err(|foul| foul.to_string())?;
    }
    Ok(game)
}

impl Maker {
    async fn attempt(&self, number: u64, engine: &mut PoolEngine) -> Result<Option<History>, Stopped> {
        let recipe = self.recipe.clone();
        let mut random = Rng::with_seed(Rng::with_seed(recipe.seed).u64(..) ^ Rng::with_seed(number).u64(..));
        let mut for_book = random.fork();
        let line = spawn_blocking(move || book_line(&recipe, &mut for_book)).await;
        let line = line.unwrap_or_else(|panic| Err(panic.to_string()));
        let mut game = line.map_err(|reason| engine.pool().fail(reason))?;
        let OpeningRecipe { root, plies, balance_cp, .. } = &self.recipe;
        let length = root.moves().len() + plies;
        engine.new_game().await?;
        while game.moves().len() < length + MOST_EXTRA_PLIES {
            let moves = scored_moves(engine, &game, shallower(self.limits), None).await?;
            let Some(best) = moves.iter().map(|&(_, cp)| cp).max() else { break };
            if best.unsigned_abs() > balance_cp.saturating_mul(2).saturating_add(MARGIN.cast_unsigned()) {
                break;
            }
            let good: Vec<_> = moves.iter().filter(|&&(_, cp)| cp >= best.saturating_sub(MARGIN)).collect();
            let (mv, _) = *good[random.usize(..good.len())];
            let is_capture = game.position().piece_at(mv.to()).is_some();
            if game.play(mv).is_err()
                || game.repetition_at(2).is_some()
                || Rules::default().verdict(&game).is_some()
            {
                break;
            }
            if game.moves().len() >= length && !is_capture && !game.position().in_check() {
                let moves = scored_moves(engine, &game, self.limits, Some(1)).await?;
                let is_even = moves.first().is_some_and(|&(_, cp)| cp.unsigned_abs() <= *balance_cp);
                return Ok(is_even.then_some(game));
            }
        }
        Ok(None)
    }
}

impl Batch for Maker {
    type Job = u64;

    fn job_count(&self) -> usize {
        self.recipe.count
    }

    async fn next_job(&self) -> Option<u64> {
        let mut collection = lock(&self.made.0);
        collection.begun += 1;
        (!collection.is_done(self.recipe.count)).then_some(collection.begun - 1)
    }

    async fn run(&self, attempt: u64, engine: &mut PoolEngine) {
        if let Ok(opening) = self.attempt(attempt, engine).await {
            let gained = lock(&self.made.0).add(attempt, opening, self.recipe.count);
            engine.advance(gained);
        }
    }
}

impl Service {
    /// The limits of `setup` are for the search that judges an opening, and its lines are the moves to choose among.
    /// The work ends short of the count if no more can be found.
    pub fn make_openings(&self, setup: ReviewSetup, recipe: OpeningRecipe) -> (PoolWork<()>, MadeOpenings) {
        let made = MadeOpenings::default();
        let count = recipe.count;
        let maker = Maker { recipe, limits: or_a_second(setup.limits), made: made.clone() };
        let work = self.pool_work(setup, count, |pool| async {
            pool.run(maker).await;
            Ok(())
        });
        (work, made)
    }
}
