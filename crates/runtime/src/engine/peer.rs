//! What an engine's lines come from and go to: a process here or elsewhere, or a council of engines that speaks as one.

use std::task::{Context, Poll};
use std::time::Instant;

use komadai_core::usi::EngineSettings;

use super::council::CouncilEngine;
use super::failure::FailureCause;
use super::process::Process;
use super::relay::{Relay, RelayCall};

pub(super) enum Peer {
    Process(Process),
    Relay(Relay),
    Council(Box<CouncilEngine>),
}

impl Peer {
    /// Gives `take` the lines that have come, as [`Process::read`] does, and tells whether there were any.
    pub fn read(&mut self, cx: &mut Context<'_>, take: impl FnMut(&[u8], Instant, bool)) -> bool {
        match self {
            Self::Relay(relay) => relay.read(cx, take),
            Self::Process(process) => process.read(cx, take),
            Self::Council(council) => council.read(cx, take),
        }
    }

    /// `settings` are those from which the `setoption` lines were made.
    pub fn queue(&mut self, cx: &mut Context<'_>, bytes: &[u8], settings: &EngineSettings) {
        match self {
            Self::Process(process) => process.queue(bytes),
            Self::Relay(relay) => relay.call(RelayCall::Input(bytes.to_vec())),
            Self::Council(council) => {
                council.inherit(settings);
                for line in String::from_utf8_lossy(bytes).lines() {
                    council.obey(line);
                }
                cx.waker().wake_by_ref();
            }
        }
    }

    pub fn write(&mut self, cx: &mut Context<'_>, last: bool) {
        match self {
            Self::Process(process) => process.write(cx, last),
            Self::Relay(relay) if last => relay.close_input(),
            Self::Relay(_) | Self::Council(_) => {}
        }
    }

    pub fn kill(&mut self) {
        match self {
            Self::Process(process) => process.kill(),
            Self::Relay(relay) => relay.kill(),
            Self::Council(council) => council.end_members(),
        }
    }

    pub fn poll_exit(&mut self, cx: &mut Context<'_>) -> Poll<FailureCause> {
        match self {
            Self::Process(process) => process.poll_exit(cx).map(FailureCause::Exited),
            Self::Relay(relay) => relay.poll_exit(cx),
            Self::Council(council) if council.is_empty() => Poll::Ready(FailureCause::NoMembers),
            Self::Council(_) => Poll::Pending,
        }
    }
}
