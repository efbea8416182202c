//! The rows of a network's first layer, which are nearly all of its bytes.

use std::fs::File;
use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use memmap2::{Mmap, MmapMut};

/// A cache line, and the widest vector.
pub const ALIGNMENT: usize = 64;

const _: () = assert!(cfg!(target_endian = "little"), "weights are used as their files have them");

/// Numbers that begin on a multiple of [`ALIGNMENT`] bytes.
#[derive(Clone)]
pub struct Weights {
    map: Arc<Mmap>,
    start: usize,
}

/// [`Weights`] that are being filled, in this process's own memory.
pub struct NewWeights(MmapMut);

impl Weights {
    /// The end of a decoded network's `file`, from byte `start`. All processes that map it share its pages.
    pub fn mapped(file: &File, start: usize) -> io::Result<Self> {
        // SAFETY: the file must not change while it is mapped. Only Komadai writes decoded networks: under
        // another name, which it changes once the file is whole. It never opens one for writing again.
        #[allow(unsafe_code)]
        let map = unsafe { Mmap::map(file)? };
        if !start.is_multiple_of(ALIGNMENT) || start > map.len() || !map.len().is_multiple_of(2) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(Self { map: map.into(), start })
    }
}

impl Deref for Weights {
    type Target = [i16];

    #[inline(always)]
    fn deref(&self) -> &[i16] {
        bytemuck::cast_slice(&self.map[self.start..])
    }
}

impl NewWeights {
    pub fn zeroed(count: usize) -> io::Result<Self> {
        MmapMut::map_anon(2 * count).map(Self)
    }

    pub fn finish(self) -> io::Result<Weights> {
        Ok(Weights { map: self.0.make_read_only()?.into(), start: 0 })
    }
}

impl Deref for NewWeights {
    type Target = [i16];

    fn deref(&self) -> &[i16] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for NewWeights {
    fn deref_mut(&mut self) -> &mut [i16] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
