//! The `rules` block: clocks, adjudication and the rules of the game.

use std::time::Duration;

use komadai_core::game::{Resign, ScoreDraw};
use komadai_core::shogi::ImpasseRule;
use komadai_core::tr;

use crate::Error;
use crate::compat::yaml::Block;
use crate::config::{GameRules, MOST_PLIES, TimeControl};

pub const IMPASSE_RULES: [(&str, ImpasseRule); 4] = [
    ("points27", ImpasseRule::Points27),
    ("points24", ImpasseRule::Points24),
    ("try", ImpasseRule::Try),
    ("off", ImpasseRule::Off),
];

const WEEK_MS: u64 = 7 * 24 * 3_600_000;

impl TimeControl {
    /// This one with the fields that `block` gives. A null takes a limit away.
    pub fn overlaid(self, block: &Block<'_>) -> Result<Self, Error> {
        let block = block.clone().keys(
            "time_ms increment_ms byoyomi_ms fixed_time_ms depth_limit node_limit expiry_margin_ms \
             should_allow_timeout max_wait_ms",
            "",
        )?;
        let time =
            |name, least| block.get(name).whole(least..=WEEK_MS).map(|ms| ms.map(Duration::from_millis));
        let mut limits = self.limits;
        for (name, least, limit) in [
            ("time_ms", 0, &mut limits.time),
            ("increment_ms", 0, &mut limits.increment),
            ("byoyomi_ms", 0, &mut limits.byoyomi),
            ("fixed_time_ms", 1, &mut limits.movetime),
        ] {
            if block.mentions(name) {
                *limit = time(name, least)?.filter(|time| !time.is_zero());
            }
        }
        if block.mentions("node_limit") {
            limits.nodes = block.get("node_limit").whole(1..=i64::MAX.cast_unsigned())?;
        }
        if block.mentions("depth_limit") {
            limits.depth = block.get("depth_limit").whole(1..=MOST_PLIES)?;
        }
        if limits.increment.is_some() && limits.byoyomi.is_some() {
            return Err(block.error(tr!("clock-increment-and-byoyomi")));
        }
        if limits.movetime.is_some() && limits.has_clock() {
            return Err(block.error(tr!("clock-fixed-and-clock")));
        }
        Ok(Self {
            limits,
            margin: time("expiry_margin_ms", 0)?.unwrap_or(self.margin),
            allows_timeout: block.get("should_allow_timeout").flag()?.unwrap_or(self.allows_timeout),
            longest_wait: time("max_wait_ms", 1)?.unwrap_or(self.longest_wait),
        })
    }
}

impl GameRules {
    pub fn read(rules: &Block<'_>) -> Result<Self, Error> {
        let block = rules.get("adjudication").keys(
            "enable_max_plies max_plies sync_max_plies_with_engine engine_max_ply_option_names \
             resign_threshold_cp resign_move_count resign_two_sided draw_threshold_cp draw_move_count \
             draw_min_plies",
            "",
        )?;
        let max_plies = block.get("max_plies").whole_or(1..=MOST_PLIES, 320)?;
        let mut max_plies_options = block.get("engine_max_ply_option_names").texts()?;
        if max_plies_options.is_empty() || max_plies_options == ["auto"] {
            max_plies_options = ["MaxMovesToDraw", "Draw_Ply"].map(String::from).into();
        }
        if !block.get("sync_max_plies_with_engine").flag_or(true)? {
            max_plies_options.clear();
        }
        let moves = block.get("resign_move_count").whole_or(1..=MOST_PLIES, Resign::default().moves)?;
        let two_sided = block.get("resign_two_sided").flag_or(true)?;
        let threshold = block.get("resign_threshold_cp").whole(1..=i32::MAX.cast_unsigned())?;
        Ok(Self {
            impasse: rules.get("impasse").choice(&IMPASSE_RULES)?,
            max_plies: block.get("enable_max_plies").flag_or(true)?.then_some(max_plies),
            max_plies_options,
            resign: threshold.map(|threshold_cp| Resign { threshold_cp, moves, two_sided }),
            draw: read_draw(&block)?,
            occurrences: rules.get("repetition_occurrences_to_draw").whole_or(2..=4, 4)? as usize,
        })
    }
}

/// The resolved config of a run without the rule gains no keys.
fn read_draw(adjudication: &Block<'_>) -> Result<Option<ScoreDraw>, Error> {
    let usual = ScoreDraw::default();
    let [moves, min_plies] = ["draw_move_count", "draw_min_plies"].map(|key| adjudication.get(key));
    let Some(threshold_cp) = adjudication.get("draw_threshold_cp").whole(0..=i32::MAX.cast_unsigned())?
    else {
        moves.whole(1..=MOST_PLIES)?;
        min_plies.whole(0..=MOST_PLIES)?;
        return Ok(None);
    };
    Ok(Some(ScoreDraw {
        threshold_cp,
        moves: moves.whole_or(1..=MOST_PLIES, usual.moves)?,
        min_plies: min_plies.whole_or(0..=MOST_PLIES, usual.min_plies)?,
    }))
}
