//! What an engine's lines come from and go to: a process, or a council of engines that speaks as one.

use std::task::{Context, Poll};
use std::time::Instant;

use super::chamber::Chamber;
use super::failure::Cause;
use super::process::Process;

pub(super) enum Peer {
    Process(Process),
    Council(Box<Chamber>),
}

impl Peer {
    /// Gives `take` the lines that have come, as [`Process::read`] does, and tells whether there were any.
    pub fn read(&mut self, cx: &mut Context<'_>, take: impl FnMut(&[u8], Instant, bool)) -> bool {
        match self {
            Self::Process(process) => process.read(cx, take),
            Self::Council(chamber) => chamber.read(cx, take),
        }
    }

    pub fn queue(&mut self, cx: &mut Context<'_>, bytes: &[u8]) {
        match self {
            Self::Process(process) => process.queue(bytes),
            Self::Council(chamber) => {
                for line in String::from_utf8_lossy(bytes).lines() {
                    chamber.obey(line);
                }
                cx.waker().wake_by_ref();
            }
        }
    }

    pub fn write(&mut self, cx: &mut Context<'_>, last: bool) {
        if let Self::Process(process) = self {
            process.write(cx, last);
        }
    }

    pub fn kill(&mut self) {
        match self {
            Self::Process(process) => process.kill(),
            Self::Council(chamber) => chamber.dissolve(),
        }
    }

    pub fn poll_exit(&mut self, cx: &mut Context<'_>) -> Poll<Cause> {
        match self {
            Self::Process(process) => process.poll_exit(cx).map(Cause::Exited),
            Self::Council(chamber) if chamber.is_empty() => Poll::Ready(Cause::NoMembers),
            Self::Council(_) => Poll::Pending,
        }
    }
}
