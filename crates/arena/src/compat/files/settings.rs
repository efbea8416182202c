//! A run's settings, as its manifest tells them.

use std::time::Duration;

use komadai_core::game::{Limits, Resign};
use komadai_core::text::one_line;
use serde_json::Value;

use super::manifest::Manifest;
use crate::results::{EngineSettings, OpeningSource, Settings};

/// The keys of `rules` that have a line of their own, or that tell a reader nothing.
const TOLD: &str = "time_control type source source_format flip_policy sync_scope preserve_line_metadata \
    enable_max_plies max_plies sync_max_plies_with_engine engine_max_ply_option_names resign_threshold_cp \
    resign_move_count resign_two_sided";

/// The values that go without saying.
const USUAL: [(&str, &str); 4] = [
    ("builtin_set", "large"),
    ("impasse", "points27"),
    ("repetition_occurrences_to_draw", "4"),
    ("selection_policy", "cycle"),
];

fn text(value: &Value) -> String {
    one_line(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

fn whole<T: TryFrom<u64>>(value: &Value) -> Option<T> {
    value.as_u64()?.try_into().ok()
}

fn add_other_rules(block: &Value, rules: &mut Vec<(String, String)>) {
    for (key, value) in block.as_object().into_iter().flatten() {
        match value {
            _ if TOLD.split_whitespace().any(|told| told == key) => {}
            _ if USUAL.contains(&(key.as_str(), text(value).as_str())) => {}
            Value::Null => {}
            Value::Object(_) => add_other_rules(value, rules),
            _ => rules.push((one_line(key), text(value))),
        }
    }
}

impl Manifest {
    /// The clock of `engine`, which is one of its entries.
    pub fn limits(&self, engine: &Value) -> Limits {
        let own = Some(&engine["time_control"]).filter(|own| own.is_object());
        let clock = own.unwrap_or(&self.rules["time_control"]);
        let time = |key: &str| clock[key].as_u64().filter(|&ms| ms > 0).map(Duration::from_millis);
        Limits {
            time: time("time_ms"),
            increment: time("increment_ms"),
            byoyomi: time("byoyomi_ms"),
            movetime: time("fixed_time_ms"),
            nodes: whole(&clock["node_limit"]),
            depth: whole(&clock["depth_limit"]),
        }
    }

    fn engine_settings(&self, engine: &Value) -> EngineSettings {
        let builtin = engine["builtin"].as_str().map(|style| format!("builtin:{style}"));
        let path = engine["resolved_paths"]["engine_path"].as_str().or(engine["ssh"][1].as_str());
        let mut words = Vec::from_iter(builtin.or(path.map(str::to_owned)));
        words.extend(engine["engine_args"].as_array().into_iter().flatten().map(text));
        for key in ["network", "artifact"] {
            words.extend(engine[key].as_str().map(|name| format!("({name})")));
        }
        let options = engine["effective_options"].as_object().into_iter().flatten();
        EngineSettings {
            name: text(&engine["name"]),
            program: one_line(&words.join(" ")),
            limits: self.limits(engine),
            options: options.map(|(name, value)| (one_line(name), text(value))).collect(),
        }
    }

    pub fn created(&self) -> Option<jiff::Timestamp> {
        self.created_at.as_ref()?.parse().ok()
    }

    /// In local time, as `2027-01-02 05:12`.
    pub fn created_text(&self) -> Option<String> {
        Some(self.created()?.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string())
    }

    pub fn settings(&self) -> Settings {
        let tournament = Value::from(self.tournament.settings.clone());
        let positions = &self.rules["initial_positions"];
        let adjudication = &self.rules["adjudication"];
        let usual = Resign::default();
        let mut other_rules = Vec::new();
        add_other_rules(&self.rules, &mut other_rules);
        if positions["type"] == "startpos" {
            other_rules.retain(|(key, _)| key != "selection_policy");
        }
        Settings {
            is_own: self.is_ours(),
            created: self.created_text(),
            is_gauntlet: tournament["scheduler"] == "gauntlet",
            is_self_play: tournament["scheduler"] == "selfplay",
            length: self
                .tuning
                .as_ref()
                .map(|tuning| tuning.updates)
                .or(whole(&tournament["games_per_pair"])),
            parallel: whole(&self.spsa["num_parallel"]).or(whole(&tournament["num_parallel"])),
            seed: tournament["seed"].as_i64(),
            openings: positions["type"].as_str().map(|kind| match kind {
                "startpos" => OpeningSource::Even,
                "file" => OpeningSource::File(text(&positions["source"])),
                _ => OpeningSource::Builtin,
            }),
            swaps_colours: positions["flip_policy"] == "pair_both",
            max_plies: whole(&adjudication["max_plies"])
                .filter(|_| adjudication["enable_max_plies"] != false),
            resign: whole(&adjudication["resign_threshold_cp"]).map(|threshold_cp| Resign {
                threshold_cp,
                moves: whole(&adjudication["resign_move_count"]).unwrap_or(usual.moves),
                ..usual
            }),
            other_rules,
            engines: self.entries().iter().map(|engine| self.engine_settings(engine)).collect(),
        }
    }
}
