//! Turns the games of each update into the next values.

use std::sync::Arc;

use komadai_core::shogi::ByColor;
use komadai_core::stats::{Decision, Tally};
use komadai_core::usi::OptionValues;
use sha2::{Digest, Sha256};

use super::sprt::Sequential;
use crate::config::{Parameter, Regression, Tuning, TuningGame};
use crate::game::{GameRow, Variant};

const MOST_MOMENTS: usize = 256;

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

/// A stage is an update or a check. No game of the next starts before all of its own have ended.
#[derive(Clone, Debug)]
pub struct Tuner {
    pub state: TuningState,
    pub has_settled: bool,
    /// The values that last passed a check.
    accepted: Arc<[f64]>,
    /// The place in the schedule of the present stage's first game, and those of its games that have ended.
    first: usize,
    ended: Vec<GameRow>,
    /// The updates between two moments of the history.
    stride: u32,
}

impl Tuning {
    /// A number in `0..1` that only the seed and these decide.
    fn random(&self, purpose: &str, turn: usize, parameter: &Parameter) -> f64 {
        let hash = Sha256::digest(format!("{}|{purpose}|{turn}|{}", self.seed, parameter.id));
        f64::from(u32::from_le_bytes(std::array::from_fn(|index| hash[index]))) / 2f64.powi(32)
    }

    /// What `update` adds to the parameter for the plus side, and how far it moves for each game that side is ahead.
    fn nudge(&self, update: usize, parameter: &Parameter) -> (f64, f64) {
        let planned = self.first_updates.unwrap_or(self.updates);
        let [all, done] = [f64::from(planned), update as f64].map(|count| count * f64::from(self.pairs));
        let size = parameter.c_end * libm::pow(all / done, self.gamma);
        let size = if parameter.is_whole { size.max(self.least_nudge) } else { size };
        let decay = libm::pow((self.stability + all) / (self.stability + done), self.alpha);
        let nudge = if self.random("direction", update, parameter) < 0.5 { size } else { -size };
        (nudge, parameter.r_end * parameter.c_end.powi(2) * decay / nudge)
    }

    fn confine(&self, parameter: &Parameter, value: f64) -> f64 {
        let snaps = self.snaps && !parameter.is_whole;
        let value = if snaps { (value / parameter.c_end).round() * parameter.c_end } else { value };
        value.clamp(parameter.min, parameter.max)
    }
}

impl Regression {
    fn passes(&self, games: &[GameRow], tally: Tally) -> bool {
        let Some(score) = tally.score() else { return false };
        let elo = -400.0 * libm::log10(1.0 / score - 1.0);
        let decision = self.test.map(|test| {
            let mut sequential = Sequential::new(test);
            for game in games {
                sequential.add(game);
            }
            sequential.state.decision
        });
        self.least_score.is_none_or(|least| score >= least)
            && self.most_drop.is_none_or(|most| elo >= -most)
            && decision.is_none_or(|decision| decision == Decision::AcceptH1)
    }
}

impl Tuner {
    pub fn new(tuning: Arc<Tuning>) -> Self {
        let values: Arc<[f64]> = tuning.parameters.iter().map(|parameter| parameter.initial).collect();
        let history = vec![Moment { update: 0, values: values.clone() }];
        let state = TuningState { tuning, history, checks: Vec::new() };
        Self { state, has_settled: false, accepted: values, first: 0, ended: Vec::new(), stride: 1 }
    }

    /// Whether the game at `index` is of the present stage.
    pub fn is_due(&self, index: usize) -> bool {
        self.state.tuning.stage_start(index) == self.first && !self.has_settled
    }

    /// For the game at `index`, which is due.
    pub(crate) fn variants(&self, index: usize, players: ByColor<usize>) -> ByColor<Variant> {
        let tuning = &self.state.tuning;
        let present = &self.state.present().values;
        let TuningGame { update, is_check, .. } = tuning.locate(index);
        let value = |is_first: bool, place: usize, parameter: &Parameter| {
            if is_check {
                return if is_first { present[place] } else { self.accepted[place] };
            }
            let (nudge, _) = tuning.nudge(update, parameter);
            let value = tuning.confine(parameter, present[place] + if is_first { nudge } else { -nudge });
            // Both sides share the draw, so the gap between them is right on average.
            if parameter.is_whole && parameter.rounds_randomly.unwrap_or(tuning.rounds_randomly) {
                (value + tuning.random("rounding", index / 2, parameter)).floor().min(parameter.max)
            } else {
                value
            }
        };
        players.map(|player| {
            let values = tuning.parameters.iter().enumerate().map(|(place, parameter)| {
                (parameter.option.clone(), parameter.text(value(player % 2 == 0, place, parameter)))
            });
            Variant { values: values.collect(), clears_hash: tuning.clears_hash }
        })
    }

    /// The runner plays an invalid game again, and stores none. One that a stored run has already gone on from
    /// must still end its stage, or the later games would not be those of their values.
    pub fn add(&mut self, game: &GameRow) {
        if !game.number.checked_sub(1).is_some_and(|index| self.is_due(index)) {
            return;
        }
        self.ended.push(GameRow { players: game.players.map(|player| player % 2), ..game.clone() });
        let tuning = self.state.tuning.clone();
        let TuningGame { update, is_check, .. } = tuning.locate(self.first);
        if self.ended.len() < if is_check { tuning.cycle().1 } else { tuning.games_per_update() } {
            return;
        }
        let mut games = std::mem::take(&mut self.ended);
        let mut tally = Tally::default();
        games.sort_by_key(|game| game.number);
        for outcome in games.iter().filter_map(|game| game.result.outcome(game.side_of(0)?)) {
            tally.count(outcome);
        }
        self.first += games.len();
        match tuning.regression.as_ref().filter(|_| is_check) {
            Some(regression) => self.judge(tally, regression.passes(&games, tally)),
            None => self.update(update, tally.wins as f64 - tally.losses as f64),
        }
    }

    fn update(&mut self, update: usize, lead: f64) {
        let tuning = self.state.tuning.clone();
        let old = self.state.present().values.clone();
        let moved = tuning.parameters.iter().zip(old.iter()).map(|(parameter, value)| {
            tuning.confine(parameter, value + lead * tuning.nudge(update, parameter).1)
        });
        let values: Arc<[f64]> = moved.collect();
        let length = values.iter().zip(old.iter()).map(|(new, old)| (new - old).powi(2)).sum::<f64>().sqrt();
        // A tie moves nothing, and says nothing of how large the steps still are.
        self.has_settled = lead != 0.0 && tuning.stop_below.is_some_and(|least| length < least);
        let history = &mut self.state.history;
        if history.len() > MOST_MOMENTS {
            self.stride *= 2;
            history.retain(|moment| moment.update.is_multiple_of(self.stride));
        }
        history.pop_if(|last| !last.update.is_multiple_of(self.stride));
        history.push(Moment { update: update as u32, values });
    }

    fn judge(&mut self, tally: Tally, has_passed: bool) {
        let present = self.state.history.last_mut().expect("it starts with the initial values");
        self.state.checks.push(Check { update: present.update, tally, has_passed });
        if has_passed {
            self.accepted = present.values.clone();
        } else {
            present.values = self.accepted.clone();
        }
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
}

impl std::fmt::Display for Check {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let key = if self.has_passed { "spsa-check-passed" } else { "spsa-check-failed" };
        f.write_str(&komadai_core::tr!(key, update = self.update, tally = self.tally))
    }
}
