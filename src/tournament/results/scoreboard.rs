//! Adds up games, live or read back, into the figures of a snapshot.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Duel, GameList, GameResult, GameRow, Point, Sequential, Snapshot, Standing, Tally, Test};
use crate::shogi::{ByColor, Color};
use crate::stats::{Pairing, Ratings};
use crate::tournament::Error;
use crate::tournament::config::Block;
use crate::tournament::spsa::{Tuner, Tuning};
use crate::tr;

const MOST_POINTS: usize = 256;

/// The `rating` block.
#[derive(Clone, Copy, Debug)]
pub struct RunningElo {
    initial: f64,
    k_factor: f64,
}

pub struct Scoreboard {
    pub games: GameList,
    pub sequential: Option<Sequential>,
    pub tuner: Option<Tuner>,
    pub invalid: usize,
    /// Each engine's results as Black against each opponent.
    as_black: Vec<Vec<Tally>>,
    running_elo: Vec<f64>,
    k_factor: f64,
    history: Vec<Point>,
    /// The games between two points of the history.
    stride: usize,
    fingerprints: HashSet<u64>,
    repeated: usize,
    /// Most games say the same few things, and share them.
    texts: HashSet<Arc<str>>,
}

impl Default for RunningElo {
    fn default() -> Self {
        Self { initial: 1500.0, k_factor: 16.0 }
    }
}

impl RunningElo {
    pub fn read(block: &Block<'_>) -> Result<Self, Error> {
        let (block, usual) = (block.clone().keys("initial k_factor", "")?, Self::default());
        let initial = block.get("initial").real_or(usual.initial)?;
        Ok(Self { initial, k_factor: block.get("k_factor").real_or(usual.k_factor)? })
    }
}

impl Scoreboard {
    pub fn new(engines: usize, test: Option<Test>, running_elo: RunningElo) -> Self {
        Self {
            games: GameList::default(),
            sequential: test.map(Sequential::new),
            tuner: None,
            invalid: 0,
            as_black: vec![vec![Tally::default(); engines]; engines],
            running_elo: vec![running_elo.initial; engines],
            k_factor: running_elo.k_factor,
            history: Vec::new(),
            stride: 1,
            fingerprints: HashSet::new(),
            repeated: 0,
            texts: HashSet::new(),
        }
    }

    pub fn tuned(self, tuning: Option<Arc<Tuning>>) -> Self {
        Self { tuner: tuning.map(Tuner::new), ..self }
    }

    /// Says that at least `games` will be added. Each point of the history takes a fit of all the ratings,
    /// which is saved for the points that would be thinned out again.
    pub fn expect(&mut self, games: usize) {
        while games / self.stride > MOST_POINTS {
            self.stride *= 2;
        }
    }

    pub fn add(&mut self, mut game: GameRow) {
        self.tuner.iter_mut().for_each(|tuner| tuner.add(&game));
        self.sequential.iter_mut().for_each(|sequential| sequential.add(&game));
        let ByColor { black, white } = game.players;
        match game.result.outcome(Color::Black) {
            None => self.invalid += 1,
            Some(outcome) => {
                self.as_black[black][white].add(outcome);
                let expected =
                    1.0 / (1.0 + 10f64.powf((self.running_elo[white] - self.running_elo[black]) / 400.0));
                let gain = self.k_factor * (f64::from(outcome as u8) / 2.0 - expected);
                self.running_elo[black] += gain;
                self.running_elo[white] -= gain;
            }
        }
        if game.result != GameResult::Invalid && !game.is_forfeit() && game.plies > 0 {
            self.repeated += usize::from(!self.fingerprints.insert(game.fingerprint));
        }
        for text in [Some(&mut game.stored_result), game.comment.as_mut(), game.opening.as_mut()]
            .into_iter()
            .flatten()
        {
            match self.texts.get(text) {
                Some(known) => *text = known.clone(),
                None => drop(self.texts.insert(text.clone())),
            }
        }
        self.games.push(game);
        if self.games.len().is_multiple_of(self.stride) {
            self.history.push(self.point());
        }
        if self.history.len() > MOST_POINTS {
            self.stride *= 2;
            self.history.retain(|point| point.games.is_multiple_of(self.stride));
        }
    }

    fn against(&self, engine: usize, opponent: usize) -> Tally {
        self.as_black[engine][opponent] + self.as_black[opponent][engine].reversed()
    }

    fn duel(&self) -> Option<Duel> {
        let sample =
            || self.sequential.as_ref().map_or(self.against(0, 1).sample(), |test| test.state.sample);
        (self.as_black.len() == 2).then(|| Duel { engine: 0, sample: sample() })
    }

    fn ratings(&self) -> Ratings {
        let mut pairings = Vec::new();
        for (black, row) in self.as_black.iter().enumerate() {
            for (white, tally) in row.iter().enumerate().filter(|(_, tally)| tally.games() > 0) {
                pairings.push(Pairing {
                    black,
                    white,
                    black_wins: tally.wins,
                    draws: tally.draws,
                    white_wins: tally.losses,
                });
            }
        }
        Ratings::fit(self.as_black.len(), &pairings)
    }

    fn point(&self) -> Point {
        let sample = self.duel().map(|duel| duel.sample);
        let ratings = if sample.is_some() { Vec::new() } else { self.ratings().elo };
        Point {
            games: self.games.len(),
            ratings: ratings.iter().map(|rating| rating.value).collect(),
            elo: sample.and_then(|sample| sample.elo()),
            interval: sample.map(|sample| sample.elo_interval()).unwrap_or_default(),
            llr: self.sequential.as_ref().map(|sequential| sequential.state.llr),
        }
    }

    /// A snapshot with its figures, and with nothing about the run itself.
    pub fn figures(&self) -> Snapshot {
        let engines = 0..self.as_black.len();
        let sum =
            |tally: &dyn Fn(usize) -> Tally| engines.clone().map(tally).fold(Tally::default(), |a, b| a + b);
        let standing = |(engine, rating): (usize, _)| {
            let black = sum(&|opponent| self.as_black[engine][opponent]);
            let white = sum(&|opponent| self.as_black[opponent][engine].reversed());
            let (sides, running_elo) = (ByColor { black, white }, self.running_elo[engine]);
            Standing { engine, tally: black + white, sides, rating, running_elo }
        };
        let mut standings: Vec<_> = self.ratings().elo.into_iter().enumerate().map(standing).collect();
        // Rounding keeps engines with equal results in their order.
        standings.sort_by_key(|standing| {
            (standing.tally.games() == 0, (standing.rating.value * -100.0).round() as i64)
        });
        let present = (!self.games.len().is_multiple_of(self.stride)).then(|| self.point());
        Snapshot {
            invalid: self.invalid,
            repeated: self.repeated,
            games: self.games.clone(),
            standings,
            crosstable: engines
                .clone()
                .map(|engine| engines.clone().map(|other| self.against(engine, other)).collect())
                .collect(),
            duel: self.duel().filter(|_| self.tuner.is_none()),
            tuning: self.tuner.as_ref().map(|tuner| tuner.state.clone()),
            sprt: self.sequential.as_ref().map(|sequential| sequential.state.clone()),
            history: self.history.iter().cloned().chain(present).collect(),
            warnings: Vec::from_iter((self.repeated > 0).then(|| tr!("run-repeated-games"))),
            ..Snapshot::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_that_is_read_back_has_the_history_that_it_had_live() {
        let [mut live, mut read] = [(); 2].map(|()| Scoreboard::new(3, None, RunningElo::default()));
        read.expect(2 * MOST_POINTS + 3);
        for number in 0..2 * MOST_POINTS + 3 {
            let game = GameRow {
                id: String::new(),
                number,
                players: ByColor { black: number % 3, white: (number + 1) % 3 },
                result: if number % 5 == 0 { GameResult::Drawn } else { GameResult::Won(Color::Black) },
                reason: None,
                plies: 0,
                opening: None,
                stored_result: "".into(),
                comment: None,
                pair: None,
                fingerprint: 0,
            };
            live.add(game.clone());
            read.add(game);
        }
        assert_eq!((read.stride, read.figures()), (4, live.figures()));
    }
}
