//! A tournament that has been checked and can be run.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use komadai_core::shogi::ByColor;
use serde_json::Value;

use crate::config::{Config, Flip, Opening};
use crate::game::{GameSpec, Variant};
use crate::results::{Scoreboard, Snapshot};

#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) config: Arc<Config>,
    pub(crate) name: String,
    /// The config with its defaults and absolute paths, from which the run can be resumed.
    pub(crate) resolved: Value,
    pub(crate) run_dir: Option<PathBuf>,
    pub(crate) afresh: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct ScheduledGame {
    pub game_id: String,
    pub black: String,
    pub white: String,
    pub sfen: String,
}

impl Plan {
    /// How it stands before its first game.
    pub fn preview(&self) -> Snapshot {
        Snapshot {
            name: self.name.clone(),
            engines: self.config.names(),
            scheduled: self.total_games(),
            warnings: self.config.warnings.clone(),
            ..self.scoreboard(self.config.entrants.len()).figures()
        }
    }

    pub fn warnings(&self) -> &[String] {
        &self.config.warnings
    }

    pub fn total_games(&self) -> usize {
        self.config.schedule.games().len()
    }

    pub fn parallel(&self) -> usize {
        self.config.parallel
    }

    /// Whether its `log_level` asks for each game's result.
    pub fn is_chatty(&self) -> bool {
        self.config.logging.is_chatty
    }

    /// Where its `dashboard` block asks for a page, if it does.
    pub fn dashboard(&self) -> Option<SocketAddr> {
        self.config.dashboard
    }

    /// One with no games yet.
    pub(crate) fn scoreboard(&self, engines: usize) -> Scoreboard {
        Scoreboard::new(engines, &self.config.mode, self.config.running_elo)
    }

    /// The game at `index`, as it is handed to whoever plays it.
    pub(crate) fn spec(&self, index: usize, variants: ByColor<Variant>) -> GameSpec {
        let config = &self.config;
        let fixture = config.schedule.games()[index];
        let opening = self.opening(index);
        GameSpec {
            id: self.game(index).game_id,
            number: index + 1,
            event: self.name.clone(),
            players: fixture.players(),
            time_controls: fixture.players().map(|player| config.entrants[player].time_control),
            variants,
            opening: opening.clone(),
            opening_id: config.openings.id(opening),
            pair: (config.openings.flip == Flip::PairBoth).then_some(fixture.turn / 2),
        }
    }

    pub(crate) fn opening(&self, index: usize) -> &Opening {
        &self.config.openings.entries[self.config.schedule.games()[index].opening as usize]
    }

    /// The game at `index` in the order of play, which is below [`Plan::total_games`].
    pub fn game(&self, index: usize) -> ScheduledGame {
        let schedule = &self.config.schedule;
        let sfen = self.opening(index).sfen();
        let fixture = schedule.games()[index];
        let names = fixture.players().map(|player| self.config.entrants[player].name());
        let ByColor { black, white } = names.map(str::to_owned);
        ScheduledGame {
            game_id: self
                .config
                .mode
                .game_id(index)
                .unwrap_or_else(|| schedule.id(fixture.round, names, &sfen)),
            black,
            white,
            sfen,
        }
    }
}
