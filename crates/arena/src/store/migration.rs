//! Runs that version 0.1.0 began. Their engines go on as they were, or their games could not be pooled.
//!
//! That version sent `1.10` as `1.1`, knew nothing of particular engines, and left the environment out of its manifest.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use komadai_core::usi::{Family, Quirk};
use komadai_runtime::config::Launch;
use serde_json::{Value, json};

use crate::compat::files::{CONFIG, Manifest};
use crate::compat::yaml::{Block, Document};
use crate::config::Config;
use crate::hash::differing;
use crate::plan::Plan;

/// Set on an engine in a manifest, so that the next resuming knows it too.
const MARK: &str = "begun_by_0_1_0";

/// Whether `engine`, an entry of a manifest, played its first game under 0.1.0.
pub fn is_from_0_1_0(engine: &Value) -> bool {
    engine["reads"].is_null() || engine[MARK] == true
}

/// `value` with each number and boolean in a text spelt one way.
fn respelt(value: &Value) -> Value {
    match value {
        Value::String(text) => match (text.parse::<f64>(), text.to_lowercase().parse::<bool>()) {
            (Ok(number), _) => number.to_string().into(),
            (_, Ok(truth)) => truth.to_string().into(),
            _ => value.clone(),
        },
        Value::Array(items) => items.iter().map(respelt).collect(),
        Value::Object(map) => map.iter().map(|(key, value)| (key, respelt(value))).collect(),
        _ => value.clone(),
    }
}

/// Gives `new` the `old` value wherever the two only spell a number or a boolean differently.
fn keep_spelling(old: &Value, new: &mut Value) {
    match new {
        Value::Object(map) => {
            for (key, value) in map {
                keep_spelling(&old[key], value);
            }
        }
        Value::Array(items) => {
            for (index, value) in items.iter_mut().enumerate() {
                keep_spelling(&old[index], value);
            }
        }
        _ if respelt(old) == respelt(new) => new.clone_from(old),
        _ => {}
    }
}

/// Makes `new`, the entry of an engine as its config reads today, what 0.1.0 read that config as in `old`.
pub fn read_as_0_1_0(old: &Value, new: &mut Value) {
    for key in ["effective_options", "engine_args"] {
        keep_spelling(&old[key], &mut new[key]);
    }
    let family =
        new["resolved_paths"]["engine_path"].as_str().and_then(|path| Family::of_program(path.as_ref()));
    if old["engine_args"] == json!([])
        && family.is_some_and(|family| new["engine_args"] == json!(family.arguments))
    {
        new["engine_args"] = json!([]);
    }
    new[MARK] = true.into();
}

/// What may have changed in the environment of an engine whose entry `old` does not record it. The run in `folder`
/// has a copy of its config, but of an engine file only the hash.
pub fn changed_environment(folder: &Path, plan: &Plan, old: &Value, new: &Value) -> Vec<String> {
    if old.get("environment").is_some() {
        return Vec::new();
    }
    let environment = |config: &Value| {
        let document = Document::new(config.clone());
        let entries = Block::top(&document).get("engines").items();
        // The copies in a tuning have names of their own.
        let entry =
            entries.iter().find(|entry| entries.len() == 1 || entry.value()["name"] == new["name"])?;
        entry.get("environment").text_map().ok().map(BTreeMap::from_iter)
    };
    let stored = Document::load(&folder.join(CONFIG)).ok().and_then(|config| environment(&config.root));
    let mut changes = Vec::new();
    if let (Some(was), Some(is)) = (stored, environment(&plan.resolved)) {
        changes.extend(differing(&was, &is).map(|name| format!("environment.{name}")));
    }
    let hash = "/bytes_hash/engine_config_sha256";
    if old.pointer(hash) != new.pointer(hash) {
        changes.push(new["resolved_paths"]["engine_config"].as_str().unwrap_or("engine_path").to_owned());
    }
    changes
}

/// Leaves an engine its own defaults, and works around only the quirks that its user has named.
fn ignore_what_is_known(launch: &mut Launch) {
    let dialect = &mut launch.dialect;
    dialect.denied = Quirk::ALL.into_iter().filter(|quirk| !dialect.quirks.contains(quirk)).collect();
    if let Some(identity) = &launch.identity {
        for name in identity.known().options(Duration::ZERO).into_keys() {
            let is_saved = launch.saved.keys().any(|saved| saved.eq_ignore_ascii_case(&name));
            if !is_saved
                && let Some(default) = identity.option(&name).and_then(|option| option.default_value())
            {
                launch.saved.insert(name, default);
            }
        }
    }
    for member in launch.council.iter_mut().flat_map(|council| &mut council.members) {
        ignore_what_is_known(&mut member.engine);
    }
}

/// `plan` with the engines that `manifest` marks as they were under 0.1.0.
pub fn as_begun(plan: Arc<Plan>, manifest: &Manifest) -> Arc<Plan> {
    if !manifest.entries().iter().any(is_from_0_1_0) {
        return plan;
    }
    let mut config = Config::clone(&plan.config);
    for (entrant, engine) in config.entrants.iter_mut().zip(manifest.entries()) {
        if !is_from_0_1_0(engine) {
            continue;
        }
        for (name, value) in entrant.options.base.iter_mut().chain(&mut entrant.options.over) {
            if let Some(stored) = engine["effective_options"][&*name].as_str() {
                stored.clone_into(value);
            }
        }
        if let Ok(arguments) = serde_json::from_value(engine["engine_args"].clone()) {
            entrant.launch.program.args = arguments;
        }
        ignore_what_is_known(&mut entrant.launch);
    }
    Arc::new(Plan { config: Arc::new(config), ..Plan::clone(&plan) })
}
