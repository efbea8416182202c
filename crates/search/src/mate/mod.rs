//! The mate solver: whether the side to move mates by checks alone, and how.
//!
//! ```
//! use komadai_search::mate::{self, Effort, MateResult};
//!
//! let result = mate::solve(&"4k4/9/4P4/9/9/9/9/9/9 b G 1".parse()?, Effort::FULL, &|| false);
//! assert_eq!(result, MateResult::Mate { moves: vec!["G*5b".parse()?], shortest: true });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each function gives up soon after `stop` returns true. A long mate needs a few megabytes of stack.

mod defence;
mod generation;
mod length;
mod position;
mod proof;
mod solution;
mod soundness;
mod table;

use std::collections::HashMap;

use komadai_core::shogi::{History, Move, Position, Problem};

pub use self::defence::{Defence, defend};
use self::position::{MatePosition, PositionId};
use self::proof::Prover;
use self::solution::LineFinder;
pub use self::soundness::{is_only_solution, leaves_pieces};
use self::table::{ATTACKER, DEFENDER};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MateResult {
    Mate {
        /// In a problem, where the attacker has no king, futile interpositions are left out, also at the end.
        moves: Vec<Move>,
        /// Whether it is proved that there is no shorter mate.
        shortest: bool,
    },
    NoMate,
    Unknown,
}

/// What a search may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub megabytes: usize,
    /// On finding a mate.
    pub nodes: u64,
    /// On finding a shorter one, counted afresh from each that is found. A game gets four times as many, since
    /// its interpositions must all be played out.
    pub further_nodes: u64,
}

/// Another way to mate (余詰).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SecondSolution {
    /// The index in the solution of the move that it replaces.
    pub ply: usize,
    pub moves: Vec<Move>,
    /// It differs only at the last move, in promoting or not, or in how far off a piece is dropped.
    pub minor: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SecondSolutions {
    pub found: Vec<SecondSolution>,
    /// Whether every other check was either refuted or found to mate.
    pub complete: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MateStatus {
    /// How the side to move mates.
    pub mate: Option<Vec<Move>>,
    /// How the other side would mate after a pass (詰めろ).
    pub threat: Option<Vec<Move>>,
}

impl Effort {
    /// A shorter mate is looked for during about a quarter of a second.
    pub const FULL: Self = Self { megabytes: 256, nodes: u64::MAX, further_nodes: 250_000 };
    /// The first mate that turns up, however long.
    pub const ANY: Self = Self { further_nodes: 0, ..Self::FULL };
    /// Some hundredths of a second.
    pub const GLANCE: Self = Self { megabytes: 8, nodes: 50_000, further_nodes: 20_000 };
}

impl MateResult {
    pub fn into_moves(self) -> Option<Vec<Move>> {
        match self {
            Self::Mate { moves, .. } => Some(moves),
            Self::NoMate | Self::Unknown => None,
        }
    }
}

/// Whether the solver takes `position`: a possible one, or a joke problem with several pawns on a file
/// or a piece that can never move.
pub fn is_solvable(position: &Position) -> bool {
    position
        .problems()
        .iter()
        .all(|problem| matches!(problem, Problem::TwoPawns { .. } | Problem::DeadPiece(..)))
}

/// Solves the last position of `game`. No mate goes through a position's fourth occurrence.
pub fn solve(game: &History, effort: Effort, stop: &dyn Fn() -> bool) -> MateResult {
    let mut position = *game.start();
    let mut occurrences = HashMap::from([(*game.start(), 1)]);
    for &mv in game.moves() {
        position.apply(mv);
        *occurrences.entry(position).or_insert(0) += 1;
    }
    occurrences.retain(|_, &mut count| count >= 3);
    solve_without(
        &position,
        occurrences.keys().map(|position| MatePosition::new(position).id()).collect(),
        effort,
        stop,
    )
}

/// Solves a position with no past. The result is unknown unless it [`is_solvable`].
pub fn solve_position(position: &Position, effort: Effort, stop: &dyn Fn() -> bool) -> MateResult {
    if is_solvable(position) {
        solve_without(position, Vec::new(), effort, stop)
    } else {
        MateResult::Unknown
    }
}

fn solve_without(
    position: &Position,
    barred: Vec<PositionId>,
    effort: Effort,
    stop: &dyn Fn() -> bool,
) -> MateResult {
    let mut prover = Prover::new(position.turn(), effort.megabytes, stop);
    let node = MatePosition::new(position);
    prover.barred = barred;
    let known = prover.decide(&node, effort.nodes);
    if known.is_won_by(ATTACKER) {
        let is_game = position.king(position.turn()).is_some();
        let nodes = effort.further_nodes.saturating_mul(if is_game { 4 } else { 1 });
        let solution = LineFinder::solution(&mut prover, &node, known.plies, nodes);
        return solution
            .map_or(MateResult::Unknown, |(moves, shortest)| MateResult::Mate { moves, shortest });
    }
    if known.is_won_by(DEFENDER) && !prover.is_truncated { MateResult::NoMate } else { MateResult::Unknown }
}

/// A quick look for mates by either side. It misses those that take long to find.
pub fn status(position: &Position, stop: &dyn Fn() -> bool) -> MateStatus {
    let mate = |position: &Position| solve_position(position, Effort::GLANCE, stop).into_moves();
    // A side in check cannot pass, and the position that would follow is impossible.
    let mut passed = *position;
    passed.set_turn(!position.turn());
    MateStatus { mate: mate(position), threat: mate(&passed) }
}

/// The checks that leave `solution` and still mate. One that only wanders back into it (迂回手順) is none.
pub fn second_solutions(start: &Position, solution: &[Move], stop: &dyn Fn() -> bool) -> SecondSolutions {
    let mut result = SecondSolutions { found: Vec::new(), complete: false };
    let mut positions = vec![*start];
    for &mv in solution {
        let Ok(next) = positions[positions.len() - 1].checked(mv) else { return result };
        positions.push(next);
    }
    if !is_solvable(start) {
        return result;
    }
    let mut open = Vec::new();
    for (ply, position) in positions[..solution.len()].iter().enumerate().step_by(2) {
        let node = MatePosition::new(position);
        let mut checks = Vec::new();
        node.checks(|play| checks.push(play));
        checks.retain(|&play| play.step.to_move() != solution[ply] && position.is_legal(play.step.to_move()));
        open.extend(checks.into_iter().map(|play| (ply, play.step.to_move(), node.after(play))));
    }
    // Rounds of growing effort, so that one hard check does not take all the time.
    let mut nodes = Effort::GLANCE.nodes;
    while !open.is_empty() && !stop() {
        open.retain(|&(ply, mv, ref node)| {
            if stop() {
                return true;
            }
            let mut prover = Prover::new(start.turn(), Effort::FULL.megabytes, stop);
            for position in positions[..=ply].iter() {
                prover.enter(MatePosition::new(position).id());
            }
            let known = prover.decide(node, nodes);
            if !known.is_won_by(ATTACKER) {
                return known.is_open();
            }
            let rest = LineFinder::solution(&mut prover, node, known.plies, Effort::GLANCE.further_nodes);
            // A problem of one move has no other to be judged by.
            let minor =
                ply > 0 && ply + 1 == solution.len() || is_variant(&positions[ply], solution[ply], mv);
            let second = |(rest, _)| SecondSolution { ply, moves: [vec![mv], rest].concat(), minor };
            rest.map(|rest| result.found.push(second(rest))).is_none()
        });
        nodes = nodes.saturating_mul(8);
    }
    result.found.sort_by_key(|second| (second.ply, second.moves.len()));
    SecondSolutions { complete: open.is_empty(), ..result }
}

/// Whether two checks differ only in promoting, or in the distance from which a piece is dropped.
fn is_variant(position: &Position, one: Move, other: Move) -> bool {
    let direction = |mv: Move| {
        let king = position.king(!position.turn())?;
        Some((mv.to().file().cmp(&king.file()), mv.to().rank().cmp(&king.rank())))
    };
    match (one, other) {
        (Move::Drop { role, .. }, Move::Drop { role: same, .. }) => {
            role == same && direction(one) == direction(other)
        }
        _ => (one.origin(), one.to()) == (other.origin(), other.to()),
    }
}
