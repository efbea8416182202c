//! Has the engines that share a lock load one at a time.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use komadai_runtime::engine::{EngineEvent, lock};

use super::process::{EngineProcess, Readiness};
use crate::config::LoadingLock;
use crate::error::on_thread;

#[derive(Default)]
pub struct LoadingTurns(Mutex<HashMap<LockName, Arc<tokio::sync::Mutex<()>>>>);

#[derive(PartialEq, Eq, Hash)]
struct LockName {
    /// None for this one.
    machine: Option<String>,
    key: String,
}

impl LoadingTurns {
    /// Waits until `process`, which has been sent its options, has loaded in its turn. If it need not take turns, it
    /// loads as its game begins.
    pub async fn load(&self, process: &mut EngineProcess, rule: &LoadingLock) {
        let is_due = matches!(process.readiness, Readiness::Configured(_)) && process.failure().is_none();
        let Some(identity) = process.engine.handle().identity().filter(|_| is_due && rule.key.is_some())
        else {
            return;
        };
        let mut rule = rule.clone();
        for (name, value) in process.engine.session.options_asked_for() {
            rule.fill(&name, &value);
        }
        for option in &identity.options {
            rule.fill(&option.name, &option.default_value().unwrap_or_default());
        }
        let program = &process.engine.launch().program;
        let machine = program.ssh.as_ref().map(|ssh| ssh.host.clone());
        let name = LockName { machine, key: rule.key.clone().unwrap_or_default() };
        let folder = program.working_folder().map(ToOwned::to_owned);
        let turns = lock(&self.0).entry(name).or_default().clone();
        let _turn = turns.lock().await;
        // Whoever had the last turn may have made the files.
        if on_thread(move || folder.is_some_and(|folder| rule.is_needless(&folder))).await.unwrap_or(false) {
            return;
        }
        process.engine.session.type_line("isready", Instant::now());
        while !matches!(process.engine.next().await, EngineEvent::Ready | EngineEvent::Failed(_)) {}
    }
}
