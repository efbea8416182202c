//! A tournament that has been checked and can be run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use komadai_core::shogi::ByColor;
use komadai_core::tr;
use komadai_runtime::config::Home;
use serde_json::{Value, json};

use super::config::{Block, Config, Document, Override, Paths};
use super::openings::Opening;
use super::{Error, Snapshot, store};

/// What `run tournament`, `run sprt` and `run spsa` are asked for.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub file: Option<PathBuf>,
    /// It is an SPRT, even with no `sprt` block.
    pub sprt: bool,
    /// It is an SPSA run, and must have an `spsa` block.
    pub spsa: bool,
    /// The most games of an SPRT that does not say.
    pub games: Option<u32>,
    pub overrides: Vec<Override>,
    pub run_dir: Option<PathBuf>,
    /// A run that is there already is not resumed.
    pub afresh: bool,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) config: Arc<Config>,
    pub(super) name: String,
    /// The config with its defaults and absolute paths, from which the run can be resumed.
    pub(super) resolved: Value,
    pub(super) run_dir: Option<PathBuf>,
    pub(super) afresh: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct ScheduledGame {
    pub game_id: String,
    pub black: String,
    pub white: String,
    pub sfen: String,
}

impl Request {
    pub fn plan(&self, home: &Home) -> Result<Plan, Error> {
        let mut document =
            self.file.as_deref().map_or_else(|| Ok(Document::new(json!({}))), Document::load)?;
        Block::top(&document).entries()?;
        if self.sprt && document.root["sprt"].is_null() {
            document.apply(&Override::new("sprt", json!({})))?;
        }
        self.overrides.iter().try_for_each(|change| document.apply(change))?;
        if self.spsa && document.root["spsa"].is_null() {
            return Err(Block::top(&document).get("spsa").error(tr!("yaml-required")));
        }
        let is_given = |keys: [&str; 2]| {
            keys.iter().any(|key| document.root.pointer(key).is_some_and(|value| !value.is_null()))
        };
        let is_bare = self.sprt && self.file.is_none();
        let usual_games =
            (is_bare && !is_given(["/sprt/max_games", "/tournament/games_per_pair"])).then_some(400);
        if is_bare && !is_given(["/sprt/num_parallel", "/tournament/num_parallel"]) {
            document.apply(&Override::new("sprt.num_parallel", 1))?;
        }
        if let Some(games) = self.games.or(usual_games) {
            document.apply(&Override::new(
                if self.sprt { "sprt.max_games" } else { "tournament.games_per_pair" },
                games,
            ))?;
        }
        let stem = self.file.as_deref().and_then(Path::file_stem).map(|stem| stem.display().to_string());
        let is_left_open = leaves_openings_open(&document.root);
        if is_left_open {
            document.apply(&Override::new(OPENINGS, "builtin"))?;
        }
        let plan = Plan::of(document, stem, home);
        // A test goes from the even position if it was begun there, or if its rules leave no room for the openings.
        if is_left_open {
            let mut even = self.clone();
            even.overrides.push(Override::new(OPENINGS, "startpos"));
            let even = even.plan(home)?;
            if plan.is_err() || !self.afresh && store::is_begun(&even) {
                return Ok(even);
            }
        }
        Ok(Plan { run_dir: self.run_dir.clone(), afresh: self.afresh, ..plan? })
    }
}

const OPENINGS: &str = "rules.initial_positions.type";

/// Whether `root` is of a test that does not say where its games start. It then uses the built-in openings,
/// since from one position many engines play the same few games.
pub(super) fn leaves_openings_open(root: &Value) -> bool {
    let positions = &root["rules"]["initial_positions"];
    let is_map = |value: &Value| value.is_null() || value.is_object();
    let is_sound = is_map(&root["rules"]) && is_map(positions);
    !root["sprt"].is_null() && is_sound && positions["type"].is_null() && positions["source"].is_null()
}

impl Plan {
    /// A new run of `document`, which is called `name` if it does not say.
    pub(super) fn of(mut document: Document, name: Option<String>, home: &Home) -> Result<Self, Error> {
        // The resolved config keeps the variables' names, since their values may be secret.
        if !document.root["spsa"].is_null() {
            document.root = Paths::new(home.data.clone())?.interpolate(&Block::top(&document))?;
        }
        let config = Config::read(&document, home)?;
        let kind = if config.test.is_some() { "sprt" } else { "tournament" };
        let name =
            config.name.clone().filter(|name| !name.trim().is_empty()).or(name).unwrap_or(kind.to_owned());
        let mut resolved = document.filled.into_inner();
        resolved["experiment_name"] = name.clone().into();
        resolved["output_dir"] = config.output.display().to_string().into();
        Ok(Self { config: Arc::new(config), name, resolved, run_dir: None, afresh: true })
    }

    /// The rest of the run in `folder`.
    pub fn resume(folder: &Path, home: &Home) -> Result<Self, Error> {
        if !store::Manifest::read(folder)?.is_ours() {
            return Err(Error(tr!("run-foreign", path = folder.display())));
        }
        let file = Some(folder.join(store::CONFIG));
        let run_dir = Some(folder.to_owned());
        Request { file, run_dir, ..Request::default() }.plan(home)
    }

    /// A new run with the config of the one in `folder`, which stays as it is.
    pub fn restart(folder: &Path, home: &Home) -> Result<Self, Error> {
        Ok(Self { run_dir: None, afresh: true, ..Self::resume(folder, home)? })
    }

    /// A new run in the data folder, if the file at `path` is an SPSA run's.
    pub fn tuning(path: &Path, home: &Home) -> Result<Option<Self>, Error> {
        let overrides = vec![Override::new("output_dir", Value::Null)];
        let request = Request { file: Some(path.to_owned()), overrides, afresh: true, ..Request::default() };
        (!Document::load(path)?.root["spsa"].is_null()).then(|| request.plan(home)).transpose()
    }

    /// How it stands before its first game.
    pub fn preview(&self) -> Snapshot {
        Snapshot {
            name: self.name.clone(),
            engines: self.config.names(),
            scheduled: self.total_games(),
            warnings: self.config.warnings.clone(),
            ..self.config.scoreboard(self.config.entrants.len()).figures()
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

    pub(super) fn opening(&self, index: usize) -> &Opening {
        &self.config.openings.entries[self.config.schedule.games()[index].opening as usize]
    }

    /// The game at `index` in the order of play, which is below [`Plan::total_games`].
    pub fn game(&self, index: usize) -> ScheduledGame {
        let schedule = &self.config.schedule;
        let sfen = self.opening(index).sfen();
        let fixture = schedule.games()[index];
        let names = fixture.players().map(|player| self.config.entrants[player].name());
        let ByColor { black, white } = names.map(str::to_owned);
        let tuned = self.config.tuning.as_ref().map(|tuning| tuning.game_id(index));
        ScheduledGame {
            game_id: tuned.unwrap_or_else(|| schedule.id(fixture.round, names, &sfen)),
            black,
            white,
            sfen,
        }
    }
}
