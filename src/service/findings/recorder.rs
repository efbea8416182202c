//! Hands what one running engine finds to the store.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::{Finding, Findings, Fingerprint};
use crate::config::Launch;
use crate::engine::lock;
use crate::review::Signature;
use crate::shogi::Bound;
use crate::usi::Thinking;

/// A long search is written this often, so that a crash costs little and other windows see it.
const INTERVAL: Duration = Duration::from_secs(5);

pub struct Recorder {
    findings: Findings,
    launch: Launch,
    /// Set on the store's thread, which reads the engine's files.
    pub fingerprint: Arc<Mutex<Option<Fingerprint>>>,
    /// Its options have been changed behind its profile's back.
    is_altered: bool,
    began: Instant,
    last_written: Instant,
    unwritten: Option<Arc<Thinking>>,
}

impl Recorder {
    pub fn new(findings: Findings, launch: Launch) -> Self {
        let began = Instant::now();
        let fingerprint = Arc::default();
        let recorder = Self {
            findings,
            launch,
            fingerprint,
            is_altered: false,
            began,
            last_written: began,
            unwritten: None,
        };
        recorder.identify();
        recorder
    }

    /// For each start of the engine's program, which may have been replaced since the last.
    pub fn identify(&self) {
        let (launch, fingerprint, is_altered) =
            (self.launch.clone(), self.fingerprint.clone(), self.is_altered);
        self.findings.change(move |_| {
            let found = if is_altered { Fingerprint::unique() } else { Fingerprint::of(&launch) };
            *lock(&fingerprint) = Some(found);
        });
    }

    pub fn note_typed_option(&mut self) {
        self.is_altered = true;
        self.identify();
    }

    /// While the best line has only a bound, the last exact one stands.
    pub fn note(&mut self, thinking: &Arc<Thinking>) {
        let is_settled = thinking.lines.first().is_some_and(|best| {
            best.bound == Bound::Exact
                && best.score.is_some()
                && best.depth.is_some()
                && !best.moves.is_empty()
        });
        if is_settled && !self.is_altered {
            self.unwritten = Some(thinking.clone());
        }
        if self.last_written.elapsed() >= INTERVAL {
            self.write();
        }
    }

    pub fn write(&mut self) {
        let Some(thinking) = self.unwritten.take() else { return };
        self.last_written = Instant::now();
        let name = &self.launch.name;
        let engine =
            self.launch.network_title().map_or(name.clone(), |title| Signature::engine_with(name, &title));
        let (fingerprint, began) = (self.fingerprint.clone(), self.began);
        self.findings.change(move |store| {
            let fingerprint = *lock(&fingerprint);
            if let Some(fingerprint) = fingerprint {
                store.keep(&Finding { fingerprint, engine, found: jiff::Timestamp::now(), thinking }, began);
            }
        });
    }
}
