//! Keeps an engine's handle up to date, no more often than anyone could see.

use std::sync::Arc;
use std::time::{Duration, Instant};

use komadai_core::usi::{Phase, Thinking};

use super::{Engine, EngineState};

/// How often the lines of a watched engine are checked and shown; and how often until it has a first line.
const SHOW_EVERY: Duration = Duration::from_millis(50);
const LOOK_EVERY: Duration = Duration::from_millis(3);

/// What has been shown of a watched engine's lines.
#[derive(Clone, Copy)]
pub(super) struct ShownThinking {
    revision: u64,
    /// When a later revision may be shown.
    next: Instant,
}

impl Engine {
    /// Has its lines checked and shown as they come. Otherwise that is left until they are asked for.
    pub fn watch(&mut self) {
        self.shown_thinking = Some(ShownThinking { revision: self.session.revision(), next: Instant::now() });
    }

    /// When lines that have come are due to be shown.
    pub(super) fn next_showing(&self) -> Option<Instant> {
        let shown = self.shown_thinking?;
        (shown.revision != self.session.revision()).then_some(shown.next)
    }

    /// Brings the handle up to date, and returns the engine's lines if it is time to show them.
    pub(super) fn show(&mut self) -> Option<Arc<Thinking>> {
        self.show_phase();
        if self.next_showing()? <= Instant::now() { self.show_thinking() } else { None }
    }

    pub(super) fn show_phase(&mut self) {
        let phase = if self.session.is_pondering_freely() { Phase::Pondering } else { self.session.phase() };
        if self.is_gone() || self.shown_phase.replace(phase) == Some(phase) {
            return;
        }
        self.handle.status().state = match phase {
            Phase::Handshake | Phase::Loading => {
                EngineState::Starting { since: Instant::now(), overdue: false }
            }
            Phase::Idle | Phase::Answering => EngineState::Idle,
            Phase::Searching => EngineState::Searching,
            Phase::Pondering => EngineState::Pondering,
            Phase::Stopping | Phase::Ended => EngineState::Stopping,
        };
        self.context.changes.report();
    }

    pub(super) fn show_thinking(&mut self) -> Option<Arc<Thinking>> {
        let shown = self.shown_thinking.as_mut()?;
        let thinking = Arc::new(self.session.thinking());
        let is_awaited = thinking.lines.is_empty() && !self.session.is_pondering_freely();
        shown.revision = self.session.revision();
        shown.next = Instant::now() + if is_awaited { LOOK_EVERY } else { SHOW_EVERY };
        let mut status = self.handle.status();
        status.thinking = Some(thinking.clone());
        status.expected = self.session.expected().map(Arc::new);
        self.context.changes.report();
        Some(thinking)
    }

    pub(super) fn set_overdue(&self, value: bool) {
        if let EngineState::Starting { overdue, .. } = &mut self.handle.status().state {
            *overdue = value;
        }
        self.context.changes.report();
    }

    pub(super) fn note(&self, remark: &str) {
        self.handle.console().note(remark);
        self.context.changes.report();
    }
}
