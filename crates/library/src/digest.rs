//! A hash that is the same in every version, and so can be stored.

use blake2::digest::consts::U8;
use blake2::{Blake2b, Digest};

pub(crate) fn digest(parts: &[&[u8]]) -> i64 {
    let mut hasher = Blake2b::<U8>::new();
    for part in parts {
        hasher.update((part.len() as u32).to_le_bytes());
        hasher.update(part);
    }
    i64::from_le_bytes(hasher.finalize().into())
}
