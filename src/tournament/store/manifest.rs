//! `manifest.json`: what a run is of, and the hashes by which it is known when it is resumed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::provenance::{hash_of, hash_path};
use super::{CONFIG, DATABASE, MANIFEST, STATE, now, read_json};
use crate::config::{Council, Launch, Member};
use crate::play::Overtime;
use crate::stats::Scale;
use crate::text::one_line;
use crate::tournament::config::{Entrant, processors};
use crate::tournament::{Error, Plan};
use crate::tr;

#[derive(Clone, Debug, Default)]
pub struct Manifest(pub Value);

fn binary(launch: &Launch) -> Option<&Path> {
    (launch.builtin.is_none() && launch.council.is_none() && launch.program.ssh.is_none())
        .then_some(&*launch.program.path)
}

fn council(council: &Council<Launch>, hash_path: &dyn Fn(&Path) -> Option<String>) -> Value {
    let member = |Member { engine, weight }: &Member<Launch>| {
        let hash = binary(engine).and_then(hash_path);
        json!({ "name": engine.name, "weight": weight, "engine_binary_sha256": hash, "effective_options": engine.saved })
    };
    json!({ "vote": council.rule.key(), "members": council.members.iter().map(member).collect::<Value>() })
}

fn engine(entrant: &Entrant, hash_path: &dyn Fn(&Path) -> Option<String>) -> Value {
    let (launch, shown) = (&entrant.launch, |path: &Path| path.display().to_string());
    let binary = binary(launch);
    let files = |value: &dyn Fn(&Path) -> Value| -> Value {
        entrant.files.iter().map(|(option, path)| (option, value(path))).collect()
    };
    let options = launch.saved.iter().chain(entrant.options.all().map(|(name, value)| (name, value)));
    let (limits, ms) = (entrant.time_control.limits, |time: std::time::Duration| time.as_millis() as u64);
    let overtime = entrant.time_control.overtime();
    json!({
        "name": launch.name,
        "artifact": entrant.artifact.as_ref().map(|artifact| &artifact.name),
        "artifact_commit": entrant.artifact.as_ref().map(|artifact| &artifact.commit),
        "builtin": launch.builtin.map(|style| style.to_string()),
        "council": launch.council.as_ref().map(|it| council(it, hash_path)),
        "own_book": launch.own_book,
        "resolved_paths": {
            "engine_path": binary.map(shown),
            "engine_config": entrant.engine_file.as_deref().map(shown),
            "working_directory": launch.program.working_folder().map(shown),
            "path_options": files(&|path| shown(path).into()),
        },
        "bytes_hash": {
            "engine_binary_sha256": binary.and_then(hash_path),
            "engine_config_sha256": entrant.engine_file.as_deref().and_then(hash_path),
            "path_options": files(&|path| hash_path(path).into()),
        },
        "effective_options": options.collect::<BTreeMap<_, _>>(),
        "engine_args": launch.program.args,
        "path_options": entrant.files.keys().collect::<Vec<_>>(),
        "build_options": entrant.artifact.as_ref().map_or(json!({}), |artifact| json!(artifact.options)),
        "time_control": {
            "time_ms": limits.time.map(ms),
            "increment_ms": limits.increment.map(ms),
            "byoyomi_ms": limits.byoyomi.map(ms),
            "fixed_time_ms": limits.movetime.map(ms),
            "node_limit": limits.nodes,
            "depth_limit": limits.depth,
            "expiry_margin_ms": ms(entrant.time_control.margin),
            "max_wait_ms": if let Overtime::DrawsAfter(wait) = overtime { Some(ms(wait)) } else { None },
        },
    })
}

fn schedule_hash(plan: &Plan) -> String {
    let config = &plan.config;
    let mut hash =
        Sha256::new_with_prefix(json!([config.names(), plan.resolved["tournament"]["seed"]]).to_string());
    config.openings.entries.iter().for_each(|opening| hash.update(opening.sfen()));
    for game in config.schedule.games() {
        let [black, white] = game.both().map(|player| player as u32);
        hash.update([black, white, game.opening, game.round].map(u32::to_le_bytes).as_flattened());
    }
    data_encoding::HEXLOWER.encode(&hash.finalize())
}

/// The hash of `parts`, whatever the order of their keys.
fn hash_json(mut parts: Value) -> String {
    parts.sort_all_objects();
    hash_of(parts.to_string())
}

impl Manifest {
    /// It reads every file that the engines use.
    pub fn of(plan: &Plan) -> Self {
        let (config, resolved) = (&plan.config, &plan.resolved);
        // Entrants often share a program and an evaluation, which may be gigabytes.
        let known = RefCell::new(BTreeMap::new());
        let hash = |path: &Path| {
            known.borrow_mut().entry(path.to_owned()).or_insert_with(|| hash_path(path)).clone()
        };
        let engines: Vec<_> = config.entrants.iter().map(|entrant| engine(entrant, &hash)).collect();
        // Only what can change a result is hashed: a run may be resumed with other logging or more parallel games.
        let each = |pointers: &[&str]| -> Value {
            engines
                .iter()
                .flat_map(|engine| pointers.iter().map(|pointer| json!(engine.pointer(pointer))))
                .collect()
        };
        let (rules, sprt) = (&config.rules, &resolved["sprt"]);
        let mut test =
            Vec::from(["model", "elo0", "elo1", "alpha", "beta", "min_games"].map(|key| &sprt[key]));
        test.extend(config.test.filter(|test| test.scale != Scale::Logistic).map(|_| &sprt["elo_scale"]));
        let mut hashes = json!({
            "schema_version": 1,
            "schedule_hash": schedule_hash(plan),
            "provenance_hash": hash_json(each(&["/builtin", "/bytes_hash/engine_binary_sha256", "/bytes_hash/path_options"])),
            "config_fingerprint": hash_json(json!([
                each(&["/effective_options", "/engine_args", "/time_control"]),
                [json!(rules.impasse), json!(rules.max_plies), json!(rules.max_plies_options), json!(rules.occurrences)],
                rules.resign.map(|resign| (resign.threshold_cp, resign.moves, resign.two_sided)),
            ])),
            "sprt_test_def_hash": hash_json(json!(test)),
        });
        config.tuning.iter().for_each(|tuning| hashes["spsa_hash"] = hash_json(tuning.definition()).into());
        hashes["resume_hash"] = hash_json(hashes.clone()).into();
        let mut tournament = resolved["tournament"].clone();
        tournament["total_scheduled_games"] = plan.total_games().into();
        Self(json!({
            "schema_version": 2,
            "status": "provenance_sealed",
            "experiment_name": plan.name,
            "shogiarena_version": null,
            "komadai_version": env!("CARGO_PKG_VERSION"),
            "created_at": now(),
            "run_dir": null,
            "environment": { "orchestrator": {
                "os": std::env::consts::OS,
                "machine": std::env::consts::ARCH,
                "logical_cpus": processors(),
            } },
            "hashes": hashes,
            "state": { "path": STATE },
            "database": { "path": DATABASE },
            "inputs": { "config_resolved": CONFIG },
            "tournament": tournament,
            "rules": resolved["rules"],
            "rating": resolved["rating"],
            "sprt": sprt,
            "spsa": resolved["spsa"],
            "tuning": config.tuning.as_deref(),
            "records_output": null,
            "engines": engines,
        }))
    }

    pub fn read(folder: &Path) -> Result<Self, Error> {
        let manifest = read_json(&folder.join(MANIFEST))?;
        manifest
            .is_object()
            .then_some(Self(manifest))
            .ok_or_else(|| Error(tr!("run-no-manifest", path = folder.display())))
    }

    pub fn is_ours(&self) -> bool {
        self.0["komadai_version"].is_string()
    }

    pub fn is_sealed(&self) -> bool {
        self.0["status"] == "provenance_sealed"
    }

    pub fn resume_hash(&self) -> Option<&str> {
        self.0["hashes"]["resume_hash"].as_str()
    }

    pub fn name(&self) -> String {
        one_line(self.0["experiment_name"].as_str().unwrap_or_default())
    }

    pub fn scheduled(&self) -> Option<usize> {
        self.0["tournament"]["total_scheduled_games"].as_u64().map(|games| games as usize)
    }

    pub fn engines(&self) -> Vec<String> {
        let engines = self.0["engines"].as_array().into_iter().flatten();
        engines.filter_map(|engine| engine["name"].as_str().map(one_line)).collect()
    }

    /// Why a run with this manifest cannot go on as `wanted`, if it cannot.
    pub fn difference(&self, wanted: &Self) -> Option<String> {
        let differs = |hash: &str| self.0["hashes"][hash] != wanted.0["hashes"][hash];
        let hashes =
            ["schedule_hash", "provenance_hash", "config_fingerprint", "spsa_hash", "sprt_test_def_hash"];
        Some(match hashes.iter().position(|hash| differs(hash))? {
            0 => tr!("run-other-schedule"),
            1 => tr!("run-other-files"),
            2 => tr!("run-other-rules"),
            3 => tr!("spsa-differs"),
            _ => tr!("run-other-test"),
        })
    }
}
