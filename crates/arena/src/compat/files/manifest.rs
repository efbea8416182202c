//! `manifest.json`: what a run is of, and the hashes by which it is known when it is resumed.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use komadai_core::stats::RunningElo;
use komadai_core::text::one_line;
use komadai_core::tr;
use serde::de::{DeserializeOwned, Deserializer};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::layout::{CONFIG, DATABASE, MANIFEST, STATE, read_json};
use crate::Error;
use crate::compat::config::read_rating;
use crate::compat::yaml::{Block, Document};
use crate::config::{ModeConfig, Test, Tuning};
use crate::hash::Listing;
use crate::plan::Plan;

pub const SCHEMA_VERSION: u64 = 2;
pub const SEALED: &str = "provenance_sealed";

pub const PROGRAM: &str = "(program)";

/// Any object is a manifest to ShogiArena, so a field that is missing or of another type reads as empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub schema_version: Option<u64>,
    #[serde(deserialize_with = "or_default")]
    pub status: Option<String>,
    #[serde(deserialize_with = "or_default")]
    pub experiment_name: String,
    #[serde(deserialize_with = "or_default")]
    pub shogiarena_version: Option<String>,
    #[serde(deserialize_with = "or_default")]
    pub komadai_version: Option<String>,
    #[serde(deserialize_with = "or_default")]
    pub created_at: Option<String>,
    #[serde(deserialize_with = "or_default")]
    pub run_dir: Option<String>,
    #[serde(skip_deserializing)]
    pub environment: Value,
    #[serde(deserialize_with = "or_default")]
    pub hashes: Hashes,
    #[serde(flatten, skip_deserializing)]
    pub paths: FilePaths,
    #[serde(deserialize_with = "or_default")]
    pub tournament: TournamentBlock,
    /// These four are the config's blocks, with their defaults filled in.
    pub rules: Value,
    pub rating: Value,
    pub sprt: Value,
    pub spsa: Value,
    #[serde(deserialize_with = "or_default")]
    pub tuning: Option<Tuning>,
    #[serde(skip_deserializing)]
    pub records_output: Value,
    /// They are compared key by key, since an older run has recorded fewer.
    #[serde(deserialize_with = "or_default")]
    pub engines: Option<Vec<Value>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hashes {
    pub schema_version: u64,
    pub schedule_hash: Option<String>,
    pub provenance_hash: Option<String>,
    pub config_fingerprint: Option<String>,
    pub sprt_test_def_hash: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spsa_hash: Option<String>,
    /// Of all the others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resume_hash: Option<String>,
}

/// Where the run's other files are, which is the same in every run.
#[derive(Clone, Debug, Serialize)]
pub struct FilePaths {
    state: Value,
    database: Value,
    inputs: Value,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TournamentBlock {
    #[serde(flatten)]
    pub settings: Map<String, Value>,
    pub total_scheduled_games: Option<usize>,
    /// The earlier values of `games_per_pair`, where the order of the games depends on them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extended_from: Vec<u32>,
}

/// A file or a folder that an engine reads, as the manifest has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub path: String,
    pub files: Listing,
}

/// The inputs of an engine in a manifest.
pub fn recorded(engine: &Value) -> BTreeMap<String, Input> {
    serde_json::from_value(engine["reads"].clone()).unwrap_or_default()
}

pub fn schedule_hash(plan: &Plan) -> String {
    hash_of_first(plan, plan.total_games())
}

/// The hash that the schedule would have if it ended after this many `games`.
pub fn hash_of_first(plan: &Plan, games: usize) -> String {
    let config = &plan.config;
    let mut hash =
        Sha256::new_with_prefix(json!([config.names(), plan.resolved["tournament"]["seed"]]).to_string());
    for opening in config.openings.entries.iter() {
        hash.update(opening.sfen());
    }
    for game in config.schedule.games().iter().take(games) {
        let [black, white] = game.both().map(|player| player as u32);
        hash.update([black, white, game.opening, game.round].map(u32::to_le_bytes).as_flattened());
    }
    data_encoding::HEXLOWER.encode(&hash.finalize())
}

fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(json: D) -> Result<T, D::Error> {
    Ok(serde_json::from_value(Value::deserialize(json)?).unwrap_or_default())
}

impl Default for FilePaths {
    fn default() -> Self {
        Self {
            state: json!({ "path": STATE }),
            database: json!({ "path": DATABASE }),
            inputs: json!({ "config_resolved": CONFIG }),
        }
    }
}

impl Manifest {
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
        serde_json::from_value(manifest).map_err(Error::reading(&path))
    }

    pub fn is_ours(&self) -> bool {
        self.komadai_version.is_some()
    }

    pub fn is_sealed(&self) -> bool {
        self.status.as_deref() == Some(SEALED)
    }

    pub fn name(&self) -> String {
        one_line(&self.experiment_name)
    }

    pub fn scheduled(&self) -> Option<usize> {
        self.tournament.total_scheduled_games
    }

    pub fn entries(&self) -> &[Value] {
        self.engines.as_deref().unwrap_or_default()
    }

    pub fn engine_names(&self) -> Vec<String> {
        self.entries().iter().filter_map(|engine| engine["name"].as_str().map(one_line)).collect()
    }

    /// The mode of a run of this many `engines`. Settings that cannot be read leave a plain tournament.
    pub fn mode(&self, engines: usize) -> ModeConfig {
        if let Some(mut tuning) = self.tuning.clone().filter(Tuning::is_sound) {
            if let Some(regression) = &mut tuning.regression {
                regression.test = read_test(&regression.sprt);
            }
            return ModeConfig::Spsa(Arc::new(tuning));
        }
        read_test(&self.sprt).filter(|_| engines == 2).map_or(ModeConfig::Tournament, ModeConfig::Sprt)
    }

    pub fn running_elo(&self) -> RunningElo {
        read_rating(&Block::top(&Document::new(self.rating.clone()))).unwrap_or_default()
    }
}

fn read_test(block: &Value) -> Option<Test> {
    if block.is_null() {
        return None;
    }
    Test::read(&Block::top(&Document::new(block.clone()))).ok()
}
