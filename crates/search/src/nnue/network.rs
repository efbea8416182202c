//! A network's weights, and the way from its sums to a value.

use fearless_simd::Simd;
use komadai_core::shogi::{ByColor, Color};

use super::features::{self, KINGS, seen_by};
use super::layers::{self, Lanes, Layer, MOST_OUTPUTS};
use super::shape::{Buckets, Family, Shape};
use super::weights::Weights;
use crate::board::Board;

pub struct Network {
    pub(super) shape: Shape,
    pub(super) biases: Vec<Lanes>,
    /// A row as long as the biases for each feature.
    pub(super) rows: Weights,
    /// For each bucket.
    pub(super) layers: Vec<[Layer; 3]>,
    pub(super) progress: Option<Progress>,
    pub(super) scale: i32,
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

fn clipped(sum: i32) -> i16 {
    (sum >> 6).clamp(0, 127) as i16
}

fn squared(sum: i32) -> i16 {
    (i64::from(sum).pow(2) >> 19).min(127) as i16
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
    pub(super) fn row(&self, row: usize) -> &[Lanes] {
        bytemuck::cast_slice(&self.rows[row * self.shape.width..][..self.shape.width])
    }

    fn bucket(&self, board: &Board, kings: ByColor<usize>) -> usize {
        let Family::Sfnn(Buckets { by_kings, by_progress }) = self.shape.family else { return 0 };
        let third = |side: Color| kings[side] % 9 / 3;
        let place = if by_kings { 3 * third(board.turn()) + third(!board.turn()) } else { 0 };
        place * by_progress + self.progress.as_ref().map_or(0, |progress| progress.part(board, kings))
    }

    /// The last layer's sum, from the sums of the side to move and of the other. `inputs` is room for both.
    #[inline(always)]
    pub(super) fn forward<S: Simd>(
        &self,
        simd: S,
        board: &Board,
        kings: ByColor<usize>,
        sums: [&[Lanes]; 2],
        inputs: &mut [Lanes],
    ) -> i32 {
        let [first, second, last] = &self.layers[self.bucket(board, kings)];
        let is_classic = self.shape.family == Family::Classic;
        let inputs = &mut inputs[..self.shape.layers()[0].0 / Lanes::COUNT];
        let half = inputs.len() / 2;
        for (sums, inputs) in sums.into_iter().zip(inputs.chunks_mut(half)) {
            if is_classic {
                layers::clip(simd, sums, inputs)
            } else {
                layers::multiply_halves(simd, sums, inputs)
            }
        }
        let mut outputs = [0; MOST_OUTPUTS];
        first.apply(simd, inputs, &mut outputs);

        let [count, second_count] = self.shape.hidden;
        let shortcut = if self.shape.has_shortcut() { outputs[count] } else { 0 };
        let mut hidden = [0; 2 * MOST_OUTPUTS];
        let (squares, plain) = hidden.split_at_mut(if is_classic { 0 } else { count });
        activate(&outputs, squares, squared);
        activate(&outputs[..count], plain, clipped);
        let mut lanes = [Lanes::default(); 2 * MOST_OUTPUTS / Lanes::COUNT];
        let used = self.shape.layers()[1].0.div_ceil(Lanes::COUNT);
        for (lanes, numbers) in lanes[..used].iter_mut().zip(hidden.as_chunks().0) {
            lanes.0 = *numbers;
        }
        second.apply(simd, &lanes[..used], &mut outputs);

        let used = second_count.div_ceil(Lanes::COUNT);
        for (lanes, sums) in lanes[..used].iter_mut().zip(outputs[..second_count].chunks(Lanes::COUNT)) {
            *lanes = Lanes::default();
            activate(sums, &mut lanes.0, clipped);
        }
        last.apply(simd, &lanes[..used], &mut outputs);
        outputs[0].wrapping_add(shortcut)
    }
}

#[inline(always)]
fn activate(sums: &[i32], inputs: &mut [i16], activation: impl Fn(i32) -> i16) {
    for (input, &sum) in inputs.iter_mut().zip(sums) {
        *input = activation(sum);
    }
}
