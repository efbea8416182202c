//! The moves of one position: which are left out, which are extended, and which are reduced.

use komadai_core::shogi::Bound;

use super::learning::Failures;
use super::{Expectation, Node, Searched, Tree, bound};
use crate::board::{Board, Checks, Step, tabulate};
use crate::cpu::at_best;
use crate::exchange::{gain, see_at_least};
use crate::ordering::Picker;
use crate::value::{DECISIVE, INFINITE, Value, is_decisive, mate_at};

/// The natural logarithm in 64ths, near enough: that of base 2 is taken as straight between powers of two.
#[inline(always)]
fn logarithm(number: i32) -> i32 {
    static LOGARITHMS: [u16; 256] = tabulate!(number < 256, 0 => match number {
        0 => 0,
        _ => {
            let power = number.ilog2() as usize;
            ((power * 256 + (number << 8 >> power) - 256) * 45 / 256) as u16
        }
    });
    LOGARITHMS[number.clamp(0, 255) as usize].into()
}

/// A move as it comes up to be searched.
#[derive(Clone, Copy)]
pub struct Attempt {
    step: Step,
    /// From 1.
    number: i32,
    captures: bool,
    checks: bool,
    history: i32,
    /// In hundredths of a ply, for its lateness alone.
    lateness: i32,
}

/// What a search without the hash move has shown.
enum Singularity {
    /// The hash move is to be searched by this many plies more.
    Extension(i32),
    /// Another move reaches beta too (multi-cut).
    Cutoff(Value),
}

impl Tree<'_> {
    #[inline(always)]
    pub fn attempt(
        &mut self,
        board: &Board,
        checks: &Checks,
        step: Step,
        number: i32,
        node: &Node,
    ) -> Attempt {
        let captures = board.is_capture(step);
        let contexts = self.contexts(0);
        let parameters = &self.parameters;
        let history = match captures {
            true => self.history.capture(step, board.cell(step.to())) + 6 * gain(board, step),
            false => self.history.quiet(step, contexts),
        };
        let lateness = parameters.reduction_base
            + logarithm(node.depth) * logarithm(number) * parameters.reduction_slope / 4096
            + parameters.reduction_not_improving * i32::from(!node.improving);
        Attempt { step, number, captures, checks: checks.is_given_by(step), history, lateness }
    }

    /// Whether a move is too unpromising to search at all.
    #[inline(always)]
    fn is_futile(&self, board: &Board, attempt: &Attempt, alpha: Value, node: &Node) -> bool {
        let Attempt { step, history, .. } = *attempt;
        let parameters = &self.parameters;
        let depth = node.depth - 1 - attempt.lateness / 100;
        let falls_short =
            |margin: Value| node.evaluation.is_some_and(|evaluation| evaluation + margin <= alpha);
        if attempt.captures || attempt.checks {
            let margin = gain(board, step) + parameters.capture_futility_margin * (1 + depth) + history / 16;
            return !attempt.checks && depth < 7 && falls_short(margin)
                || !see_at_least(board, step, -parameters.capture_see_margin * node.depth);
        }
        if history < -parameters.history_pruning_margin * node.depth {
            return true;
        }
        let depth = depth + history / parameters.history_per_ply;
        depth < 10
            && falls_short(
                gain(board, step) + parameters.futility_margin + parameters.futility_per_ply * depth,
            )
            || !see_at_least(board, step, -parameters.quiet_see_margin * depth.max(0).pow(2))
    }

    /// In hundredths of a ply.
    #[inline(always)]
    fn reduction(&mut self, attempt: &Attempt, alpha: Value, node: &Node) -> i32 {
        let many_cutoffs = self.frame(1).cutoffs > 2;
        let parameters = &self.parameters;
        let is_promising = node.entry.is_some_and(|entry| entry.bound.is_some() && entry.value > alpha);
        let pv_halves = i32::from(node.was_on_pv) * (2 + i32::from(node.on_pv()) + i32::from(is_promising));
        attempt.lateness - parameters.reduction_relief_pv * pv_halves / 2
            + parameters.reduction_expected_cutoff * i32::from(node.expectation == Expectation::Cut)
            + parameters.reduction_hash_capture * i32::from(node.hash_move_captures && !attempt.captures)
            + parameters.reduction_many_cutoffs * i32::from(many_cutoffs)
            - parameters.reduction_relief_check * i32::from(attempt.checks)
            - parameters.reduction_relief_capture * i32::from(attempt.captures)
            - attempt.history * 100 / parameters.reduction_history_divisor
    }

    /// Whether the hash move stands alone, by a shallow search of all the others.
    #[inline(always)]
    fn singularity(
        &mut self,
        board: &Board,
        step: Step,
        beta: Value,
        node: &Node,
    ) -> Result<Singularity, super::Interrupted> {
        let is_due = node.excluded.is_none()
            && node.depth >= 6 + i32::from(node.was_on_pv)
            && (self.ply() as i32) < 2 * self.root_depth;
        let is_trusted = |entry: &crate::table::TableEntry| {
            is_due && entry.is_floor() && entry.depth + 3 >= node.depth && !is_decisive(entry.value)
        };
        let Some(entry) = node.entry.filter(is_trusted) else { return Ok(Singularity::Extension(0)) };
        let parameters = self.parameters;
        let tenths = parameters.singular_margin * (1 + i32::from(node.was_on_pv && !node.on_pv()));
        let mark = entry.value - tenths * node.depth / 10;
        let others = Node {
            depth: (node.depth - 1) / 2,
            expectation: if node.on_pv() { Expectation::All } else { node.expectation },
            excluded: Some(step),
            ..*node
        };
        let value = self.search_moves(board, mark - 1, mark, others)?;
        let shortfall =
            mark - value - 250 * i32::from(node.on_pv()) - 150 * i32::from(node.hash_move_captures);
        Ok(match value {
            _ if value < mark => Singularity::Extension(
                1 + i32::from(shortfall > parameters.double_extension_margin)
                    + i32::from(shortfall > parameters.triple_extension_margin),
            ),
            _ if value >= beta && !is_decisive(value) => Singularity::Cutoff(value),
            _ if entry.value >= beta || node.expectation == Expectation::Cut => Singularity::Extension(-2),
            _ => Singularity::Extension(0),
        })
    }

    /// The value of a move. Any but the first is looked at with a narrow window and less deeply, and again only
    /// if it then beats `alpha`. `best` is the best value so far.
    #[inline(always)]
    pub fn search_move(
        &mut self,
        board: &Board,
        attempt: &Attempt,
        [best, alpha, beta]: [Value; 3],
        extension: i32,
        node: &Node,
    ) -> Searched {
        let mut depth = node.depth - 1 + extension;
        let is_reduced = node.depth >= 2 && attempt.number > 1;
        let mut reduced = depth;
        if is_reduced {
            let plies = self.reduction(attempt, alpha, node) / 100;
            reduced = (depth - plies).min(depth + 1).max(1) + i32::from(node.on_pv());
        }
        self.frame(0).number = attempt.number;
        self.frame(0).reduction = depth - reduced;
        let is_hash_move = Some(attempt.step) == node.hash_move;
        self.after(
            board,
            attempt.step,
            #[inline(always)]
            |tree, board| {
                let mut value = INFINITE;
                if attempt.number > 1 || !node.on_pv() {
                    let expectation = if is_reduced { Expectation::Cut } else { node.expectation.next() };
                    value = -tree.search(board, -alpha - 1, -alpha, reduced, expectation)?;
                    tree.frame(-1).reduction = 0;
                }
                if is_reduced && value > alpha {
                    depth += i32::from(reduced < depth && value > best + tree.parameters.deeper_margin);
                    depth -= i32::from(value < best + 10);
                    if depth > reduced {
                        value = -tree.search(board, -alpha - 1, -alpha, depth, node.expectation.next())?;
                    }
                    if !attempt.captures {
                        let contexts = tree.contexts(1);
                        tree.history.credit_following(
                            attempt.step,
                            contexts,
                            tree.parameters.history_bonus_most / 2,
                        );
                    }
                }
                if node.on_pv() && value > alpha {
                    // A line that was searched deeply before is not left to quiescence.
                    let is_known = is_hash_move && node.entry.is_some_and(|entry| entry.depth > 1);
                    value =
                        -tree.search(board, -beta, -alpha, depth.max(is_known.into()), Expectation::Pv)?;
                }
                Ok(-value)
            },
        )
    }

    pub(super) fn search_moves(&mut self, board: &Board, alpha: Value, beta: Value, node: Node) -> Searched {
        at_best(
            self.level,
            #[inline(always)]
            || self.go_through_moves(board, alpha, beta, node),
        )
    }

    #[inline(always)]
    fn go_through_moves(&mut self, board: &Board, floor: Value, beta: Value, mut node: Node) -> Searched {
        let checks = Checks::of(board);
        let mut picker = Picker::new(node.hash_move);
        let mut failures = Failures::default();
        let mut alpha = floor;
        let mut best = -INFINITE;
        let mut best_step = None;
        let mut number = 0;
        while let Some(step) = self.next_move(board, &checks, &mut picker) {
            if Some(step) == node.excluded {
                continue;
            }
            number += 1;
            let attempt = self.attempt(board, &checks, step, number, &node);
            // Nothing is pruned until some move is known not to lose, so a mate that is reported is real.
            if best > -DECISIVE {
                let enough =
                    (self.parameters.late_move_count + node.depth.pow(2)) * (1 + i32::from(node.improving));
                picker.skip_quiets |= 2 * number >= enough;
                if self.is_futile(board, &attempt, alpha, &node) {
                    // All that is known of a move that was not searched is that it is unlikely to gain much.
                    best = best.max(node.evaluation.unwrap_or(best).min(alpha));
                    continue;
                }
            }
            let mut extension = 0;
            if Some(step) == node.hash_move {
                match self.singularity(board, step, beta, &node)? {
                    Singularity::Extension(plies) => extension = plies,
                    Singularity::Cutoff(value) => return Ok(value),
                }
            }
            let value = self.search_move(board, &attempt, [best, alpha, beta], extension, &node)?;
            node.depth += i32::from(extension > 1);
            best = best.max(value);
            if value <= alpha {
                failures.push(step);
                continue;
            }
            best_step = Some(step);
            if node.on_pv() {
                self.extend_line(step);
            }
            if value >= beta {
                self.frame(0).cutoffs += 1;
                break;
            }
            alpha = value;
            // With a good move in hand, the others are less likely to matter.
            node.depth -= i32::from((3..14).contains(&node.depth) && !is_decisive(value));
        }
        if number == 0 {
            return Ok(if node.excluded.is_some() { floor } else { -mate_at(self.ply()) });
        }
        // A value beyond beta comes from a search that stopped as soon as it could.
        if best >= beta && !is_decisive(best) && !is_decisive(beta) {
            best = (best * node.depth + beta) / (node.depth + 1);
        }
        match best_step {
            Some(step) => self.learn_from_best(board, step, &failures, node.depth),
            None => self.learn_from_failure(best, &node),
        }
        if node.excluded.is_none() {
            let bound = bound(best, floor, beta);
            node.was_on_pv |= bound == Bound::Upper && self.frame(-1).was_on_pv;
            self.table.put(board.key(), self.ply(), node.result(best_step, best, Some(bound)));
            self.learn_correction(board, best_step, best, &node);
        }
        Ok(best)
    }

    /// The root's legal moves, in the order in which any other position's would be tried.
    pub fn in_order(&mut self, board: &Board) -> Vec<Step> {
        let checks = Checks::of(board);
        let mut picker = Picker::new(None);
        std::iter::from_fn(|| self.next_move(board, &checks, &mut picker)).collect()
    }
}
