//! Alpha-beta below the root: the state of one thread's search, and how it goes down a move and comes back.

mod learning;
mod minimax;
mod moves;
mod node;
mod quiescence;

use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::Level;
use komadai_core::shogi::Bound;

pub use self::learning::Failures;
pub use self::node::{Expectation, Node};
use crate::board::{Board, Cell, Checks, Step};
use crate::endings::Endings;
use crate::evaluator::Evaluator;
use crate::habits::Habits;
use crate::history::{Context, Contexts, HistoryTables};
use crate::limits::Signals;
use crate::ordering::{Guide, MoveList, Picker};
use crate::parameters::Parameters;
use crate::path::Path;
use crate::table::{Table, TableEntry};
use crate::value::{LARGEST_EVALUATION, MAX_PLY, Value, mate_at};

/// Ample for the deepest line, even in a debug build.
pub const STACK_BYTES: usize = 16 << 20;

/// The search has met a limit, and the value being worked out is worthless.
pub struct Interrupted;

pub type Searched = Result<Value, Interrupted>;

/// What the search keeps for each ply of the line that it is in.
#[derive(Clone)]
struct Frame {
    /// The best line from here.
    line: Vec<Step>,
    /// Corrected. None in check.
    evaluation: Option<Value>,
    was_on_pv: bool,
    /// How many of the positions at this ply have lately been cut off.
    cutoffs: i32,
    /// The move that is being searched from here: what it is, what it takes, how many came before it, and by
    /// how many plies it is reduced.
    context: Context,
    victim: Cell,
    number: i32,
    reduction: i32,
}

/// Frames before the root's, so that every ply has those to look back to.
const PAST: usize = 5;

pub struct Tree<'a> {
    path: Path,
    endings: Endings,
    pub table: &'a Table,
    history: &'a mut HistoryTables,
    signals: &'a Signals,
    frames: Vec<Frame>,
    lists: Vec<MoveList>,
    level: Level,
    /// The moves that have been made.
    pub nodes: u64,
    /// Where an assisting thread adds up its nodes.
    pub tally: Option<&'a AtomicU64>,
    pub node_limit: u64,
    /// No limit applies until this many nodes have been searched.
    pub grace: u64,
    pub habits: Habits,
    pub evaluator: Evaluator<'a>,
    pub parameters: Parameters,
    pub root_depth: i32,
    pub deepest: usize,
}

fn bound(best: Value, alpha: Value, beta: Value) -> Bound {
    match best {
        _ if best >= beta => Bound::Lower,
        _ if best > alpha => Bound::Exact,
        _ => Bound::Upper,
    }
}

impl<'a> Tree<'a> {
    pub fn new(
        path: Path,
        endings: Endings,
        table: &'a Table,
        history: &'a mut HistoryTables,
        signals: &'a Signals,
    ) -> Self {
        let frame = Frame {
            line: Vec::new(),
            evaluation: None,
            was_on_pv: false,
            cutoffs: 0,
            context: Context::NONE,
            victim: Cell::EMPTY,
            number: 0,
            reduction: 0,
        };
        Self {
            path,
            endings,
            table,
            history,
            signals,
            frames: vec![frame; PAST + MAX_PLY + 3],
            lists: Vec::new(),
            level: Level::new(),
            nodes: 0,
            tally: None,
            node_limit: u64::MAX,
            grace: u64::MAX,
            habits: Habits::default(),
            evaluator: Evaluator::new(None, 0),
            parameters: Parameters::default(),
            root_depth: 0,
            deepest: 0,
        }
    }

    #[inline(always)]
    fn ply(&self) -> usize {
        self.path.ply()
    }

    /// The frame that is `plies` below the present one, or above it if that is negative.
    #[inline(always)]
    fn frame(&mut self, plies: isize) -> &mut Frame {
        let at = (PAST + self.ply()).wrapping_add_signed(plies);
        &mut self.frames[at]
    }

    /// The moves before the one that is made `back` plies above here.
    #[inline(always)]
    fn contexts(&mut self, back: isize) -> Contexts {
        [self.frame(-back - 1).context, self.frame(-back - 2).context, self.frame(-back - 4).context]
    }

    /// The best line from the position that was just searched, one move on from this one.
    pub fn continuation(&mut self) -> &[Step] {
        &self.frame(1).line
    }

    /// Makes `step`, which was just searched, the start of the best line.
    fn extend_line(&mut self, step: Step) {
        let at = PAST + self.ply();
        if let [frame, next, ..] = &mut self.frames[at..] {
            frame.line.clear();
            frame.line.push(step);
            frame.line.extend_from_slice(&next.line);
        }
    }

    /// The value to the side to move of `step`, by a search of the position after it.
    #[inline(always)]
    pub fn after(
        &mut self,
        board: &Board,
        step: Step,
        search: impl FnOnce(&mut Self, &Board) -> Searched,
    ) -> Searched {
        if self.nodes >= self.grace
            && (self.nodes >= self.node_limit || self.nodes.is_multiple_of(128) && self.signals.must_stop())
        {
            return Err(Interrupted);
        }
        self.table.prefetch(self.level, board.key_after(step));
        self.nodes += 1;
        if let Some(tally) = self.tally.filter(|_| self.nodes.is_multiple_of(256)) {
            tally.fetch_add(256, Ordering::Relaxed);
        }
        let frame = self.frame(0);
        frame.context = Context::of(step);
        frame.victim = board.cell(step.to());
        self.evaluator.push(board, Some(step));
        let next = board.after(step);
        self.path.push(&next, Some(step));
        let value = search(self, &next);
        self.path.pop();
        self.evaluator.pop();
        Ok(-value?)
    }

    /// The value to the side to move of a pass.
    #[inline(always)]
    fn after_pass(&mut self, board: &Board, search: impl FnOnce(&mut Self, &Board) -> Searched) -> Searched {
        let next = board.after_pass();
        self.table.prefetch(self.level, next.key());
        let frame = self.frame(0);
        frame.context = Context::NONE;
        frame.victim = Cell::EMPTY;
        self.evaluator.push(board, None);
        self.path.push(&next, None);
        let value = search(self, &next);
        self.path.pop();
        self.evaluator.pop();
        Ok(-value?)
    }

    /// Begins on a position, and gives its value if the game or the search can go no further.
    #[inline(always)]
    fn enter(&mut self, board: &Board) -> Option<Value> {
        let ply = self.ply();
        self.deepest = self.deepest.max(ply);
        self.frame(0).line.clear();
        self.endings.verdict(board, &self.path).or((ply >= MAX_PLY).then_some(0))
    }

    #[inline(always)]
    fn probe(&self, board: &Board) -> Option<TableEntry> {
        self.table.get(board.key(), self.ply())
    }

    #[inline(always)]
    fn corrected(&mut self, board: &Board, evaluation: Value) -> Value {
        let last = self.frame(-1).context;
        let correction = self.history.correction(board, last) * self.parameters.correction_most / 5120;
        (evaluation + correction).clamp(-LARGEST_EVALUATION, LARGEST_EVALUATION)
    }

    /// Not in check.
    #[inline(always)]
    fn mate_in_one(&mut self, board: &Board) -> Option<Value> {
        let step = board.mate_in_one().filter(|&step| !self.habits.overlooks(&self.path, step))?;
        self.frame(0).line.push(step);
        Some(mate_at(self.ply() + 1))
    }

    /// The next legal move.
    #[inline(always)]
    fn next_move(&mut self, board: &Board, checks: &Checks, picker: &mut Picker) -> Option<Step> {
        let contexts = self.contexts(0);
        let Self { path, history, parameters, lists, habits, .. } = self;
        if lists.len() <= path.ply() {
            lists.resize_with(path.ply() + 1, MoveList::new);
        }
        let guide = Guide { board, checks, history, contexts, parameters };
        loop {
            let step = picker.next(&mut lists[path.ply()], &guide)?;
            if board.is_legal(step) && (!habits.overlooks(path, step) || board.in_check()) {
                return Some(step);
            }
        }
    }
}
