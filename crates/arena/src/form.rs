//! A tournament made in code or in the window: the usual choices as fields, over a file that keeps the rest.

use std::path::PathBuf;
use std::time::Duration;

use komadai_books::Choice;
use komadai_core::game::{Limits, Resign, Rules, ScoreDraw};
use komadai_runtime::config::EngineChoice;
use serde_json::Value;

use crate::config::{Bounds, processors};

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub name: String,
    pub engines: Vec<FormEngine>,
    pub kind: Kind,
    /// For each pairing. In an SPRT, the most.
    pub games: u32,
    pub parallel: u32,
    pub limits: Limits,
    pub openings: Openings,
    pub resign: Option<Resign>,
    pub draw: Option<ScoreDraw>,
    pub rules: Rules,
    /// In a gauntlet, how many of the first engines meet all the others.
    pub(crate) baselines: u64,
    /// The file that it was loaded from, with absolute paths.
    pub(crate) loaded: Option<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FormEngine {
    /// A path may be that of an engine file.
    pub choice: EngineChoice,
    /// If it is empty, the engine is named after the choice.
    pub name: String,
    pub book: Option<PathBuf>,
    pub book_choice: Choice,
    /// Its own clock, in place of the form's.
    pub limits: Option<Limits>,
    /// Its entry in the loaded YAML, and the choice that this was for.
    pub(crate) loaded: Option<(EngineChoice, Value)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    RoundRobin,
    /// The first engine meets each of the others.
    Gauntlet,
    /// The first engine is the one tested.
    Sprt(Bounds),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Openings {
    Builtin,
    None,
    File(PathBuf),
}

impl From<EngineChoice> for FormEngine {
    fn from(choice: EngineChoice) -> Self {
        Self {
            choice,
            name: String::new(),
            book: None,
            book_choice: Choice::default(),
            limits: None,
            loaded: None,
        }
    }
}

impl Default for Form {
    fn default() -> Self {
        let engines = ["builtin", "builtin:3"].iter().filter_map(|text| text.parse::<EngineChoice>().ok());
        Self {
            name: String::new(),
            engines: engines.map(FormEngine::from).collect(),
            kind: Kind::RoundRobin,
            games: 10,
            parallel: (processors() / 2).clamp(1, 4),
            limits: Limits { byoyomi: Some(Duration::from_secs(1)), ..Limits::default() },
            openings: Openings::Builtin,
            resign: None,
            draw: None,
            rules: Rules { max_plies: Some(320), ..Rules::default() },
            baselines: 1,
            loaded: None,
        }
    }
}

impl Form {
    pub fn total_games(&self) -> u64 {
        let engines = self.engines.len() as u64;
        let baselines = self.baselines.min(engines.saturating_sub(1));
        let pairings = match self.kind {
            Kind::Gauntlet => baselines * (engines - baselines),
            _ => engines * engines.saturating_sub(1) / 2,
        };
        pairings * u64::from(self.games)
    }
}
