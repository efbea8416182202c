//! The manifest of a run that is about to be played, and how it differs from a stored one.

use std::collections::HashSet;
use std::path::Path;

use komadai_core::game::{Resign, ScoreDraw};
use komadai_core::stats::Scale;
use komadai_core::text::one_line;
use komadai_core::tr;
use serde_json::{Value, json};

use super::identity::{changed_files, changed_settings, describe, moved_artifact};
use super::inputs::Inputs;
use super::migration::{changed_environment, is_from_0_1_0, read_as_0_1_0};
use crate::compat::files::{
    FilePaths, Hashes, Manifest, SCHEMA_VERSION, SEALED, TournamentBlock, now, schedule_hash,
};
use crate::config::{GameRules, ModeConfig, Tuning, processors};
use crate::hash::hash_of;
use crate::plan::Plan;

/// How many changes a refusal names.
const MOST_NAMED: usize = 8;

/// The hash of `parts`, whatever the order of their keys.
fn hash_json(mut parts: Value) -> String {
    parts.sort_all_objects();
    hash_of(parts.to_string())
}

fn seal(hashes: &mut Hashes) {
    hashes.resume_hash = None;
    hashes.resume_hash = Some(hash_json(json!(hashes)));
}

fn each(engines: &[Value], pointers: &[&str]) -> Value {
    engines.iter().flat_map(|engine| pointers.iter().map(|pointer| json!(engine.pointer(pointer)))).collect()
}

fn config_fingerprint(engines: &[Value], rules: &GameRules) -> String {
    let GameRules { impasse, max_plies, max_plies_options, resign, draw, occurrences } = rules;
    let mut parts = vec![
        each(engines, &["/effective_options", "/engine_args", "/time_control"]),
        json!([impasse, max_plies, max_plies_options, occurrences]),
        json!(resign.map(|Resign { threshold_cp, moves, two_sided }| (threshold_cp, moves, two_sided))),
    ];
    parts.extend(
        draw.map(|ScoreDraw { threshold_cp, moves, min_plies }| json!([threshold_cp, moves, min_plies])),
    );
    hash_json(parts.into())
}

fn in_one_line(mut changes: Vec<String>) -> String {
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
        if matches!(config.mode, ModeConfig::Sprt(test) if test.scale != Scale::Logistic) {
            test.push(&sprt["elo_scale"]);
        }
        let tuning = match &config.mode {
            ModeConfig::Spsa(tuning) => Some(Tuning::clone(tuning)),
            ModeConfig::Tournament | ModeConfig::Sprt(_) | ModeConfig::Generate => None,
        };
        let programs =
            each(&engines, &["/builtin", "/bytes_hash/engine_binary_sha256", "/bytes_hash/path_options"]);
        let mut hashes = Hashes {
            schema_version: 1,
            schedule_hash: Some(schedule_hash(plan)),
            provenance_hash: Some(hash_json(programs)),
            config_fingerprint: Some(config_fingerprint(&engines, &config.rules)),
            sprt_test_def_hash: Some(hash_json(json!(test))),
            spsa_hash: tuning.as_ref().map(|tuning| hash_json(tuning.definition())),
            resume_hash: None,
        };
        seal(&mut hashes);
        Self {
            schema_version: Some(SCHEMA_VERSION),
            status: Some(SEALED.into()),
            experiment_name: plan.name.clone(),
            shogiarena_version: None,
            komadai_version: Some(env!("CARGO_PKG_VERSION").into()),
            created_at: Some(now()),
            run_dir: None,
            environment: json!({ "orchestrator": {
                "os": std::env::consts::OS,
                "machine": std::env::consts::ARCH,
                "logical_cpus": processors(),
            } }),
            hashes,
            paths: FilePaths::default(),
            tournament: TournamentBlock {
                settings: resolved["tournament"].as_object().cloned().unwrap_or_default(),
                total_scheduled_games: Some(plan.total_games()),
                extended_from: config.schedule.earlier_lengths.clone(),
            },
            rules: resolved["rules"].clone(),
            rating: resolved["rating"].clone(),
            sprt: sprt.clone(),
            spsa: resolved["spsa"].clone(),
            tuning,
            records_output: resolved["records_output"].clone(),
            engines: Some(engines),
        }
    }

    /// Why the run in `folder`, with this manifest, cannot go on as `wanted`, the manifest of `plan`, if it cannot. Only the
    /// engines that have `played` must be what they were: another may have been mended.
    pub fn difference(
        &self,
        folder: &Path,
        wanted: &Self,
        plan: &Plan,
        inputs: &Inputs,
        played: &HashSet<usize>,
    ) -> Option<String> {
        let Some(continued) = self.continued(plan) else {
            return Some(match self.scheduled() {
                Some(games) if games > plan.total_games() && self.resembles(plan) => {
                    tr!("run-other-length", number = games)
                }
                _ => tr!("run-other-schedule"),
            });
        };
        let tuning_hash = match (&continued.config.mode, &self.tuning) {
            (ModeConfig::Spsa(tuning), Some(Tuning { updates, first_updates, .. })) => {
                let before =
                    Tuning { updates: *updates, first_updates: *first_updates, ..Tuning::clone(tuning) };
                Some(hash_json(before.definition()))
            }
            _ => wanted.hashes.spsa_hash.clone(),
        };
        let mut files = Vec::new();
        let mut settings = Vec::new();
        for (index, (old, new)) in self.entries().iter().zip(wanted.entries()).enumerate() {
            if played.contains(&index) {
                if let Some(moved) = moved_artifact(old, new) {
                    return Some(moved);
                }
                let mut new = new.clone();
                if is_from_0_1_0(old) {
                    read_as_0_1_0(old, &mut new);
                }
                let new = &new;
                let named = |change| format!("{}: {change}", new["name"].as_str().unwrap_or_default());
                files.extend(changed_files(old, new, &inputs.digests).into_iter().map(named));
                settings.extend(changed_settings(old, new).into_iter().map(named));
                settings.extend(changed_environment(folder, plan, old, new).into_iter().map(named));
            }
        }
        if self.hashes.config_fingerprint != Some(config_fingerprint(self.entries(), &plan.config.rules)) {
            settings.push("rules".to_owned());
        }
        let differences = [
            (!settings.is_empty()).then(|| tr!("run-other-rules", changes = in_one_line(settings))),
            (!files.is_empty()).then(|| tr!("run-other-files", changes = in_one_line(files))),
            (self.hashes.spsa_hash != tuning_hash).then(|| tr!("spsa-differs")),
            (self.hashes.sprt_test_def_hash != wanted.hashes.sprt_test_def_hash)
                .then(|| tr!("run-other-test")),
        ];
        let differences: Vec<_> = differences.into_iter().flatten().collect();
        (!differences.is_empty()).then(|| differences.join(", "))
    }

    /// Makes it the manifest of the run that began with `old`, and in which these engines have `played`.
    pub fn continue_from(&mut self, old: &Self, played: &HashSet<usize>, rules: &GameRules) {
        self.created_at.clone_from(&old.created_at);
        for (index, (new, old)) in self.engines.iter_mut().flatten().zip(old.entries()).enumerate() {
            if !played.contains(&index) {
                continue;
            }
            if is_from_0_1_0(old) {
                read_as_0_1_0(old, new);
            }
            for (label, input) in old["reads"].as_object().into_iter().flatten() {
                if new["reads"][label].is_null() {
                    new["reads"][label] = input.clone();
                }
            }
        }
        self.hashes.config_fingerprint = Some(config_fingerprint(self.entries(), rules));
        seal(&mut self.hashes);
    }
}
