//! What the history tables are taught by the outcome of a position.

use super::{Node, Tree};
use crate::board::{Board, Cell, Step};
use crate::value::{Value, is_decisive};

/// The first moves that were searched in vain.
#[derive(Default)]
pub struct Failures {
    steps: [Option<Step>; 32],
    count: usize,
}

impl Failures {
    #[inline(always)]
    pub fn push(&mut self, step: Step) {
        if let Some(slot) = self.steps.get_mut(self.count) {
            *slot = Some(step);
            self.count += 1;
        }
    }
}

impl Tree<'_> {
    /// The move that led here, unless it was a capture or a pass.
    #[inline(always)]
    fn quiet_last_step(&mut self) -> Option<Step> {
        let is_quiet = self.ply() > 0 && self.frame(-1).victim == Cell::EMPTY;
        self.path.last_step().filter(|_| is_quiet)
    }

    /// The move that led here has raised the evaluation by `gain` for its side.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, gain: Value) {
        if let Some(step) = self.quiet_last_step() {
            // The move itself is worth something, and has been spent.
            let change = (gain.clamp(-220, 180) + 60) * self.parameters.history_evaluation_weight;
            self.history.credit_plain(step, change);
        }
    }

    #[inline(always)]
    pub fn learn_from_best(&mut self, board: &Board, best: Step, failures: &Failures, depth: i32) {
        let bonus = self.parameters.history_bonus(depth);
        let malus = self.parameters.history_malus(depth);
        let contexts = self.contexts(0);
        if board.is_capture(best) {
            self.history.credit_capture(best, board.cell(best.to()), bonus);
        } else {
            self.history.credit_quiet(best, contexts, bonus);
        }
        for (order, &step) in (0..).zip(failures.steps[..failures.count].iter().flatten()) {
            if board.is_capture(step) {
                self.history.credit_capture(step, board.cell(step.to()), -malus);
            } else if !board.is_capture(best) {
                // The later a move came, the less was expected of it.
                self.history.credit_quiet(step, contexts, -malus * (40 - order) / 40);
            }
        }
        // The move before was thought the best of its position, and is refuted.
        if let Some(step) = self.quiet_last_step().filter(|_| self.frame(-1).number == 1) {
            let contexts = self.contexts(1);
            self.history.credit_following(step, contexts, -malus / 2);
        }
    }

    /// No move has reached alpha, which speaks for the move that led here: the more so, the more it surprises.
    #[inline(always)]
    pub(super) fn learn_from_failure(&mut self, best: Value, node: &Node) {
        let bonus = self.parameters.history_bonus(node.depth);
        let Some(step) = self.quiet_last_step() else {
            if let Some(step) = self.path.last_step() {
                let victim = self.frame(-1).victim;
                self.history.credit_capture(step, victim, bonus / 2 + 400);
            }
            return;
        };
        let before = self.frame(-1);
        let surprises = i32::from(node.depth > 4)
            + i32::from(before.number > 8)
            + i32::from(node.evaluation.is_some_and(|evaluation| best < evaluation - 120))
            + i32::from(before.evaluation.is_some_and(|evaluation| -best > evaluation + 90));
        let contexts = self.contexts(1);
        self.history.credit_quiet(
            step,
            contexts,
            bonus * surprises * self.parameters.history_reply_share / 100,
        );
    }

    #[inline(always)]
    pub(super) fn learn_correction(&mut self, board: &Board, step: Option<Step>, best: Value, node: &Node) {
        // A bound tells of an error only if it lies on the far side of the evaluation.
        if let Some(evaluation) = node.evaluation
            && (best > evaluation) == step.is_some()
            && !step.is_some_and(|step| board.is_capture(step))
            && !is_decisive(best)
        {
            let last = self.frame(-1).context;
            self.history.correct(board, last, (best - evaluation) * node.depth / 8);
        }
    }
}
