//! What all the engines of one program share.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;

use tokio::sync::watch;

use super::{Changes, EngineHandle, EngineId, Transcript, lock};
use crate::config::Warning;

/// Something about an engine that its user should hear, whatever the engine is being used for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineNotice {
    /// It has timed out, and waits for [`EngineHandle::wait_longer`] or [`EngineHandle::give_up`].
    Overdue(String),
    Warning(Warning),
}

type NoticeListener = Box<dyn Fn(&EngineHandle, EngineNotice) + Send + Sync>;

pub struct EngineContext {
    /// The program that holds the built-in engine, if it is not this one.
    pub host: Option<PathBuf>,
    pub transcript: Option<Transcript>,
    /// The setting that says how long these engines are waited for, if it is not each engine's own.
    pub wait_setting: Option<&'static str>,
    /// Of what a handle shows.
    pub changes: Changes,
    listener: NoticeListener,
    closing: watch::Sender<bool>,
    hash_sizes_mb: Mutex<HashMap<EngineId, u64>>,
}

impl EngineContext {
    pub fn new(listener: impl Fn(&EngineHandle, EngineNotice) + Send + Sync + 'static) -> Self {
        Self {
            host: None,
            transcript: None,
            wait_setting: None,
            changes: Changes::default(),
            listener: Box::new(listener),
            closing: watch::Sender::default(),
            hash_sizes_mb: Mutex::default(),
        }
    }

    pub fn tell(&self, engine: &EngineHandle, notice: EngineNotice) {
        (self.listener)(engine, notice);
        self.changes.report();
    }

    /// Says that the program is about to end.
    pub fn close(&self) {
        self.closing.send_replace(true);
    }

    /// Waits until the program is about to end.
    pub async fn closing(&self) {
        // It cannot fail while `self` holds the sender.
        let _ = self.closing.subscribe().wait_for(|&closing| closing).await;
    }

    /// Counts an engine's hash table, and warns if the tables together no longer fit.
    pub(super) fn reserve_hash(&self, engine: EngineId, size_mb: u64) -> Option<Warning> {
        let mut sizes = lock(&self.hash_sizes_mb);
        sizes.insert(engine, size_mb);
        Warning::of_memory(sizes.values().copied())
    }

    pub(super) fn release_hash(&self, engine: EngineId) {
        lock(&self.hash_sizes_mb).remove(&engine);
    }
}
