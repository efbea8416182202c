//! One position of the search, up to its moves: the table, the evaluation, and the ways to be done at once.

use komadai_core::shogi::Bound;

use super::{Interrupted, Searched, Tree};
use crate::board::{Board, Checks, Step};
use crate::cpu::at_best;
use crate::exchange::see_at_least;
use crate::ordering::Picker;
use crate::table::TableEntry;
use crate::value::{Value, is_decisive, mate_at};

/// What a position is expected to turn out as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expectation {
    /// It is on the principal variation, and its exact value is wanted.
    Pv,
    /// Some move will reach beta.
    Cut,
    /// No move will.
    All,
}

impl Expectation {
    /// Of the position after a move that is searched with a narrow window.
    pub(super) fn next(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

/// What decides how closely a position's moves are searched.
#[derive(Clone, Copy)]
pub struct Node {
    pub depth: i32,
    pub(super) expectation: Expectation,
    pub(super) was_on_pv: bool,
    /// Whether the side to move stands better than it did a move ago.
    pub(super) improving: bool,
    /// Corrected. None in check.
    pub(super) evaluation: Option<Value>,
    /// As the table keeps it.
    pub(super) raw_evaluation: Value,
    pub(super) entry: Option<TableEntry>,
    pub(super) hash_move: Option<Step>,
    pub(super) hash_move_captures: bool,
    /// A move to leave out, when the question is whether any other will do.
    pub(super) excluded: Option<Step>,
}

impl Node {
    pub(super) fn on_pv(&self) -> bool {
        self.expectation == Expectation::Pv
    }

    /// What the table is to keep of it.
    pub(super) fn result(&self, step: Option<Step>, value: Value, bound: Option<Bound>) -> TableEntry {
        let Self { depth, was_on_pv, raw_evaluation, .. } = *self;
        TableEntry { step, value, bound, evaluation: raw_evaluation, depth, was_on_pv }
    }
}

impl Tree<'_> {
    /// Begins an iteration.
    pub fn root_node(&mut self, board: &Board, depth: i32, best: Step) -> Node {
        self.root_depth = depth;
        // Even in check, so that a network has sums to go on from.
        let raw_evaluation = self.evaluator.evaluate(board);
        let evaluation = (!board.in_check()).then(|| self.corrected(board, raw_evaluation));
        self.frame(0).evaluation = evaluation;
        self.frame(0).was_on_pv = true;
        self.frame(1).cutoffs = 0;
        self.frame(2).cutoffs = 0;
        Node {
            depth,
            expectation: Expectation::Pv,
            was_on_pv: true,
            improving: evaluation.is_some(),
            evaluation,
            raw_evaluation,
            entry: None,
            hash_move: Some(best),
            hash_move_captures: board.is_capture(best),
            excluded: None,
        }
    }

    pub fn search(
        &mut self,
        board: &Board,
        alpha: Value,
        beta: Value,
        depth: i32,
        expectation: Expectation,
    ) -> Searched {
        if depth <= 0 {
            return self.quiesce(board, alpha, beta);
        }
        at_best(
            self.level,
            #[inline(always)]
            || self.search_node(board, alpha, beta, depth, expectation),
        )
    }

    #[inline(always)]
    fn search_node(
        &mut self,
        board: &Board,
        alpha: Value,
        beta: Value,
        depth: i32,
        expectation: Expectation,
    ) -> Searched {
        if let Some(value) = self.enter(board) {
            return Ok(value);
        }
        let ply = self.ply();
        // Mate distance pruning.
        let alpha = alpha.max(-mate_at(ply));
        let beta = beta.min(mate_at(ply + 1));
        if alpha >= beta {
            return Ok(alpha);
        }
        let on_pv = expectation == Expectation::Pv;
        let entry = self.probe(board);
        let hash_move = entry.and_then(|entry| entry.step).filter(|&step| board.is_possible(step));
        if let Some(entry) = entry.filter(|entry| !on_pv && entry.settles(beta))
            && entry.depth >= depth + i32::from(entry.value > beta)
        {
            if let Some(step) = hash_move.filter(|&step| entry.value >= beta && !board.is_capture(step)) {
                let contexts = self.contexts(0);
                self.history.credit_quiet(step, contexts, self.parameters.history_bonus(depth.min(8)));
            }
            return Ok(entry.value);
        }
        self.frame(2).cutoffs = 0;
        let mut node = Node {
            depth,
            expectation,
            was_on_pv: on_pv || entry.is_some_and(|entry| entry.was_on_pv),
            improving: false,
            evaluation: None,
            raw_evaluation: 0,
            entry,
            hash_move,
            hash_move_captures: hash_move.is_some_and(|step| board.is_capture(step)),
            excluded: None,
        };
        self.frame(0).was_on_pv = node.was_on_pv;
        self.frame(0).evaluation = None;
        if !board.in_check() {
            let evaluation = self.assess(board, &mut node);
            if !on_pv
                && !is_decisive(beta)
                && let Some(value) = self.prune_node(board, beta, evaluation, &node)?
            {
                return Ok(value);
            }
            if hash_move.is_none()
                && let Some(mate) = self.mate_in_one(board)
            {
                return Ok(mate);
            }
            node.improving |= evaluation >= beta;
            // Internal iterative reduction: with no hash move, a shallower search finds one more cheaply.
            node.depth -=
                i32::from(hash_move.is_none() && node.depth >= 5 && expectation != Expectation::All);
        }
        let well_above = beta + self.parameters.hash_probcut_margin;
        if let Some(entry) = entry.filter(|entry| entry.is_floor() && entry.depth + 4 >= node.depth)
            && !on_pv
            && entry.value >= well_above
            && !is_decisive(entry.value)
            && !is_decisive(beta)
        {
            return Ok(well_above);
        }
        self.search_moves(board, alpha, beta, node)
    }

    /// Evaluates a position that is not check, and notes in `node` how it compares with those before it.
    #[inline(always)]
    fn assess(&mut self, board: &Board, node: &mut Node) -> Value {
        match node.entry {
            Some(entry) => node.raw_evaluation = entry.evaluation,
            None => {
                node.raw_evaluation = self.evaluator.evaluate(board);
                self.table.put(
                    board.key(),
                    self.ply(),
                    TableEntry { depth: 0, ..node.result(None, 0, None) },
                );
            }
        }
        let evaluation = self.corrected(board, node.raw_evaluation);
        node.evaluation = Some(evaluation);
        self.frame(0).evaluation = node.evaluation;
        let earlier = self.frame(-2).evaluation.or(self.frame(-4).evaluation);
        node.improving = earlier.is_none_or(|earlier| evaluation > earlier);
        if let Some(before) = self.frame(-1).evaluation {
            let opponents_gain = -evaluation - before;
            self.learn_from_evaluation(opponents_gain);
            // A move was reduced before anything was known of what it does.
            let reduction = self.frame(-1).reduction;
            node.depth += i32::from(reduction >= 3 && opponents_gain >= 0);
            node.depth -= i32::from(
                reduction >= 2 && node.depth >= 2 && opponents_gain < -self.parameters.hindsight_margin,
            );
        }
        evaluation
    }

    /// The value of a position that is far from `beta` either way, or that reaches it even after a pass.
    #[inline(always)]
    fn prune_node(
        &mut self,
        board: &Board,
        beta: Value,
        evaluation: Value,
        node: &Node,
    ) -> Result<Option<Value>, Interrupted> {
        let Node { depth, improving, .. } = *node;
        let parameters = &self.parameters;
        let known = node.entry.filter(|entry| !is_decisive(entry.value) && entry.settles(evaluation));
        let estimate = known.map_or(evaluation, |entry| entry.value);
        if estimate < beta - parameters.razor_margin * (depth * depth + 1) {
            return self.quiesce(board, beta - 1, beta).map(Some);
        }
        let margin = parameters.reverse_futility_margin * depth
            - parameters.reverse_futility_improving * i32::from(improving);
        let has_quiet_hash_move = node.hash_move.is_some() && !node.hash_move_captures;
        if !node.was_on_pv && !has_quiet_hash_move && depth <= 12 && estimate - margin.max(0) >= beta {
            return Ok(Some(beta + (estimate - beta) / 3));
        }
        let margin = parameters.null_move_margin - parameters.null_move_margin_per_ply * depth;
        if node.expectation == Expectation::Cut
            && estimate >= beta
            && evaluation >= beta + margin
            && self.path.last_step().is_some()
        {
            let depth = depth - (parameters.null_move_reduction + 33 * depth) / 100;
            self.frame(0).reduction = 0;
            let value = self.after_pass(board, |tree, board| {
                tree.search(board, -beta, 1 - beta, depth, Expectation::All)
            })?;
            if value >= beta {
                return Ok(Some(if is_decisive(value) { beta } else { value }));
            }
        }
        let target = beta + self.parameters.probcut_margin * (4 - i32::from(improving)) / 4;
        if depth < 3 || node.entry.is_some_and(|entry| entry.bound.is_some() && entry.value < target) {
            return Ok(None);
        }
        let value = at_best(
            self.level,
            #[inline(always)]
            || self.probcut(board, target, target - evaluation, node),
        )?;
        Ok(value.map(|value| if is_decisive(value) { value } else { value - (target - beta) }))
    }

    /// The value of a capture that wins `needed` and reaches `target` in a much shallower search.
    #[inline(always)]
    fn probcut(
        &mut self,
        board: &Board,
        target: Value,
        needed: Value,
        node: &Node,
    ) -> Result<Option<Value>, Interrupted> {
        let depth = node.depth - 4;
        let checks = Checks::of(board);
        let mut picker = Picker::of_captures(node.hash_move.filter(|_| node.hash_move_captures));
        self.frame(0).reduction = 0;
        while let Some(step) = self.next_move(board, &checks, &mut picker) {
            if !see_at_least(board, step, needed) {
                continue;
            }
            let value = self.after(board, step, |tree, board| {
                let reply = tree.quiesce(board, -target, 1 - target)?;
                if -reply < target || depth <= 0 {
                    return Ok(reply);
                }
                tree.search(board, -target, 1 - target, depth, node.expectation.next())
            })?;
            if value >= target {
                let entry = node.result(Some(step), value, Some(Bound::Lower));
                self.table.put(board.key(), self.ply(), TableEntry { depth: depth + 1, ..entry });
                return Ok(Some(value));
            }
        }
        Ok(None)
    }
}
