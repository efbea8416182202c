//! Why an engine is no longer running, in plain words.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use komadai_core::game::quote_output;
use komadai_core::tr;
use komadai_core::usi::{Phase, STOP_WAIT};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct EngineFailure {
    pub engine: String,
    /// What happened, and what to try.
    pub explanation: String,
    pub last_output: Vec<String>,
    /// It did not answer a `stop` whose answer nobody wanted, so a fresh process loses nothing.
    pub restartable: bool,
    /// It was ended for not answering `stop`.
    pub unresponsive: bool,
}

pub(super) enum FailureCause {
    NotStarted(String),
    /// With no status if it closed its output, and had to be ended.
    Exited(Option<ExitStatus>),
    /// Every member of a council has failed.
    NoMembers,
    TimedOut(Duration),
    Unresponsive {
        wanted: bool,
    },
}

impl FailureCause {
    pub fn explain(&self, engine: &str, phase: Phase) -> String {
        match self {
            Self::NotStarted(cause) => tr!("failure-not-started", engine = engine, cause = cause),
            Self::Exited(status) => {
                let what =
                    tr!("failure-exited", engine = engine, step = step(phase), status = describe(*status));
                advice(*status, phase)
                    .map_or(what.clone(), |advice| tr!("failure-advice", what = what, advice = advice))
            }
            Self::NoMembers => tr!("failure-no-members", engine = engine),
            Self::TimedOut(waited) => {
                tr!("failure-advice", what = overdue(engine, phase, *waited), advice = tr!("advice-wait"))
            }
            Self::Unresponsive { .. } => {
                tr!("failure-unresponsive", engine = engine, seconds = STOP_WAIT.as_secs())
            }
        }
    }
}

pub(super) fn overdue(engine: &str, phase: Phase, waited: Duration) -> String {
    let seconds = (waited.as_secs_f64() * 10.0).round() / 10.0;
    match phase {
        Phase::Handshake => tr!("overdue-usiok", engine = engine, seconds = seconds),
        Phase::Loading => tr!("overdue-readyok", engine = engine, seconds = seconds),
        _ => tr!("overdue-search", engine = engine, seconds = seconds),
    }
}

fn step(phase: Phase) -> String {
    match phase {
        Phase::Handshake => tr!("step-handshake"),
        Phase::Loading => tr!("step-loading"),
        Phase::Idle | Phase::Answering | Phase::Ended => tr!("step-idle"),
        Phase::Searching | Phase::Pondering | Phase::Stopping => tr!("step-searching"),
    }
}

pub(super) fn describe(status: Option<ExitStatus>) -> String {
    match status.map(|status| (status, status.code())) {
        None => tr!("status-closed-output"),
        Some((_, Some(code @ 0..))) => tr!("status-exit-code", code = code),
        // A signal with its name, or one of Windows' codes in hexadecimal.
        Some((status, _)) => status.to_string(),
    }
}

fn advice(status: Option<ExitStatus>, phase: Phase) -> Option<String> {
    const SIGILL: i32 = 4;
    const SIGKILL: i32 = 9;
    const ILLEGAL_INSTRUCTION: i32 = 0xc000_001d_u32.cast_signed();
    const DLL_NOT_FOUND: i32 = 0xc000_0135_u32.cast_signed();

    #[cfg(unix)]
    let signal = status.and_then(|status| std::os::unix::process::ExitStatusExt::signal(&status));
    #[cfg(not(unix))]
    let signal = None;
    Some(match (signal, status.and_then(|status| status.code()), phase) {
        (Some(SIGILL), ..) | (_, Some(ILLEGAL_INSTRUCTION), _) => tr!("advice-processor"),
        (Some(SIGKILL), ..) => tr!("advice-memory"),
        (_, Some(DLL_NOT_FOUND), _) => tr!("advice-library"),
        (.., Phase::Handshake) => tr!("advice-handshake"),
        (.., Phase::Loading) => tr!("advice-loading"),
        _ => return None,
    })
}

impl fmt::Display for EngineFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.explanation, quote_output(&self.last_output))
    }
}
