//! An engine's process with no session in between, for saying to it what a session never would.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Instant;

use tokio::task::spawn_blocking;
use tokio::time::timeout_at;

use super::process::Process;
use super::{Channel, Console, EngineContext, EngineHandle, failure};
use crate::config::Launch;

pub(crate) struct RawEngine {
    process: Process,
    handle: EngineHandle,
    heard: VecDeque<Vec<u8>>,
    /// How many lines of the console are not from stderr.
    spoken: u64,
    is_closing: bool,
    end: Option<RawOutput>,
}

#[derive(Clone)]
pub(crate) enum RawOutput {
    Line(Vec<u8>),
    Silence,
    /// The process is gone. `status` says how, in the user's language.
    End {
        status: String,
        is_clean: bool,
    },
}

impl RawEngine {
    pub async fn start(launch: Launch, label: &str, context: Arc<EngineContext>) -> Result<Self, String> {
        let console = Console::new(context.transcript.as_ref().map(|transcript| transcript.tap(label)));
        let (handle, _) = EngineHandle::new(launch.name.clone(), console);
        let copy = handle.clone();
        let spawned = spawn_blocking(move || Process::spawn(&launch, copy, context)).await;
        let process = spawned.map_err(|error| error.to_string())??;
        Ok(Self { process, handle, heard: VecDeque::new(), spoken: 0, is_closing: false, end: None })
    }

    /// It is written when [`RawEngine::hear`] is next awaited.
    pub fn send(&mut self, line: &[u8]) {
        self.handle.console().push(Instant::now(), Channel::Sent, line, None);
        self.spoken += 1;
        self.process.queue(&[line, b"\n"].concat());
    }

    pub fn close_input(&mut self) {
        self.is_closing = true;
    }

    pub async fn hear(&mut self, deadline: Instant) -> RawOutput {
        // Lines that have been read are given out first, and no flood puts off the deadline.
        if self.heard.is_empty() && self.end.is_none() && Instant::now() >= deadline {
            return RawOutput::Silence;
        }
        timeout_at(deadline.into(), poll_fn(|cx| self.poll(cx))).await.unwrap_or(RawOutput::Silence)
    }

    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<RawOutput> {
        self.process.write(cx, self.is_closing);
        while self.heard.is_empty() && self.end.is_none() {
            let has_read = self.process.read(cx, |line, at, _| {
                self.handle.record(at, line, None);
                self.spoken += 1;
                self.heard.push_back(line.to_vec());
            });
            if !has_read {
                let status = std::task::ready!(self.process.poll_exit(cx));
                let is_clean = status.is_some_and(|status| status.success());
                self.end = Some(RawOutput::End { status: failure::describe(status), is_clean });
            }
        }
        Poll::Ready(
            self.heard.pop_front().map(RawOutput::Line).or(self.end.clone()).unwrap_or(RawOutput::Silence),
        )
    }

    pub fn stderr_lines(&self) -> u64 {
        self.handle.console().range().end - self.spoken
    }

    /// The first lines that it has written to stderr since it was last spoken to.
    pub fn last_words(&self) -> Vec<String> {
        let console = self.handle.console();
        let lines = console.range().rev().filter_map(|number| console.line(number));
        let lines = lines
            .take_while(|line| line.channel != Channel::Sent)
            .filter(|line| line.channel == Channel::Stderr);
        let mut words: Vec<_> = lines.map(|line| line.text).filter(|text| !text.trim().is_empty()).collect();
        words.reverse();
        words.truncate(3);
        words
    }

    /// Ends the process, and waits until it is gone.
    pub async fn end(mut self) {
        if self.end.is_none() {
            self.process.kill();
            poll_fn(|cx| self.process.poll_exit(cx)).await;
        }
    }
}
