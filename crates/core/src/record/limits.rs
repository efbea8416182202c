//! The most that is read of one file.

/// The largest file that is read.
pub const MAX_BYTES: usize = 128 << 20;

/// The most moves in a file, in all its games and variations, which may nest to any depth.
pub const MAX_MOVES: usize = 2_000_000;

/// The most headers in a game.
pub const MAX_HEADERS: usize = 1000;
