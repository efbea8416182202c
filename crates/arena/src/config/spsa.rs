//! Tuning an engine's options by SPSA.
//!
//! It is a match between two copies of the engine, whose values are nudged in opposite ways for each update.
//! The values follow from the settings and the stored games alone, so a resumed run goes on exactly as it was.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use komadai_core::tr;
use komadai_core::usi::OptionValues;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::entrant::Entrant;
use super::mode::ModeConfig;
use super::parameter::{Parameter, TunablesQuery};
use super::schedule::{Layout, MOST_GAMES, Order};
use super::sprt::Test;
use super::tournament::Config;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub parameters: Vec<Parameter>,
    pub updates: u32,
    /// The updates that it was begun with, if it has been extended. They still set the size of its steps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) first_updates: Option<u32>,
    pub subject: Subject,
    pub(crate) pairs: u32,
    pub(crate) alpha: f64,
    pub(crate) gamma: f64,
    /// `A`, in pairs.
    pub(crate) stability: f64,
    /// The share of all pairs that `A` is, if it was given so.
    #[serde(skip)]
    pub(crate) stability_ratio: Option<f64>,
    pub(crate) seed: i64,
    pub(crate) least_nudge: f64,
    pub(crate) snaps: bool,
    pub(crate) rounds_randomly: bool,
    pub(crate) clears_hash: bool,
    pub(crate) stop_below: Option<f64>,
    pub(crate) regression: Option<Regression>,
    /// What the engine is still to be asked for.
    #[serde(skip)]
    pub(crate) wanted: Option<TunablesQuery>,
    #[serde(skip)]
    pub(crate) mirror_every: Duration,
}

/// The engine that is tuned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub program: PathBuf,
    pub args: Vec<String>,
    /// The values that stay as they are.
    pub fixed: OptionValues,
}

/// Now and then the present values play the last that passed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regression {
    pub(crate) every: u32,
    pub(crate) pairs: u32,
    pub(crate) least_score: Option<f64>,
    pub(crate) most_drop: Option<f64>,
    /// The test as it was written, by which a run is known when it is resumed, and as it was read.
    pub(crate) sprt: Value,
    #[serde(skip)]
    pub(crate) test: Option<Test>,
}

/// Where a game stands in a tuning.
pub struct TuningGame {
    /// The update that it is for or, in a check, that it comes after.
    pub update: usize,
    pub is_check: bool,
    /// Among the games of that update or check.
    pub place: usize,
}

impl Tuning {
    /// Whether one that was read back from a manifest can be computed with.
    pub(crate) fn is_sound(&self) -> bool {
        let counts = [self.pairs as usize, self.updates as usize, self.cycle().0];
        counts.iter().all(|count| (1..=MOST_GAMES as usize).contains(count))
            && self.parameters.iter().all(|parameter| parameter.min < parameter.max)
    }

    pub(crate) fn games_per_update(&self) -> usize {
        2 * self.pairs as usize
    }

    /// How many updates lie between two checks, and how many games a check has.
    pub(crate) fn cycle(&self) -> (usize, usize) {
        let check = self.regression.as_ref();
        check.map_or((self.updates as usize, 0), |check| (check.every as usize, 2 * check.pairs as usize))
    }

    pub(crate) fn games(&self) -> usize {
        let updates = self.updates as usize;
        let (every, checking) = self.cycle();
        updates * self.games_per_update() + updates / every * checking
    }

    pub(crate) fn locate(&self, index: usize) -> TuningGame {
        let each = self.games_per_update();
        let (every, checking) = self.cycle();
        let cycles = index / (every * each + checking);
        let place = index % (every * each + checking);
        match place.checked_sub(every * each) {
            Some(place) => TuningGame { update: (cycles + 1) * every, is_check: true, place },
            None => {
                TuningGame { update: cycles * every + place / each + 1, is_check: false, place: place % each }
            }
        }
    }

    /// The place in the schedule at which the update or the check with the game at `index` begins.
    pub(crate) fn stage_start(&self, index: usize) -> usize {
        index - self.locate(index).place
    }

    /// The side in it is that of the plus values.
    pub(crate) fn game_id(&self, index: usize) -> String {
        let TuningGame { update, is_check, place } = self.locate(index);
        let kind = if is_check { "spsa-ltc" } else { "spsa" };
        format!("{kind}-u{update:06}-p{:06}-{}", place / 2, ["black", "white"][place % 2])
    }

    pub(crate) fn layout(&self) -> Layout {
        let games_per_pair = self.games() as u32;
        Layout { engines: 2, baselines: None, games_per_pair, order: Order::Pairwise, seed: self.seed }
    }

    /// With the steps of `begun`, which it is a longer form of, so that the stored games lead to the same values.
    pub(crate) fn paced_as(&self, begun: &Self) -> Self {
        let first = begun.first_updates.unwrap_or(begun.updates);
        let pairs = f64::from(first) * f64::from(self.pairs);
        Self {
            first_updates: Some(first).filter(|&first| first != self.updates),
            stability: self.stability_ratio.map_or(self.stability, |ratio| ratio * pairs),
            ..self.clone()
        }
    }

    /// All of it that can change a result.
    pub(crate) fn definition(&self) -> Value {
        let mut definition = json!(self);
        definition["subject"].take();
        definition
    }
}

impl Subject {
    pub(crate) fn of(Entrant { launch, options, .. }: &Entrant) -> Self {
        let given = options.all().flat_map(|(names, value)| {
            names.split(['|', ',']).map(move |name| (name.trim().to_owned(), value.clone()))
        });
        let fixed = launch.saved.clone().into_iter().chain(given).collect();
        Self {
            program: launch.program.path.display().to_string().into(),
            args: launch.program.args.clone(),
            fixed,
        }
    }
}

impl Config {
    /// Makes it a run of `tuning`, by whose [`Tuning::layout`] it is scheduled.
    pub fn tune(&mut self, tuning: Tuning) -> Result<(), String> {
        let is_set = |name: &str| self.entrants[0].options.value(&OptionValues::new(), &[name]).is_some();
        if let Some(parameter) = tuning.parameters.iter().find(|parameter| is_set(&parameter.option)) {
            return Err(tr!("spsa-also-set", option = parameter.option));
        }
        for entrant in &mut self.entrants {
            entrant.options.probes = tuning.parameters.iter().flat_map(Parameter::probes).collect();
        }
        self.schedule.hand_to_second_pair(|index| tuning.locate(index).is_check);
        if self.parallel > tuning.games_per_update() {
            self.parallel = tuning.games_per_update();
            if self.is_parallel_given {
                self.warnings.push(tr!("spsa-narrow", games = self.parallel));
            }
        }
        self.mode = ModeConfig::Spsa(Arc::new(tuning));
        Ok(())
    }
}
