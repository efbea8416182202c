//! The defender's answer to a check, for someone who is solving a problem.

use komadai_core::shogi::{Move, Position};

use super::position::MatePosition;
use super::proof::Prover;
use super::solution::LineFinder;
use super::table::{ATTACKER, DEFENDER, Plies, UNLIMITED};
use super::{Effort, is_solvable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defence {
    /// Mate comes in time, and this is the line against the longest defence. It is empty if the check was mate.
    Fails(Vec<Move>),
    /// After this there is no mate in the plies that are left, though there may be a longer one.
    Outlasts(Move),
    /// After this there is no mate at all.
    Escapes(Move),
    Unknown,
}

/// What the side in check in `position` does, if it is to be mated within `plies`, its own move included.
pub fn defend(position: &Position, plies: usize, stop: &dyn Fn() -> bool) -> Defence {
    if !position.in_check() || !is_solvable(position) {
        return Defence::Unknown;
    }
    if position.is_mated() {
        return Defence::Fails(Vec::new());
    }
    let node = MatePosition::new(position);
    let prover = || Prover::new(!position.turn(), Effort::FULL.megabytes, stop);
    let line =
        |prover: &mut Prover, plies| LineFinder::solution(prover, &node, plies, Effort::FULL.further_nodes);

    let mut in_time = prover();
    let (known, play) = in_time.prove(&node, plies.min(UNLIMITED as usize - 1) as Plies);
    if known.is_open() {
        return Defence::Unknown;
    }
    let outlasting = if known.is_won_by(ATTACKER) {
        // The prover takes every interposition for futile that the checking piece can capture. The line does not.
        match line(&mut in_time, known.plies) {
            Some((moves, true)) if moves.len() > plies => moves.first().copied(),
            Some((moves, _)) => return Defence::Fails(moves),
            None => None,
        }
    } else {
        play.map(|play| play.step.to_move())
    };

    // An escape teaches more than a delay, and the longest delay more than any other.
    let mut at_all = prover();
    let known = at_all.decide(&node, Effort::GLANCE.nodes * 4);
    at_all.node_limit = at_all.nodes + Effort::GLANCE.nodes;
    if known.is_won_by(DEFENDER)
        && !at_all.is_truncated
        && let (proof, Some(escape)) = at_all.prove(&node, UNLIMITED)
        && proof.is_won_by(DEFENDER)
    {
        return Defence::Escapes(escape.step.to_move());
    }
    let longest = if known.is_won_by(ATTACKER) { line(&mut at_all, known.plies) } else { None };
    let longest = longest.filter(|(moves, is_shortest)| *is_shortest && moves.len() > plies);
    longest.map(|(moves, _)| moves[0]).or(outlasting).map_or(Defence::Unknown, Defence::Outlasts)
}
