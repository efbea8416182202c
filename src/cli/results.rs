//! `results`, and a run's figures as the terminal shows them.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{print, remark};
use crate::text::one_line;
use crate::tournament::{DuelHeadline, Snapshot, Summary, TuningHeadline, TuningState, verify_provenance};
use crate::tr;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    #[command(about = tr!("cli-results-summary"))]
    Summary {
        #[arg(help = tr!("cli-results-path"))]
        path: PathBuf,
        #[arg(long, value_enum, default_value = "text", help = tr!("cli-results-format"))]
        format: Format,
        #[arg(long, default_value = "0.95", value_parser = confidence, help = tr!("cli-results-confidence"))]
        confidence: f64,
        #[arg(long, value_name = "NAME", help = tr!("cli-results-engine"))]
        engine: Vec<String>,
    },
    #[command(about = tr!("cli-results-ratings"))]
    Ratings(super::ratings::Args),
    #[command(about = tr!("cli-results-verify"))]
    VerifyProvenance {
        #[arg(help = tr!("cli-results-path"))]
        run_dir: PathBuf,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Csv,
}

fn confidence(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|&level| 0.0 < level && level < 1.0)
        .ok_or_else(|| tr!("cli-results-not-confidence"))
}

impl Command {
    pub fn run(self, json: bool) -> Result<()> {
        match self {
            Self::Summary { path, format, confidence, engine } => {
                let mut summary = Summary::open(&path)?;
                let known = &summary.snapshot.engines;
                if let Some(name) = engine.iter().find(|name| !known.contains(name)) {
                    bail!("{}", tr!("cli-results-no-engine", name = name, known = known.join(", ")));
                }
                for warning in &summary.snapshot.warnings {
                    remark(tr!("cli-warning", warning = warning));
                }
                summary.confidence = confidence;
                summary.only = engine;
                match if json { Format::Json } else { format } {
                    Format::Json => print(format_args!("{:#}", summary.json())),
                    Format::Csv => print(summary.csv().trim_end_matches('\n')),
                    Format::Text => {
                        let mut text = format!(
                            "{}\n{}",
                            summary.text(),
                            engine_tables(&summary.snapshot, &summary.only)
                        );
                        if summary.only.is_empty() {
                            text += &standings(&summary.snapshot, usize::MAX);
                        }
                        print(text.trim_end())
                    }
                }
            }
            Self::Ratings(args) => args.run(json),
            Self::VerifyProvenance { run_dir } => {
                let report = verify_provenance(&run_dir)?;
                print(format_args!("{report:#}"))?;
                for engine in report["unverified"].as_array().into_iter().flatten() {
                    remark(tr!("cli-warning", warning = tr!("cli-results-unverified", engine = engine)));
                }
                if report["ok"] != true {
                    bail!("{}", tr!("cli-results-changed"));
                }
                Ok(())
            }
        }
    }
}

/// A wide letter takes two columns.
fn width(text: &str) -> usize {
    text.chars().map(|letter| if letter >= '\u{3000}' { 2 } else { 1 }).sum()
}

/// A table with an engine in each row. The name comes last, since it may be of any width.
pub(super) fn columns<'a>(heads: Vec<String>, rows: impl Iterator<Item = (Vec<String>, &'a str)>) -> String {
    let engine = tr!("cli-results-engine-column");
    let mut lines = vec![(heads, engine.as_str())];
    for row in rows {
        lines.push(row);
    }
    let widest = |column: usize| lines.iter().map(|(cells, _)| width(&cells[column])).max().unwrap_or(0);
    let widths: Vec<_> = (0..lines[0].0.len()).map(widest).collect();
    let mut text = Vec::new();
    for (cells, name) in &lines {
        let padded = cells.iter().zip(&widths).map(|(cell, room)| " ".repeat(room + 2 - width(cell)) + cell);
        text.push(format!("{}  {name}", padded.collect::<String>()));
    }
    text.join("\n")
}

/// Each engine's speed, time and pairs, with a blank line after each table. An empty `only` shows all engines.
pub(super) fn engine_tables(snapshot: &Snapshot, only: &[String]) -> String {
    let mut text = String::new();
    for table in snapshot.engine_tables() {
        let rows = table.rows.into_iter().map(|row| (row.cells, snapshot.engines[row.engine].as_str()));
        let rows = rows.filter(|(_, name)| only.is_empty() || only.iter().any(|wanted| wanted == name));
        text += &format!("{}\n{}\n\n", table.title, columns(table.heads, rows));
    }
    text
}

/// The first `rows` of the tuned options, from their initial values to the present ones.
fn parameters(state: &TuningState, headline: TuningHeadline, rows: usize) -> String {
    let tuning = &state.tuning;
    let present = state.present();
    let mut lines = vec![headline.progress];
    for (parameter, &value) in tuning.parameters.iter().zip(present.values.iter()).take(rows) {
        let [from, to] = [parameter.initial, value].map(|value| parameter.text(value));
        lines.push(format!("{from:>12} -> {to:<12} {}", parameter.option));
    }
    lines.extend(headline.last_check);
    lines.join("\n")
}

/// A table of the best `rows` engines, and the figures of a duel or a test. The name comes last, since it
/// may be of any width.
fn table(snapshot: &Snapshot, duel: Option<DuelHeadline>, rows: usize) -> String {
    let line = |rank: &str, rating: &str, tally: &str, score: &str, name: &str| {
        let width = (14 + rating.chars().count()).saturating_sub(width(rating));
        let rating = if snapshot.duel.is_some() { String::new() } else { format!(" {rating:>width$}") };
        format!("{rank:>3}{rating} {tally:>17} {score:>7}  {name}")
    };
    let mut lines = vec![line("#", &tr!("column-rating"), "W-D-L", "%", &tr!("cli-results-engine-column"))];
    for (rank, standing) in (1..).zip(&snapshot.standings).take(rows) {
        let rating = snapshot.rating_text(standing).unwrap_or("-".to_owned());
        let score = standing.tally.score().map_or("-".to_owned(), |score| format!("{:.1}", score * 100.0));
        let name = &snapshot.engines[standing.engine];
        lines.push(line(&rank.to_string(), &rating, &standing.tally.to_string(), &score, name));
    }
    if let Some(duel) = duel {
        lines.extend(duel.pentanomial);
        lines.push(duel.line);
        lines.extend(duel.sprt.map(|sprt| sprt.line));
    }
    if snapshot.repeated > 0 {
        lines.push(tr!("run-repeats", count = snapshot.repeated));
    }
    lines.join("\n")
}

/// How the engines or the parameters stand, and what has gone wrong, in at most `rows` rows each.
pub(super) fn standings(snapshot: &Snapshot, rows: usize) -> String {
    let headline = snapshot.headline();
    let mut text = match snapshot.tuning.as_ref().zip(headline.tuning) {
        Some((state, headline)) => parameters(state, headline, rows),
        None => table(snapshot, headline.duel, rows),
    };
    for incident in snapshot.incidents.iter().take(rows) {
        text += &format!("\n{}", snapshot.incident_text(incident));
        if let Some((folder, transcript)) = snapshot.folder.as_ref().zip(incident.transcript.as_ref()) {
            text += &format!("\n  {}", one_line(&folder.join(transcript).display().to_string()));
        }
    }
    text
}
