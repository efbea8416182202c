//! An SPRT as its games come in.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use komadai_core::stats::{Decision, Outcome, Sample, Scale, Sprt};
use komadai_core::tr;
use serde_json::{Value, json};

use super::{Course, GameRow, Tally};
use crate::Error;
use crate::config::Block;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
}

/// The `sprt` block. The tested engine is engine 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    pub bounds: Bounds,
    pub scale: Scale,
    sprt: Sprt,
    by_pairs: bool,
    pub min_games: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SprtState {
    pub bounds: Bounds,
    /// Which kind of Elo the bounds are in.
    pub scale: Scale,
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub decision: Decision,
    /// The tested engine's games up to the decision, without repeats.
    pub tally: Tally,
    pub sample: Sample,
    /// Games that ended after the decision, and are not in the sample.
    pub late_games: u64,
}

#[derive(Clone, Debug)]
pub struct Sequential {
    test: Test,
    pub state: SprtState,
    /// The games that wait for the other of their pair.
    halves: BTreeMap<u32, (Outcome, Course)>,
    seen: HashSet<Course>,
    /// The games of the pairs in the sample.
    paired: HashSet<Course>,
    /// How many games in a row have added nothing to the sample, for repeating earlier ones.
    repeats: u32,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05 }
    }
}

impl Test {
    const TRINOMIAL: &str = "gsprt-trinomial-v1";
    pub const PENTANOMIAL: &str = "gsprt-pentanomial-v1";

    pub fn read(block: &Block<'_>) -> Result<Self, Error> {
        let block = block.clone().keys(
            "tested_engine model elo_scale elo0 elo1 alpha beta min_games max_games num_parallel",
            "",
        )?;
        let usual = Bounds::default();
        let elo0 = block.get("elo0").real_or(usual.elo0)?;
        let elo1 = block.get("elo1").real_or(usual.elo1)?;
        let alpha = block.get("alpha").real_or(usual.alpha)?;
        let beta = block.get("beta").real_or(usual.beta)?;
        // ShogiArena has no such key, so it stays out of the resolved config unless it is given.
        let scale = block.get("elo_scale");
        let scales = [("logistic", Scale::Logistic), ("normalized", Scale::Normalized)];
        let scale = if scale.is_given() { scale.choice(&scales)? } else { Scale::Logistic };
        Ok(Self {
            bounds: Bounds { elo0, elo1, alpha, beta },
            scale,
            sprt: Sprt::new(elo0, elo1, alpha, beta, scale).map_err(|error| block.error(error))?,
            by_pairs: block.get("model").choice(&[(Self::TRINOMIAL, false), (Self::PENTANOMIAL, true)])?,
            min_games: block.get("min_games").whole_or(0..=u32::MAX, 0)?,
        })
    }

    /// Checks it against a schedule of `games`.
    pub fn check(&self, block: &Block<'_>, games: u32, is_paired: bool) -> Result<(), Error> {
        if self.min_games > games {
            return Err(block.get("min_games").error(tr!("sprt-min-above-max", most = games)));
        }
        if self.by_pairs && !(is_paired && games.is_multiple_of(2)) {
            return Err(block.get("model").error(tr!("sprt-needs-pairs")));
        }
        Ok(())
    }
}

impl Sequential {
    const MOST_REPEATS: u32 = 20;

    pub fn new(test: Test) -> Self {
        let (lower, upper) = test.sprt.bounds();
        let state = SprtState {
            bounds: test.bounds,
            scale: test.scale,
            llr: 0.0,
            lower,
            upper,
            decision: Decision::Continue,
            tally: Tally::default(),
            sample: if test.by_pairs { Sample::Pairs([0; 5]) } else { Sample::Games([0; 3]) },
            late_games: 0,
        };
        Self {
            test,
            state,
            halves: BTreeMap::new(),
            seen: HashSet::new(),
            paired: HashSet::new(),
            repeats: 0,
        }
    }

    pub fn is_decided(&self) -> bool {
        self.state.decision != Decision::Continue
    }

    /// Whether more games are unlikely to tell anything.
    pub fn is_repeating(&self) -> bool {
        self.repeats >= Self::MOST_REPEATS
    }

    pub fn add(&mut self, game: &GameRow) {
        if self.is_decided() {
            self.state.late_games += 1;
            return;
        }
        let Some(outcome) = game.side_of(0).and_then(|side| game.result.outcome(side)) else { return };
        let state = &mut self.state;
        let course = game.course();
        let is_new = self.seen.insert(course);
        if is_new {
            state.tally.add(outcome);
        }
        match (&mut state.sample, game.pair) {
            (Sample::Games(counts), _) if is_new => counts[outcome as usize] += 1,
            (Sample::Games(_), _) => {
                self.repeats += 1;
                return;
            }
            (Sample::Pairs(counts), Some(pair)) => {
                let Some((other, other_course)) = self.halves.remove(&pair) else {
                    self.halves.insert(pair, (outcome, course));
                    return;
                };
                if self.paired.contains(&course) || self.paired.contains(&other_course) {
                    self.repeats += 2;
                    return;
                }
                self.paired.extend([course, other_course]);
                counts[outcome as usize + other as usize] += 1;
            }
            (Sample::Pairs(_), None) => return,
        }
        self.repeats = 0;
        state.llr = self.test.sprt.llr(&state.sample);
        let in_sample = state.sample.counts().iter().sum::<u64>() * if self.test.by_pairs { 2 } else { 1 };
        if in_sample >= self.test.min_games.into() {
            state.decision = self.test.sprt.decide(state.llr);
        }
    }

    /// Takes over the `sprt_state` that ShogiArena stored, since its decision is the one that was made.
    pub fn adopt(&mut self, stored: &Value) {
        let state = &mut self.state;
        let count = |name| stored[name].as_u64().unwrap_or_default();
        state.tally = Tally { wins: count("wins"), draws: count("draws"), losses: count("losses") };
        state.sample = match state.sample {
            Sample::Games(_) => state.tally.sample(),
            pairs => serde_json::from_value(stored["penta_bins"].clone()).map_or(pairs, Sample::Pairs),
        };
        state.llr = stored["llr"].as_f64().unwrap_or(state.llr);
        state.late_games = count("late_games");
        if stored["is_decision_latched"] == true {
            state.decision = self.test.sprt.decide(state.llr);
        }
    }
}

impl SprtState {
    /// ShogiArena's `sprt_state`, with the bounds and the decision added.
    pub(crate) fn json(&self) -> Value {
        let pairs = matches!(self.sample, Sample::Pairs(_)).then(|| self.sample.counts());
        json!({
            "model": if pairs.is_some() { Test::PENTANOMIAL } else { Test::TRINOMIAL },
            "elo_scale": self.scale,
            "elo0": self.bounds.elo0,
            "elo1": self.bounds.elo1,
            "alpha": self.bounds.alpha,
            "beta": self.bounds.beta,
            "wins": self.tally.wins,
            "draws": self.tally.draws,
            "losses": self.tally.losses,
            "games_played": self.tally.games(),
            "penta_bins": pairs.unwrap_or(&[0; 5]),
            "llr": self.llr,
            "lower_bound": self.lower,
            "upper_bound": self.upper,
            "decision": self.decision,
            "is_decision_latched": self.decision != Decision::Continue,
            "late_games": self.late_games,
        })
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decision = match self.decision {
            Decision::Continue => tr!("sprt-line-undecided"),
            Decision::AcceptH0 => tr!("sprt-accepted-h0", count = self.late_games),
            Decision::AcceptH1 => tr!("sprt-accepted-h1", count = self.late_games),
        };
        let Self { llr, lower, upper, bounds: Bounds { elo0, elo1, .. }, .. } = self;
        let unit = if self.scale == Scale::Normalized { " nElo" } else { "" };
        write!(f, "SPRT [{elo0}, {elo1}]{unit}: LLR {llr:.2} ({lower:.2}, {upper:.2}), {decision}")
    }
}
