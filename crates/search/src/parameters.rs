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
    reverse_futility_depth = 6 in 1..=16,
    /// For each ply of depth.
    reverse_futility_margin = 170 in 20..=600,
    reverse_futility_improving = 70 in 0..=300,
    null_move_reduction = 3 in 1..=8,
    null_move_depth_divisor = 4 in 1..=16,
    /// Each lead of this much over beta reduces by another ply.
    null_move_lead_divisor = 300 in 50..=2000,
    /// Quiet moves are skipped after about this many, and the square of the depth.
    late_move_count = 4 in 1..=20,
    /// What a capture or check may lose, for each ply of depth.
    capture_see_margin = 380 in 50..=1500,
    quiet_see_margin = 70 in 10..=400,
    futility_margin = 170 in 0..=800,
    futility_per_ply = 150 in 20..=600,
    history_pruning_margin = 3000 in 500..=12000,
    /// In hundredths of a ply.
    reduction_base = 40 in 0..=200,
    /// In hundredths.
    reduction_divisor = 210 in 100..=500,
    reduction_history_divisor = 6000 in 1000..=30000,
    quiescence_futility_margin = 200 in 0..=800,
    quiescence_see_margin = 100 in 0..=600,
    history_bonus_per_ply = 140 in 70..=600,
    history_bonus_most = 1400 in 200..=6000,
    aspiration_window = 45 in 5..=300,
}

impl Parameters {
    /// By how many plies the `number`th move's search is cut short.
    pub fn late_move_reduction(&self, depth: i32, number: i32) -> i32 {
        let base = self.reduction_base as f32 / 100.0;
        let divisor = self.reduction_divisor as f32 / 100.0;
        (base + (depth as f32).ln() * (number as f32).ln() / divisor) as i32
    }

    pub fn history_bonus(&self, depth: i32) -> i32 {
        (self.history_bonus_per_ply * depth - 60).min(self.history_bonus_most)
    }
}
