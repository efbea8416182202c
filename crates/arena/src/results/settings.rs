//! What a run was set up with, and the same in words.

use std::time::Duration;

use komadai_core::game::{Limits, Resign};
use komadai_core::tr;
use serde::Serialize;

use super::snapshot::Snapshot;

/// What another program's run does not tell is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Whether Komadai can play more of it.
    pub is_own: bool,
    /// In local time, as `2027-01-02 05:12`.
    pub created: Option<String>,
    pub is_gauntlet: bool,
    /// Whether one engine plays itself for training data.
    pub is_self_play: bool,
    /// The games of each pairing or, in a tuning, the updates.
    pub length: Option<u32>,
    pub parallel: Option<u64>,
    pub seed: Option<i64>,
    pub openings: Option<OpeningSource>,
    pub swaps_colours: bool,
    pub max_plies: Option<u64>,
    pub resign: Option<Resign>,
    /// The other keys of the `rules` block that have unusual values, with those.
    pub other_rules: Vec<(String, String)>,
    pub engines: Vec<EngineSettings>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OpeningSource {
    Even,
    Builtin,
    File(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EngineSettings {
    pub name: String,
    /// Its path and arguments, or `builtin:…`.
    pub program: String,
    pub limits: Limits,
    pub options: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SettingLine {
    pub label: String,
    /// It may have several lines.
    pub value: String,
}

/// Such as `10 s + 0.1 s` or `100000 nodes`.
pub fn limits_text(limits: &Limits) -> String {
    let span = |time: Duration| match time.as_millis() {
        ms @ 120_000.. if ms % 60_000 == 0 => tr!("span-minutes", number = ms / 60_000),
        ms => tr!("span-seconds", number = ms as f64 / 1000.0),
    };
    let [main, increment, byoyomi] = [limits.time, limits.increment, limits.byoyomi]
        .map(|time| time.filter(|time| !time.is_zero()).map(span));
    let clock = match (main, increment, byoyomi) {
        (main, Some(increment), _) => {
            Some(tr!("limits-fischer", main = main.unwrap_or(span(Duration::ZERO)), added = increment))
        }
        (Some(main), _, Some(byoyomi)) => Some(tr!("limits-main-byoyomi", main = main, byoyomi = byoyomi)),
        (None, _, Some(byoyomi)) => Some(tr!("limits-byoyomi", byoyomi = byoyomi)),
        (Some(main), ..) => Some(tr!("limits-sudden-death", main = main)),
        (None, None, None) => None,
    };
    let parts = [
        clock,
        limits.movetime.map(|time| tr!("limits-fixed", time = span(time))),
        limits.nodes.map(|nodes| tr!("limits-nodes", number = nodes)),
        limits.depth.map(|depth| tr!("limits-depth", number = depth)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn assignments(values: &[(String, String)]) -> String {
    values.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(", ")
}

impl Snapshot {
    fn kind_text(&self) -> String {
        match &self.sprt {
            Some(test) => {
                let bounds = test.bounds;
                let model = if test.pairs().is_some() { "settings-by-pairs" } else { "settings-by-games" };
                let test = format!("SPRT [{}, {}] {}", bounds.elo0, bounds.elo1, test.unit());
                format!("{test}, α {}, β {}, {}", bounds.alpha, bounds.beta, tr!(model))
            }
            None if self.tuning.is_some() => "SPSA".to_owned(),
            None if self.settings.is_self_play => tr!("settings-self-play"),
            None if self.settings.is_gauntlet => tr!("settings-gauntlet"),
            None => tr!("settings-round-robin"),
        }
    }

    fn length_text(&self, length: u32) -> String {
        let key = match (&self.sprt, &self.tuning) {
            (Some(_), _) => "settings-length-test",
            (_, Some(_)) => "settings-length-tuning",
            _ => "settings-length-pairing",
        };
        tr!(key, number = length)
    }

    /// Empty until the run has its directory.
    pub fn setting_lines(&self) -> Vec<SettingLine> {
        let settings = &*self.settings;
        let Some(first) = settings.engines.first() else { return Vec::new() };
        let has_odds = settings.engines.iter().any(|engine| engine.limits != first.limits);
        let openings = settings.openings.as_ref().map(|source| {
            let source = match source {
                OpeningSource::Even => tr!("settings-even"),
                OpeningSource::Builtin => tr!("settings-builtin"),
                OpeningSource::File(path) => path.clone(),
            };
            if settings.swaps_colours { tr!("settings-both-sides", openings = source) } else { source }
        });
        let resign = settings
            .resign
            .map(|resign| tr!("settings-resign-at", score = resign.threshold_cp, number = resign.moves));
        let common = [
            ("settings-kind", Some(self.kind_text())),
            ("settings-length", settings.length.map(|length| self.length_text(length))),
            (
                "settings-clock",
                Some(if has_odds { tr!("settings-odds") } else { limits_text(&first.limits) }),
            ),
            ("settings-openings", openings),
            ("settings-max-plies", settings.max_plies.map(|plies| tr!("tournament-plies", count = plies))),
            ("settings-resign", resign),
            ("settings-other-rules", Some(assignments(&settings.other_rules))),
            ("settings-parallel", settings.parallel.map(|games| games.to_string())),
            ("settings-seed", settings.seed.map(|seed| seed.to_string())),
            ("settings-created", settings.created.clone()),
        ];
        let mut lines = Vec::new();
        for (key, value) in common {
            lines.push(SettingLine { label: tr!(key), value: value.unwrap_or_default() });
        }
        for engine in &settings.engines {
            let clock = if has_odds { limits_text(&engine.limits) } else { String::new() };
            let mut parts = vec![engine.program.clone(), clock, assignments(&engine.options)];
            parts.retain(|part| !part.is_empty());
            lines.push(SettingLine { label: engine.name.clone(), value: parts.join("\n") });
        }
        lines.retain(|line| !line.value.is_empty());
        lines
    }
}
