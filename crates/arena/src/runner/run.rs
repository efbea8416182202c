//! The handle of a run.

use std::sync::Arc;

use komadai_runtime::engine::EngineContext;

use super::lifecycle::direct;
use super::state::{Control, RunState};
use crate::game::LiveGame;
use crate::plan::Plan;
use crate::results::Snapshot;

/// Dropping it stops the run, which can be resumed.
pub struct Run {
    state: Arc<RunState>,
}

impl Run {
    /// A run of `plan`, and the task that carries it out. It stops when `service` closes.
    pub fn new(plan: Plan, service: Arc<EngineContext>) -> (Self, impl Future<Output = ()> + Send) {
        let state = RunState::new(&plan, service);
        (Self { state: state.clone() }, direct(Arc::new(plan), state))
    }

    /// It is the same `Arc` until something changes.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.state.snapshot()
    }

    pub fn live(&self) -> Vec<LiveGame> {
        self.state.live()
    }

    /// For a face that follows it from other threads.
    pub(crate) fn state(&self) -> Arc<RunState> {
        self.state.clone()
    }

    /// Freezes the games in play. An engine that is thinking gets the time of that move back.
    pub fn pause(&self) {
        self.state.command(Control::Pause);
    }

    pub fn resume(&self) {
        self.state.command(Control::Play);
    }

    /// The games in play are given up, and played again if the run is resumed.
    pub fn stop(&self) {
        self.state.command(Control::Stop);
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.stop();
    }
}
