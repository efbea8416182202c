//! Which stored run a plan goes on from, as it is or made longer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use komadai_core::files::plain_name;
use serde_json::Value;

use super::layout::{RUNS, subfolders};
use super::manifest::{Manifest, hash_of_first, schedule_hash};
use super::past::read_status;
use crate::config::ModeConfig;
use crate::plan::Plan;

const HASH_DIGITS: usize = 8;

fn folder_name(plan: &Plan) -> String {
    plain_name(&plan.name, 48)
}

/// Where a new run of `plan` goes, unless it has a directory.
pub fn experiment_folder(plan: &Plan) -> PathBuf {
    plan.config.output.join(RUNS).join(format!("{}-{:.HASH_DIGITS$}", folder_name(plan), schedule_hash(plan)))
}

impl Manifest {
    /// Whether its engines have the names of `plan`'s, and its seed is the same.
    pub fn resembles(&self, plan: &Plan) -> bool {
        let seed = self.tournament.settings.get("seed").unwrap_or(&Value::Null);
        let names = self.entries().iter().map(|engine| engine["name"].as_str());
        *seed == plan.resolved["tournament"]["seed"]
            && names.eq(plan.config.entrants.iter().map(|entrant| Some(entrant.name())))
    }

    /// `plan` with this run's games first and in their order, unless it has other games or fewer.
    pub fn continued(&self, plan: &Plan) -> Option<Plan> {
        let stored =
            self.scheduled().filter(|&stored| stored <= plan.total_games() && self.resembles(plan))?;
        let begins_alike = |plan: &Plan| self.hashes.schedule_hash == Some(hash_of_first(plan, stored));
        let mut plan = plan.clone();
        if !begins_alike(&plan) {
            let mut lengths = self.tournament.extended_from.clone();
            if stored < plan.total_games() {
                lengths.push(plan.config.schedule.per_pairing(stored));
            }
            if lengths.is_empty() {
                return None;
            }
            let schedule = plan.config.schedule.extended_from(&lengths, &plan.config.openings)?;
            Arc::make_mut(&mut plan.config).schedule = schedule;
            if !begins_alike(&plan) {
                return None;
            }
        }
        if let (ModeConfig::Spsa(tuning), Some(begun)) = (&plan.config.mode, &self.tuning) {
            let tuning = tuning.paced_as(begun);
            Arc::make_mut(&mut plan.config).mode = ModeConfig::Spsa(Arc::new(tuning));
        }
        Some(plan)
    }

    /// Whether `plan`, which continues this run in `folder`, has games for it to play.
    pub fn has_games_left(&self, folder: &Path, plan: &Plan) -> bool {
        let status = read_status(folder);
        !status.is_complete() || self.scheduled() < Some(plan.total_games()) && status.is_out_of_games()
    }
}

/// The runs in the output folder that `plan` has the schedule of or is a longer form of, in two lists of which each
/// has the latest first: those of its length, and all of them.
pub fn related_runs(plan: &Plan) -> [impl Iterator<Item = (PathBuf, Manifest)> + '_; 2] {
    // An extended run stays in the folder that is named after its first schedule.
    let start = format!("{}-", folder_name(plan));
    let is_named_alike = |folder: &PathBuf| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        name.strip_prefix(&start).is_some_and(|hash| hash.len() == HASH_DIGITS)
    };
    let experiments = subfolders(&plan.config.output.join(RUNS)).filter(is_named_alike);
    let mut folders: Vec<_> = experiments.flat_map(|experiment| subfolders(&experiment)).collect();
    folders.sort_by(|first, second| second.file_name().cmp(&first.file_name()));
    [true, false].map(|is_length_kept| {
        folders.clone().into_iter().filter_map(move |folder| {
            let manifest = Manifest::read(&folder).ok()?;
            let has_length = !is_length_kept || manifest.scheduled() == Some(plan.total_games());
            (has_length && manifest.continued(plan).is_some()).then_some((folder, manifest))
        })
    })
}

/// The manifest of the run that `plan` would be taken for: one with its schedule or the start of it, in its directory
/// or else with games left.
pub fn begun_run(plan: &Plan) -> Option<Manifest> {
    if let Some(folder) = &plan.run_dir {
        return Manifest::read(folder).ok().filter(|manifest| manifest.continued(plan).is_some());
    }
    let mut latest = related_runs(plan).into_iter().filter_map(|mut runs| runs.next());
    latest.find(|(folder, manifest)| manifest.has_games_left(folder, plan)).map(|(_, manifest)| manifest)
}
