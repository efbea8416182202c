//! A config file with the command line's changes, or a stored run's config, checked into a [`Plan`].

use std::path::{Path, PathBuf};
use std::sync::Arc;

use komadai_core::tr;
use komadai_runtime::config::{Home, NO_NETWORK};
use serde_json::{Value, json};

use crate::Error;
use crate::compat::config::{BUILT_IN_SET, FIRST_SET};
use crate::compat::files::{CONFIG, Manifest, begun_run, run_mode};
use crate::compat::yaml::{Block, Document, Override, Paths};
use crate::config::Config;
use crate::plan::Plan;

/// What `run tournament`, `run sprt`, `run spsa` and `run generate` are asked for.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub file: Option<PathBuf>,
    /// It is an SPRT, even with no `sprt` block.
    pub sprt: bool,
    /// It is an SPSA run, and must have an `spsa` block.
    pub spsa: bool,
    /// It is self-play, even with no `generate` block.
    pub generate: bool,
    /// The most games of an SPRT that does not say.
    pub games: Option<u32>,
    pub overrides: Vec<Override>,
    pub run_dir: Option<PathBuf>,
    /// A run that is there already is not resumed.
    pub afresh: bool,
}

impl Request {
    /// For the run in `folder`, which must be Komadai's own, as it stands.
    fn of_run(folder: &Path) -> Result<Self, Error> {
        if !Manifest::read(folder)?.is_ours() {
            return Err(Error(tr!("run-foreign", path = folder.display())));
        }
        Ok(Self { file: Some(folder.join(CONFIG)), run_dir: Some(folder.to_owned()), ..Self::default() })
    }

    pub fn plan(&self, home: &Home) -> Result<Plan, Error> {
        let mut document =
            self.file.as_deref().map_or_else(|| Ok(Document::new(json!({}))), Document::load)?;
        Block::top(&document).entries()?;
        if self.sprt && document.root["sprt"].is_null() {
            document.apply(&Override::new("sprt", json!({})))?;
        }
        if self.generate {
            document.apply(&Override::new("tournament.scheduler", "selfplay"))?;
        }
        for change in &self.overrides {
            document.apply(change)?;
        }
        if document.root.get("sprt").is_some_and(Value::is_null)
            && let Some(test) = self.begun_test(home)
        {
            return Ok(test);
        }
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
            // A test may give its most games under either key, and the two must agree.
            if self.sprt || !document.root["sprt"]["max_games"].is_null() {
                document.apply(&Override::new("sprt.max_games", games))?;
            }
            if !document.root["generate"]["games"].is_null() {
                document.apply(&Override::new("generate.games", games))?;
            }
            if !self.sprt || !document.root["tournament"]["games_per_pair"].is_null() {
                document.apply(&Override::new("tournament.games_per_pair", games))?;
            }
        }
        let stem = self.file.as_deref().and_then(Path::file_stem).map(|stem| stem.display().to_string());
        let is_left_open = leaves_openings_open(&document.root);
        if is_left_open {
            document.apply(&Override::new(OPENINGS, "builtin"))?;
        }
        let plan = self.with_openings_as_begun(document, stem, home);
        // A test goes from the even position if it was begun there, or if its rules leave no room for the openings.
        if is_left_open {
            let mut even = self.clone();
            even.overrides.push(Override::new(OPENINGS, "startpos"));
            let even = even.plan(home)?;
            if plan.is_err() || !self.afresh && begun_run(&even).is_some() {
                return Ok(even);
            }
        }
        plan
    }

    /// The plan of `document`. Built-in openings whose set it does not name are the first set's if it goes on with
    /// a run that has those, or if its rules leave no room for the longer ones.
    fn with_openings_as_begun(
        &self,
        document: Document,
        stem: Option<String>,
        home: &Home,
    ) -> Result<Plan, Error> {
        let positions = &document.root["rules"]["initial_positions"];
        if !is_built_in(positions) || !positions[BUILT_IN_SET].is_null() {
            return self.with_networks_as_begun(document, stem, home);
        }
        let mut first = document.clone();
        first.apply(&Override::new(&format!("rules.initial_positions.{BUILT_IN_SET}"), FIRST_SET))?;
        let first = self.with_networks_as_begun(first, stem.clone(), home);
        let begun = match &self.run_dir {
            _ if self.afresh => None,
            Some(folder) => Manifest::read(folder).ok(),
            None => first.as_ref().ok().and_then(begun_run),
        };
        let has_first_set = |manifest: Manifest| {
            let positions = &manifest.rules["initial_positions"];
            let set = &positions[BUILT_IN_SET];
            // A config may give it as a number or as a word.
            let size = set.as_u64().or_else(|| set.as_str()?.parse().ok());
            is_built_in(positions) && (set.is_null() || size == Some(FIRST_SET.into()))
        };
        if begun.is_some_and(has_first_set) {
            return first;
        }
        self.with_networks_as_begun(document, stem, home).or_else(|error| first.map_err(|_| error))
    }

    /// The plan of `document`. If it goes on with a run, an engine that names no network has the one that it
    /// began with, or none, whichever is in use today.
    fn with_networks_as_begun(
        &self,
        document: Document,
        stem: Option<String>,
        home: &Home,
    ) -> Result<Plan, Error> {
        let plan_of = |document| {
            let plan = Plan::of(document, stem.clone(), home)?;
            Ok::<_, Error>(Plan { run_dir: self.run_dir.clone(), afresh: self.afresh, ..plan })
        };
        let mut as_begun = document.clone();
        let plan = plan_of(document)?;
        let entrants = &plan.config.entrants;
        let may_differ = !self.afresh && entrants.iter().any(|entrant| entrant.launch.takes_network());
        let Some(begun) = may_differ.then(|| begun_run(&plan)).flatten() else { return Ok(plan) };
        let mut warnings = Vec::new();
        for (entrant, stored) in entrants.iter().zip(begun.entries()) {
            let was = stored["network"].as_str().unwrap_or(NO_NETWORK);
            let is = entrant.launch.network.as_ref().map_or(NO_NETWORK, |network| &network.name);
            // The copies in a tuning have names of their own.
            let mut entries = plan.resolved["engines"].as_array().into_iter().flatten();
            let index = entries.position(|entry| entry["name"] == entrant.name()).unwrap_or(0);
            if was != is && as_begun.root["engines"][index]["network"].is_null() {
                as_begun.apply(&Override::new(&format!("engines[{index}].network"), was))?;
                warnings.push(tr!("run-keeps-network", engine = entrant.name(), network = was));
            }
        }
        if warnings.is_empty() {
            return Ok(plan);
        }
        // With its network removed, the run is refused or passed over, as any whose engines have changed.
        let Ok(mut plan) = plan_of(as_begun) else { return Ok(plan) };
        Arc::make_mut(&mut plan.config).warnings.extend(warnings);
        Ok(plan)
    }

    /// To version 0.1.0 an `sprt` key with nothing in it made a test. One that it began goes on as that.
    fn begun_test(&self, home: &Home) -> Option<Plan> {
        if self.afresh {
            return None;
        }
        let mut test = self.clone();
        test.overrides.push(Override::new("sprt", json!({})));
        let plan = test.plan(home).ok()?;
        begun_run(&plan).is_some_and(|stored| !stored.sprt.is_null()).then_some(plan)
    }
}

const OPENINGS: &str = "rules.initial_positions.type";

fn is_built_in(positions: &Value) -> bool {
    positions["type"].as_str().is_some_and(|kind| kind.eq_ignore_ascii_case("builtin"))
}

/// Whether `root` is of a test that does not say where its games start. It then uses the built-in openings,
/// since from one position many engines play the same few games.
pub fn leaves_openings_open(root: &Value) -> bool {
    let positions = &root["rules"]["initial_positions"];
    let is_map = |value: &Value| value.is_null() || value.is_object();
    let is_sound = is_map(&root["rules"]) && is_map(positions);
    !root["sprt"].is_null() && is_sound && positions["type"].is_null() && positions["source"].is_null()
}

impl Plan {
    /// A new run of `document`, which is called `name` if it does not say.
    pub(crate) fn of(mut document: Document, name: Option<String>, home: &Home) -> Result<Self, Error> {
        // The resolved config keeps the variables' names, since their values may be secret.
        if !document.root["spsa"].is_null() {
            document.root = Paths::new(home.data.clone())?.interpolate(&Block::top(&document))?;
        }
        let config = Config::read(&document, home)?;
        let kind = run_mode(&config.mode);
        let name =
            config.name.clone().filter(|name| !name.trim().is_empty()).or(name).unwrap_or(kind.to_owned());
        let mut resolved = document.filled.into_inner();
        resolved["experiment_name"] = name.clone().into();
        resolved["output_dir"] = config.output.display().to_string().into();
        Ok(Self { config: Arc::new(config), name, resolved, run_dir: None, afresh: true })
    }

    /// The rest of the run in `folder`.
    pub fn resume(folder: &Path, home: &Home) -> Result<Self, Error> {
        Request::of_run(folder)?.plan(home)
    }

    /// The run in `folder` with `length` games for each pairing or, if it is a tuning, that many updates.
    pub fn extend(folder: &Path, length: u32, home: &Home) -> Result<Self, Error> {
        let mut request = Request::of_run(folder)?;
        match Manifest::read(folder)?.tuning {
            Some(_) => request.overrides.push(Override::new("spsa.num_updates", length)),
            None => request.games = Some(length),
        }
        request.plan(home)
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
}
