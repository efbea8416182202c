//! An SPRT as its games come in.

use std::collections::{BTreeMap, HashSet};

use komadai_core::stats::{Decision, Outcome, Sample, Scale, Tally};
use komadai_core::tr;

use crate::config::{Bounds, Test};
use crate::game::{GameKey, GameRow};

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
    pub(crate) test: Test,
    pub state: SprtState,
    /// The games that wait for the other of their pair.
    halves: BTreeMap<u32, (Outcome, GameKey)>,
    seen: HashSet<GameKey>,
    /// The games of the pairs in the sample.
    paired: HashSet<GameKey>,
    /// How many games in a row have added nothing to the sample, for repeating earlier ones.
    repeats: u32,
}

impl SprtState {
    /// The pentanomial counts, if the test counts pairs.
    pub fn pairs(&self) -> Option<[u64; 5]> {
        if let Sample::Pairs(counts) = self.sample { Some(counts) } else { None }
    }

    /// What its bounds are in.
    pub(crate) fn unit(&self) -> String {
        if self.scale == Scale::Normalized { tr!("unit-normalized-elo") } else { "Elo".to_owned() }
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
        let key = game.key();
        let is_new = self.seen.insert(key);
        if is_new {
            state.tally.count(outcome);
        }
        match (&mut state.sample, game.pair) {
            (Sample::Games(counts), _) if is_new => counts[outcome as usize] += 1,
            (Sample::Games(_), _) => {
                self.repeats += 1;
                return;
            }
            (Sample::Pairs(counts), Some(pair)) => {
                let Some((other, other_key)) = self.halves.remove(&pair) else {
                    self.halves.insert(pair, (outcome, key));
                    return;
                };
                if self.paired.contains(&key) || self.paired.contains(&other_key) {
                    self.repeats += 2;
                    return;
                }
                self.paired.extend([key, other_key]);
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
}
