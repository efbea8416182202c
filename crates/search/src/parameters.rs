//! The search's margins, by name. Each is a USI option too, so that SPSA can tune it.

use std::ops::RangeInclusive;

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $range:expr,)*) => {
        /// Values are in centipawns, unless they count plies, moves or points of the history table.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Parameters {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Default for Parameters {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Parameters {
            /// Each with its name and its range.
            pub fn each(&mut self) -> impl Iterator<Item = (&'static str, &mut i32, RangeInclusive<i64>)> {
                [$((stringify!($name), &mut self.$name, $range),)*].into_iter()
            }
        }
    };
}

parameters! {
    aspiration_window = 49 in 5..=300,

    /// Times the square of the depth, and once more.
    razor_margin = 273 in 50..=2000,
    /// For each ply of depth.
    reverse_futility_margin = 105 in 20..=400,
    reverse_futility_improving = 138 in 0..=400,
    /// A reduced search gets a ply back, or loses another, if the move before changed the evaluation by this.
    hindsight_margin = 190 in 0..=800,
    /// How far above beta a null move is tried, less this for each ply.
    null_move_margin = 193 in 0..=800,
    null_move_margin_per_ply = 20 in 0..=80,
    /// Reductions are in hundredths of a ply.
    null_move_reduction = 509 in 200..=900,
    probcut_margin = 337 in 50..=800,
    /// A hash entry of less depth is trusted if it is this far above beta.
    hash_probcut_margin = 450 in 100..=1500,

    /// Quiet moves are skipped after about this many, and the square of the depth.
    late_move_count = 6 in 1..=20,
    futility_margin = 139 in 0..=800,
    futility_per_ply = 113 in 20..=600,
    capture_futility_margin = 211 in 0..=1000,
    /// What a capture or check may lose, for each ply of depth.
    capture_see_margin = 187 in 30..=800,
    /// What a quiet move may lose, for the square of the depth.
    quiet_see_margin = 51 in 5..=200,
    history_pruning_margin = 5000 in 500..=20_000,
    /// This much history counts as a ply when a quiet move is judged.
    history_per_ply = 5454 in 1000..=20_000,

    /// In tenths, for each ply: how far short of the hash move all others must fall for it to be extended.
    singular_margin = 9 in 2..=80,
    double_extension_margin = 20 in 0..=200,
    triple_extension_margin = 130 in 0..=600,

    reduction_base = 119 in 0..=300,
    /// Times the logarithms of the depth and of the move's number.
    reduction_slope = 47 in 10..=100,
    reduction_not_improving = 60 in 0..=200,
    reduction_expected_cutoff = 235 in 0..=500,
    reduction_hash_capture = 100 in 0..=300,
    reduction_many_cutoffs = 110 in 0..=300,
    reduction_relief_pv = 189 in 0..=400,
    reduction_relief_check = 55 in 0..=300,
    reduction_relief_capture = 50 in 0..=300,
    /// This much history saves a ply.
    reduction_history_divisor = 10_854 in 2000..=40_000,
    /// A reduced move that beats the best by this much is searched a ply deeper than the others.
    deeper_margin = 55 in 0..=300,

    quiescence_futility_margin = 472 in 0..=1000,
    quiescence_see_margin = 80 in 0..=600,

    history_bonus_per_ply = 178 in 30..=600,
    history_bonus_most = 1600 in 200..=6000,
    history_malus_per_ply = 498 in 30..=1200,
    history_malus_most = 1800 in 200..=6000,
    /// In hundredths of the bonus, for the move that left the other side with nothing.
    history_reply_share = 100 in 0..=400,
    /// For each centipawn that a quiet move has added to the evaluation.
    history_evaluation_weight = 6 in 0..=30,
    /// The most by which correction history changes an evaluation.
    correction_most = 444 in 0..=1500,

    /// In hundredths of its victim: what a capture may lose and still come before the quiet moves.
    sound_capture_share = 35 in 0..=100,
    /// Quiet moves with this much against them come after the losing captures.
    bad_quiet_margin = 12_000 in 0..=40_000,
    check_bonus = 16_017 in 0..=40_000,
    promotion_bonus = 6049 in 0..=30_000,
    drop_penalty = 412 in 0..=10_000,
    /// Added to the worth of a piece that moves into or out of peril.
    peril_base = 200 in 0..=1000,
    /// In quarters, for each centipawn.
    peril_weight = 72 in 0..=200,
    escape_weight = 42 in 0..=200,
}

impl Parameters {
    /// For the move that was best.
    #[inline(always)]
    pub fn history_bonus(&self, depth: i32) -> i32 {
        (self.history_bonus_per_ply * (2 * depth - 1) / 2).min(self.history_bonus_most)
    }

    /// For the moves that were tried before it.
    #[inline(always)]
    pub fn history_malus(&self, depth: i32) -> i32 {
        (self.history_malus_per_ply * (2 * depth - 1) / 2).min(self.history_malus_most)
    }
}
