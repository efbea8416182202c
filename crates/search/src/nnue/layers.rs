//! The arithmetic, written once for every CPU's vector instructions.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8};

/// As many numbers as one instruction takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Lanes(pub [i16; Lanes::COUNT]);

/// The most outputs of a layer.
pub const MOST_OUTPUTS: usize = 128;

impl Lanes {
    pub const COUNT: usize = 16;

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> i16x16<S> {
        i16x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    fn clipped<S: Simd>(&self, simd: S) -> i16x16<S> {
        self.load(simd).max(i16x16::splat(simd, 0)).min(i16x16::splat(simd, 127))
    }
}

/// `sums` becomes `from`, with one row `added` and one `removed`.
#[inline(always)]
pub fn exchange<S: Simd>(simd: S, sums: &mut [Lanes], from: &[Lanes], added: &[Lanes], removed: &[Lanes]) {
    for (((sum, from), added), removed) in sums.iter_mut().zip(from).zip(added).zip(removed) {
        (from.load(simd) + added.load(simd) - removed.load(simd)).store_array(&mut sum.0);
    }
}

#[inline(always)]
pub fn add<S: Simd>(simd: S, sums: &mut [Lanes], row: &[Lanes]) {
    for (sum, weights) in sums.iter_mut().zip(row) {
        (sum.load(simd) + weights.load(simd)).store_array(&mut sum.0);
    }
}

#[inline(always)]
pub fn subtract<S: Simd>(simd: S, sums: &mut [Lanes], row: &[Lanes]) {
    for (sum, weights) in sums.iter_mut().zip(row) {
        (sum.load(simd) - weights.load(simd)).store_array(&mut sum.0);
    }
}

/// The inputs that a classic network takes from one side's sums.
#[inline(always)]
pub fn clip<S: Simd>(simd: S, sums: &[Lanes], inputs: &mut [Lanes]) {
    for (input, sum) in inputs.iter_mut().zip(sums) {
        sum.clipped(simd).store_array(&mut input.0);
    }
}

/// The inputs that an SFNN takes from one side's sums: half as many.
#[inline(always)]
pub fn multiply_halves<S: Simd>(simd: S, sums: &[Lanes], inputs: &mut [Lanes]) {
    let (first, second) = sums.split_at(sums.len() / 2);
    for ((input, first), second) in inputs.iter_mut().zip(first).zip(second) {
        ((first.clipped(simd) * second.clipped(simd)) >> 7).store_array(&mut input.0);
    }
}

/// A fully connected layer. Most inputs are 0, so it goes through those that are not, two neighbours at a time.
pub struct Layer {
    /// Padded to a multiple of 8.
    biases: Vec<i32>,
    /// For each pair of inputs and each 8 outputs: the pair's two weights for the first output, and so on.
    weights: Vec<Lanes>,
}

impl Layer {
    /// `weights` has a row of equal length for each bias.
    pub fn new(mut biases: Vec<i32>, weights: &[u8]) -> Self {
        let inputs = weights.len() / biases.len();
        biases.resize(biases.len().next_multiple_of(8), 0);
        let blocks = biases.len() / 8;
        let mut lanes = vec![Lanes::default(); inputs / 2 * blocks];
        for (at, weight) in weights.iter().enumerate() {
            let output = at / inputs;
            let input = at % inputs;
            lanes[input / 2 * blocks + output / 8].0[output % 8 * 2 + input % 2] =
                weight.cast_signed().into();
        }
        Self { biases, weights: lanes }
    }

    /// Fills the start of `outputs`.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, inputs: &[Lanes], outputs: &mut [i32; MOST_OUTPUTS]) {
        let mut first = 0;
        while first < self.biases.len() / 8 {
            first += match self.biases.len() / 8 - first {
                4.. => self.apply_blocks::<S, 4>(simd, first, inputs, outputs),
                2.. => self.apply_blocks::<S, 2>(simd, first, inputs, outputs),
                _ => self.apply_blocks::<S, 1>(simd, first, inputs, outputs),
            };
        }
    }

    /// Works out as many blocks of 8 outputs as fit in registers, from the block `first` on. It gives their number.
    #[inline(always)]
    fn apply_blocks<S: Simd, const BLOCKS: usize>(
        &self,
        simd: S,
        first: usize,
        inputs: &[Lanes],
        outputs: &mut [i32; MOST_OUTPUTS],
    ) -> usize {
        let stride = self.biases.len() / 8;
        let mut sums = [i32x8::splat(simd, 0); BLOCKS];
        for (block, sum) in sums.iter_mut().enumerate() {
            *sum = i32x8::from_slice(simd, &self.biases[(first + block) * 8..][..8]);
        }
        // One word has a bit for each of 64 pairs, so that the loop over them ends, and is mispredicted, seldom.
        for (inputs, weights) in inputs.chunks(8).zip(self.weights.chunks(64 * stride)) {
            let mut pairs = [0; 64];
            let mut active = 0;
            for (at, lanes) in inputs.iter().enumerate() {
                let some: i32x8<S> = lanes.load(simd).bitcast();
                some.store_slice(&mut pairs[at * 8..][..8]);
                active |= some.simd_gt(i32x8::splat(simd, 0)).to_bitmask() << (at * 8);
            }
            while active != 0 {
                let at = active.trailing_zeros() as usize;
                active &= active - 1;
                let pair: i16x16<S> = i32x8::splat(simd, pairs[at]).bitcast();
                for (sum, weights) in sums.iter_mut().zip(&weights[at * stride + first..][..BLOCKS]) {
                    *sum += pair.pairwise_dot_product(weights.load(simd));
                }
            }
        }
        for (block, sum) in sums.iter().enumerate() {
            sum.store_slice(&mut outputs[(first + block) * 8..][..8]);
        }
        BLOCKS
    }
}
