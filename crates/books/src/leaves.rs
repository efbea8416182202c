//! The positions whose search matters most to a book.
//!
//! For each side, the lines from the root are followed in order of their cost. Each ply costs a little, and each move what
//! it loses against the best by minimax: much more if it is that side's own, which it need not play.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use komadai_core::shogi::{Color, History, Move, Position};

use crate::graph::{self, Graph};
use crate::solve::Values;

const PLY_COST: u32 = 10;
const OWN_LOSS_FACTOR: u32 = 4;
/// A score beyond this costs too: the opening is over.
const DECIDED: u32 = 400;
/// A move with no score loses this for being played 1/e times as often as the usual one.
const RARITY_COST: f64 = 30.0;

/// A position to search, with a way to it.
#[derive(Clone, Debug)]
pub struct Leaf {
    pub history: History,
    /// Otherwise the book has it, but with no scores.
    pub is_new: bool,
}

struct Step {
    position: Position,
    side: Color,
    /// The step before, and the move from there.
    from: Option<(usize, Move)>,
}

fn history(root: &History, steps: &[Step], mut at: usize) -> Option<History> {
    let mut moves = Vec::new();
    while let Some((before, mv)) = steps[at].from {
        moves.push(mv);
        at = before;
    }
    root.clone().followed_by(moves.into_iter().rev()).ok()
}

/// Up to `count` positions that the book lacks, or has with no scores. Each is added to `taken`, and none is there yet.
pub(crate) fn choose(
    graph: &Graph,
    values: &Values,
    root: &History,
    count: usize,
    taken: &mut HashSet<u128>,
) -> Vec<Leaf> {
    let mut steps = Vec::from(Color::ALL.map(|side| Step { position: *root.position(), side, from: None }));
    let mut queue = BinaryHeap::from([Reverse((0u32, 0)), Reverse((0, 1))]);
    let mut visited = HashSet::new();
    let mut leaves = Vec::new();
    while leaves.len() < count
        && let Some(Reverse((cost, at))) = queue.pop()
    {
        let Step { position, side, .. } = steps[at];
        let found = graph.find(&position);
        let Some(number) = found.filter(|&number| graph.nodes[number].has_scores()) else {
            if !position.is_mated() && taken.insert(graph::key(&position)) {
                leaves.extend(
                    history(root, &steps, at).map(|history| Leaf { history, is_new: found.is_none() }),
                );
            }
            continue;
        };
        if !visited.insert((number, side == position.turn())) {
            continue;
        }
        let node = &graph.nodes[number];
        let most = node.edges.iter().map(|edge| edge.count).max().unwrap_or(0);
        for edge in &node.edges {
            let (loss, excess) = match values.0[number].zip(values.of(edge)) {
                Some((best, own)) => (
                    best.score.abs_diff(own.score).into(),
                    u32::from(own.score.unsigned_abs()).saturating_sub(DECIDED),
                ),
                None => {
                    ((((f64::from(most) + 1.0) / (f64::from(edge.count) + 1.0)).ln() * RARITY_COST) as u32, 0)
                }
            };
            let factor = if side == position.turn() { OWN_LOSS_FACTOR } else { 1 };
            let mv = node.orient(edge.mv, &position);
            queue.push(Reverse((cost.saturating_add(PLY_COST + loss * factor + excess), steps.len())));
            steps.push(Step { position: position.after(mv), side, from: Some((at, mv)) });
        }
    }
    leaves
}
