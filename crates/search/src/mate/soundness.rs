//! Whether a problem is fit to be set to a learner.

use komadai_core::shogi::{Move, Position, Role};

use super::position::MatePosition;
use super::proof::Prover;
use super::table::{ATTACKER, DEFENDER, Plies};
use super::{Effort, MateResult, is_solvable, solve_position};

const EFFORT: Effort = Effort { megabytes: 8, nodes: 2_000, further_nodes: 20_000 };

fn end_of(start: &Position, moves: &[Move]) -> Position {
    moves.iter().fold(*start, |position, &mv| position.after(mv))
}

/// Whether `start` is a problem, with no attacking king, and `solution` leaves the attacker pieces in hand (駒余り).
pub fn leaves_pieces(start: &Position, solution: &[Move]) -> bool {
    let attacker = start.turn();
    let end = end_of(start, solution);
    start.king(attacker).is_none() && Role::HAND.iter().any(|&role| end.in_hand(attacker, role) > 0)
}

/// Whether `solution` is the only one in the strictest sense. No other check mates at any turn, not even the last;
/// any other defence is mated sooner, or as soon with a piece left over; nothing is left in hand; and no mate
/// needs the rule about futile interpositions. It is false too if a few thousand positions do not settle that.
pub fn is_only_solution(start: &Position, solution: &[Move]) -> bool {
    solution.len() % 2 == 1
        && is_solvable(start)
        && start.checks_throughout(solution)
        && solution.iter().try_fold(*start, |position, &mv| position.checked(mv).ok()).is_some()
        && !leaves_pieces(start, solution)
        && has_no_other_check(start, solution)
        && end_of(start, solution).is_mated()
        && (1..solution.len()).step_by(2).all(|ply| has_no_other_defence(start, solution, ply))
}

fn has_no_other_check(start: &Position, solution: &[Move]) -> bool {
    let mut prover = Prover::new(start.turn(), EFFORT.megabytes, &|| false);
    // Most drafts fail here, which is the cheapest test.
    prover.node_limit = EFFORT.nodes;
    let first = MatePosition::new(&start.after(solution[0]));
    if !prover.prove(&first, solution.len() as Plies - 1).0.is_won_by(ATTACKER) {
        return false;
    }
    let mut others = Vec::new();
    for ply in (0..solution.len()).step_by(2) {
        let node = MatePosition::new(&end_of(start, &solution[..ply]));
        node.checks(|check| {
            others.extend((check.step.to_move() != solution[ply]).then(|| node.after(check)))
        });
    }
    others.iter().all(|node| prover.decide(node, EFFORT.nodes).is_won_by(DEFENDER)) && !prover.is_truncated
}

fn has_no_other_defence(start: &Position, solution: &[Move], ply: usize) -> bool {
    let checked = end_of(start, &solution[..ply]);
    let left = solution.len() - ply - 1;
    checked.legal_moves().filter(|&mv| mv != solution[ply]).all(|defence| {
        let after = checked.after(defence);
        let MateResult::Mate { moves, .. } = solve_position(&after, EFFORT, &|| false) else { return false };
        end_of(&after, &moves).is_mated()
            && (moves.len() < left || moves.len() == left && leaves_pieces(&after, &moves))
    })
}
