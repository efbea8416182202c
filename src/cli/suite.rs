//! `suite`: many positions on several engines.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use clap::value_parser;

use super::arguments::EngineArgs;
use super::print;
use super::runner::{Runner, TICK};
use crate::arguments::LimitArgs;
use crate::config::{EngineChoice, Home};
use crate::pool::Isolation;
use crate::service::SuiteSetup;
use crate::suite::{Attempt, Case, Disagreement, Results, Suite};
use crate::text::one_line;
use crate::tr;

/// How many disagreements are listed in words.
const LISTED: usize = 10;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(required = true, value_name = "FILE", help = tr!("cli-suite-files"))]
    files: Vec<PathBuf>,
    #[arg(long, required = true, help = tr!("cli-suite-engine"))]
    engine: Vec<EngineChoice>,
    #[command(flatten)]
    limits: LimitArgs,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024), help = tr!("cli-suite-copies"))]
    copies: u16,
    #[arg(long, help = tr!("suite-restart"))]
    restart: bool,
    #[arg(long, conflicts_with = "restart", help = tr!("suite-keep-hash"))]
    keep_hash: bool,
    #[command(flatten)]
    running: EngineArgs,
}

impl Args {
    fn isolation(&self) -> Isolation {
        if self.restart {
            Isolation::NewProcess
        } else if self.keep_hash {
            Isolation::KeepHash
        } else {
            Isolation::NewGame
        }
    }

    pub fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        let suite = Arc::new(Suite::read(&self.files).map_err(anyhow::Error::msg)?);
        let launches =
            self.engine.iter().map(|engine| self.running.launch(&home, engine)).collect::<Result<_>>()?;
        let setup = SuiteSetup {
            limits: self.limits.limits(),
            copies: self.copies.into(),
            isolation: self.isolation(),
        };
        let mut runner =
            Runner::with_log(&home, self.running.log.as_deref(), self.files.iter().map(PathBuf::as_path))?;
        let mut results = Results::new(suite.clone(), self.engine.iter().map(EngineChoice::label));
        let mut run = runner.service.run_suite(&suite, launches, setup);
        let mut is_interrupted = false;
        loop {
            let has_ended = run.has_ended(TICK);
            if runner.catch_up(&run.engines().collect::<Vec<_>>()) {
                is_interrupted = true;
                run.stop();
            }
            run.report(&mut results);
            if has_ended {
                break;
            }
            runner.show(run.progress());
        }
        runner.progress.finish_and_clear();
        if json {
            print(results.json())?;
        } else {
            show(&results)?;
        }
        runner.service.shut_down()?;
        let errors: Vec<_> = results.engines.iter().filter_map(|engine| engine.error.as_deref()).collect();
        if !errors.is_empty() {
            bail!(errors.join("\n"));
        }
        ensure!(!is_interrupted, tr!("cli-interrupted"));
        Ok(())
    }
}

/// The engine's answer, its score, and when it was right or that it was not.
fn cell(case: &Case, attempt: Option<&Attempt>) -> String {
    let answer = attempt.map(|attempt| attempt.word().unwrap_or_else(|| "?".into())).unwrap_or_default();
    let score = attempt.and_then(|attempt| attempt.score).map(|score| score.to_string()).unwrap_or_default();
    let verdict = match attempt.map(|attempt| attempt.solved) {
        Some(Some(moment)) => format!("{:.3}s", moment.time.as_secs_f64()),
        Some(None) if case.goal.is_some() => "-".to_owned(),
        _ => String::new(),
    };
    format!("{answer:<7}{score:>7}{verdict:>9}")
}

fn show(results: &Results) -> Result<()> {
    let cases = &results.suite.cases;
    let mut failures = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        if results.attempts(index).any(|attempt| attempt.is_some()) {
            let cells: Vec<_> = results.attempts(index).map(|attempt| cell(case, attempt)).collect();
            print(format!("{:>4}  {} | {}", index + 1, cells.join(" | "), case.name))?;
        }
        for (engine, attempt) in results.engines.iter().zip(results.attempts(index)) {
            if let Some(Err(reason)) = attempt.map(|attempt| &attempt.answer) {
                failures.push(format!("{:>4}  {}: {}", index + 1, engine.name, one_line(reason)));
            }
        }
    }
    if !failures.is_empty() {
        print(format!("\n{}", failures.join("\n")))?;
    }
    let mut largest = results.disagreements([0, 1]);
    largest.retain(|disagreement| disagreement.points >= 1.0);
    if !largest.is_empty() {
        print(format!("\n{}", tr!("suite-disagreements")))?;
    }
    for Disagreement { index, scores: [first, second], .. } in largest.into_iter().take(LISTED) {
        print(format!("{:>4}  {first:>7} {second:>7}  {}", index + 1, cases[index].name))?;
    }
    print("")?;
    for engine in &results.engines {
        print(format!("{}: {}", engine.name, engine.summary()))?;
    }
    Ok(())
}
