//! `manifest.json`: what a run is of, and the hashes by which it is known when it is resumed.

use std::collections::HashSet;
use std::path::Path;

use komadai_core::game::Resign;
use komadai_core::stats::Scale;
use komadai_core::text::one_line;
use komadai_core::tr;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::identity::{changed_files, changed_settings, describe};
use super::provenance::hash_of;
use super::{CONFIG, DATABASE, Inputs, MANIFEST, STATE, now, read_json};
use crate::config::{GameRules, processors};
use crate::{Error, Plan};

const SCHEMA_VERSION: u64 = 2;

/// How many changes a refusal names.
const MOST_NAMED: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Manifest(pub Value);

pub fn schedule_hash(plan: &Plan) -> String {
    let config = &plan.config;
    let mut hash =
        Sha256::new_with_prefix(json!([config.names(), plan.resolved["tournament"]["seed"]]).to_string());
    for opening in config.openings.entries.iter() {
        hash.update(opening.sfen());
    }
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

fn each(engines: &[Value], pointers: &[&str]) -> Value {
    engines.iter().flat_map(|engine| pointers.iter().map(|pointer| json!(engine.pointer(pointer)))).collect()
}

fn config_fingerprint(engines: &[Value], rules: &GameRules) -> String {
    let GameRules { impasse, max_plies, max_plies_options, resign, occurrences } = rules;
    hash_json(json!([
        each(engines, &["/effective_options", "/engine_args", "/time_control"]),
        [json!(impasse), json!(max_plies), json!(max_plies_options), json!(occurrences)],
        resign.map(|Resign { threshold_cp, moves, two_sided }| (threshold_cp, moves, two_sided)),
    ]))
}

fn listed(mut changes: Vec<String>) -> String {
    if changes.len() > MOST_NAMED {
        changes.truncate(MOST_NAMED);
        changes.push("…".to_owned());
    }
    one_line(&changes.join("; "))
}

impl Manifest {
    pub fn of(plan: &Plan, inputs: &Inputs) -> Self {
        let config = &plan.config;
        let resolved = &plan.resolved;
        let entrants = config.entrants.iter().zip(&inputs.engines);
        let engines: Vec<_> =
            entrants.map(|(entrant, reads)| describe(entrant, reads, &inputs.digests)).collect();
        // Only what can change a result is hashed: a run may be resumed with other logging or more parallel games.
        let sprt = &resolved["sprt"];
        let mut test =
            Vec::from(["model", "elo0", "elo1", "alpha", "beta", "min_games"].map(|key| &sprt[key]));
        test.extend(config.test.filter(|test| test.scale != Scale::Logistic).map(|_| &sprt["elo_scale"]));
        let mut hashes = json!({
            "schema_version": 1,
            "schedule_hash": schedule_hash(plan),
            "provenance_hash": hash_json(each(&engines, &["/builtin", "/bytes_hash/engine_binary_sha256", "/bytes_hash/path_options"])),
            "config_fingerprint": config_fingerprint(&engines, &config.rules),
            "sprt_test_def_hash": hash_json(json!(test)),
        });
        for tuning in config.tuning.iter() {
            hashes["spsa_hash"] = hash_json(tuning.definition()).into();
        }
        hashes["resume_hash"] = hash_json(hashes.clone()).into();
        let mut tournament = resolved["tournament"].clone();
        tournament["total_scheduled_games"] = plan.total_games().into();
        Self(json!({
            "schema_version": SCHEMA_VERSION,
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
        let path = folder.join(MANIFEST);
        let manifest = read_json(&path)?;
        if !manifest.is_object() {
            return Err(Error(tr!("run-no-manifest", path = folder.display())));
        }
        let version = &manifest["schema_version"];
        if !version.is_null() && version.as_u64().is_none_or(|version| version > SCHEMA_VERSION) {
            return Err(Error(tr!(
                "run-unknown-schema",
                path = path.display(),
                version = version,
                most = SCHEMA_VERSION
            )));
        }
        Ok(Self(manifest))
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

    fn entries(&self) -> &[Value] {
        self.0["engines"].as_array().map_or(&[], Vec::as_slice)
    }

    /// Why a run with this manifest cannot go on as `wanted`, the manifest of `plan`, if it cannot. Only the
    /// engines that have `played` must be what they were: another may have been mended.
    pub fn difference(
        &self,
        wanted: &Self,
        plan: &Plan,
        inputs: &Inputs,
        played: &HashSet<usize>,
    ) -> Option<String> {
        let differs = |hash: &str| self.0["hashes"][hash] != wanted.0["hashes"][hash];
        if differs("schedule_hash") {
            return Some(tr!("run-other-schedule"));
        }
        let mut files = Vec::new();
        let mut settings = Vec::new();
        for (index, (old, new)) in self.entries().iter().zip(wanted.entries()).enumerate() {
            if played.contains(&index) {
                let named = |change| format!("{}: {change}", new["name"].as_str().unwrap_or_default());
                files.extend(changed_files(old, new, &inputs.digests).into_iter().map(named));
                settings.extend(changed_settings(old, new).into_iter().map(named));
            }
        }
        if self.0["hashes"]["config_fingerprint"] != config_fingerprint(self.entries(), &plan.config.rules) {
            settings.push("rules".to_owned());
        }
        let differences = [
            (!settings.is_empty()).then(|| tr!("run-other-rules", changes = listed(settings))),
            (!files.is_empty()).then(|| tr!("run-other-files", changes = listed(files))),
            differs("spsa_hash").then(|| tr!("spsa-differs")),
            differs("sprt_test_def_hash").then(|| tr!("run-other-test")),
        ];
        let differences: Vec<_> = differences.into_iter().flatten().collect();
        (!differences.is_empty()).then(|| differences.join(", "))
    }

    /// Makes it the manifest of the run that began with `old`, and in which these engines have `played`.
    pub fn continue_from(&mut self, old: &Self, played: &HashSet<usize>) {
        self.0["created_at"] = old.0["created_at"].clone();
        let engines = self.0["engines"].as_array_mut().into_iter().flatten();
        for (index, (new, old)) in engines.zip(old.entries()).enumerate() {
            let reads = old["reads"].as_object().filter(|_| played.contains(&index));
            for (label, input) in reads.into_iter().flatten() {
                if new["reads"][label].is_null() {
                    new["reads"][label] = input.clone();
                }
            }
        }
    }
}
