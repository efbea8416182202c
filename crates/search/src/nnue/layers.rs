//! The arithmetic, written once for every CPU's vector instructions.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x16, i32x8, u16x8};

use crate::board::tabulate;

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

/// `sums` becomes `from`, with some rows `added` and as many `removed`.
#[inline(always)]
pub fn exchange<S: Simd, const ROWS: usize>(
    simd: S,
    sums: &mut [Lanes],
    from: &[Lanes],
    added: [&[Lanes]; ROWS],
    removed: [&[Lanes]; ROWS],
) {
    // The lengths are checked here, and not in the loop.
    let sums = sums.as_chunks_mut::<2>().0;
    let count = sums.len();
    let from = &from.as_chunks::<2>().0[..count];
    let mut rows = [[from; 2]; ROWS];
    for row in 0..ROWS {
        rows[row] = [&added[row].as_chunks().0[..count], &removed[row].as_chunks().0[..count]];
    }
    for at in 0..count {
        for half in 0..2 {
            let mut sum = from[at][half].load(simd);
            for [added, removed] in rows {
                sum += added[at][half].load(simd) - removed[at][half].load(simd);
            }
            sum.store_array(&mut sums[at][half].0);
        }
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

/// 32 inputs of a layer, each from 0 to 127, or 32 of its weights.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct ByteLanes(pub [i8; 32]);

impl ByteLanes {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> i8x32<S> {
        i8x32::load_array_ref(simd, &self.0)
    }
}

/// The inputs that a classic network takes from one side's sums.
#[inline(always)]
pub fn clip<S: Simd>(simd: S, sums: &[Lanes], inputs: &mut [ByteLanes]) {
    for (input, [low, high]) in inputs.iter_mut().zip(sums.as_chunks().0) {
        let narrowed = low.load(simd).saturating_narrow(high.load(simd));
        narrowed.max(i8x32::splat(simd, 0)).store_array(&mut input.0);
    }
}

/// The inputs that an SFNN takes from one side's sums: half as many.
#[inline(always)]
pub fn multiply_halves<S: Simd>(simd: S, sums: &[Lanes], inputs: &mut [ByteLanes]) {
    let (first, second) = sums.as_chunks::<2>().0.split_at(sums.len() / 4);
    for ((input, first), second) in inputs.iter_mut().zip(first).zip(second) {
        let low = (first[0].clipped(simd) * second[0].clipped(simd)) >> 7;
        let high = (first[1].clipped(simd) * second[1].clipped(simd)) >> 7;
        low.saturating_narrow(high).store_array(&mut input.0);
    }
}

/// The inputs that a layer takes from `count` of the last one's `sums`, or from their `squares`. It writes 32 at a time.
#[inline(always)]
pub fn activate<S: Simd>(simd: S, sums: &Outputs, count: usize, squares: bool, inputs: &mut [i8]) {
    for (inputs, sums) in
        inputs.as_chunks_mut::<32>().0.iter_mut().zip(&sums.as_chunks::<4>().0[..count.div_ceil(32)])
    {
        let mut scaled = [i32x8::splat(simd, 0); 4];
        for (scaled, sums) in scaled.iter_mut().zip(sums) {
            let sums = i32x8::load_array_ref(simd, sums);
            *scaled = if squares {
                // The square of this is past the limit already, and still fits.
                let held = sums.max(i32x8::splat(simd, -8192)).min(i32x8::splat(simd, 8192));
                (held * held) >> 19
            } else {
                sums >> 6
            };
        }
        let narrowed =
            scaled[0].saturating_narrow(scaled[1]).saturating_narrow(scaled[2].saturating_narrow(scaled[3]));
        narrowed.max(i8x32::splat(simd, 0)).store_array(inputs);
    }
}

/// Each two neighbouring `inputs` times their `weights`.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn products<S: Simd>(simd: S, inputs: i8x32<S>, weights: i8x32<S>) -> i16x16<S> {
    // AVX2 has one instruction for this, but only for inputs with no sign, so the library cannot use it.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        use std::arch::x86_64::{__m256i, _mm256_maddubs_epi16};
        fearless_simd::kernel!(
            #[inline(always)]
            fn multiply(_avx2: Avx2, inputs: __m256i, weights: __m256i) -> __m256i {
                _mm256_maddubs_epi16(inputs, weights)
            }
        );
        return multiply(avx2, inputs.into(), weights.into()).simd_into(simd);
    }
    inputs.pairwise_dot_product(weights)
}

/// For each byte, the places of its bits that are set.
static PLACES: [[u16; 8]; 256] = tabulate!(byte < 256, [0; 8] => {
    let mut left = byte;
    tabulate!(nth < 8, 0 => {
        let place = left.trailing_zeros() as u16;
        left &= left.wrapping_sub(1);
        place
    })
});

/// Inputs are taken in pairs, and at most this many pairs before sums of 16 bits could overflow.
const BATCH: usize = 256;

/// Room for the places of a batch's pairs that are not 0.
pub type Places = [u16; BATCH + 8];

/// The sums of a layer, in blocks of 8.
pub type Outputs = [[i32; 8]; MOST_OUTPUTS / 8];

/// A fully connected layer. Most inputs are 0, so it goes through those that are not.
pub struct Layer {
    biases: Vec<[i32; 8]>,
    /// Outputs are worked out in groups of this many vectors of 16, whose sums fit in registers.
    vectors: usize,
    /// For each group, and each pair of inputs: the two weights of its first output, and so on.
    weights: Vec<Vec<ByteLanes>>,
}

impl Layer {
    /// `weights` has a row of equal length, a multiple of 32, for each bias.
    pub fn new(mut biases: Vec<i32>, weights: &[u8]) -> Self {
        let inputs = weights.len() / biases.len();
        let vectors = if biases.len() > 16 { 2 } else { 1 };
        let group = 16 * vectors;
        biases.resize(biases.len().next_multiple_of(group), 0);
        let mut arranged = vec![vec![ByteLanes::default(); inputs / 2 * vectors]; biases.len() / group];
        for (at, weight) in weights.iter().enumerate() {
            let output = at / inputs;
            let input = at % inputs;
            let lanes = &mut arranged[output / group][input / 2 * vectors + output % group / 16];
            lanes.0[output % 16 * 2 + input % 2] = weight.cast_signed();
        }
        Self { biases: biases.as_chunks().0.to_vec(), vectors, weights: arranged }
    }

    /// For a layer with many inputs. It fills the start of `outputs`.
    #[inline(always)]
    pub fn apply_sparsely<S: Simd>(
        &self,
        simd: S,
        inputs: &[ByteLanes],
        places: &mut Places,
        outputs: &mut Outputs,
    ) {
        for (batch, inputs) in inputs.chunks(BATCH / 16).enumerate() {
            let mut count = 0;
            let mut first = u16x8::splat(simd, 0);
            for bytes in inputs {
                let pairs: i16x16<S> = bytes.load(simd).bitcast();
                for active in (pairs.simd_gt(i16x16::splat(simd, 0)).to_bitmask() as u16).to_le_bytes() {
                    let found = first + u16x8::load_array_ref(simd, &PLACES[usize::from(active)]);
                    found.store_slice(&mut places[count % BATCH..][..8]);
                    count += active.count_ones() as usize;
                    first += u16x8::splat(simd, 8);
                }
            }
            let places = places[..count].iter().map(|&place| usize::from(place));
            self.accumulate(simd, inputs, batch, places, outputs);
        }
    }

    /// For a layer with few inputs, the first `count` of `inputs`.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, inputs: &[ByteLanes], count: usize, outputs: &mut Outputs) {
        self.accumulate(simd, inputs, 0, 0..count.div_ceil(2), outputs);
    }

    /// Adds what a batch's pairs at `places` give to `outputs`, which the first batch starts from the biases.
    #[inline(always)]
    fn accumulate<S: Simd>(
        &self,
        simd: S,
        inputs: &[ByteLanes],
        batch: usize,
        places: impl Iterator<Item = usize> + Clone,
        outputs: &mut Outputs,
    ) {
        let pairs: &[i16] = bytemuck::cast_slice(inputs);
        for (group, weights) in self.weights.iter().enumerate() {
            let weights = &weights[batch * BATCH * self.vectors..];
            let first = 2 * self.vectors * group;
            let biases = (batch == 0).then(|| &self.biases[first..]);
            match self.vectors {
                1 => weigh::<S, 1>(simd, pairs, weights, places.clone(), biases, &mut outputs[first..]),
                _ => weigh::<S, 2>(simd, pairs, weights, places.clone(), biases, &mut outputs[first..]),
            }
        }
    }
}

/// Adds what the `pairs` at `places` give to a group's `biases`, or with none to its `outputs`.
#[inline(always)]
fn weigh<S: Simd, const VECTORS: usize>(
    simd: S,
    pairs: &[i16],
    weights: &[ByteLanes],
    places: impl Iterator<Item = usize>,
    biases: Option<&[[i32; 8]]>,
    outputs: &mut [[i32; 8]],
) {
    let weights = weights.as_chunks::<VECTORS>().0;
    let count = pairs.len().min(weights.len());
    let (pairs, weights) = (&pairs[..count], &weights[..count]);
    // Widening each product would take the multiplier as long again. So the products are summed in 16 bits, with
    // overflow, and their high bytes apart, from which the true sums follow.
    let mut wrapped = [i16x16::splat(simd, 0); VECTORS];
    let mut highs = wrapped;
    for place in places {
        let pair: i8x32<S> = i16x16::splat(simd, pairs[place]).bitcast();
        for vector in 0..VECTORS {
            let products = products(simd, pair, weights[place][vector].load(simd));
            wrapped[vector] += products;
            highs[vector] += products >> 8;
        }
    }
    for vector in 0..VECTORS {
        let lows = (wrapped[vector] - (highs[vector] << 8)).widen();
        let highs = highs[vector].widen();
        for (block, highs, lows) in [(2 * vector, highs.0, lows.0), (2 * vector + 1, highs.1, lows.1)] {
            let so_far = i32x8::load_array_ref(simd, biases.map_or(&outputs[block], |biases| &biases[block]));
            (so_far + (highs << 8) + (lows & 0xffff)).store_array(&mut outputs[block]);
        }
    }
}

/// A layer with one output.
pub struct LastLayer {
    bias: i32,
    weights: Vec<ByteLanes>,
}

impl LastLayer {
    /// `weights` is padded to a multiple of 32, not always with zeros.
    pub fn new(bias: i32, weights: &[u8], count: usize) -> Self {
        let mut lanes = vec![ByteLanes::default(); count.div_ceil(32)];
        bytemuck::cast_slice_mut(&mut lanes)[..count].copy_from_slice(&weights[..count]);
        Self { bias, weights: lanes }
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, inputs: &[ByteLanes]) -> i32 {
        let mut sums = i32x8::splat(simd, 0);
        for (inputs, weights) in inputs.iter().zip(&self.weights) {
            sums += products(simd, inputs.load(simd), weights.load(simd)).pairwise_widening_add();
        }
        sums.reduce_sum().wrapping_add(self.bias)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn a_layer_gives_the_plain_sums_however_wide_it_is_and_however_large_its_numbers() {
        let mut random = fastrand::Rng::with_seed(1);
        for (count, outputs) in [(512, 32), (4096, 8), (1536, 16), (2048, 96)] {
            for extreme in [None, Some(i8::MIN), Some(i8::MAX)] {
                let mut input = || extreme.map_or(random.i8(-100..).max(0), |_| 127);
                let inputs: Vec<_> = (0..count / 32).map(|_| ByteLanes([0; 32].map(|_| input()))).collect();
                let weights: Vec<_> =
                    (0..count * outputs).map(|_| extreme.unwrap_or(random.i8(..))).collect();
                let biases: Vec<_> = (0..outputs).map(|_| random.i32(-9999..9999)).collect();
                let plain = |(row, bias): (&[i8], &i32)| {
                    let products = inputs.iter().flat_map(|lanes| lanes.0).zip(row);
                    bias + products.map(|(input, &weight)| i32::from(input) * i32::from(weight)).sum::<i32>()
                };
                let expected: Vec<_> = weights.chunks(count).zip(&biases).map(plain).collect();

                let layer = Layer::new(biases.clone(), bytemuck::cast_slice(&weights));
                for level in [Level::new(), Level::baseline()] {
                    let mut sums = Outputs::default();
                    dispatch!(level, simd => layer.apply_sparsely(simd, &inputs, &mut [0; _], &mut sums));
                    assert_eq!(sums.as_flattened()[..outputs], expected, "{count} to {outputs}");
                }
            }
        }
    }
}
