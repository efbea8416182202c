//! A tournament as the window's form holds it: the usual choices as fields, over a YAML that keeps the rest.

use std::path::{Path, PathBuf};
use std::time::Duration;

use komadai_core::files::write_atomically;
use komadai_core::game::{Limits, Resign, Rules};
use komadai_core::tr;
use komadai_runtime::config::{EngineChoice, Home};
use serde_json::{Value, json};

use super::config::{self, Block, Document, GameRules, IMPASSE_RULES, Override, SOURCES, TimeControl};
use super::openings::OpeningSet;
use super::plan::leaves_openings_open;
use super::results::Test;
use super::{Bounds, Error, Plan};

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
    pub rules: Rules,
    /// The YAML that it was loaded from, with absolute paths.
    loaded: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FormEngine {
    /// A path may be that of an engine file.
    pub choice: EngineChoice,
    /// If it is empty, the engine is named after the choice.
    pub name: String,
    /// Its entry in the loaded YAML, and the choice that this was for.
    loaded: Option<(EngineChoice, Value)>,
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

/// Changes each path in a tournament's YAML for which `change` has a better one.
fn rewrite_paths(root: &mut Value, change: impl Fn(&Path) -> Option<PathBuf>) {
    let in_entry = ["engine_path", "path", "binary", "options_overlays", "working_directory"];
    let engines = 0..root["engines"].as_array().map_or(0, Vec::len);
    let in_engines = engines.flat_map(|index| in_entry.map(|key| format!("/engines/{index}/{key}")));
    for pointer in
        in_engines.chain(["/instances", "/output_dir", "/rules/initial_positions/source"].map(String::from))
    {
        let values = match root.pointer_mut(&pointer) {
            Some(Value::Array(list)) => list.iter_mut().collect(),
            other => Vec::from_iter(other),
        };
        for value in values {
            if let Some(path) = value.as_str().and_then(|text| change(Path::new(text))) {
                *value = path.display().to_string().into();
            }
        }
    }
}

/// Sets `key`, or takes it away if `value` is null.
fn set(root: &mut Value, key: &str, value: impl Into<Value>) {
    let value = value.into();
    let (parent, name) = key.rsplit_once('.').unwrap_or(("", key));
    let pointer: String = parent.split_terminator('.').flat_map(|step| ["/", step]).collect();
    match root.pointer_mut(&pointer).and_then(Value::as_object_mut) {
        Some(map) if value.is_null() => drop(map.shift_remove(name)),
        None if value.is_null() => {}
        _ => Override::new(key, value).apply(root).expect("its blocks were checked on loading"),
    }
}

impl From<EngineChoice> for FormEngine {
    fn from(choice: EngineChoice) -> Self {
        Self { choice, name: String::new(), loaded: None }
    }
}

impl FormEngine {
    fn read(entry: &Block<'_>) -> Result<Self, Error> {
        entry.entries()?;
        let mut sources = SOURCES.iter().map(|key| entry.get(key));
        let source = sources.find(Block::is_given).ok_or_else(|| entry.error(tr!("entrant-one-source")))?;
        let choice: EngineChoice =
            source.text()?.unwrap_or_default().parse().map_err(|error| source.error(error))?;
        let name = entry.get("name").text()?.unwrap_or_default();
        Ok(Self { loaded: Some((choice.clone(), entry.value().clone())), choice, name })
    }

    /// The options of the loaded entry are those of its engine, and do not pass to another.
    fn entry(&self) -> Value {
        let mut entry = match (&self.loaded, &self.choice) {
            (Some((loaded, entry)), choice) if loaded == choice => entry.clone(),
            (_, EngineChoice::Path(_)) => json!({ "engine_path": self.choice.to_string() }),
            (_, choice) => json!({ "engine": choice.to_string() }),
        };
        set(&mut entry, "name", Some(self.name.trim()).filter(|name| !name.is_empty()));
        set(&mut entry, "tested", Value::Null);
        entry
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
            parallel: (config::processors() / 2).clamp(1, 4),
            limits: Limits { byoyomi: Some(Duration::from_secs(1)), ..Limits::default() },
            openings: Openings::Builtin,
            resign: None,
            rules: Rules { max_plies: Some(320), ..Rules::default() },
            loaded: json!({
                "experiment_name": null,
                "engines": [],
                "tournament": {},
                "rules": { "time_control": {}, "initial_positions": { "selection_policy": "cycle" } },
            }),
        }
    }
}

impl Form {
    pub fn load(path: &Path) -> Result<Self, Error> {
        let mut document = Document::load(path)?;
        let folder = std::path::absolute(path).map_err(Error::reading(path))?.with_file_name("");
        rewrite_paths(&mut document.root, |path| {
            let text = path.to_string_lossy();
            let joined = folder.join(path.strip_prefix(".").unwrap_or(path));
            let is_plain = !text.contains(['$', '%', '{', '~']);
            (joined.exists() || is_plain && (text.contains(['/', '\\']) || text.ends_with(".yaml")))
                .then_some(joined)
        });
        let [top, tournament, rules] = document.gathering(|| config::outline(&document))?;
        let entries = top.get("engines").items();
        let mut engines = entries.iter().map(FormEngine::read).collect::<Result<Vec<_>, _>>()?;
        let kind = match tournament.get("scheduler").word("round_robin gauntlet")? {
            _ if top.get("sprt").is_given() => Kind::Sprt(Test::read(&top.get("sprt"))?.bounds),
            "gauntlet" => Kind::Gauntlet,
            _ => Kind::RoundRobin,
        };
        let tested =
            config::tested(&top, &entries, &engines.iter().map(|engine| &*engine.name).collect::<Vec<_>>())?;
        if tested > 0 {
            engines.swap(0, tested);
        }
        let positions = rules.get("initial_positions").keys(OpeningSet::KEYS, "")?;
        let clock = TimeControl::default().overlaid(&rules.get("time_control"))?;
        let game = GameRules::read(&rules)?;
        Ok(Self {
            name: top.get("experiment_name").text()?.unwrap_or_default(),
            engines,
            kind,
            games: config::games_per_pair(&top)?,
            parallel: config::parallel(&top, config::processors() / 2)?,
            limits: clock.limits,
            openings: match positions.get("type").word("startpos file builtin")? {
                "file" => Openings::File(positions.get("source").text()?.unwrap_or_default().into()),
                "builtin" => Openings::Builtin,
                _ if leaves_openings_open(&document.root) => Openings::Builtin,
                _ => Openings::None,
            },
            resign: game.resign,
            rules: Rules { impasse: game.impasse, max_plies: game.max_plies, grace: clock.margin },
            loaded: document.root.clone(),
        })
    }

    /// Files in or below the folder of `path` are named relative to it, so that the folder can be moved.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let folder = std::path::absolute(path).map_err(Error::writing(path))?.with_file_name("");
        let mut root = self.document();
        rewrite_paths(&mut root, |path| Some(Path::new(".").join(path.strip_prefix(&folder).ok()?)));
        Ok(write_atomically(path, config::to_yaml(&root).as_bytes())?)
    }

    pub fn total_games(&self) -> u64 {
        let engines = self.engines.len() as u64;
        let baselines =
            self.loaded["tournament"]["baseline_count"].as_u64().unwrap_or(1).min(engines.saturating_sub(1));
        let pairings = match self.kind {
            Kind::Gauntlet => baselines * (engines - baselines),
            _ => engines * engines.saturating_sub(1) / 2,
        };
        pairings * u64::from(self.games)
    }

    /// Checks it, and gives a new run in the data folder.
    pub fn plan(&self, home: &Home) -> Result<Plan, Error> {
        let mut root = self.document();
        set(&mut root, "output_dir", Value::Null);
        Plan::of(Document::new(root), None, home)
    }

    fn document(&self) -> Value {
        let mut root = self.loaded.clone();
        set(&mut root, "experiment_name", Some(self.name.trim()).filter(|name| !name.is_empty()));
        set(&mut root, "engines", self.engines.iter().map(FormEngine::entry).collect::<Vec<_>>());
        set(
            &mut root,
            "tournament.scheduler",
            if self.kind == Kind::Gauntlet { "gauntlet" } else { "round_robin" },
        );
        set(&mut root, "tournament.games_per_pair", self.games);
        set(&mut root, "tournament.num_parallel", self.parallel);
        self.write_test(&mut root);
        self.write_rules(&mut root);
        root
    }

    fn write_test(&self, root: &mut Value) {
        let Kind::Sprt(Bounds { elo0, elo1, alpha, beta }) = self.kind else {
            return set(root, "sprt", Value::Null);
        };
        let flip = root["rules"]["initial_positions"]["flip_policy"].as_str().unwrap_or("pair_both");
        if root["sprt"].is_null() && flip == "pair_both" && self.games.is_multiple_of(2) {
            set(root, "sprt.model", Test::PENTANOMIAL);
        }
        for (key, value) in
            [("sprt.elo0", elo0), ("sprt.elo1", elo1), ("sprt.alpha", alpha), ("sprt.beta", beta)]
        {
            set(root, key, value);
        }
        for key in ["sprt.tested_engine", "sprt.max_games", "sprt.num_parallel"] {
            set(root, key, Value::Null);
        }
    }

    fn write_rules(&self, root: &mut Value) {
        let limits = &self.limits;
        let rules = &self.rules;
        let ms = |time: Option<Duration>| Value::from(time.map(|time| time.as_millis() as u64));
        let impasse = IMPASSE_RULES.iter().skip(1).find(|(_, rule)| *rule == rules.impasse);
        let (kind, source) = match &self.openings {
            Openings::Builtin => ("builtin", None),
            Openings::None => ("startpos", None),
            Openings::File(path) => ("file", Some(path.display().to_string())),
        };
        for (key, value) in [
            ("time_control.time_ms", ms(limits.has_clock().then(|| limits.time.unwrap_or_default()))),
            ("time_control.increment_ms", ms(limits.increment)),
            ("time_control.byoyomi_ms", ms(limits.byoyomi)),
            ("time_control.fixed_time_ms", ms(limits.movetime)),
            ("time_control.node_limit", limits.nodes.into()),
            ("time_control.depth_limit", limits.depth.into()),
            ("time_control.expiry_margin_ms", ms(Some(rules.grace))),
            ("initial_positions.type", kind.into()),
            ("initial_positions.source", source.into()),
            ("adjudication.enable_max_plies", rules.max_plies.is_some().into()),
            ("adjudication.max_plies", rules.max_plies.into()),
            ("adjudication.resign_threshold_cp", self.resign.map(|resign| resign.threshold_cp).into()),
            ("adjudication.resign_move_count", self.resign.map(|resign| resign.moves).into()),
            ("adjudication.resign_two_sided", self.resign.map(|resign| resign.two_sided).into()),
            ("impasse", impasse.map(|&(word, _)| word).into()),
        ] {
            set(root, &format!("rules.{key}"), value);
        }
    }
}
