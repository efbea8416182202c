//! A network's weights, and the way from its sums to a value.

use fearless_simd::Simd;
use komadai_core::shogi::{ByColor, Color};

use super::features::{self, KINGS, seen_by};
use super::layers::{self, ByteLanes, Lanes, LastLayer, Layer, MOST_OUTPUTS, Outputs, Places};
use super::shape::{Buckets, Family, Shape};
use super::weights::Weights;
use crate::board::Board;

pub struct Network {
    pub(super) shape: Shape,
    pub(super) biases: Vec<Lanes>,
    /// A row as long as the biases for each feature.
    pub(super) rows: Weights,
    /// For each bucket.
    pub(super) layers: Vec<Layers>,
    pub(super) progress: Option<Progress>,
    pub(super) scale: i32,
}

pub struct Layers {
    pub first: Layer,
    pub second: Layer,
    pub last: LastLayer,
}

/// How far a game has gone, as a logit in units of 1/65,536.
pub struct Progress {
    pub bias: i32,
    /// For each square of a side's king, and each piece.
    pub weights: Vec<i32>,
    /// The logit at which each part but the first begins.
    pub bounds: Vec<i64>,
}

impl Progress {
    pub const WEIGHTS: usize = 81 * KINGS;

    /// YaneuraOu first cuts the game into 256 parts.
    pub fn new(bias: i32, weights: Vec<i32>, parts: usize) -> Self {
        let bound = |part: usize| {
            let share = (256 * part).div_ceil(parts) as f64 / 256.0;
            ((share / (1.0 - share)).ln() * 65_536.0).round() as i64
        };
        Self { bias, weights, bounds: (1..parts).map(bound).collect() }
    }

    fn part(&self, board: &Board, kings: ByColor<usize>) -> usize {
        let mut logit = i64::from(self.bias);
        for number in features::numbers(board).iter().filter(|number| usize::from(number.black) < KINGS) {
            for side in Color::ALL {
                logit += i64::from(self.weights[kings[side] * KINGS + usize::from(number[side])]);
            }
        }
        self.bounds.partition_point(|&bound| bound <= logit)
    }
}

/// Where each side sees its own king, if both have one.
pub fn kings(board: &Board) -> Option<ByColor<usize>> {
    let [black, white] = Color::ALL.map(|side| board.king(side).map(|king| seen_by(side, king)));
    Some(ByColor { black: black?, white: white? })
}

/// Room for the layers' inputs and outputs.
pub struct Workspace {
    inputs: Vec<ByteLanes>,
    places: Places,
    outputs: Outputs,
    hidden: [ByteLanes; 2 * MOST_OUTPUTS / 32 + 1],
}

impl Workspace {
    pub fn new(shape: Shape) -> Self {
        let inputs = vec![ByteLanes::default(); shape.layers()[0].0 / 32];
        Self { inputs, places: [0; _], outputs: Outputs::default(), hidden: Default::default() }
    }
}

impl Network {
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What its sum is divided by to give a value (`FV_SCALE`).
    pub fn scale(&self) -> i32 {
        self.scale
    }

    #[inline(always)]
    fn bucket(&self, board: &Board, kings: ByColor<usize>) -> usize {
        let Family::Sfnn(Buckets { by_kings, by_progress }) = self.shape.family else { return 0 };
        let third = |side: Color| kings[side] % 9 / 3;
        let place = if by_kings { 3 * third(board.turn()) + third(!board.turn()) } else { 0 };
        place * by_progress + self.progress.as_ref().map_or(0, |progress| progress.part(board, kings))
    }

    /// The last layer's sum, from the sums of the side to move and of the other.
    #[inline(always)]
    pub(super) fn forward<S: Simd>(
        &self,
        simd: S,
        board: &Board,
        kings: ByColor<usize>,
        sums: [&[Lanes]; 2],
        Workspace { inputs, places, outputs, hidden }: &mut Workspace,
    ) -> i32 {
        let Layers { first, second, last } = &self.layers[self.bucket(board, kings)];
        let is_classic = self.shape.family == Family::Classic;
        let half = inputs.len() / 2;
        let (own, other) = inputs.split_at_mut(half);
        if is_classic {
            layers::clip(simd, sums[0], own);
            layers::clip(simd, sums[1], other);
        } else {
            layers::multiply_halves(simd, sums[0], own);
            layers::multiply_halves(simd, sums[1], other);
        }
        first.apply_sparsely(simd, inputs, places, outputs);

        let [count, second_count] = self.shape.hidden;
        let shortcut = if self.shape.has_shortcut() { outputs.as_flattened()[count] } else { 0 };
        let squares = if is_classic { 0 } else { count };
        let bytes: &mut [i8] = bytemuck::cast_slice_mut(hidden);
        layers::activate(simd, outputs, squares, true, bytes);
        layers::activate(simd, outputs, count, false, &mut bytes[squares..]);
        second.apply(simd, hidden, squares + count, outputs);

        layers::activate(simd, outputs, second_count, false, bytemuck::cast_slice_mut(hidden));
        last.apply(simd, hidden).wrapping_add(shortcut)
    }
}
