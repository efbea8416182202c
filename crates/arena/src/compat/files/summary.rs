//! `results summary`: ShogiArena's fields in its three formats, with Elo, ratings and reasons added.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use komadai_core::shogi::Color;
use komadai_core::stats::{Interval, Tally};
use komadai_core::text::one_line;
use komadai_core::tr;
use serde_json::{Value, json};

use super::manifest::Manifest;
use super::past::{read_failures, read_run};
use crate::Error;
use crate::completion::Status;
use crate::results::{Snapshot, Standing};

const CSV_HEADER: &str = "record_type,engine,side,name,games,wins,draws,losses,score_rate,\
    win_rate_excluding_draws,draw_rate,ci_low,ci_high,count";

pub struct Summary {
    source: PathBuf,
    manifest: Manifest,
    failures: Vec<Value>,
    pub snapshot: Snapshot,
    /// Of the intervals of the scores. Those of Elo are always 95%.
    pub confidence: f64,
    /// The engines to show; all if it is empty.
    pub only: Vec<String>,
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn percent(rate: Option<f64>) -> String {
    rate.map_or("n/a".to_owned(), |rate| format!("{:.2}%", rate * 100.0))
}

fn counts<'a>(names: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, u64> {
    let mut counts = BTreeMap::new();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    counts
}

fn tally_json(tally: Tally) -> Value {
    json!({
        "games": tally.games(),
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "score": tally.points(),
        "score_rate": tally.score(),
        "win_rate_excluding_draws": ratio(tally.wins, tally.wins + tally.losses),
        "draw_rate": ratio(tally.draws, tally.games()),
    })
}

/// A spreadsheet takes a cell that starts with one of these for a formula, unless an apostrophe comes first.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text)
            if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) =>
        {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        number => number.to_string(),
    }
}

impl Summary {
    /// `path` is a run directory or its database.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let (snapshot, manifest) = read_run(path)?;
        let failures = snapshot.folder.as_deref().map(read_failures).transpose()?.unwrap_or_default();
        Ok(Self { source: path.to_owned(), manifest, failures, snapshot, confidence: 0.95, only: Vec::new() })
    }

    /// Those that have played, by name.
    fn engines(&self) -> Vec<(&str, &Standing)> {
        let Snapshot { engines, standings, games, .. } = &self.snapshot;
        let named = standings.iter().map(|standing| (&*engines[standing.engine], standing));
        let mut shown: Vec<_> = named
            .filter(|(name, _)| self.only.is_empty() || self.only.iter().any(|wanted| wanted == name))
            .filter(|(_, standing)| games.iter().any(|game| game.side_of(standing.engine).is_some()))
            .collect();
        shown.sort_by_key(|&(name, _)| name);
        shown
    }

    fn interval(&self, standing: &Standing) -> Interval {
        standing.distinct.sample().score_interval_at(self.confidence)
    }

    fn incomplete(&self) -> Option<usize> {
        self.manifest.scheduled().map(|scheduled| scheduled.saturating_sub(self.snapshot.games.len()))
    }

    fn draw_rate(&self) -> Option<f64> {
        let draws = self.snapshot.standings.iter().map(|standing| standing.sides.black.draws).sum();
        ratio(draws, self.snapshot.games.len() as u64)
    }

    fn results(&self) -> BTreeMap<&str, u64> {
        counts(self.snapshot.games.iter().map(|game| &*game.stored_result))
    }

    fn phases(&self) -> BTreeMap<&str, u64> {
        counts(self.failures.iter().map(|failure| failure["failure_phase"].as_str().unwrap_or("unknown")))
    }

    fn reasons(&self) -> BTreeMap<&str, u64> {
        counts(self.snapshot.games.iter().filter_map(|game| Some(game.reason?.key())))
    }

    fn engine_json(&self, (name, standing): (&str, &Standing)) -> Value {
        let mut engine = tally_json(standing.tally);
        let interval = self.interval(standing);
        engine["engine"] = name.into();
        engine["score_confidence_interval"] = json!(interval.low.map(|_| interval));
        engine["side_split"] = json!(standing.sides.map(tally_json));
        engine["rating"] = json!({ "elo": standing.rating.value, "margin": standing.rating.margin() });
        engine["running_elo"] = standing.running_elo.into();
        for (key, value) in standing.effort_json().as_object().into_iter().flatten() {
            engine[key] = value.clone();
        }
        engine
    }

    pub fn json(&self) -> Value {
        let snapshot = &self.snapshot;
        let duel = snapshot.duel.map(|duel| {
            json!({
                "engine": snapshot.engines[duel.engine],
                "counts": duel.sample.counts(),
                "elo": duel.sample.elo(),
                "elo_interval": duel.sample.elo_interval(),
                "normalized_elo": duel.sample.normalized_elo(),
                "normalized_elo_margin": duel.sample.normalized_elo_margin(),
                "los": duel.los(),
                "pentanomial": snapshot.pentanomial(),
            })
        });
        json!({
            "schema_version": 1,
            "source": self.source.display().to_string(),
            "run_dir": snapshot.folder.as_ref().map(|folder| folder.display().to_string()),
            "shogiarena_version": self.manifest.shogiarena_version,
            "total_scheduled_games": self.manifest.scheduled(),
            "completed_games": snapshot.games.len(),
            "incomplete_games": self.incomplete(),
            "failed_games": self.failures.len(),
            "confidence": self.confidence,
            "draw_rate": self.draw_rate(),
            "timing_metrics": {
                "engine_throughput_wall_time_field": "engine_wall_time_ms",
                "clock_charged_wall_time_field": "wall_time_ms",
                "wall_nps_default_time_field": "engine_wall_time_ms",
            },
            "engines": self.engines().into_iter().map(|engine| self.engine_json(engine)).collect::<Vec<_>>(),
            "raw_result_counts": self.results(),
            "failures": self.failures,
            "failures_by_phase": self.phases(),
            "manifest_status": self.manifest.status,
            "is_resumable": self.manifest.is_sealed() && self.manifest.hashes.resume_hash.is_some(),
            "komadai_version": self.manifest.komadai_version,
            "completion": if let Status::Ended(completion) = &snapshot.status { Some(completion) } else { None },
            "invalid_games": snapshot.invalid,
            "repeated_games": snapshot.repeated,
            "incidents": snapshot.incidents_json(),
            "reason_counts": self.reasons(),
            "head_to_head": duel,
            "sprt": snapshot.sprt.as_ref().map(|state| state.json()),
            "spsa": snapshot.tuning.as_ref().map(|state| state.json()),
        })
    }

    pub fn csv(&self) -> String {
        let mut rows = Vec::new();
        for (name, standing) in self.engines() {
            let sides = Color::ALL.map(|color| {
                ("side", color.pick("black", "white"), standing.sides[color], Interval::default())
            });
            for (kind, side, tally, interval) in
                [("engine", "all", standing.tally, self.interval(standing))].into_iter().chain(sides)
            {
                let mut row = tally_json(tally);
                row["record_type"] = kind.into();
                row["engine"] = name.into();
                row["side"] = side.into();
                row["ci_low"] = interval.low.into();
                row["ci_high"] = interval.high.into();
                rows.push(row);
            }
        }
        for (kind, counts) in [("raw_result", self.results()), ("failure_phase", self.phases())] {
            rows.extend(
                counts
                    .iter()
                    .map(|(name, count)| json!({ "record_type": kind, "name": name, "count": count })),
            );
        }
        let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
        let cells = rows.iter().map(|row| CSV_HEADER.split(',').map(|column| cell(&row[column])).collect());
        for row in [CSV_HEADER.split(',').map(String::from).collect::<Vec<_>>()].into_iter().chain(cells) {
            csv.write_record(row).expect("the rows are of one length, and go to memory");
        }
        String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).into_owned()
    }

    pub fn text(&self) -> String {
        let snapshot = &self.snapshot;
        let head = [
            Some(tr!("summary-title")),
            snapshot.folder.as_ref().map(|folder| tr!("summary-folder", path = folder.display())),
            self.manifest
                .shogiarena_version
                .as_ref()
                .map(|version| tr!("summary-version", program = "ShogiArena", version = version)),
            self.manifest
                .komadai_version
                .as_ref()
                .map(|version| tr!("summary-version", program = "Komadai", version = version)),
            Some(tr!("summary-status", status = snapshot.status)),
            snapshot.status.is_withdrawn().then(|| tr!("run-decision-withdrawn")),
            self.manifest.scheduled().map(|games| tr!("summary-scheduled", games = games)),
            Some(tr!("summary-completed", games = snapshot.games.len())),
            self.incomplete().map(|games| tr!("summary-incomplete", games = games)),
            Some(tr!("summary-failed", games = self.failures.len())),
            Some(tr!("summary-invalid", games = snapshot.invalid)),
            Some(tr!("summary-repeated", games = snapshot.repeated)),
            Some(tr!("summary-draw-rate", rate = percent(self.draw_rate()))),
            Some(tr!("summary-timing")),
        ];
        let section = |title: String, counts: BTreeMap<&str, u64>| {
            let title = (!counts.is_empty()).then_some(title);
            title
                .into_iter()
                .chain(counts.iter().map(|(name, count)| format!("  {name}: {count}")))
                .collect::<Vec<_>>()
        };
        let mut lines: Vec<_> = head.into_iter().flatten().collect();
        lines.extend(section(tr!("summary-phases"), self.phases()));
        lines.extend([String::new(), tr!("summary-engines")]);
        let scored = |tally: Tally| {
            format!("{}/{}/{} score={}", tally.wins, tally.draws, tally.losses, percent(tally.score()))
        };
        for (name, standing @ Standing { tally, sides, .. }) in self.engines() {
            let Interval { low, high } = self.interval(standing);
            let decisive = percent(ratio(tally.wins, tally.wins + tally.losses));
            let interval = format!("CI{}={}..{}", self.confidence, percent(low), percent(high));
            lines.push(format!("  {name}: {} non_draw_win={decisive} {interval}", scored(*tally)));
            lines.extend(
                Color::ALL
                    .map(|color| format!("    {}: {}", color.pick("black", "white"), scored(sides[color]))),
            );
        }
        lines.extend(section(tr!("summary-results"), self.results()));
        lines.extend(section(tr!("summary-reasons"), self.reasons()));
        // Another program's files may hold anything, and a terminal obeys control characters.
        lines.iter().map(|line| one_line(line) + "\n").collect()
    }
}
