//! A [`Form`] loaded from a config file, and written back over it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use komadai_core::files::write_atomically;
use komadai_core::game::{Limits, Rules};
use komadai_core::tr;
use komadai_runtime::config::{EngineChoice, Home};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::request::leaves_openings_open;
use crate::Error;
use crate::compat::config::{
    IMPASSE_RULES, SOURCES, games_per_pair, is_self_play, read_outline, read_parallel, tested_engine,
};
use crate::compat::files::CONFIG;
use crate::compat::yaml::{Block, Document, to_yaml};
use crate::config::{Bounds, GameRules, OpeningSet, Test, TimeControl, processors};
use crate::form::{Form, FormEngine, Kind, Openings};
use crate::plan::Plan;

/// The keys that a form decides. They are merged into the file that it was loaded from, where a null takes its
/// key away and every other key stays.
#[derive(Serialize)]
struct FormKeys<'a> {
    experiment_name: Option<&'a str>,
    engines: Vec<Value>,
    tournament: TournamentKeys,
    sprt: Option<SprtKeys>,
    rules: RulesKeys,
}

#[derive(Serialize)]
struct EntryKeys<'a> {
    name: Option<&'a str>,
    book: Option<String>,
    book_choice: Option<&'static str>,
    /// The first engine is the one tested.
    tested: (),
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum EntrySource {
    EnginePath(String),
    Engine(String),
}

#[derive(Serialize)]
struct TournamentKeys {
    scheduler: &'static str,
    games_per_pair: u32,
    num_parallel: u32,
}

#[derive(Serialize)]
struct SprtKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<&'static str>,
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
    /// The order of the engines and the `tournament` block tell these.
    tested_engine: (),
    max_games: (),
    num_parallel: (),
}

#[derive(Serialize)]
struct RulesKeys {
    time_control: TimeControlKeys,
    initial_positions: OpeningKeys,
    adjudication: AdjudicationKeys,
    /// None for the default.
    impasse: Option<&'static str>,
}

#[derive(Serialize)]
struct TimeControlKeys {
    #[serde(flatten)]
    limits: LimitKeys,
    expiry_margin_ms: u64,
}

#[derive(Serialize)]
struct LimitKeys {
    time_ms: Option<u64>,
    increment_ms: Option<u64>,
    byoyomi_ms: Option<u64>,
    fixed_time_ms: Option<u64>,
    node_limit: Option<u64>,
    depth_limit: Option<u32>,
}

fn ms(time: Duration) -> u64 {
    time.as_millis() as u64
}

impl From<Limits> for LimitKeys {
    fn from(limits: Limits) -> Self {
        Self {
            time_ms: limits.has_clock().then(|| ms(limits.time.unwrap_or_default())),
            increment_ms: limits.increment.map(ms),
            byoyomi_ms: limits.byoyomi.map(ms),
            fixed_time_ms: limits.movetime.map(ms),
            node_limit: limits.nodes,
            depth_limit: limits.depth,
        }
    }
}

#[derive(Serialize)]
struct OpeningKeys {
    r#type: &'static str,
    source: Option<String>,
}

#[derive(Serialize)]
struct AdjudicationKeys {
    enable_max_plies: bool,
    max_plies: Option<u32>,
    resign_threshold_cp: Option<u32>,
    resign_move_count: Option<u32>,
    resign_two_sided: Option<bool>,
    draw_threshold_cp: Option<u32>,
    draw_move_count: Option<u32>,
    draw_min_plies: Option<u32>,
}

/// Applies `patch` as RFC 7386 does, and keeps the order of the keys.
fn merge(target: &mut Value, patch: Value) {
    let Value::Object(patch) = patch else {
        *target = patch;
        return;
    };
    let mut map = match target.take() {
        Value::Object(map) => map,
        _ => Map::new(),
    };
    for (key, value) in patch {
        if value.is_null() {
            map.shift_remove(&key);
        } else {
            merge(map.entry(key).or_insert(Value::Null), value);
        }
    }
    *target = map.into();
}

fn unless_blank(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

/// Changes each path in a tournament's YAML for which `change` has a better one.
fn rewrite_paths(root: &mut Value, change: impl Fn(&Path) -> Option<PathBuf>) {
    let in_entry = ["engine_path", "path", "binary", "options_overlays", "working_directory", "book"];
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

impl FormEngine {
    fn read(entry: &Block<'_>, clock: TimeControl) -> Result<Self, Error> {
        entry.entries()?;
        let mut sources = SOURCES.iter().map(|key| entry.get(key));
        let source = sources.find(Block::is_given).ok_or_else(|| entry.error(tr!("entrant-one-source")))?;
        let choice: EngineChoice =
            source.text()?.unwrap_or_default().parse().map_err(|error| source.error(error))?;
        let name = entry.get("name").text()?.unwrap_or_default();
        let book = entry.get("book").text()?.map(PathBuf::from);
        let rule = entry.get("book_choice");
        let book_choice = rule
            .text()?
            .map(|text| text.parse())
            .transpose()
            .map_err(|error| rule.error(error))?
            .unwrap_or_default();
        let limits =
            Some(clock.overlaid(&entry.get("time_control"))?.limits).filter(|own| *own != clock.limits);
        let loaded = Some((choice.clone(), entry.value().clone()));
        Ok(Self { choice, name, book, book_choice, limits, loaded })
    }

    /// The options of the loaded entry are those of its engine, and do not pass to another.
    fn entry(&self, common: Limits) -> Value {
        let mut entry = match (&self.loaded, &self.choice) {
            (Some((loaded, entry)), choice) if loaded == choice => entry.clone(),
            (_, EngineChoice::Path(_)) => json!(EntrySource::EnginePath(self.choice.to_string())),
            (_, choice) => json!(EntrySource::Engine(choice.to_string())),
        };
        let book = self.book.as_ref().map(|path| path.display().to_string());
        let book_choice = book.as_ref().map(|_| self.book_choice.id());
        merge(&mut entry, json!(EntryKeys { name: unless_blank(&self.name), book, book_choice, tested: () }));
        let clock = self.own_clock(&entry["time_control"], common);
        entry["time_control"] = if clock.is_empty() { Value::Null } else { clock.into() };
        if let Some(entry) = entry.as_object_mut().filter(|entry| entry["time_control"].is_null()) {
            entry.shift_remove("time_control");
        }
        entry
    }

    /// Its `loaded` block with the limits in which it differs from the `common` ones. A null takes one of those away.
    fn own_clock(&self, loaded: &Value, common: Limits) -> Map<String, Value> {
        let mut block = loaded.as_object().cloned().unwrap_or_default();
        let [own, common] =
            [self.limits.unwrap_or(common), common].map(|limits| json!(LimitKeys::from(limits)));
        for (key, value) in own.as_object().into_iter().flatten() {
            // A loaded key that says the same stays, since it may overrule an engine file's `go_options`.
            if *value != common[key] {
                block.insert(key.clone(), value.clone());
            } else if block.get(key) != Some(value) {
                block.shift_remove(key);
            }
        }
        block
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
        let [top, tournament, rules] = document.gathering(|| read_outline(&document))?;
        if is_self_play(&top) {
            return Err(Error::at(path.display(), tr!("generate-no-form")));
        }
        let entries = top.get("engines").items();
        let clock = TimeControl::default().overlaid(&rules.get("time_control"))?;
        let mut engines =
            entries.iter().map(|entry| FormEngine::read(entry, clock)).collect::<Result<Vec<_>, _>>()?;
        let kind = match tournament.get("scheduler").word("round_robin gauntlet")? {
            _ if top.get("sprt").is_given() => Kind::Sprt(Test::read(&top.get("sprt"))?.bounds),
            "gauntlet" => Kind::Gauntlet,
            _ => Kind::RoundRobin,
        };
        let tested =
            tested_engine(&top, &entries, &engines.iter().map(|engine| &*engine.name).collect::<Vec<_>>())?;
        if tested > 0 {
            engines.swap(0, tested);
        }
        let positions = rules.get("initial_positions").keys(OpeningSet::KEYS, "")?;
        let game = GameRules::read(&rules)?;
        Ok(Self {
            name: top.get("experiment_name").text()?.unwrap_or_default(),
            engines,
            kind,
            games: games_per_pair(&top)?,
            parallel: read_parallel(&top, processors() / 2)?,
            limits: clock.limits,
            openings: match positions.get("type").word("startpos file builtin")? {
                "file" => Openings::File(positions.get("source").text()?.unwrap_or_default().into()),
                "builtin" => Openings::Builtin,
                _ if leaves_openings_open(&document.root) => Openings::Builtin,
                _ => Openings::None,
            },
            resign: game.resign,
            draw: game.draw,
            rules: Rules { impasse: game.impasse, max_plies: game.max_plies, grace: clock.margin },
            baselines: tournament.get("baseline_count").value().as_u64().unwrap_or(1),
            loaded: Some(document.root.clone()),
        })
    }

    /// Filled in as the run in `folder` was.
    pub fn of_run(folder: &Path) -> Result<Self, Error> {
        Self::load(&folder.join(CONFIG))
    }

    /// Files in or below the folder of `path` are named relative to it, so that the folder can be moved.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let folder = std::path::absolute(path).map_err(Error::writing(path))?.with_file_name("");
        let mut root = self.document();
        rewrite_paths(&mut root, |path| Some(Path::new(".").join(path.strip_prefix(&folder).ok()?)));
        Ok(write_atomically(path, to_yaml(&root).as_bytes())?)
    }

    /// Checks it, and gives a new run in the data folder.
    pub fn plan(&self, home: &Home) -> Result<Plan, Error> {
        let mut root = self.document();
        merge(&mut root, json!({ "output_dir": null }));
        Plan::of(Document::new(root), None, home)
    }

    fn document(&self) -> Value {
        let mut root = self.loaded.clone().unwrap_or_else(|| {
            json!({
                "experiment_name": null,
                "engines": [],
                "tournament": {},
                "rules": { "time_control": {}, "initial_positions": { "selection_policy": "cycle" } },
            })
        });
        let keys = FormKeys {
            experiment_name: unless_blank(&self.name),
            engines: self.engines.iter().map(|engine| engine.entry(self.limits)).collect(),
            tournament: TournamentKeys {
                scheduler: if self.kind == Kind::Gauntlet { "gauntlet" } else { "round_robin" },
                games_per_pair: self.games,
                num_parallel: self.parallel,
            },
            sprt: self.sprt_keys(&root),
            rules: self.rules_keys(),
        };
        merge(&mut root, json!(keys));
        root
    }

    /// A test that `loaded` does not have yet counts pairs, if the games come in pairs.
    fn sprt_keys(&self, loaded: &Value) -> Option<SprtKeys> {
        let Kind::Sprt(Bounds { elo0, elo1, alpha, beta }) = self.kind else { return None };
        let flip = loaded["rules"]["initial_positions"]["flip_policy"].as_str().unwrap_or("pair_both");
        let by_pairs = loaded["sprt"].is_null() && flip == "pair_both" && self.games.is_multiple_of(2);
        let model = by_pairs.then_some(Test::PENTANOMIAL);
        Some(SprtKeys { model, elo0, elo1, alpha, beta, tested_engine: (), max_games: (), num_parallel: () })
    }

    fn rules_keys(&self) -> RulesKeys {
        let Self { limits, rules, resign, draw, .. } = self;
        let impasse = IMPASSE_RULES.iter().skip(1).find(|(_, rule)| *rule == rules.impasse);
        RulesKeys {
            time_control: TimeControlKeys { limits: (*limits).into(), expiry_margin_ms: ms(rules.grace) },
            initial_positions: match &self.openings {
                Openings::Builtin => OpeningKeys { r#type: "builtin", source: None },
                Openings::None => OpeningKeys { r#type: "startpos", source: None },
                Openings::File(path) => {
                    OpeningKeys { r#type: "file", source: Some(path.display().to_string()) }
                }
            },
            adjudication: AdjudicationKeys {
                enable_max_plies: rules.max_plies.is_some(),
                max_plies: rules.max_plies,
                resign_threshold_cp: resign.map(|resign| resign.threshold_cp),
                resign_move_count: resign.map(|resign| resign.moves),
                resign_two_sided: resign.map(|resign| resign.two_sided),
                draw_threshold_cp: draw.map(|draw| draw.threshold_cp),
                draw_move_count: draw.map(|draw| draw.moves),
                draw_min_plies: draw.map(|draw| draw.min_plies),
            },
            impasse: impasse.map(|&(word, _)| word),
        }
    }
}
