//! Where a run stands, and how it ended.

use std::fmt;

use komadai_core::tr;
use komadai_runtime::play::WatchdogReport;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Starting,
    /// This artifact is being built.
    Building(String),
    Running,
    Paused,
    Stopping,
    Ended(Completion),
    /// It is read from its directory, where a runner is at work.
    RunningElsewhere,
    /// Its runner has gone without a word.
    Killed,
    /// It has not ended, and has no lock that would tell whether it goes on.
    Unfinished,
}

/// As `completion_status.json` has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Completion {
    #[serde(rename = "status")]
    pub verdict: Verdict,
    #[serde(rename = "termination_reason")]
    pub reason: Termination,
    /// Why it failed.
    #[serde(rename = "stop_reason", default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// It was written before the engines and the database were closed.
    #[serde(default)]
    pub is_provisional: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cleanup_error: Option<String>,
    #[serde(rename = "error_games", default)]
    pub invalid_games: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Clean,
    WithAnomalies,
    /// Its results are no finished measurement.
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Termination {
    // The aliases are what ShogiArena writes for SPSA.
    #[serde(alias = "completed")]
    ScheduleComplete,
    SprtFinished,
    /// The test is undecided, and its games only repeat earlier ones.
    SprtRepeating,
    /// The test was stored as decided, but the games that count do not decide it.
    SprtUndecided,
    #[serde(rename = "early_stopped")]
    Settled,
    #[serde(alias = "cancelled_resumable")]
    Cancelled,
    TimeoutBurst,
    TimeoutAttributionUnknown,
    TransportTimeout,
    RuntimeError,
    FinalizationError,
    CleanupError,
    #[serde(other)]
    Incomplete,
}

impl Status {
    pub fn is_active(&self) -> bool {
        !matches!(self, Self::Ended(_) | Self::RunningElsewhere | Self::Killed | Self::Unfinished)
    }

    /// Whether it was stored as decided, and is not.
    pub(crate) fn is_withdrawn(&self) -> bool {
        matches!(self, Self::Ended(completion) if completion.reason == Termination::SprtUndecided)
    }

    /// Whether it has played all its games without another reason to end, so that more of them would tell more.
    pub fn is_out_of_games(&self) -> bool {
        matches!(self, Self::Ended(completion) if completion.reason == Termination::ScheduleComplete)
    }

    /// Whether it has its result, so that there is nothing to resume.
    pub fn is_complete(&self) -> bool {
        let Self::Ended(completion) = self else { return false };
        let owes_games = completion.reason == Termination::ScheduleComplete && completion.invalid_games > 0;
        completion.verdict != Verdict::Failed && !owes_games
    }
}

impl Termination {
    pub fn is_complete(self) -> bool {
        matches!(self, Self::ScheduleComplete | Self::SprtFinished | Self::SprtRepeating | Self::Settled)
    }
}

impl Completion {
    pub(crate) fn new(reason: Termination, message: Option<String>) -> Self {
        let verdict = if reason.is_complete() { Verdict::Clean } else { Verdict::Failed };
        Self { verdict, reason, message, is_provisional: false, cleanup_error: None, invalid_games: 0 }
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::ScheduleComplete => tr!("ended-complete"),
            Self::SprtFinished => tr!("ended-decided"),
            Self::SprtRepeating => tr!("ended-repeating"),
            Self::SprtUndecided => tr!("ended-undecided"),
            Self::Settled => tr!("spsa-settled"),
            Self::Cancelled => tr!("ended-cancelled"),
            Self::TimeoutBurst | Self::TimeoutAttributionUnknown => tr!("ended-stalls"),
            Self::TransportTimeout => tr!("ended-silence"),
            Self::RuntimeError | Self::FinalizationError | Self::CleanupError => tr!("ended-error"),
            Self::Incomplete => tr!("ended-incomplete"),
        })
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Starting => tr!("run-starting"),
            Self::Building(name) => tr!("artifact-building", name = name),
            Self::Running | Self::RunningElsewhere => tr!("run-running"),
            Self::Paused => tr!("run-paused"),
            Self::Stopping => tr!("run-stopping"),
            Self::Killed => tr!("run-killed"),
            Self::Unfinished => tr!("run-unfinished"),
            Self::Ended(Completion { verdict, reason, .. }) => match verdict {
                Verdict::WithAnomalies => tr!("run-with-anomalies", reason = reason),
                Verdict::Failed if reason.is_complete() => tr!("run-void"),
                _ => reason.to_string(),
            },
        })
    }
}

/// What the runner knows of a run's end, and the database does not.
#[derive(Clone, Debug)]
pub struct RunEnd {
    pub completion: Completion,
    /// The games that were stopped in play.
    pub cancelled: Vec<String>,
    /// How many games a stall spoiled, so that they were played again.
    pub spoiled: usize,
    pub watchdog: WatchdogReport,
}
