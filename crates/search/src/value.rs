//! The scale on which the search measures a position for the side to move.

use komadai_core::shogi::{Color, Score};

/// Centipawns, or a won or lost game counted down by its distance from the root.
pub type Value = i32;

pub const MAX_PLY: usize = 128;
pub const INFINITE: Value = 32_500;
const MATE: Value = 32_000;
/// A win that is no mate: by declaration, by try, or by the other side's perpetual check.
const WIN: Value = 30_000;
/// No evaluation comes near this, and every win is above it.
pub const DECISIVE: Value = 29_000;
pub const LARGEST_EVALUATION: Value = 25_000;

pub fn mate_at(ply: usize) -> Value {
    MATE - ply as Value
}

pub fn win_at(ply: usize) -> Value {
    WIN - ply as Value
}

pub fn is_decisive(value: Value) -> bool {
    value.abs() >= DECISIVE
}

/// How far away the mate is, whichever side gives it.
pub fn mate_plies(value: Value) -> Option<u32> {
    (value.abs() > WIN + MAX_PLY as Value).then(|| MATE.abs_diff(value.abs()))
}

/// `value` moved by `centipawns`, which mean nothing to a game that is won or lost.
pub fn shifted(value: Value, centipawns: Value) -> Value {
    if is_decisive(value) { value } else { value + centipawns }
}

pub fn score(value: Value, turn: Color) -> Score {
    match mate_plies(value) {
        Some(plies) => Score::Mate { winner: if value > 0 { turn } else { !turn }, plies: Some(plies) },
        None => Score::from_cp(turn, value),
    }
}
