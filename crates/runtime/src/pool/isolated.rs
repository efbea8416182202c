//! A search that owes nothing to the one before, and whose failure costs only its own position.

use std::time::{Duration, Instant};

use komadai_core::shogi::History;
use komadai_core::usi::{Answer, Go, Preference, Thinking};
use tokio::time::timeout;

use super::{PoolEngine, Stopped, prepare};
use crate::engine::{Engine, EngineEvent, lock};

/// How an engine is made to forget its last search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    /// Not at all, which saves the time of clearing the hash.
    KeepHash,
    /// By `isready` and `usinewgame`, at which most engines clear their hash.
    NewGame,
    NewProcess,
}

/// Why a search has no answer that counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breakdown {
    /// It crashed or hung. The explanation has the engine's last output.
    Failed(String),
    /// It answered only when it was told to stop: past its time and grace, or after a long silence.
    Late,
}

#[derive(Clone, Debug)]
pub struct IsolatedSearch {
    pub answer: Result<Answer, Breakdown>,
    pub elapsed: Duration,
    pub thinking: Thinking,
    pub preferences: Vec<Preference>,
}

impl PoolEngine {
    /// Unlike [`PoolEngine::search`], it keeps to the grace of `go`, and stops the pool only if the engine cannot be
    /// started again.
    pub async fn search_isolated(
        &mut self,
        history: &History,
        go: &Go,
        isolation: Isolation,
    ) -> Result<IsolatedSearch, Stopped> {
        if let Some(last_start) = self.last_start.replace(*history.start()) {
            let may_hang = self.identity().known().keeps_one_start() && last_start != *history.start();
            let keeps_process = isolation != Isolation::NewProcess && !may_hang;
            if isolation != Isolation::KeepHash || may_hang || self.engine.is_gone() {
                self.pool.unless_stopped(forget(&mut self.engine, keeps_process)).await?;
            }
        }
        let searching = async { Ok(search(&mut self.engine, history, go).await) };
        let (answer, elapsed) = self.pool.unless_stopped(searching).await?;
        lock(&self.pool.0.progress).engine_time += elapsed;
        let thinking = match &answer {
            Ok(answer) => self.thinking(answer),
            Err(_) => Thinking::new(*history.position()),
        };
        Ok(IsolatedSearch {
            answer,
            elapsed,
            thinking,
            preferences: self.engine.session.preferences().to_vec(),
        })
    }
}

/// A process that has failed, or fails now, gives way to a new one.
async fn forget(engine: &mut Engine, keeps_process: bool) -> Result<(), String> {
    if keeps_process && !engine.is_gone() && prepare(engine).await.is_ok() {
        return Ok(());
    }
    engine.close().await;
    engine.restart();
    prepare(engine).await
}

async fn search(engine: &mut Engine, history: &History, go: &Go) -> (Result<Answer, Breakdown>, Duration) {
    let began = Instant::now();
    let is_timed = go.expires_after(history.position().turn()).is_some();
    let mut is_late = false;
    engine.session.keep_preferences();
    engine.session.set_multipv(1, began);
    if !engine.refuse_if_endless(go) {
        engine.session.search(history, go, began);
    }
    loop {
        // With no clock only silence shows a hang, and each iteration may take a few times all before it.
        let patience = engine.launch().program.wait.max(began.elapsed() * 3);
        let heard = engine.session.revision();
        match timeout(patience, engine.next()).await {
            Ok(EngineEvent::Finished { elapsed, .. }) if is_late => return (Err(Breakdown::Late), elapsed),
            Ok(EngineEvent::Finished { answer, elapsed }) => return (Ok(answer), elapsed),
            Ok(EngineEvent::OutOfTime) => is_late = true,
            Ok(EngineEvent::Failed(failure)) => {
                return (Err(Breakdown::Failed(failure.to_string())), began.elapsed());
            }
            Err(_) if !is_timed && engine.session.revision() == heard => {
                is_late = true;
                engine.session.stop(Instant::now());
            }
            _ => {}
        }
    }
}
