//! Adds up games, live or read back, into the figures of a snapshot.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use komadai_core::game::Reason;
use komadai_core::shogi::{ByColor, Color};
use komadai_core::stats::{Outcome, Pairing, Ratings, RunningElo, Tally};
use komadai_core::tr;

use super::snapshot::{Duel, Point, Snapshot, Standing};
use crate::config::ModeConfig;
use crate::game::{Effort, GameKey, GameList, GameResult, GameRow, Incident};
use crate::mode::Mode;

const MOST_POINTS: usize = 256;

pub struct Scoreboard {
    pub games: GameList,
    pub mode: Mode,
    pub invalid: usize,
    /// Each engine's results as Black against each opponent.
    as_black: Vec<Vec<Tally>>,
    /// The same without repeats. Every estimate comes from these.
    distinct: Vec<Vec<Tally>>,
    incidents: BTreeMap<(usize, String), Incident>,
    running_elo: Vec<f64>,
    efforts: Vec<Effort>,
    time_losses: Vec<u64>,
    pairs: Vec<[u64; 5]>,
    /// The games that wait for the other of their pair: by the two engines and the pair, the result of the first.
    halves: HashMap<(usize, usize, u32), Outcome>,
    elo_rule: RunningElo,
    history: Vec<Point>,
    /// The games between two points of the history.
    stride: usize,
    keys: HashSet<GameKey>,
    repeated: usize,
    /// Most games say the same few things, and share them.
    texts: HashSet<Arc<str>>,
}

/// The results of `engine` with either colour, given each engine's as Black.
fn against(as_black: &[Vec<Tally>], engine: usize, opponent: usize) -> Tally {
    as_black[engine][opponent] + as_black[opponent][engine].reversed()
}

fn crosstable(as_black: &[Vec<Tally>]) -> Vec<Vec<Tally>> {
    let row = |engine| (0..as_black.len()).map(|opponent| against(as_black, engine, opponent)).collect();
    (0..as_black.len()).map(row).collect()
}

impl Scoreboard {
    pub fn new(engines: usize, mode: &ModeConfig, running_elo: RunningElo) -> Self {
        Self {
            games: GameList::default(),
            mode: Mode::new(mode),
            invalid: 0,
            as_black: vec![vec![Tally::default(); engines]; engines],
            distinct: vec![vec![Tally::default(); engines]; engines],
            incidents: BTreeMap::new(),
            running_elo: vec![running_elo.initial; engines],
            efforts: vec![Effort::default(); engines],
            time_losses: vec![0; engines],
            pairs: vec![[0; 5]; engines],
            halves: HashMap::new(),
            elo_rule: running_elo,
            history: Vec::new(),
            stride: 1,
            keys: HashSet::new(),
            repeated: 0,
            texts: HashSet::new(),
        }
    }

    /// Says that at least `games` will be added. Each point of the history takes a fit of all the ratings,
    /// which is saved for the points that would be thinned out again.
    pub fn expect(&mut self, games: usize) {
        while games / self.stride > MOST_POINTS {
            self.stride *= 2;
        }
    }

    pub fn add(&mut self, mut game: GameRow) {
        self.mode.record(&game);
        let ByColor { black, white } = game.players;
        match game.result.outcome(Color::Black) {
            None => self.invalid += 1,
            Some(outcome) if self.mode.has_fixed_players() && !self.keys.insert(game.key()) => {
                self.as_black[black][white].count(outcome);
                self.repeated += 1;
            }
            Some(outcome) => {
                self.as_black[black][white].count(outcome);
                self.distinct[black][white].count(outcome);
                let gain = self.elo_rule.gain(self.running_elo[black], self.running_elo[white], outcome);
                self.running_elo[black] += gain;
                self.running_elo[white] -= gain;
                self.count_pair(&game);
            }
        }
        if let (GameResult::Won(winner), Some(Reason::Timeout)) = (game.result, game.reason) {
            self.time_losses[game.players[!winner]] += 1;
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

    fn count_pair(&mut self, game: &GameRow) {
        let side = if game.players.black < game.players.white { Color::Black } else { Color::White };
        let Some((pair, outcome)) = game.pair.zip(game.result.outcome(side)) else { return };
        if !self.mode.has_fixed_players() {
            return;
        }
        let key @ (first, second, _) = (game.players[side], game.players[!side], pair);
        match self.halves.remove(&key) {
            Some(other) => {
                let half_points = outcome as usize + other as usize;
                self.pairs[first][half_points] += 1;
                self.pairs[second][4 - half_points] += 1;
            }
            None => drop(self.halves.insert(key, outcome)),
        }
    }

    pub fn add_efforts(&mut self, players: ByColor<usize>, efforts: ByColor<Effort>) {
        for color in Color::ALL {
            self.efforts[players[color]].add(efforts[color]);
        }
    }

    pub fn add_incident(&mut self, incident: Incident) {
        let known = self.incidents.entry((incident.engine, incident.kind.clone()));
        known.and_modify(|known| known.count += incident.count).or_insert(incident);
    }

    /// Whether its engine has had one of its kind.
    pub fn has_had(&self, incident: &Incident) -> bool {
        self.incidents.contains_key(&(incident.engine, incident.kind.clone()))
    }

    pub fn has_anomalies(&self) -> bool {
        !self.incidents.is_empty() || self.games.iter().any(GameRow::is_anomalous)
    }

    fn duel(&self) -> Option<Duel> {
        let sample = || self.mode.sprt().map_or(against(&self.distinct, 0, 1).sample(), |test| test.sample);
        (self.as_black.len() == 2).then(|| Duel { engine: 0, sample: sample() })
    }

    fn ratings(&self) -> Ratings {
        let mut pairings = Vec::new();
        for (black, row) in self.distinct.iter().enumerate() {
            for (white, tally) in row.iter().enumerate().filter(|(_, tally)| tally.games() > 0) {
                pairings.push(Pairing::of(black, white, *tally));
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
            llr: self.mode.sprt().map(|test| test.llr),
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
            let sides = ByColor { black, white };
            let running_elo = self.running_elo[engine];
            let distinct = sum(&|opponent| against(&self.distinct, engine, opponent));
            let crashes = self.incidents.get(&(engine, Incident::CRASH.to_owned()));
            Standing {
                engine,
                tally: black + white,
                sides,
                distinct,
                rating,
                running_elo,
                effort: self.efforts[engine],
                time_losses: self.time_losses[engine],
                crashes: crashes.map_or(0, |crashes| crashes.count),
                pairs: self.pairs[engine],
            }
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
            crosstable: crosstable(&self.as_black),
            distinct: crosstable(&self.distinct),
            incidents: self.incidents.values().cloned().collect(),
            duel: self.duel().filter(|_| self.mode.has_fixed_players()),
            tuning: self.mode.tuning().cloned(),
            sprt: self.mode.sprt().cloned(),
            history: self.history.iter().cloned().chain(present).collect(),
            warnings: Vec::from_iter((self.repeated > 0).then(|| tr!("run-repeated-games"))),
            ..Snapshot::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{Override, Plan, Request};
    use komadai_core::stats::{Decision, Sample};
    use komadai_runtime::config::Home;

    fn game(index: usize, players: ByColor<usize>, result: GameResult, fingerprint: u64) -> GameRow {
        GameRow {
            id: String::new(),
            number: index + 1,
            players,
            result,
            reason: None,
            plies: 0,
            opening: None,
            stored_result: "".into(),
            comment: None,
            pair: Some(index as u32 / 2),
            fingerprint,
        }
    }

    /// `run sprt` with no other settings than these.
    fn test(settings: &[(&str, serde_json::Value)]) -> Plan {
        let engines = json!([{ "name": "a", "engine": "builtin" }, { "name": "b", "engine": "builtin" }]);
        let needed = [("engines", engines), ("rules.time_control.node_limit", json!(1))];
        let overrides = needed.iter().chain(settings).map(|(key, value)| Override::new(key, value.clone()));
        let overrides = overrides.collect();
        let request = Request { sprt: true, games: Some(100_000), overrides, ..Request::default() };
        request.plan(&Home::at("unused")).unwrap()
    }

    /// Plays `plan` between engines of equal strength, whose game only `seed`, the opening and the colours decide.
    fn simulate(plan: &Plan, seed: u64) -> Scoreboard {
        let mut scoreboard = plan.scoreboard(2);
        let mut random = fastrand::Rng::with_seed(seed);
        let luck: Vec<_> = (0..2 * plan.config.openings.entries.len()).map(|_| random.u32(..100)).collect();
        for (index, fixture) in plan.config.schedule.games().iter().enumerate() {
            let key = u64::from(fixture.opening) * 2 + fixture.players().black as u64;
            let result = match luck[key as usize] {
                ..50 => GameResult::Won(Color::Black),
                50..96 => GameResult::Won(Color::White),
                _ => GameResult::Drawn,
            };
            scoreboard.add(game(index, fixture.players(), result, key));
            if scoreboard.mode.done().is_some() {
                break;
            }
        }
        scoreboard
    }

    #[test]
    fn equal_deterministic_engines_pass_400_tests_no_more_often_than_alpha_allows() {
        // The usual bounds are too close for 400 distinct games to decide, so wide ones are tried too. With those
        // alpha expects 20, and the count's standard deviation is 4.4.
        for (elo1, most) in [(json!(null), 20), (json!(60), 28)] {
            let few = json!({ "type": "builtin", "builtin_set": 200, "flip_policy": "pair_both" });
            let plan = test(&[("sprt.elo1", elo1.clone()), ("rules.initial_positions", few)]);
            let decision = |seed| simulate(&plan, seed).mode.sprt().unwrap().decision;
            let passed = (0..400).filter(|&seed| decision(seed) == Decision::AcceptH1).count();
            println!("elo1 {elo1}: H1 accepted in {passed} of 400");
            assert!(passed <= most, "{passed} of 400 with elo1 {elo1}");
        }
    }

    #[test]
    fn a_test_uses_each_opening_with_both_colours_and_ends_after_twenty_repeats() {
        for model in ["gsprt-trinomial-v1", "gsprt-pentanomial-v1"] {
            let run = simulate(&test(&[("sprt.model", json!(model))]), 1).figures();
            let state = run.sprt.unwrap();
            assert_eq!((run.games.len(), run.repeated, state.tally.games()), (10_020, 20, 10_000));
            assert_eq!(state.decision, Decision::Continue);
        }
    }

    #[test]
    fn a_pair_with_a_repeat_in_it_stays_out_of_the_sample() {
        let mut scoreboard = test(&[("sprt.model", json!("gsprt-pentanomial-v1"))]).scoreboard(2);
        for index in 0..22 {
            let players = ByColor { black: index % 2, white: 1 - index % 2 };
            let fingerprint = if index % 2 == 0 { 0 } else { index as u64 };
            scoreboard.add(game(index, players, GameResult::Won(Color::Black), fingerprint));
        }
        let Mode::Sprt(test) = scoreboard.mode else { panic!("it is a test") };
        assert_eq!((test.state.sample, test.is_repeating()), (Sample::Pairs([0, 0, 1, 0, 0]), true));
    }

    #[test]
    fn a_run_that_is_read_back_has_the_history_that_it_had_live() {
        let [mut live, mut read] =
            [(); 2].map(|()| Scoreboard::new(3, &ModeConfig::Tournament, RunningElo::default()));
        read.expect(2 * MOST_POINTS + 3);
        for index in 0..2 * MOST_POINTS + 3 {
            let players = ByColor { black: index % 3, white: (index + 1) % 3 };
            let result = if index % 5 == 0 { GameResult::Drawn } else { GameResult::Won(Color::Black) };
            live.add(game(index, players, result, index as u64));
            read.add(game(index, players, result, index as u64));
        }
        assert_eq!((read.stride, read.figures()), (4, live.figures()));
    }
}
