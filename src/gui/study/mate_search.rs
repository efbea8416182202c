//! The search for a mate in the position on the board.

use std::time::Duration;

use crate::config::EngineChoice;
use crate::game::Limits;
use crate::gui::shell::Shell;
use crate::record::{Document, NodeId};
use crate::search::mate::{Effort, MateResult, SecondSolutions};
use crate::service::{Query, Search, Task};
use crate::shogi::Move;

const MATE_TIME: Duration = Duration::from_secs(60);

pub struct MateSearch {
    pub node: NodeId,
    pub solver: Solver,
    pub seconds: Option<Task<SecondSolutions>>,
}

pub enum Solver {
    Own(Task<MateResult>),
    Engine(Search),
    Failed(String),
}

impl MateSearch {
    /// With the built-in solver, or with an engine.
    pub fn start(document: &Document, engine: Option<EngineChoice>, shell: &Shell) -> Self {
        let node = document.playable_node();
        let history = document.record().history_at(node);
        let solver = match (history, engine.map(|choice| shell.engines.resolve(&choice))) {
            (Err(error), _) => Solver::Failed(error.to_string()),
            (_, Some(Err(error))) => Solver::Failed(error.to_string()),
            (Ok(history), None) => Solver::Own(shell.service.find_mate(history, Effort::FULL, MATE_TIME)),
            (Ok(history), Some(Ok(launch))) => {
                let limits = Limits { movetime: Some(MATE_TIME), ..Limits::default() };
                Solver::Engine(
                    shell.service.search_once(launch, Query { mate: true, limits, ..Query::new(history) }),
                )
            }
        };
        Self { node, solver, seconds: None }
    }

    /// A mate that is known already.
    pub fn found(document: &Document, moves: Vec<Move>) -> Self {
        let solver = Solver::Own(Task::done(MateResult::Mate { moves, shortest: false }));
        Self { node: document.playable_node(), solver, seconds: None }
    }

    pub fn find_second_solutions(&mut self, document: &Document, shell: &Shell) {
        if let Some(moves) = self.solution() {
            self.seconds = Some(shell.service.find_second_solutions(
                document.position_at(self.node),
                moves.clone(),
                MATE_TIME,
            ));
        }
    }

    /// Takes the engine's answer, if it has come.
    pub fn follow(&mut self) {
        if let Solver::Engine(search) = &mut self.solver
            && let Some(found) = search.result.take()
        {
            let found = found.map_err(|failure| failure.to_string());
            self.solver = match found.and_then(|found| {
                crate::service::mate_result(&search.engine().name(), &found.answer, &found.best)
            }) {
                Ok(result) => Solver::Own(Task::done(result)),
                Err(why) => Solver::Failed(why),
            };
        }
    }

    pub fn solution(&self) -> Option<&Vec<Move>> {
        if let MateResult::Mate { moves, .. } = self.result()? { Some(moves) } else { None }
    }

    pub fn result(&self) -> Option<&MateResult> {
        match &self.solver {
            Solver::Own(result) => result.get(),
            _ => None,
        }
    }
}
