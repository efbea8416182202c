//! Mate searches, by the built-in solver or by any engine.

use std::time::{Duration, Instant};

use super::{Service, Task};
use crate::search::mate::{self, Defence, Effort, MateResult, MateStatus, SecondSolutions};
use crate::shogi::{History, Move, Position, Score};
use crate::tr;
use crate::usi::{Answer, Thinking};

impl Service {
    /// Runs `work`, which is to stop when it is cancelled or `time` has passed.
    pub(crate) fn timed_task<T: Send + 'static>(
        &self,
        time: Duration,
        work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Task<T> {
        let started = Instant::now();
        self.task(move |is_cancelled| work(&|| is_cancelled() || started.elapsed() >= time))
    }

    pub fn find_mate(&self, game: History, effort: Effort, time: Duration) -> Task<MateResult> {
        self.timed_task(time, move |stop| mate::solve(&game, effort, stop))
    }

    /// Solves a position with no past, which may be a joke problem that no game could reach.
    pub fn solve_problem(&self, position: Position, time: Duration) -> Task<MateResult> {
        self.timed_task(time, move |stop| mate::solve_position(&position, Effort::FULL, stop))
    }

    pub fn defend(&self, position: Position, plies: usize, time: Duration) -> Task<Defence> {
        self.timed_task(time, move |stop| mate::defend(&position, plies, stop))
    }

    pub fn find_second_solutions(
        &self,
        position: Position,
        line: Vec<Move>,
        time: Duration,
    ) -> Task<SecondSolutions> {
        self.timed_task(time, move |stop| mate::second_solutions(&position, &line, stop))
    }

    pub fn mate_status(&self, position: Position) -> Task<MateStatus> {
        self.task(move |is_cancelled| mate::status(&position, is_cancelled))
    }
}

/// What an engine's answer to `go mate` says, or why it says nothing.
pub fn mate_result(engine: &str, answer: &Answer, thinking: &Thinking) -> Result<MateResult, String> {
    let mate = |moves| MateResult::Mate { moves, shortest: false };
    match answer {
        Answer::Mate(moves) => Ok(mate(played_out(&thinking.position, moves))),
        Answer::NoMate => Ok(MateResult::NoMate),
        Answer::MateUnknown | Answer::Resign | Answer::Win => Ok(MateResult::Unknown),
        Answer::MateUnsupported => Err(tr!("mate-unsupported", engine = engine)),
        Answer::Illegal(text) => Err(tr!("mate-bad-answer", engine = engine, text = text)),
        Answer::Move { .. } => Ok(mating_line(thinking).map_or(MateResult::Unknown, mate)),
    }
}

/// A playing engine answers with a move. Its line counts if it mates by checks alone. Such lines often stop
/// short of the mate, so the solver takes a few milliseconds to supply the end.
fn mating_line(thinking: &Thinking) -> Option<Vec<Move>> {
    let line = thinking.lines.first()?;
    let start = thinking.position;
    let is_claimed = matches!(line.score, Some(Score::Mate { winner, .. }) if winner == start.turn());
    if is_claimed && start.checks_throughout(&line.moves) {
        with_own_ending(&start, &line.moves)
    } else {
        None
    }
}

/// A mate in a game, which an engine may have ended at a futile interposition as if it were a problem.
fn played_out(start: &Position, moves: &[Move]) -> Vec<Move> {
    let end = moves.iter().fold(*start, |position, &mv| position.after(mv));
    let stops_short = start.king(start.turn()).is_some() && !end.is_mated();
    stops_short.then(|| with_own_ending(start, moves)).flatten().unwrap_or_else(|| moves.to_vec())
}

/// `moves` up to the last defence, and then the solver's mate.
fn with_own_ending(start: &Position, moves: &[Move]) -> Option<Vec<Move>> {
    let known = &moves[..moves.len() / 2 * 2];
    let end = known.iter().fold(*start, |position, &mv| position.after(mv));
    let effort = Effort { nodes: 3_000, further_nodes: 1_000, ..Effort::GLANCE };
    Some([known, &mate::solve_position(&end, effort, &|| false).into_moves()?].concat())
}
