//! How each engine has used its time, and how its pairs of games went, as tables of text.

use std::time::Duration;

use komadai_core::tr;
use serde::Serialize;
use serde_json::{Value, json};

use super::headline::{UNDEFINED, countdown};
use super::snapshot::{Snapshot, Standing};

/// A row for each engine, the best first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct EngineTable {
    pub title: String,
    pub heads: Vec<String>,
    pub rows: Vec<EngineRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct EngineRow {
    pub engine: usize,
    /// One for each head.
    pub cells: Vec<String>,
}

/// Builds differ by a few per cent in speed, so every digit is kept.
fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

fn seconds(time: Duration) -> String {
    let digits = if time < Duration::from_secs(10) { 3 } else { 1 };
    tr!("span-seconds", number = format!("{:.digits$}", time.as_secs_f64()))
}

fn total(time: Duration) -> String {
    if time < Duration::from_secs(60) { seconds(time) } else { countdown(time) }
}

impl Standing {
    /// Its speed, depth, time, faults and pairs.
    pub(crate) fn effort_json(&self) -> Value {
        let ms = |time: Duration| time.as_secs_f64() * 1000.0;
        json!({
            "moves": self.effort.moves,
            "nps": self.effort.nodes_per_second(),
            "mean_depth": self.effort.mean_depth(),
            "time_used_ms": ms(self.effort.time_used()),
            "time_per_move_ms": self.effort.time_per_move().map(ms),
            "longest_move_ms": self.effort.longest_move().map(ms),
            "time_losses": self.time_losses,
            "crashes": self.crashes,
            "pentanomial": self.pairs,
        })
    }

    fn effort_cells(&self) -> Vec<String> {
        let effort = &self.effort;
        let cells = [
            effort.nodes_per_second().map(grouped),
            effort.mean_depth().map(|depth| format!("{depth:.1}")),
            effort.time_per_move().map(seconds),
            effort.longest_move().map(seconds),
            Some(total(effort.time_used())),
            Some(self.time_losses.to_string()),
            Some(self.crashes.to_string()),
        ];
        cells.into_iter().map(|cell| cell.unwrap_or(UNDEFINED.to_owned())).collect()
    }
}

impl Snapshot {
    fn table(&self, title: String, heads: Vec<String>, cells: fn(&Standing) -> Vec<String>) -> EngineTable {
        let row = |standing: &Standing| EngineRow { engine: standing.engine, cells: cells(standing) };
        EngineTable { title, heads, rows: self.standings.iter().map(row).collect() }
    }

    /// Speed and time, and with three or more engines their pairs. Those of two are in the duel's headline.
    pub fn engine_tables(&self) -> Vec<EngineTable> {
        let mut tables = Vec::new();
        if !self.games.is_empty() {
            let heads = [
                "column-nps",
                "column-depth",
                "column-per-move",
                "column-longest",
                "column-time-used",
                "column-time-losses",
                "column-crashes",
            ];
            tables.push(self.table(
                tr!("effort-title"),
                heads.map(|key| tr!(key)).into(),
                Standing::effort_cells,
            ));
        }
        if self.duel.is_none() && self.standings.iter().any(|standing| standing.pairs != [0; 5]) {
            let heads = ["0", "½", "1", "1½", "2"].map(String::from).into();
            let cells = |standing: &Standing| standing.pairs.map(|count| count.to_string()).into();
            tables.push(self.table(tr!("pairs-title"), heads, cells));
        }
        tables
    }
}
