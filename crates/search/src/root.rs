//! Choosing a move: iterative deepening over the moves of the position itself.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use komadai_core::builtin::Style;
use komadai_core::shogi::{Bound, ByColor, Color, History, Move, Score};

use super::board::{Board, Checks, Step};
use super::endings::Endings;
use super::evaluator::Evaluator;
use super::habits::Habits;
use super::history::HistoryTables;
use super::limits::{Allowance, Limits, Signals};
use super::nnue::Network;
use super::ordering::greediest_first;
use super::pages::Pages;
use super::path::Path;
use super::settings::Settings;
use super::strength::Strength;
use super::table::Table;
use super::tree::{Failures, Interrupted, STACK_BYTES, Searched, Tree};
use super::value::{self, INFINITE, Value, is_decisive, mate_plies, shifted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Play { mv: Move, ponder: Option<Move> },
    Resign,
    Declare,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub depth: u32,
    pub score: Score,
    /// Exact, unless the search ended just after it found a better move.
    pub bound: Bound,
    pub moves: Vec<Move>,
}

/// Where a search stands: made after each iteration, and at its end.
#[derive(Clone, Debug)]
pub struct Report {
    /// The best first.
    pub lines: Vec<Line>,
    pub seldepth: usize,
    pub nodes: u64,
    pub time: Duration,
    /// In thousandths.
    pub hashfull: u32,
}

/// The engine, with what it remembers from move to move.
pub struct Searcher {
    pub(super) settings: Settings,
    /// Drawn for each game, to choose its opening.
    pub(super) luck: u64,
    pub(super) network: Option<Arc<Network>>,
    table: Table,
    /// One for each thread.
    history_tables: Vec<Pages<HistoryTables>>,
}

/// A move at the root.
#[derive(Clone)]
struct Candidate {
    step: Step,
    /// By how much the style misjudges it.
    error: Value,
    /// From the last iteration in which it was the best of its rank. Until then `depth` is 0.
    value: Value,
    bound: Bound,
    depth: u32,
    continuation: Vec<Step>,
}

impl Candidate {
    fn appeal(&self) -> Value {
        shifted(self.value, self.error)
    }

    fn line(&self, turn: Color) -> Line {
        let moves = [self.step].iter().chain(&self.continuation).map(|step| step.to_move()).collect();
        Line {
            depth: self.depth,
            score: value::score(self.value, turn),
            bound: self.bound.seen_by(turn),
            moves,
        }
    }
}

impl Settings {
    pub(super) fn allowance(&self, limits: &Limits, turn: Color) -> Option<Allowance> {
        let patience = Strength::of(self.style).time.map(Allowance::exactly);
        limits.allowance(turn).into_iter().chain(patience).reduce(Allowance::min)
    }
}

impl Searcher {
    /// Even the top level misjudges the first moves of a game a little, so that its openings vary.
    const OPENING_PLIES: usize = 16;
    const OPENING_ERROR: Value = 30;

    pub fn new(settings: Settings) -> Self {
        Self {
            table: Table::new(settings.hash_megabytes),
            history_tables: Vec::new(),
            network: None,
            luck: fastrand::u64(..),
            settings,
        }
    }

    /// What was found in another style or under other rules is forgotten.
    pub fn configure(&mut self, settings: Settings) {
        let [old, new] = [self.settings, settings]
            .map(|it| (it.style, it.impasse, it.counts_handicap, it.max_plies, it.network_scale));
        if old != new {
            self.new_game();
        }
        self.settings = settings;
    }

    /// Has the styles that use one evaluate with `network`, or with none by hand-made rules.
    pub fn use_network(&mut self, network: Option<Arc<Network>>) {
        if self.network.as_ref().map(Arc::as_ptr) != network.as_ref().map(Arc::as_ptr) {
            self.new_game();
        }
        self.network = network;
    }

    /// Forgets all that earlier searches found.
    pub fn new_game(&mut self) {
        self.luck = fastrand::u64(..);
        self.table.clear();
        self.history_tables.clear();
    }

    /// Chooses a move in the last position of `game`.
    pub fn search(&mut self, game: &History, limits: &Limits, report: impl FnMut(&Report)) -> Answer {
        let signals = Signals::default();
        signals.start_clock(Instant::now(), self.settings.allowance(limits, game.position().turn()));
        self.play_until(game, limits, &signals, report)
    }

    pub(super) fn search_until(
        &mut self,
        game: &History,
        limits: &Limits,
        signals: &Signals,
        mut report: impl FnMut(&Report),
    ) -> Answer {
        let started = Instant::now();
        let (path, board) = Path::through(game);
        let settings = self.settings;
        let endings = self.endings(game);
        if limits.only.is_empty() && endings.can_declare(&board) {
            return Answer::Declare;
        }
        let mut random = match settings.seed {
            0 => fastrand::Rng::new(),
            seed => {
                fastrand::Rng::with_seed(seed ^ game.position().key() ^ (game.moves().len() as u64) << 32)
            }
        };
        let steps = self.choices(&board, &limits.only);
        if steps.is_empty() || settings.style == Style::Random {
            let play = |step: Step| Answer::Play { mv: step.to_move(), ponder: None };
            return random.choice(steps).map_or(Answer::Resign, play);
        }
        let strength = Strength::of(settings.style);
        let varies = matches!(settings.style, Style::Level(_)) && game.moves().len() < Self::OPENING_PLIES;
        let error = strength.error.max(if varies { Self::OPENING_ERROR } else { 0 });
        let habits = Habits { blindness: strength.blindness, mood: random.u32(..) };
        let candidate = |step| {
            let error = random.i32(0..=error) - random.i32(0..=error) + habits.temptation(&board, step);
            Candidate { step, error, value: 0, bound: Bound::Exact, depth: 0, continuation: Vec::new() }
        };
        let candidates: Vec<_> = steps.into_iter().map(candidate).collect();
        let forced = candidates.len() == 1 && limits.only.is_empty() && limits.has_clock(board.turn());
        let depth = limits.depth.unwrap_or(u32::MAX).clamp(1, if forced { 3 } else { u32::MAX });

        self.table.begin_search(settings.hash_megabytes);
        let threads = if settings.style == Style::Full { settings.threads.max(1) } else { 1 };
        self.history_tables.resize_with(threads, || Pages::zeroed(1));
        let ranks = settings.multi_pv.clamp(1, candidates.len());
        let depth = depth.min(strength.depth);
        let table = &self.table;
        let dismissal = Signals::default();
        let others_nodes = AtomicU64::new(0);
        let network = self.network.as_deref().filter(|_| settings.style.uses_network());
        let mut roots = self.history_tables.iter_mut().enumerate().map(|(number, history)| {
            let signals = if number == 0 { signals } else { &dismissal };
            let mut tree = Tree::new(path.clone(), endings, table, &mut history[0], signals);
            tree.node_limit = strength.nodes.min(limits.nodes.unwrap_or(u64::MAX)) / threads as u64;
            tree.habits = habits;
            tree.evaluator = Evaluator::new(network, settings.network_scale);
            tree.parameters = settings.parameters;
            tree.tally = (number > 0).then_some(&others_nodes);
            Root { tree, board, candidates: candidates.clone(), ranks, style: settings.style, started }
        });
        // The other threads search the same position, and help only by what they leave in the table.
        thread::scope(|scope| {
            let first = roots.next().expect("there is one thread at least");
            for (number, root) in (0..).zip(roots) {
                // If the system has no thread to spare, the search goes on without it.
                let _ = thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || root.assist(number, depth));
            }
            let answer = first.deepen(depth, signals, |found| {
                report(&Report { nodes: found.nodes + others_nodes.load(Ordering::Relaxed), ..found });
            });
            dismissal.stop();
            answer
        })
    }

    fn endings(&self, game: &History) -> Endings {
        let Settings { impasse, counts_handicap, max_plies, .. } = self.settings;
        let points = |color| if counts_handicap { game.handicap_points(color) } else { 0 };
        // A game that has gone past its limit evidently has none.
        let plies_left = max_plies.checked_sub(game.moves().len()).filter(|&left| left > 0);
        Endings {
            impasse,
            handicap_points: ByColor::from_fn(points),
            plies_left: plies_left.unwrap_or(usize::MAX),
        }
    }

    fn choices(&self, board: &Board, only: &[Move]) -> Vec<Step> {
        let all = greediest_first(board);
        let those = |keep: &dyn Fn(Step) -> bool| all.iter().copied().filter(|&step| keep(step)).collect();
        let asked: Vec<_> = those(&|step| !only.is_empty() && only.contains(&step.to_move()));
        let natural: Vec<_> = those(&|step| !board.spurns_promotion(step));
        match self.settings.style {
            _ if !asked.is_empty() => asked,
            Style::Level(_) | Style::Full if natural.len() >= self.settings.multi_pv.max(1) => natural,
            _ => all,
        }
    }
}

struct Root<'a> {
    tree: Tree<'a>,
    board: Board,
    /// The best first.
    candidates: Vec<Candidate>,
    /// How many lines are wanted.
    ranks: usize,
    style: Style,
    started: Instant,
}

impl Root<'_> {
    /// Even with no time left, this many nodes are spent on not playing the first move that comes.
    const GLANCE: u64 = 200;

    fn deepen(mut self, depths: u32, signals: &Signals, mut report: impl FnMut(Report)) -> Answer {
        for depth in 1..=depths {
            let step = self.candidates[0].step;
            let value = self.candidates[0].value;
            let finished = self.iterate(depth).is_ok();
            report(self.report());
            let best = &self.candidates[0];
            let unsettled = best.step != step || best.value < value - 60;
            let proved = |line: &Candidate| mate_plies(line.value).is_some_and(|plies| depth > 2 * plies + 2);
            if !finished || signals.should_stop(unsettled) || self.candidates[..self.ranks].iter().all(proved)
            {
                break;
            }
        }
        let best = &self.candidates[0];
        Answer::Play { mv: best.step.to_move(), ponder: best.continuation.first().map(|step| step.to_move()) }
    }

    /// Half the assistants skip the odd depths, so that the threads are not all in the same place.
    fn assist(mut self, number: u32, depths: u32) {
        let _ = (1..=depths)
            .filter(|depth| depth % 2 == 0 || number % 2 == 1)
            .try_for_each(|depth| self.iterate(depth));
    }

    fn report(&self) -> Report {
        let mut searched: Vec<_> =
            self.candidates[..self.ranks].iter().filter(|line| line.depth > 0).collect();
        searched[1..].sort_by_key(|candidate| Reverse(candidate.appeal()));
        Report {
            lines: searched.iter().map(|candidate| candidate.line(self.board.turn())).collect(),
            seldepth: self.tree.deepest,
            nodes: self.tree.nodes,
            time: self.started.elapsed(),
            hashfull: self.tree.table.fullness(),
        }
    }

    fn iterate(&mut self, depth: u32) -> Result<(), Interrupted> {
        let order = self.tree.in_order(&self.board);
        self.candidates[self.ranks..].sort_by_cached_key(|candidate| {
            order.iter().position(|&step| step == candidate.step).unwrap_or(usize::MAX)
        });
        for rank in 0..self.ranks {
            let result = self.fill_rank(rank, depth);
            let filled = rank + usize::from(result.is_ok());
            self.candidates[..filled].sort_by_key(|candidate| Reverse(candidate.appeal()));
            result?;
        }
        Ok(())
    }

    /// Brings the best of the moves from `rank` on to that rank, trying a window near its last value first.
    fn fill_rank(&mut self, rank: usize, depth: u32) -> Result<(), Interrupted> {
        let expected = self.candidates[rank].appeal();
        let mut width = if depth < 4 || is_decisive(expected) {
            2 * INFINITE
        } else {
            self.tree.parameters.aspiration_window + expected.abs() / 16
        };
        let mut alpha = expected - width;
        let mut beta = expected + width;
        let mut overshoots = 0;
        loop {
            // Between evaluations and wins lies a gap, in which no window may end.
            alpha = if alpha.abs() > 26_000 { -INFINITE } else { alpha };
            beta = if beta.abs() > 26_000 { INFINITE } else { beta };
            let best = self.search_from(rank, alpha, beta, depth, overshoots)?;
            width += width / 2;
            if best <= alpha {
                beta = alpha + (beta - alpha) / 4;
                alpha = best - width;
                overshoots = 0;
            } else if best >= beta {
                beta = best + width;
                // That a move is better than was thought needs less proof.
                overshoots = (overshoots + 1).min(3);
            } else {
                return Ok(());
            }
        }
    }

    fn search_from(
        &mut self,
        rank: usize,
        mut alpha: Value,
        beta: Value,
        depth: u32,
        saved: i32,
    ) -> Searched {
        let Self { tree, board, candidates, .. } = self;
        let node = tree.root_node(board, (depth as i32 - saved).max(1), candidates[rank].step);
        let checks = Checks::of(board);
        let mut failures = Failures::default();
        let mut best = -INFINITE;
        let mut best_step = None;
        for index in rank..candidates.len() {
            let Candidate { step, error, .. } = candidates[index];
            let values = [best, alpha, beta].map(|value| shifted(value, -error));
            let value = if self.style == Style::Minimax {
                tree.after(board, step, |tree, board| {
                    tree.minimax(board, -values[2], -values[1], depth as i32 - 1)
                })?
            } else {
                let attempt = tree.attempt(board, &checks, step, (index - rank) as i32 + 1, &node);
                tree.search_move(board, &attempt, values, 0, &node)?
            };
            tree.grace = Self::GLANCE.min(tree.node_limit);
            let appeal = shifted(value, error);
            best = best.max(appeal);
            if appeal <= alpha {
                failures.push(step);
                continue;
            }
            let candidate = &mut candidates[index];
            // A move that overshoots the window is searched again; until then its line is only a start.
            if appeal < beta || index > rank {
                candidate.value = value;
                candidate.depth = depth;
                candidate.bound = if appeal < beta { Bound::Exact } else { Bound::Lower };
                candidate.continuation = tree.continuation().to_vec();
            }
            candidates[rank..=index].rotate_right(1);
            best_step = Some(step);
            alpha = appeal;
            if appeal >= beta {
                break;
            }
        }
        if let Some(step) = best_step {
            tree.learn_from_best(board, step, &failures, node.depth);
        }
        Ok(best)
    }
}
