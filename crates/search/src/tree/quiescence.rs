//! Beyond the horizon: captures are played out and checks answered, until the position is quiet.

use komadai_core::shogi::Bound;

use super::{Searched, Tree};
use crate::board::{Board, Checks, Step};
use crate::cpu::at_best;
use crate::exchange::{gain, see_at_least};
use crate::ordering::Picker;
use crate::table::TableEntry;
use crate::value::{DECISIVE, Value, is_decisive, mate_at};

/// A value beyond beta is only a guess here, and is taken at half its lead.
fn tempered(value: Value, beta: Value) -> Value {
    if value < beta || is_decisive(value) || is_decisive(beta) { value } else { beta + (value - beta) / 2 }
}

impl Tree<'_> {
    pub(super) fn quiesce(&mut self, board: &Board, alpha: Value, beta: Value) -> Searched {
        at_best(
            self.level,
            #[inline(always)]
            || self.quiesce_node(board, alpha, beta),
        )
    }

    #[inline(always)]
    fn quiesce_node(&mut self, board: &Board, floor: Value, beta: Value) -> Searched {
        if let Some(value) = self.enter(board) {
            return Ok(value);
        }
        let ply = self.ply();
        let on_pv = beta - floor > 1;
        let entry = self.probe(board);
        if let Some(entry) = entry.filter(|entry| !on_pv && entry.settles(beta)) {
            return Ok(entry.value);
        }
        let was_on_pv = entry.is_some_and(|entry| entry.was_on_pv);
        let mut result =
            TableEntry { step: None, value: -mate_at(ply), bound: None, evaluation: 0, depth: 0, was_on_pv };
        let mut hope = None;
        if !board.in_check() {
            result.evaluation = match entry {
                Some(entry) => entry.evaluation,
                None => self.evaluator.evaluate(board),
            };
            let evaluation = self.corrected(board, result.evaluation);
            let known = entry.filter(|entry| !is_decisive(entry.value) && entry.settles(evaluation));
            result.value = tempered(known.map_or(evaluation, |entry| entry.value), beta);
            if result.value >= beta {
                if entry.is_none() {
                    self.table.put(board.key(), ply, result);
                }
                return Ok(result.value);
            }
            if let Some(mate) = self.mate_in_one(board) {
                return Ok(mate);
            }
            hope = Some(evaluation + self.parameters.quiescence_futility_margin);
        }
        let mut alpha = floor.max(result.value);
        let last_square = self.path.last_step().map(Step::to);
        let checks = Checks::of(board);
        let is_apt = |&step: &Step| board.is_possible(step) && (board.is_capture(step) || board.in_check());
        let mut picker = Picker::of_captures(entry.and_then(|entry| entry.step).filter(is_apt));
        let mut number = 0;
        while let Some(step) = self.next_move(board, &checks, &mut picker) {
            number += 1;
            if result.value > -DECISIVE {
                if !board.is_capture(step) {
                    break;
                }
                let mut needed = -self.parameters.quiescence_see_margin;
                if let Some(hope) =
                    hope.filter(|_| last_square != Some(step.to()) && !checks.is_given_by(step))
                {
                    if number > 2 {
                        continue;
                    }
                    if hope + gain(board, step) <= alpha {
                        result.value = result.value.max(hope + gain(board, step));
                        continue;
                    }
                    needed = needed.max(alpha - hope);
                }
                if !see_at_least(board, step, needed) {
                    continue;
                }
            }
            let value = self.after(board, step, |tree, board| tree.quiesce(board, -beta, -alpha))?;
            result.value = result.value.max(value);
            if value > alpha {
                alpha = value;
                result.step = Some(step);
                if on_pv {
                    self.extend_line(step);
                }
            }
            if value >= beta {
                break;
            }
        }
        result.value = tempered(result.value, beta);
        result.bound = Some(if result.value >= beta { Bound::Lower } else { Bound::Upper });
        self.table.put(board.key(), ply, result);
        Ok(result.value)
    }
}
