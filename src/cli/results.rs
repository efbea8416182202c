//! `results summary` and `results verify-provenance`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{print, remark};
use crate::tournament::{Snapshot, Summary, TuningState, verify_provenance};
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
                (summary.confidence, summary.only) = (confidence, engine);
                match if json { Format::Json } else { format } {
                    Format::Json => print(format_args!("{:#}", summary.json())),
                    Format::Csv => print(summary.csv().trim_end_matches('\n')),
                    Format::Text if summary.only.is_empty() => print(format_args!(
                        "{}\n{}",
                        summary.text(),
                        standings(&summary.snapshot, usize::MAX)
                    )),
                    Format::Text => print(summary.text().trim_end()),
                }
            }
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

/// The first `rows` of the tuned options, from their initial values to the present ones.
fn parameters(state: &TuningState, rows: usize) -> String {
    let (tuning, present) = (&state.tuning, state.present());
    let mut lines = vec![tr!("spsa-progress", done = present.update, total = tuning.updates)];
    for (parameter, &value) in tuning.parameters.iter().zip(present.values.iter()).take(rows) {
        let [from, to] = [parameter.initial, value].map(|value| parameter.text(value));
        lines.push(format!("{from:>12} -> {to:<12} {}", parameter.option));
    }
    lines.extend(state.checks.last().map(ToString::to_string));
    lines.join("\n")
}

/// A table of the best `rows` engines, and the figures of a duel or a test. The name comes last, since it
/// may be of any width.
pub(super) fn standings(snapshot: &Snapshot, rows: usize) -> String {
    if let Some(state) = &snapshot.tuning {
        return parameters(state, rows);
    }
    let mut lines = vec![format!(
        "{:>3} {:>14} {:>17} {:>7}  {}",
        "#",
        "Elo",
        "W-D-L",
        "%",
        tr!("cli-results-engine-column")
    )];
    for (rank, standing) in (1..).zip(&snapshot.standings).take(rows) {
        let (rating, score) = standing.tally.score().map_or(("-".to_owned(), "-".to_owned()), |score| {
            let rating = standing.rating;
            (
                format!("{:+} ± {:.0}", rating.value.round() as i64, rating.margin()),
                format!("{:.1}", score * 100.0),
            )
        });
        lines.push(format!(
            "{rank:>3} {rating:>14} {:>17} {score:>7}  {}",
            standing.tally, snapshot.engines[standing.engine]
        ));
    }
    lines.extend(snapshot.duel.map(|duel| format!("{}: {duel}", snapshot.engines[duel.engine])));
    lines.extend(snapshot.sprt.as_ref().map(ToString::to_string));
    lines.join("\n")
}
