//! What the doctor has found.

use std::collections::BTreeSet;
use std::fmt;

use komadai_core::tr;
use komadai_core::usi::{Identity, Quirk};

use super::Check;

const MOST_LINES: usize = 8;
const LONGEST_LINE: usize = 160;

/// The worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CheckStatus {
    /// It would spoil a game or an analysis.
    Fail,
    /// Komadai can work around it.
    Warn,
    Pass,
    /// The engine does not claim to do it, or it could not be tried.
    Skip,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckResult {
    pub check: Check,
    pub verdict: CheckStatus,
    pub detail: String,
    /// The lines that show a fault, marked `>` if sent and `<` if received.
    pub lines: Vec<String>,
    pub quirk: Option<Quirk>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DoctorReport {
    pub engine: String,
    pub identity: Option<Identity>,
    pub findings: Vec<CheckResult>,
    pub quirks: BTreeSet<Quirk>,
}

/// A finding, before it is filed under its check.
#[derive(Clone)]
pub(super) struct Assessment {
    pub verdict: CheckStatus,
    pub detail: String,
    pub quirk: Option<Quirk>,
}

impl CheckStatus {
    /// The name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Fail => "fail",
            Self::Warn => "warn",
            Self::Pass => "pass",
            Self::Skip => "skip",
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Fail => tr!("doctor-fail"),
            Self::Warn => tr!("doctor-warn"),
            Self::Pass => tr!("doctor-pass"),
            Self::Skip => tr!("doctor-skip"),
        }
    }
}

impl Assessment {
    pub fn fail(detail: String) -> Self {
        Self { verdict: CheckStatus::Fail, detail, quirk: None }
    }

    pub fn warn(detail: String) -> Self {
        Self { verdict: CheckStatus::Warn, ..Self::fail(detail) }
    }

    pub fn pass(detail: String) -> Self {
        Self { verdict: CheckStatus::Pass, ..Self::fail(detail) }
    }

    pub fn skip(detail: String) -> Self {
        Self { verdict: CheckStatus::Skip, ..Self::fail(detail) }
    }

    /// A warning of all the `faults`, or else `otherwise` as a pass.
    pub fn of_faults(faults: impl IntoIterator<Item = Option<String>>, otherwise: String) -> Self {
        let faults = faults
            .into_iter()
            .flatten()
            .reduce(|first, second| tr!("doctor-and", first = first, second = second));
        faults.map_or(Self::pass(otherwise), Self::warn)
    }

    pub fn blaming(quirk: Quirk) -> impl Fn(Self) -> Self {
        move |note| Self { quirk: Some(quirk), ..note }
    }

    pub fn about(self, check: Check, log: &[String]) -> CheckResult {
        let shown = if self.verdict <= CheckStatus::Warn {
            &log[log.len().saturating_sub(MOST_LINES)..]
        } else {
            &[]
        };
        let shortened = |line: &String| match line.char_indices().nth(LONGEST_LINE) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line.clone(),
        };
        let Self { verdict, detail, quirk } = self;
        CheckResult { check, verdict, detail, lines: shown.iter().map(shortened).collect(), quirk }
    }
}

impl DoctorReport {
    pub fn is_complete(&self) -> bool {
        self.findings.len() == Check::all().count()
    }

    /// Whether the engine answered a search, without which nothing is known of its quirks.
    pub fn has_learnt(&self) -> bool {
        self.findings
            .iter()
            .any(|finding| finding.check == Check::LegalMoves && finding.verdict != CheckStatus::Skip)
    }

    pub fn count(&self, verdict: CheckStatus) -> usize {
        self.findings.iter().filter(|finding| finding.verdict == verdict).count()
    }

    pub fn summary(&self) -> String {
        let [failed, warned, passed, skipped] =
            [CheckStatus::Fail, CheckStatus::Warn, CheckStatus::Pass, CheckStatus::Skip]
                .map(|verdict| self.count(verdict));
        tr!("doctor-summary", failed = failed, warned = warned, passed = passed, skipped = skipped)
    }
}

impl fmt::Display for DoctorReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.engine)?;
        for CheckResult { check, verdict, detail, lines, .. } in &self.findings {
            writeln!(f, "[{}] {}: {detail}", verdict.name(), check.title())?;
            for line in lines {
                writeln!(f, "         {line}")?;
            }
        }
        write!(f, "\n{}", self.summary())
    }
}
