//! Alpha-beta below the root: principal variation search, its prunings, and quiescence.

use std::sync::atomic::{AtomicU64, Ordering};

use komadai_core::shogi::{Bound, ByColor, Declaration, ImpasseRule, Square};

use super::board::{Board, Cycle, Step, each};
use super::evaluator::Evaluator;
use super::exchange::{gain, see_at_least};
use super::habits::Habits;
use super::limits::Signals;
use super::ordering::{HistoryTable, Picker};
use super::parameters::Parameters;
use super::table::{Table, TableEntry};
use super::value::{DECISIVE, INFINITE, MAX_PLY, Value, is_decisive, mate_at, win_at};

/// Ample for the deepest line, even in a debug build.
pub const STACK_BYTES: usize = 8 << 20;

/// The search has met a limit, and the value being worked out is worthless.
pub struct Interrupted;

pub type Searched = Result<Value, Interrupted>;

/// How the game can end, mate and repetition aside.
#[derive(Clone, Copy)]
pub struct Endings {
    pub impasse: ImpasseRule,
    pub handicap_points: ByColor<u32>,
    /// The plies from the root to the move limit.
    pub plies_left: usize,
}

impl Endings {
    pub fn can_declare(&self, board: &Board) -> bool {
        let turn = board.turn();
        let entered = |square: usize| turn.pick(square % 9 < 3, square % 9 > 5);
        board.king(turn).is_some_and(entered)
            && each(board.occupied_by(turn)).filter(|&square| entered(square)).count() > 10
            && board.to_position().declaration_points().is_some_and(|points| {
                self.impasse.judge(turn, points + self.handicap_points[turn]) == Declaration::Wins
            })
    }

    fn is_try(&self, board: &Board) -> bool {
        let throne = Some(Square::throne(board.turn()).index());
        self.impasse == ImpasseRule::Try
            && board.king(!board.turn()) == throne
            && board.recent_step(0).map(Step::to) == throne
    }

    /// The value of the position if the game ends in it.
    fn verdict(&self, board: &Board) -> Option<Value> {
        let ply = board.ply();
        match board.cycle() {
            _ if self.is_try(board) => Some(-win_at(ply)),
            Some(Cycle::Draw) => Some(0),
            Some(Cycle::Won) => Some(win_at(ply)),
            Some(Cycle::Lost) => Some(-win_at(ply)),
            None if ply >= self.plies_left => Some(if board.is_mated() { -mate_at(ply) } else { 0 }),
            None => self.can_declare(board).then(|| win_at(ply)),
        }
    }
}

/// What the search keeps for each ply of the line that it is in.
struct Frame {
    picker: Picker,
    /// The best line from here.
    line: Vec<Step>,
    /// The quiet moves that were searched in vain.
    failed: Vec<Step>,
    /// None in check.
    evaluation: Option<Value>,
}

/// What decides how closely a position's moves are searched.
#[derive(Clone, Copy)]
struct Node {
    depth: i32,
    on_pv: bool,
    /// Whether the side to move stands better than it did a move ago.
    improving: bool,
    evaluation: Option<Value>,
}

pub struct Tree<'a> {
    pub board: Board,
    pub endings: Endings,
    pub table: &'a Table,
    history: &'a mut HistoryTable,
    signals: &'a Signals,
    frames: Vec<Frame>,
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
        board: Board,
        endings: Endings,
        table: &'a Table,
        history: &'a mut HistoryTable,
        signals: &'a Signals,
    ) -> Self {
        let frame =
            |_| Frame { picker: Picker::new(), line: Vec::new(), failed: Vec::new(), evaluation: None };
        Self {
            board,
            endings,
            table,
            history,
            signals,
            frames: (0..=MAX_PLY).map(frame).collect(),
            nodes: 0,
            tally: None,
            node_limit: u64::MAX,
            grace: u64::MAX,
            habits: Habits::default(),
            evaluator: Evaluator::HandMade,
            parameters: Parameters::default(),
            root_depth: 0,
            deepest: 0,
        }
    }

    /// The best line from the position that was just searched, one move on from this one.
    pub fn continuation(&self) -> &[Step] {
        &self.frames[self.board.ply() + 1].line
    }

    /// Makes `step`, which was just searched, the start of the best line.
    pub fn extend_line(&mut self, step: Step) {
        if let [frame, next, ..] = &mut self.frames[self.board.ply()..] {
            frame.line.clear();
            frame.line.push(step);
            frame.line.extend_from_slice(&next.line);
        }
    }

    /// The value to the side to move of `step`, by a search of the position after it.
    pub fn after(&mut self, step: Step, search: impl FnOnce(&mut Self) -> Searched) -> Searched {
        self.evaluator.push(&self.board, Some(step));
        self.board.play(step);
        let value = search(self);
        self.board.undo();
        self.evaluator.pop();
        Ok(-value?)
    }

    /// Counts a node, and gives its value if the game or the search can go no further.
    pub fn enter(&mut self) -> Result<Option<Value>, Interrupted> {
        if self.nodes >= self.grace
            && (self.nodes >= self.node_limit || self.nodes.is_multiple_of(32) && self.signals.must_stop())
        {
            return Err(Interrupted);
        }
        let ply = self.board.ply();
        self.nodes += 1;
        if let Some(tally) = self.tally.filter(|_| self.nodes.is_multiple_of(256)) {
            tally.fetch_add(256, Ordering::Relaxed);
        }
        self.deepest = self.deepest.max(ply);
        self.frames[ply].line.clear();
        Ok(self
            .endings
            .verdict(&self.board)
            .or_else(|| (ply >= MAX_PLY).then(|| self.evaluator.evaluate(&self.board))))
    }

    fn evaluation(&mut self, entry: Option<TableEntry>) -> Option<Value> {
        if self.board.in_check() {
            return None;
        }
        Some(entry.map_or_else(|| self.evaluator.evaluate(&self.board), |entry| entry.evaluation))
    }

    fn store(&mut self, step: Option<Step>, value: Value, bound: Bound, depth: i32) -> Value {
        let ply = self.board.ply();
        let evaluation = self.frames[ply].evaluation.unwrap_or(0);
        self.table.put(self.board.key(), ply, TableEntry { step, value, bound, evaluation, depth });
        value
    }

    fn mate_in_one(&mut self) -> Option<Value> {
        let ply = self.board.ply();
        let step = if self.board.in_check() { None } else { self.board.mate_in_one() }?;
        if self.habits.overlooks(&self.board, step) {
            return None;
        }
        self.frames[ply].line.push(step);
        Some(self.store(Some(step), mate_at(ply + 1), Bound::Exact, MAX_PLY as i32))
    }

    fn next_move(&mut self) -> Option<Step> {
        let Self { frames, board, history, habits, .. } = self;
        let mut steps = std::iter::from_fn(|| frames[board.ply()].picker.next(board, history));
        steps.find(|&step| !habits.overlooks(board, step) || board.in_check())
    }

    pub fn search(&mut self, alpha: Value, beta: Value, depth: i32) -> Searched {
        if depth <= 0 {
            return self.quiesce(alpha, beta, 0);
        }
        if let Some(value) = self.enter()? {
            return Ok(value);
        }
        let ply = self.board.ply();
        let on_pv = beta - alpha > 1;
        if mate_at(ply + 1) <= alpha {
            return Ok(alpha);
        }
        let entry = self.table.get(self.board.key(), ply);
        if let Some(entry) = entry.filter(|entry| !on_pv && entry.depth >= depth && entry.settles(beta)) {
            return Ok(entry.value);
        }
        let evaluation = self.evaluation(entry);
        self.frames[ply].evaluation = evaluation;
        let improving = evaluation > ply.checked_sub(2).and_then(|earlier| self.frames[earlier].evaluation);
        if let Some(evaluation) = evaluation.filter(|_| !on_pv && !is_decisive(beta)) {
            let known = entry.filter(|entry| !is_decisive(entry.value) && entry.settles(evaluation));
            let estimate = known.map_or(evaluation, |entry| entry.value);
            if let Some(value) = self.prune_node(estimate, beta, depth, improving)? {
                return Ok(value);
            }
        }
        if let Some(mate) = self.mate_in_one() {
            return Ok(mate);
        }
        let hash_move = entry.and_then(|entry| entry.step);
        // Internal iterative reduction: with no hash move, a shallower search finds one more cheaply.
        let depth = depth - i32::from(hash_move.is_none() && depth >= 4);
        self.frames[ply].picker.reset(hash_move, false);
        self.search_moves(alpha, beta, Node { depth, on_pv, improving, evaluation })
    }

    /// A value of at least `beta`, if that holds by a wide margin (reverse futility) or after a null move.
    fn prune_node(
        &mut self,
        estimate: Value,
        beta: Value,
        depth: i32,
        improving: bool,
    ) -> Result<Option<Value>, Interrupted> {
        let parameters = &self.parameters;
        let margin = parameters.reverse_futility_margin * depth
            - parameters.reverse_futility_improving * i32::from(improving);
        if depth <= parameters.reverse_futility_depth && estimate - margin >= beta {
            return Ok(Some((estimate + beta) / 2));
        }
        if depth < 2 || estimate < beta || self.board.recent_step(0).is_none() {
            return Ok(None);
        }
        let reduction = parameters.null_move_reduction
            + depth / parameters.null_move_depth_divisor
            + ((estimate - beta) / parameters.null_move_lead_divisor).min(2);
        self.evaluator.push(&self.board, None);
        self.board.pass();
        let value = self.search(-beta, 1 - beta, depth - reduction);
        self.board.undo();
        self.evaluator.pop();
        let value = -value?;
        Ok((value >= beta).then_some(if is_decisive(value) { beta } else { value }))
    }

    /// Whether the `number`th move is too unpromising to search at all.
    fn is_futile(&mut self, step: Step, number: i32, alpha: Value, node: Node) -> bool {
        let Node { depth, improving, .. } = node;
        let parameters = &self.parameters;
        let late = number > (parameters.late_move_count + depth * depth) * (2 + i32::from(improving)) / 2;
        self.frames[self.board.ply()].picker.skip_quiets |= late;
        if self.board.is_capture(step) || self.board.gives_check(step) {
            return depth <= 6 && !see_at_least(&self.board, step, -parameters.capture_see_margin * depth);
        }
        let depth = (depth - 1 - parameters.late_move_reduction(depth, number)).max(0);
        let hope = |evaluation| {
            evaluation
                + gain(&self.board, step)
                + parameters.futility_margin
                + parameters.futility_per_ply * depth
        };
        depth <= 6 && node.evaluation.is_some_and(|evaluation| hope(evaluation) <= alpha)
            || depth <= 2 && self.history.score(step) < -parameters.history_pruning_margin * (depth + 1)
            || !see_at_least(&self.board, step, -parameters.quiet_see_margin * depth * (depth + 2))
    }

    fn reduction(&self, step: Step, number: i32, node: Node) -> i32 {
        if node.depth < 2 || number <= 1 + i32::from(node.on_pv) {
            return 0;
        }
        let plies = self.parameters.late_move_reduction(node.depth, number) + i32::from(!node.improving)
            - i32::from(node.on_pv)
            - i32::from(self.board.gives_check(step));
        if self.board.is_capture(step) {
            plies - 1
        } else {
            plies - self.history.score(step) / self.parameters.reduction_history_divisor
        }
    }

    /// The value of `step`, looked at first with a narrow window, and `reduction` plies less deeply.
    pub fn scout(&mut self, step: Step, alpha: Value, beta: Value, depth: i32, reduction: i32) -> Searched {
        let reduced = (depth - reduction).max(1).min(depth);
        self.after(step, |tree| {
            let mut reply = tree.search(-alpha - 1, -alpha, reduced)?;
            if -reply > alpha && reduced < depth {
                reply = tree.search(-alpha - 1, -alpha, depth)?;
            }
            if -reply > alpha && beta - alpha > 1 {
                reply = tree.search(-beta, -alpha, depth)?;
            }
            Ok(reply)
        })
    }

    fn search_moves(&mut self, floor: Value, beta: Value, node: Node) -> Searched {
        let ply = self.board.ply();
        let mut alpha = floor;
        let mut best = -mate_at(ply);
        let mut best_step = None;
        let mut number = 0;
        self.frames[ply].failed.clear();
        while let Some(step) = self.next_move() {
            if !self.board.is_legal(step) {
                continue;
            }
            number += 1;
            // Nothing is pruned until some move is known not to lose, so a mate that is reported is real.
            if best > -DECISIVE && self.is_futile(step, number, alpha, node) {
                continue;
            }
            let extended = (ply as i32) < self.root_depth + 2
                && self.board.gives_check(step)
                && see_at_least(&self.board, step, 0);
            let depth = node.depth - 1 + i32::from(extended);
            let value = match number {
                1 => self.after(step, |tree| tree.search(-beta, -alpha, depth))?,
                _ => self.scout(step, alpha, beta, depth, self.reduction(step, number, node))?,
            };
            best = best.max(value);
            if value > alpha {
                alpha = value;
                best_step = Some(step);
                self.extend_line(step);
            }
            let quiet = !self.board.is_capture(step);
            if value >= beta {
                if quiet {
                    self.history.learn(
                        step,
                        &self.frames[ply].failed,
                        self.parameters.history_bonus(node.depth),
                    );
                }
                break;
            }
            self.frames[ply].failed.extend(quiet.then_some(step));
        }
        Ok(self.store(best_step, best, bound(best, floor, beta), node.depth))
    }

    /// Plays out captures and answers checks until the position is quiet. `plies` counts from the horizon.
    fn quiesce(&mut self, floor: Value, beta: Value, plies: u32) -> Searched {
        if let Some(value) = self.enter()? {
            return Ok(value);
        }
        let ply = self.board.ply();
        let on_pv = beta - floor > 1;
        let entry = self.table.get(self.board.key(), ply);
        if let Some(entry) = entry.filter(|entry| !on_pv && entry.settles(beta)) {
            return Ok(entry.value);
        }
        let evaluation = self.evaluation(entry);
        self.frames[ply].evaluation = evaluation;
        let mut best = evaluation.unwrap_or(-mate_at(ply));
        if best >= beta {
            return Ok(self.store(None, best, Bound::Lower, 0));
        }
        if let Some(mate) = self.mate_in_one() {
            return Ok(mate);
        }
        let mut alpha = floor.max(best);
        let mut best_step = None;
        let last_square = self.board.recent_step(0).map(Step::to);
        self.frames[ply].picker.reset(None, true);
        while let Some(step) = self.next_move() {
            if best > -DECISIVE {
                let hope = evaluation.map_or(INFINITE, |value| {
                    value + gain(&self.board, step) + self.parameters.quiescence_futility_margin
                });
                let worth_trying = self.board.is_capture(step)
                    && (plies < 4 || last_square == Some(step.to()))
                    && (hope > alpha || self.board.gives_check(step))
                    && see_at_least(&self.board, step, -self.parameters.quiescence_see_margin);
                if !worth_trying {
                    continue;
                }
            }
            if !self.board.is_legal(step) {
                continue;
            }
            let value = self.after(step, |tree| tree.quiesce(-beta, -alpha, plies + 1))?;
            best = best.max(value);
            if value > alpha {
                alpha = value;
                best_step = Some(step);
                self.extend_line(step);
            }
            if value >= beta {
                break;
            }
        }
        Ok(self.store(best_step, best, bound(best, floor, beta), 0))
    }
}
