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

/// Inputs are taken four at a time, and at most this many fours before sums of 16 bits could overflow.
const BATCH: usize = 256;

/// A fully connected layer. Most inputs are 0, so it goes through those that are not.
pub struct Layer {
    /// Padded to a multiple of 8.
    biases: Vec<[i32; 8]>,
    /// For each four inputs and each 8 outputs: the four weights of the first output, and so on.
    weights: Vec<ByteLanes>,
}

/// Room for the places of a batch's fours that are not 0.
pub type Places = [u16; BATCH + 8];

impl Layer {
    /// `weights` has a row of equal length, a multiple of 32, for each bias.
    pub fn new(mut biases: Vec<i32>, weights: &[u8]) -> Self {
        let inputs = weights.len() / biases.len();
        biases.resize(biases.len().next_multiple_of(8), 0);
        let blocks = biases.len() / 8;
        let mut arranged = vec![ByteLanes::default(); inputs / 4 * blocks];
        for (at, weight) in weights.iter().enumerate() {
            let output = at / inputs;
            let input = at % inputs;
            arranged[input / 4 * blocks + output / 8].0[output % 8 * 4 + input % 4] = weight.cast_signed();
        }
        Self { biases: biases.as_chunks().0.to_vec(), weights: arranged }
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
        let mut is_first = true;
        for (inputs, weights) in inputs.chunks(BATCH / 8).zip(self.weights.chunks(BATCH * self.biases.len()))
        {
            let mut count = 0;
            let mut first = u16x8::splat(simd, 0);
            for bytes in inputs {
                let fours: i32x8<S> = bytes.load(simd).bitcast();
                let active = fours.simd_gt(i32x8::splat(simd, 0)).to_bitmask() as u8;
                let found = first + u16x8::load_array_ref(simd, &PLACES[usize::from(active)]);
                found.store_slice(&mut places[count % BATCH..][..8]);
                count += active.count_ones() as usize;
                first += u16x8::splat(simd, 8);
            }
            let places = places[..count].iter().map(|&place| usize::from(place));
            self.accumulate(simd, inputs, weights, places, is_first, outputs);
            is_first = false;
        }
    }

    /// For a layer with few inputs, of which there may be more than it has.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, inputs: &[ByteLanes], count: usize, outputs: &mut Outputs) {
        self.accumulate(simd, inputs, &self.weights, 0..count.div_ceil(4), true, outputs);
    }

    /// Adds what the fours at `places` give to the biases, if `is_first`, or else to `outputs`.
    #[inline(always)]
    fn accumulate<S: Simd>(
        &self,
        simd: S,
        inputs: &[ByteLanes],
        weights: &[ByteLanes],
        places: impl Iterator<Item = usize> + Clone,
        is_first: bool,
        outputs: &mut Outputs,
    ) {
        let fours: &[i32] = bytemuck::cast_slice(inputs);
        let stride = self.biases.len();
        let mut block = 0;
        let mut keep = |block: usize, sum: i32x8<S>| {
            let so_far = if is_first { &self.biases[block] } else { &outputs[block] };
            (sum + i32x8::load_array_ref(simd, so_far)).store_array(&mut outputs[block]);
        };
        // As many blocks of 8 outputs at once as fit in registers.
        while block + 4 <= stride {
            let sums = weigh::<S, 4>(simd, fours, &weights[block..], stride, places.clone());
            for (offset, sum) in sums.into_iter().enumerate() {
                keep(block + offset, sum);
            }
            block += 4;
        }
        while block < stride {
            let [sum] = weigh::<S, 1>(simd, fours, &weights[block..], stride, places.clone());
            keep(block, sum);
            block += 1;
        }
    }
}

/// The sums of a layer, in blocks of 8.
pub type Outputs = [[i32; 8]; MOST_OUTPUTS / 8];

/// What the `fours` at `places` add to the first blocks of outputs.
#[inline(always)]
fn weigh<S: Simd, const BLOCKS: usize>(
    simd: S,
    fours: &[i32],
    weights: &[ByteLanes],
    stride: usize,
    places: impl Iterator<Item = usize>,
) -> [i32x8<S>; BLOCKS] {
    // Widening each product would take the multiplier as long again. So the products are summed in 16 bits, with
    // overflow, and their high bytes apart, from which the true sums follow.
    let mut wrapped = [i16x16::splat(simd, 0); BLOCKS];
    let mut highs = wrapped;
    for place in places {
        let four: i8x32<S> = i32x8::splat(simd, fours[place]).bitcast();
        let weights = &weights[place * stride..place * stride + BLOCKS];
        for block in 0..BLOCKS {
            let products = products(simd, four, weights[block].load(simd));
            wrapped[block] += products;
            highs[block] += products >> 8;
        }
    }
    let mut sums = [i32x8::splat(simd, 0); BLOCKS];
    for block in 0..BLOCKS {
        // The low bytes' sum has no sign, so half its range is taken off and put back.
        let lows = (wrapped[block] - (highs[block] << 8)) ^ i16x16::splat(simd, i16::MIN);
        sums[block] = highs[block].pairwise_dot_product(i16x16::splat(simd, 256))
            + lows.pairwise_widening_add()
            + i32x8::splat(simd, 1 << 16);
    }
    sums
}
