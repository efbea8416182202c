//! The evaluation that a search uses. It is told of each move that is made and unmade.

use fearless_simd::Level;

use super::board::{Board, Step};
use super::cpu::at_best;
use super::evaluation::evaluate;
use super::nnue::{Accumulators, Network};
use super::value::{LARGEST_EVALUATION, Value};

pub enum Evaluator<'a> {
    HandMade,
    /// `scale` is what the network's sum is divided by.
    Network {
        accumulators: Accumulators<'a>,
        scale: i32,
    },
}

impl<'a> Evaluator<'a> {
    /// A `scale` of 0 is the network's own.
    pub fn new(network: Option<&'a Network>, scale: i32) -> Self {
        let Some(network) = network else { return Self::HandMade };
        Self::Network {
            accumulators: Accumulators::new(network),
            scale: if scale > 0 { scale } else { network.scale() },
        }
    }

    /// Notes a move, or a pass, that is about to be made on `board`.
    #[inline(always)]
    pub fn push(&mut self, board: &Board, step: Option<Step>) {
        if let Self::Network { accumulators, .. } = self {
            accumulators.push(board, step);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Self::Network { accumulators, .. } = self {
            accumulators.pop();
        }
    }

    /// The worth of the position to the side to move. A network knows nothing of one that lacks a king.
    pub fn evaluate(&mut self, board: &Board) -> Value {
        if let Self::Network { accumulators, scale } = self
            && let Some(sum) = accumulators.sum(board)
        {
            // A network counts 90 for a pawn.
            let centipawns = (sum / *scale).saturating_mul(100) / 90;
            return centipawns.clamp(-LARGEST_EVALUATION, LARGEST_EVALUATION);
        }
        at_best(
            Level::new(),
            #[inline(always)]
            || evaluate(board),
        )
    }
}
