//! The settings of a sequential probability ratio test.

use komadai_core::stats::{Scale, Sprt};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
}

/// The tested engine is engine 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    pub bounds: Bounds,
    pub scale: Scale,
    pub(crate) sprt: Sprt,
    pub(crate) by_pairs: bool,
    pub min_games: u32,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05 }
    }
}
