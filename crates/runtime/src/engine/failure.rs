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
    /// [`Phase::Ended`] if it had been told to quit, or was given up for ignoring `stop`.
    pub phase: Phase,
    /// What happened, and what to try.
    pub explanation: String,
    pub last_output: Vec<String>,
    /// It did not answer a `stop` whose answer nobody wanted, so a fresh process loses nothing.
    pub restartable: bool,
    /// It was ended for not answering `stop`.
    pub unresponsive: bool,
    /// It was ended for not answering `stop`, `usi` or `isready`.
    pub has_hung: bool,
    /// The way to its machine was lost, which is no fault of its own.
    pub is_cut_off: bool,
}

pub(super) enum FailureCause {
    NotStarted(String),
    /// With no status if it closed its output, and had to be ended.
    Exited(Option<ExitStatus>),
    /// It ran on another machine, and its status is in words.
    ExitedThere {
        status: String,
        is_clean: bool,
    },
    /// Nothing is known of it, since the way to its machine is lost.
    CutOff,
    /// Every member of a council has failed.
    NoMembers,
    TimedOut(Duration),
    /// It would neither keep the only limit of its game, nor stop when told to.
    IgnoresNodeLimit,
    Unresponsive {
        wanted: bool,
    },
}

/// What an engine was doing when it failed.
#[derive(Clone, Copy)]
pub(super) struct Circumstances {
    pub phase: Phase,
    pub is_between_games: bool,
    /// As [`EngineContext::wait_setting`](super::EngineContext::wait_setting).
    pub wait_setting: Option<&'static str>,
}

impl FailureCause {
    /// Whether it is a failure even in an engine that was told to quit.
    pub fn is_unclean_exit(&self) -> bool {
        match self {
            Self::Exited(status) => status.is_some_and(|status| !status.success()),
            Self::ExitedThere { is_clean, .. } => !is_clean,
            _ => false,
        }
    }

    pub fn explain(&self, engine: &str, circumstances: Circumstances) -> String {
        let Circumstances { phase, is_between_games, wait_setting } = circumstances;
        match self {
            Self::NotStarted(cause) => tr!("failure-not-started", engine = engine, cause = cause),
            Self::Exited(status) => {
                // A death at `gameover` is noticed only after the next `isready` has been sent.
                let (step, phase) = match phase {
                    Phase::Idle | Phase::Loading if is_between_games => {
                        (tr!("step-between-games"), Phase::Idle)
                    }
                    _ => (step(phase), phase),
                };
                let what = tr!("failure-exited", engine = engine, step = step, status = describe(*status));
                match advice(*status, phase) {
                    Some(advice) => tr!("failure-advice", what = what, advice = advice),
                    None => what,
                }
            }
            Self::ExitedThere { status, .. } => {
                tr!("failure-exited", engine = engine, step = step(phase), status = status)
            }
            Self::CutOff => tr!("failure-cut-off", engine = engine),
            Self::NoMembers => tr!("failure-no-members", engine = engine),
            Self::TimedOut(waited) => {
                let advice = match wait_setting {
                    Some(setting) => tr!("advice-wait-setting", setting = setting),
                    None => tr!("advice-wait"),
                };
                tr!("failure-advice", what = overdue(engine, phase, *waited), advice = advice)
            }
            Self::IgnoresNodeLimit => tr!("failure-ignores-nodes", engine = engine),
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
        // Before the handshake an engine has taken no memory to speak of.
        (Some(SIGKILL), _, Phase::Handshake) if cfg!(target_os = "macos") => tr!("advice-gatekeeper"),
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
