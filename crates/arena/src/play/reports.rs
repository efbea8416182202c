//! Turns what an engine's process has done wrong into reports, each thing once.

use std::collections::{BTreeMap, HashMap};

use komadai_core::usi::Phase;
use komadai_runtime::engine::{EngineHandle, EngineId, Excerpt};
use tokio::task::JoinSet;

use super::process::{EngineProcess, Readiness};
use crate::game::{Incident, IncidentReport};

/// What has been reported of one process, or of a council and its members.
#[derive(Default)]
pub struct Reported {
    anomalies: HashMap<EngineId, u64>,
    /// A crash at `gameover` is noticed only after its game is stored.
    pub last_game: Option<Excerpt>,
}

/// One kind of thing that went wrong.
pub struct Finding {
    pub kind: &'static str,
    pub count: u64,
    pub example: String,
}

impl Reported {
    /// The anomalies since the last look. `lines` are those since then.
    fn anomalies(&mut self, handle: &EngineHandle, lines: &Excerpt) -> Vec<Finding> {
        let total = handle.anomaly_count();
        let mut unseen = total - self.anomalies.insert(handle.id(), total).unwrap_or(0);
        if unseen == 0 {
            return Vec::new();
        }
        let mut kinds = BTreeMap::new();
        for line in lines.lines() {
            if let Some(kind) = line.anomaly {
                kinds.entry(kind.key()).or_insert((0, line.text.chars().take(200).collect())).0 += 1;
                unseen = unseen.saturating_sub(1);
            }
        }
        // A flood pushes lines out of the console.
        if unseen > 0
            && let Some(latest) = handle.anomalies().pop()
        {
            kinds.entry(latest.kind.key()).or_insert((0, latest.line)).0 += unseen;
        }
        kinds.into_iter().map(|(kind, (count, example))| Finding { kind, count, example }).collect()
    }
}

/// The failures since the last look. A council's member is restarted for each game, and so may have one in each.
fn take_failures(handle: &EngineHandle, has_been_ready: bool) -> Vec<Finding> {
    let mut findings = Vec::new();
    for failure in handle.take_failures().into_iter().filter(|failure| !failure.is_cut_off) {
        let kind = match (has_been_ready, failure.has_hung) {
            (true, true) => Incident::HANG,
            (true, false) => Incident::CRASH,
            (false, false) if failure.phase == Phase::Ended => Incident::CRASH,
            (false, _) => Incident::FAILED_START,
        };
        findings.push(Finding { kind, count: 1, example: failure.to_string() });
    }
    findings
}

/// The report of `finding` about `engine`, whose lines are in `excerpts`.
pub fn report(
    engine: usize,
    Finding { kind, count, example }: Finding,
    excerpts: &[&Excerpt],
) -> IncidentReport {
    let lines = excerpts.iter().flat_map(|excerpt| excerpt.lines());
    IncidentReport {
        incident: Incident { engine, kind: kind.to_owned(), count, example, transcript: None },
        game: None,
        ended_game: false,
        transcript: lines.map(|line| format!("{line}\n")).collect(),
    }
}

impl EngineProcess {
    /// Takes its lines since the last time, and reports what has gone wrong in them.
    pub fn take_reports(&mut self) -> (Excerpt, Vec<IncidentReport>) {
        let handle = self.engine.handle();
        let has_played = self.readiness == Readiness::HasPlayed;
        let lines = handle.console().drain();
        let earlier = self.reported.last_game.take();
        let mut findings = self.reported.anomalies(handle, &lines);
        findings.extend(take_failures(handle, has_played));
        let excerpts: Vec<_> = earlier.iter().chain([&lines]).collect();
        let mut reports: Vec<_> =
            findings.into_iter().map(|found| report(self.entrant, found, &excerpts)).collect();
        for member in handle.members() {
            let said = member.console().drain();
            let findings = self.reported.anomalies(&member, &said);
            for finding in findings.into_iter().chain(take_failures(&member, has_played)) {
                let example = format!("{}: {}", member.name(), finding.example);
                reports.push(report(self.entrant, Finding { example, ..finding }, &[&said]));
            }
        }
        (lines, reports)
    }

    /// Has it quit, and reports what has gone wrong since its last game.
    pub async fn quit(mut self) -> Vec<IncidentReport> {
        self.engine.close().await;
        self.take_reports().1
    }
}

/// Has `engines` quit side by side. One may turn out to have died since its last game.
pub async fn quit_all(engines: Vec<EngineProcess>) -> Vec<IncidentReport> {
    let quitting: JoinSet<_> = engines.into_iter().map(EngineProcess::quit).collect();
    quitting.join_all().await.into_iter().flatten().collect()
}
