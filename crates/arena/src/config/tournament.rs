//! A whole tournament.

use std::net::SocketAddr;
use std::path::PathBuf;

use komadai_core::stats::RunningElo;
use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::instances::Instance;
use super::mode::ModeConfig;
use super::openings::OpeningSet;
use super::placing::{Place, Placing, Policy};
use super::rules::GameRules;
use super::schedule::{Layout, Schedule};
use super::training::TrainingOutput;

pub const MOST_ENGINES: usize = 100;

#[derive(Clone, Debug)]
pub struct Config {
    pub name: Option<String>,
    pub output: PathBuf,
    pub mode: ModeConfig,
    /// In an SPRT the tested engine is the first.
    pub entrants: Vec<Entrant>,
    pub instances: Vec<Instance>,
    pub placing: Placing,
    pub rules: GameRules,
    pub openings: OpeningSet,
    pub schedule: Schedule,
    pub parallel: usize,
    pub is_parallel_given: bool,
    pub checks_capacity: bool,
    pub reuses_engines: bool,
    pub running_elo: RunningElo,
    pub logging: Logging,
    pub training: Option<TrainingOutput>,
    pub dashboard: Option<SocketAddr>,
    pub warnings: Vec<String>,
}

/// What all the games of a run have in common, on whichever machine they are played.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conditions {
    pub rules: GameRules,
    pub logging: Logging,
    pub reuses_engines: bool,
    /// False if every game starts from the even position.
    pub has_openings: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Logging {
    /// Whether every game has transcripts. One that goes wrong always has.
    pub transcripts: bool,
    pub info: bool,
    pub most_bytes: usize,
    /// Whether each game's result is told as it comes.
    pub is_chatty: bool,
}

impl Default for Logging {
    fn default() -> Self {
        Self { transcripts: false, info: false, most_bytes: 8 << 20, is_chatty: true }
    }
}

impl Config {
    /// A tournament on this machine, one game at a time. It fails if there is no such schedule.
    pub fn new(
        entrants: Vec<Entrant>,
        rules: GameRules,
        openings: OpeningSet,
        layout: &Layout,
    ) -> Result<Self, String> {
        Ok(Self {
            name: None,
            output: PathBuf::new(),
            mode: ModeConfig::Tournament,
            entrants,
            instances: vec![Instance::local()],
            placing: Placing { policy: Policy::Local, eligible: vec![0], allocation: None },
            rules,
            schedule: Schedule::new(layout, &openings)?,
            openings,
            parallel: 1,
            is_parallel_given: false,
            checks_capacity: true,
            reuses_engines: true,
            running_elo: RunningElo::default(),
            logging: Logging::default(),
            training: None,
            dashboard: None,
            warnings: Vec::new(),
        })
    }

    pub fn conditions(&self) -> Conditions {
        Conditions {
            rules: self.rules.clone(),
            logging: self.logging,
            reuses_engines: self.reuses_engines,
            has_openings: self.openings.source.is_some(),
        }
    }

    /// Where a game between `players` may be played.
    pub fn places(&self, players: [usize; 2]) -> impl Iterator<Item = Place> + Clone + '_ {
        self.placing.places(players.map(|player| self.entrants[player].instance))
    }

    pub fn slots(&self) -> Vec<u32> {
        self.entrants.iter().map(Entrant::slots).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.entrants.iter().map(|entrant| entrant.name().to_owned()).collect()
    }
}

#[cfg(test)]
mod tests {
    use komadai_core::shogi::ImpasseRule;
    use komadai_runtime::config::{Launch, Program};

    use super::*;
    use crate::config::openings::{Flip, Opening, Selection};
    use crate::config::rules::TimeControl;
    use crate::config::schedule::Order;

    #[test]
    fn a_gauntlet_is_built_without_a_file() {
        let rules = GameRules {
            impasse: ImpasseRule::Points27,
            max_plies: Some(256),
            max_plies_options: Vec::new(),
            resign: None,
            draw: None,
            occurrences: 4,
        };
        let openings = OpeningSet {
            source: None,
            entries: Opening::parse_all("7g7f\n2g2f", "lines".as_ref(), true, &rules).unwrap(),
            flip: Flip::PairBoth,
            selection: Selection::Cycle,
            keeps_metadata: false,
        };
        let entrants = ["dev", "a", "b"]
            .map(|name| Entrant::new(Launch::from(Program::new(name)), TimeControl::default()));
        let layout =
            Layout { engines: 3, baselines: Some(1), games_per_pair: 2, order: Order::Pairwise, seed: 1 };

        let config = Config::new(entrants.into(), rules, openings, &layout).unwrap();

        let games: Vec<_> = config.schedule.games().iter().map(|game| game.both()).collect();
        assert_eq!(games, [[0, 1], [1, 0], [0, 2], [2, 0]]);
        assert_eq!(config.places([0, 1]).collect::<Vec<_>>(), [[0, 0]]);
    }
}
