//! An engine whose process is on another machine, and whose lines somebody else carries both ways.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::spawn_blocking;

use super::failure::{self, FailureCause};
use super::process::Process;
use super::{Channel, Console, EngineContext, EngineHandle};
use crate::config::Launch;

/// To the process.
#[derive(Debug, Serialize, Deserialize)]
pub enum RelayCall {
    Input(Vec<u8>),
    CloseInput,
    Kill,
}

/// From the process. The last two are the last.
#[derive(Debug, Serialize, Deserialize)]
pub enum Relayed {
    Line { bytes: Vec<u8>, is_whole: bool },
    Stderr(String),
    NotStarted(String),
    Exited { status: String, is_clean: bool },
}

/// The near end. Dropping it ends the process.
pub struct Relay {
    calls: Box<dyn Fn(RelayCall) + Send + Sync>,
    /// It closes if the way to the machine is lost.
    heard: UnboundedReceiver<Relayed>,
    pub(super) handle: Option<EngineHandle>,
    is_input_closed: bool,
    is_killed: bool,
    end: Option<FailureCause>,
}

impl Relay {
    pub fn new(calls: impl Fn(RelayCall) + Send + Sync + 'static, heard: UnboundedReceiver<Relayed>) -> Self {
        Self {
            calls: Box::new(calls),
            heard,
            handle: None,
            is_input_closed: false,
            is_killed: false,
            end: None,
        }
    }

    pub(super) fn call(&self, call: RelayCall) {
        (self.calls)(call);
    }

    pub(super) fn close_input(&mut self) {
        if !std::mem::replace(&mut self.is_input_closed, true) {
            self.call(RelayCall::CloseInput);
        }
    }

    pub(super) fn kill(&mut self) {
        if !std::mem::replace(&mut self.is_killed, true) {
            self.call(RelayCall::Kill);
        }
    }

    /// Hears one thing, and tells whether there was any.
    pub(super) fn read(&mut self, cx: &mut Context<'_>, mut take: impl FnMut(&[u8], Instant, bool)) -> bool {
        if self.end.is_some() {
            return false;
        }
        let Poll::Ready(heard) = self.heard.poll_recv(cx) else { return false };
        match heard {
            Some(Relayed::Line { .. }) if self.is_killed => {}
            Some(Relayed::Line { bytes, is_whole }) => take(&bytes, Instant::now(), is_whole),
            Some(Relayed::Stderr(line)) => {
                if let Some(handle) = &self.handle {
                    handle.console().push(Instant::now(), Channel::Stderr, line.as_bytes(), None);
                }
            }
            Some(Relayed::NotStarted(cause)) => self.end = Some(FailureCause::NotStarted(cause)),
            Some(Relayed::Exited { status, is_clean }) => {
                self.end = Some(FailureCause::ExitedThere { status, is_clean });
            }
            None => self.end = Some(FailureCause::CutOff),
        }
        true
    }

    pub(super) fn poll_exit(&mut self, cx: &mut Context<'_>) -> Poll<FailureCause> {
        while self.is_killed && self.read(cx, |_, _, _| {}) {}
        self.end.take().map_or(Poll::Pending, Poll::Ready)
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The far end: runs `launch` and does as `calls` say, until the process is gone. Its last word is returned, and
/// `tell` hears all before that.
pub async fn serve_relay(
    launch: Launch,
    context: Arc<EngineContext>,
    mut calls: UnboundedReceiver<RelayCall>,
    tell: impl Fn(Relayed),
) -> Relayed {
    const STDERR_EVERY: Duration = Duration::from_millis(250);

    let (handle, _) = EngineHandle::new(launch.name.clone(), Console::new(None));
    let copy = handle.clone();
    let spawned = spawn_blocking(move || Process::spawn(&launch, copy, context)).await;
    let mut process = match spawned.unwrap_or_else(|error| Err(error.to_string())) {
        Ok(process) => process,
        Err(cause) => return Relayed::NotStarted(cause),
    };
    let pass_stderr = || {
        for line in handle.console().drain().lines() {
            tell(Relayed::Stderr(line.text));
        }
    };
    let mut is_closing = false;
    let mut ticks = tokio::time::interval(STDERR_EVERY);
    let status = poll_fn(|cx| {
        while let Poll::Ready(call) = calls.poll_recv(cx) {
            match call {
                Some(RelayCall::Input(bytes)) => process.queue(&bytes),
                Some(RelayCall::CloseInput) => is_closing = true,
                Some(RelayCall::Kill) | None => {
                    process.kill();
                    break;
                }
            }
        }
        process.write(cx, is_closing);
        while ticks.poll_tick(cx).is_ready() {
            pass_stderr();
        }
        if process.read(cx, |line, _, is_whole| tell(Relayed::Line { bytes: line.to_vec(), is_whole })) {
            cx.waker().wake_by_ref();
            return Poll::Pending;
        }
        process.poll_exit(cx)
    })
    .await;
    pass_stderr();
    Relayed::Exited {
        status: failure::describe(status),
        is_clean: status.is_none_or(|status| status.success()),
    }
}
