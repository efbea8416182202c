//! What the search asks of the processor beyond the instructions that all have.

use fearless_simd::Level;

/// Runs `work`, compiled once more for the processors that have AVX2 and so count and find bits in one
/// instruction. That holds only for what is inlined into `work`.
#[inline(always)]
pub fn at_best<R>(level: Level, work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = level.as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    #[inline(never)]
    fn plainly<R>(_: Level, work: impl FnOnce() -> R) -> R {
        work()
    }
    plainly(level, work)
}

/// Starts to bring `item` into the cache.
#[inline(always)]
pub fn prefetch<T>(level: Level, item: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = level.as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        fetch(sse2, std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (level, item);
}
