//! Tuning an engine's options by SPSA.
//!
//! It is a match between two copies of the engine, whose values are nudged in opposite ways for each update.
//! The values follow from the settings and the stored games alone, so a resumed run goes on exactly as it was.

mod settings;
mod space;
mod tuner;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::space::Parameter;
pub(super) use self::space::Wanted;
pub(super) use self::tuner::Tuner;
use komadai_core::usi::OptionValues;

use super::Tally;

/// The `spsa` block, with its space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub parameters: Vec<Parameter>,
    pub updates: u32,
    pub subject: Subject,
    pairs: u32,
    alpha: f64,
    gamma: f64,
    /// `A`, in pairs.
    stability: f64,
    seed: i64,
    least_nudge: f64,
    snaps: bool,
    rounds_randomly: bool,
    clears_hash: bool,
    stop_below: Option<f64>,
    regression: Option<Regression>,
    /// What the engine is still to be asked for.
    #[serde(skip)]
    pub(super) wanted: Option<Wanted>,
    #[serde(skip)]
    pub(super) mirror_every: Duration,
}

/// The engine that is tuned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub program: PathBuf,
    pub args: Vec<String>,
    /// The values that stay as they are.
    pub fixed: OptionValues,
}

/// The `ltc_regression` block: now and then the present values play the last that passed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Regression {
    every: u32,
    pairs: u32,
    least_score: Option<f64>,
    most_drop: Option<f64>,
    sprt: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TuningState {
    pub tuning: Arc<Tuning>,
    /// At most 257 moments, evenly spread from the start to the present.
    pub history: Vec<Moment>,
    pub checks: Vec<Check>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    /// How many updates have been made.
    pub update: u32,
    /// One for each parameter.
    pub values: Arc<[f64]>,
}

/// A regression check. If it has failed, the values went back to the last that passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    pub update: u32,
    pub tally: Tally,
    pub has_passed: bool,
}

/// What an engine is told before one game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Variant {
    pub values: Vec<(String, String)>,
    pub clears_hash: bool,
}

impl Tuning {
    /// Whether one that was read back from a manifest can be computed with.
    pub(super) fn is_sound(&self) -> bool {
        let counts = [self.pairs as usize, self.updates as usize, self.cycle().0];
        counts.iter().all(|count| (1..=super::schedule::MOST_GAMES as usize).contains(count))
            && self.parameters.iter().all(|parameter| parameter.min < parameter.max)
    }

    fn games_per_update(&self) -> usize {
        2 * self.pairs as usize
    }

    /// How many updates lie between two checks, and how many games a check has.
    fn cycle(&self) -> (usize, usize) {
        let check = self.regression.as_ref();
        check.map_or((self.updates as usize, 0), |check| (check.every as usize, 2 * check.pairs as usize))
    }

    fn games(&self) -> usize {
        let updates = self.updates as usize;
        let (every, checking) = self.cycle();
        updates * self.games_per_update() + updates / every * checking
    }

    /// The update that the game at `index` is for or comes after, whether it is of a check, and its place there.
    fn locate(&self, index: usize) -> (usize, bool, usize) {
        let each = self.games_per_update();
        let (every, checking) = self.cycle();
        let cycles = index / (every * each + checking);
        let place = index % (every * each + checking);
        match place.checked_sub(every * each) {
            Some(place) => ((cycles + 1) * every, true, place),
            None => (cycles * every + place / each + 1, false, place % each),
        }
    }

    /// The place in the schedule at which the update or the check with the game at `index` begins.
    pub(super) fn stage_start(&self, index: usize) -> usize {
        index - self.locate(index).2
    }

    /// The side in it is that of the plus values.
    pub(super) fn game_id(&self, index: usize) -> String {
        let (update, is_check, place) = self.locate(index);
        let kind = if is_check { "spsa-ltc" } else { "spsa" };
        format!("{kind}-u{update:06}-p{:06}-{}", place / 2, ["black", "white"][place % 2])
    }

    /// All of it that can change a result.
    pub(super) fn definition(&self) -> Value {
        let mut definition = json!(self);
        definition["subject"].take();
        definition
    }
}

impl TuningState {
    pub fn present(&self) -> &Moment {
        self.history.last().expect("it starts with the initial values")
    }

    /// The tuned options with their present values, as an engine takes them.
    pub fn options(&self) -> OptionValues {
        let values = self.tuning.parameters.iter().zip(self.present().values.iter());
        values.map(|(parameter, &value)| (parameter.option.clone(), parameter.text(value))).collect()
    }

    /// The same, with the options that were not tuned.
    pub fn profile(&self) -> OptionValues {
        let mut profile = self.tuning.subject.fixed.clone();
        let tuned = self.options();
        profile.retain(|name, _| !tuned.keys().any(|option| option.eq_ignore_ascii_case(name)));
        profile.into_iter().chain(tuned).collect()
    }

    /// As `spsa/current.json` has it.
    pub fn json(&self) -> Value {
        let Moment { update, values } = self.present();
        let parameters = self.tuning.parameters.iter();
        let check = |Check { update, tally, has_passed }: &Check| {
            let Tally { wins, draws, losses } = tally;
            json!({ "update_idx": update, "passed": has_passed, "wins": wins, "draws": draws, "losses": losses })
        };
        json!({
            "schema_version": 1,
            "update_idx": update,
            "total_updates": self.tuning.updates,
            "pair_index_end": update * self.tuning.pairs,
            "theta": parameters.map(|parameter| &parameter.id).zip(values.iter().copied()).collect::<Value>(),
            "options": self.options(),
            "ltc_checks": self.checks.iter().map(check).collect::<Value>(),
        })
    }
}

impl std::fmt::Display for Check {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let key = if self.has_passed { "spsa-check-passed" } else { "spsa-check-failed" };
        f.write_str(&komadai_core::tr!(key, update = self.update, tally = self.tally))
    }
}
