//! Memory for the large tables, which the search reads at random.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use memmap2::{MmapMut, MmapRaw};

/// Zeroed items, which the system hands out only as they are used. On Linux it does so in huge pages, so that
/// the processor seldom has to look up where one is.
pub struct Pages<T> {
    map: MmapRaw,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    pub fn zeroed(count: usize) -> Self {
        const { assert!(size_of::<T>() > 0 && align_of::<T>() <= 4096 && !std::mem::needs_drop::<T>()) };
        let map =
            MmapRaw::from(MmapMut::map_anon(count * size_of::<T>()).expect("the system has memory to spare"));
        // It is only advice.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Self { map, items: PhantomData }
    }
}

// SAFETY: the map is this value's alone, begins on a page, and was all zeros, which are a valid `T`. Its bytes are
// reached only through these two functions.
#[allow(unsafe_code)]
impl<T: Zeroable> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.map.len() / size_of::<T>()) }
    }
}

#[allow(unsafe_code)]
impl<T: Zeroable> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        unsafe {
            std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.map.len() / size_of::<T>())
        }
    }
}
