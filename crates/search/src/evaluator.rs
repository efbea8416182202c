//! The evaluation that a search uses. It is told of each move that is made and unmade.

use fearless_simd::Level;

use super::board::{Board, Step};
use super::cpu::at_best;
use super::evaluation::evaluate;
use super::nnue::{Accumulators, Network};
use super::value::{LARGEST_EVALUATION, Value};

pub struct Evaluator<'a> {
    /// None for the hand-made evaluation.
    accumulators: Option<Accumulators<'a>>,
    /// What a network's sum is divided by.
    scale: i32,
    level: Level,
}

impl<'a> Evaluator<'a> {
    /// A `scale` of 0 is the network's own.
    pub fn new(network: Option<&'a Network>, scale: i32) -> Self {
        let scale = if scale > 0 { scale } else { network.map_or(1, Network::scale) };
        Self { accumulators: network.map(Accumulators::new), scale, level: Level::new() }
    }

    /// Notes a move, or a pass, that is about to be made on `board`.
    #[inline(always)]
    pub fn push(&mut self, board: &Board, step: Option<Step>) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.push(board, step);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.pop();
        }
    }

    /// The worth of the position to the side to move. A network knows nothing of one that lacks a king.
    pub fn evaluate(&mut self, board: &Board) -> Value {
        if let Some(sum) = self.accumulators.as_mut().and_then(|accumulators| accumulators.sum(board)) {
            // A network counts 90 for a pawn.
            let centipawns = (sum / self.scale).saturating_mul(100) / 90;
            return centipawns.clamp(-LARGEST_EVALUATION, LARGEST_EVALUATION);
        }
        at_best(
            self.level,
            #[inline(always)]
            || evaluate(board),
        )
    }
}
