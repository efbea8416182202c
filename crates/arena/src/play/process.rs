//! An entrant's running engine, and those that wait for a game.

use std::collections::BTreeMap;
use std::future::poll_fn;
use std::sync::Arc;
use std::task::Poll;
use std::time::Instant;

use komadai_core::usi::Phase;
use komadai_runtime::config::EngineChoice;
use komadai_runtime::engine::{Engine, EngineState};
use serde_json::json;

use super::reports::Reported;
use crate::config::Entrant;
use crate::game::Variant;

pub struct EngineProcess {
    pub entrant: usize,
    /// The entrant with the paths of the machine that it runs on, if that is another.
    pub there: Option<Arc<Entrant>>,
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

    /// Whether the way to its machine has been lost.
    pub fn is_cut_off(&self) -> bool {
        matches!(self.engine.handle().state(), EngineState::Failed(failure) if failure.is_cut_off)
    }

    /// All that it takes to start it again as it is now. Of its environment only the names are told, since the values
    /// may be secret.
    pub fn setup(&self) -> Vec<(String, String)> {
        let launch = self.engine.launch();
        let program = &launch.program;
        let identity = self.engine.handle().identity().unwrap_or_default();
        let path = launch.builtin.map_or_else(
            || program.path.display().to_string(),
            |style| EngineChoice::Builtin(style).to_string(),
        );
        let list =
            |words: Vec<String>| if words.is_empty() { String::new() } else { json!(words).to_string() };
        let facts = [
            ("id", identity.name.clone()),
            ("machine", program.ssh.as_ref().map(|ssh| ssh.host.clone()).unwrap_or_default()),
            ("program", path),
            ("arguments", list(program.args.clone())),
            (
                "folder",
                program
                    .folder
                    .as_deref()
                    .or(program.working_folder())
                    .unwrap_or("".as_ref())
                    .display()
                    .to_string(),
            ),
            ("environment", list(program.env.keys().cloned().collect())),
        ];
        let mut options = Vec::from_iter(self.engine.session.options_sent());
        options.sort_by_key(|(name, _)| {
            identity.options.iter().take_while(|option| option.name != **name).count()
        });
        let options = options.into_iter().map(|(name, value)| {
            (
                "setup",
                format!("setoption name {name} value {}", if value.is_empty() { "<empty>" } else { value }),
            )
        });
        let known = facts.into_iter().chain(options).filter(|(_, value)| !value.is_empty());
        known.map(|(key, value)| (key.to_owned(), value)).collect()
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
