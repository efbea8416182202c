//! Asks a program what engine it is.

use tokio::sync::oneshot;

use super::{Event, Service};
use crate::config::Program;
use crate::engine::{Engine, EngineEvent, EngineHandle};

/// Dropping it cancels the probe.
pub struct Probe {
    engine: EngineHandle,
    _wanted: oneshot::Sender<()>,
}

impl Probe {
    pub fn engine(&self) -> &EngineHandle {
        &self.engine
    }
}

impl Service {
    /// Ends in [`Event::Probed`] or [`Event::Failed`]. The engine is not asked to load anything, so it can be
    /// registered before its evaluation file is set.
    pub fn probe(&self, program: Program) -> Probe {
        let link = self.link.clone();
        let (wanted, mut cancelled) = oneshot::channel();
        let mut engine = Engine::new(program.clone().into(), "probe", link.context.clone());
        let probe = Probe { engine: engine.handle().clone(), _wanted: wanted };
        let id = probe.engine.id();
        self.spawn(async move {
            loop {
                let event = tokio::select! {
                    event = engine.next() => event,
                    _ = &mut cancelled => break,
                    () = link.context.closing() => break,
                };
                match event {
                    EngineEvent::Identified(identity) => {
                        break link.send(Event::Probed { engine: id, program, identity });
                    }
                    EngineEvent::Failed(failure) => break link.send(Event::Failed { engine: id, failure }),
                    _ => {}
                }
            }
            engine.close().await;
        });
        probe
    }
}
