//! Telling an engine's options by their names.

use crate::usi::THREADS;

pub const HASH: [&str; 2] = ["USI_Hash", "Hash"];

pub fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether an option changes only how fast an engine finds the same.
pub fn changes_only_speed(option: &str) -> bool {
    is_among(option, &THREADS) || is_among(option, &HASH)
}
