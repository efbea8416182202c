//! An entrant's running engine, and those that wait for a game.

use std::collections::BTreeMap;
use std::future::poll_fn;
use std::task::Poll;
use std::time::Instant;

use komadai_core::usi::Phase;
use komadai_runtime::engine::{Engine, EngineState};

use super::reports::Reported;
use crate::game::Variant;

pub struct EngineProcess {
    pub entrant: usize,
    pub engine: Box<Engine>,
    pub readiness: Readiness,
    pub reported: Reported,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    Fresh,
    /// It has its options, and will need this many megabytes.
    Configured(u64),
    HasPlayed,
}

/// The engines that wait for a game, by entrant.
#[derive(Default)]
pub struct IdleEngines(BTreeMap<usize, Vec<EngineProcess>>);

impl EngineProcess {
    /// The `isready` that begins a game makes the values take effect.
    pub fn vary(&mut self, variant: &Variant) {
        const CLEAR_HASH: &str = "Clear Hash";
        let has_button =
            self.engine.handle().identity().is_some_and(|known| known.option(CLEAR_HASH).is_some());
        self.engine.session.set_options(&variant.values, Instant::now());
        if variant.clears_hash && has_button {
            self.engine.session.set_option(CLEAR_HASH, None, Instant::now());
        }
    }

    /// What became of it, if it is no longer running.
    pub fn failure(&self) -> Option<String> {
        match self.engine.handle().state() {
            EngineState::Failed(failure) => Some(failure.to_string()),
            _ => None,
        }
    }

    /// Waits until it has ended any search and has been told `gameover`, or has been ended for not doing so.
    pub async fn settle(&mut self) {
        poll_fn(|cx| {
            while self.engine.poll_next(cx).is_ready() {}
            let is_busy = matches!(self.engine.session.phase(), Phase::Stopping | Phase::Ended);
            if is_busy && self.failure().is_none() { Poll::Pending } else { Poll::Ready(()) }
        })
        .await;
    }
}

impl IdleEngines {
    pub fn put(&mut self, engines: impl IntoIterator<Item = EngineProcess>) {
        for engine in engines {
            self.0.entry(engine.entrant).or_default().push(engine);
        }
    }

    pub fn take(&mut self, entrant: usize) -> Option<EngineProcess> {
        self.0.get_mut(&entrant)?.pop()
    }

    /// Takes all the engines of the `chosen` entrants.
    pub fn take_all(&mut self, chosen: impl Fn(usize) -> bool) -> Vec<EngineProcess> {
        let lists = self.0.iter_mut().filter(|(entrant, _)| chosen(**entrant));
        lists.flat_map(|(_, engines)| engines.drain(..)).collect()
    }

    /// Takes engines until the rest fit in `room`, first from the entrants that have the most.
    pub fn take_surplus(&mut self, room: usize) -> Vec<EngineProcess> {
        let count: usize = self.0.values().map(Vec::len).sum();
        (room..count).filter_map(|_| self.0.values_mut().max_by_key(|engines| engines.len())?.pop()).collect()
    }
}
