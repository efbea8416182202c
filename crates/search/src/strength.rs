//! How far each style looks, and how much it errs.

use std::time::Duration;

use komadai_core::builtin::Style;

use super::value::{MAX_PLY, Value};

/// What holds a style back.
#[derive(Clone, Copy)]
pub struct Strength {
    pub depth: u32,
    pub nodes: u64,
    pub time: Option<Duration>,
    /// Each move is misjudged by up to this many centipawns, either way.
    pub error: Value,
    /// How many of a hundred hard replies it overlooks.
    pub blindness: u32,
}

impl Strength {
    pub fn of(style: Style) -> Self {
        let full = Self { depth: MAX_PLY as u32 / 2, nodes: u64::MAX, time: None, error: 0, blindness: 0 };
        match style {
            Style::Random | Style::Full => full,
            // Its values are whole pawns, so an error of under half a pawn only breaks ties.
            Style::Minimax => Self { depth: 3, error: 49, ..full },
            Style::Level(level) => {
                let (depth, nodes, error, blindness) = match level {
                    ..=1 => (1, 1_000, 200, 95),
                    2 => (1, 2_000, 100, 35),
                    3 => (3, 5_000, 70, 20),
                    4 => (full.depth, 1_400, 55, 12),
                    5 => (full.depth, 2_500, 45, 8),
                    6 => (full.depth, 7_000, 30, 3),
                    7 => (full.depth, 18_000, 15, 0),
                    8 => (full.depth, 60_000, 0, 0),
                    // These have a network, with which a node is worth far more.
                    9 => (full.depth, 25_000, 0, 0),
                    10 => (full.depth, 55_000, 0, 0),
                    11 => (full.depth, 140_000, 0, 0),
                    _ => (full.depth, 400_000, 0, 0),
                };
                let time = Some(Duration::from_millis(1500));
                Self { depth, nodes, time, error, blindness }
            }
        }
    }
}
