//! `doctor`: tries an engine, and says what it gets wrong.

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::arguments::EngineArgs;
use super::runner::{News, Runner};
use super::{print, remark};
use crate::config::{EngineChoice, EngineEntry, EngineList, Home, Launch};
use crate::doctor::{Check, CheckResult, CheckStatus, DoctorReport};
use crate::tr;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(help = tr!("cli-engine"))]
    engine: EngineChoice,
    #[arg(long, help = tr!("cli-doctor-save"))]
    save: bool,
    #[command(flatten)]
    running: EngineArgs,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        let launch = self.running.launch(&home, &self.engine)?;
        if launch.council.is_some() {
            bail!(tr!("doctor-council", name = launch.name));
        }
        let mut runner = Runner::with_log(&home, self.running.log.as_deref(), [])?;
        let examination = runner.service.examine(launch.clone());
        let report = loop {
            let report = examination.report();
            if report.is_complete() {
                break report;
            }
            runner.progress.set_message(tr!(
                "doctor-progress",
                done = report.findings.len(),
                all = Check::all().count()
            ));
            if matches!(runner.next(&[]), News::Interrupt) {
                bail!(tr!("cli-interrupted"));
            }
        };
        runner.progress.finish_and_clear();
        let logged = runner.service.shut_down();
        print(if json { report_json(&report).to_string() } else { report.to_string() })?;
        let worked_around = launch.dialect.quirks_of(&report.identity.clone().unwrap_or_default());
        if self.save && launch.builtin.is_none() && report.has_learnt() {
            remark(tr!("cli-doctor-saved", name = self.store(&home, &launch, &report)?));
        } else if !report.quirks.is_subset(&worked_around) {
            remark(tr!("cli-doctor-offer"));
        }
        match report.count(CheckStatus::Fail) {
            0 => Ok(logged?),
            count => bail!(tr!("cli-doctor-failed", count = count)),
        }
    }

    /// Keeps the dialect with the engine, which is registered if it was not. Returns its name.
    fn store(&self, home: &Home, launch: &Launch, report: &DoctorReport) -> Result<String> {
        let mut name = String::new();
        home.update(|list: &mut EngineList| {
            let known = match &self.engine {
                EngineChoice::Registered { name, .. } => list.get(name).ok(),
                _ => None,
            };
            let known = known.or(list.engines.iter().find(|entry| entry.program.path == launch.program.path));
            name = match known {
                Some(entry) => entry.name.clone(),
                None => list.add(EngineEntry::new(
                    launch.program.clone(),
                    report.identity.clone().unwrap_or_default(),
                )),
            };
            list.get_mut(&name)?.dialect.quirks.clone_from(&report.quirks);
            Ok(())
        })?;
        Ok(name)
    }
}

fn report_json(report: &DoctorReport) -> Value {
    let check = |CheckResult { check, verdict, detail, lines, .. }: &CheckResult| json!({ "name": check.key(), "result": verdict.key(), "detail": detail, "lines": lines });
    json!({
        "engine": report.engine,
        "checks": report.findings.iter().map(check).collect::<Value>(),
        "quirks": report.quirks.iter().map(|quirk| quirk.key()).collect::<Value>(),
    })
}
