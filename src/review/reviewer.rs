//! The order of a review's searches: from the last move backwards, so that the engine's hash knows what
//! follows, and again more deeply on both sides of a move that looks like a mistake.

use std::collections::BTreeSet;

use super::storage::{Finding, Findings};
use super::{MoveReview, Scale};
use crate::record::{Evaluation, NodeId, Record, Source, Step};
use crate::shogi::{History, Position, PositionError, Repetition, Score};
use crate::usi::{Answer, Line, Thinking};

/// A game that is won, though not by mate.
const WON: i32 = 30_000;

/// A search to be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    pub history: History,
    pub is_deep: bool,
}

/// One position of the main line.
#[derive(Clone)]
struct Stop {
    node: NodeId,
    position: Position,
    lines: Vec<Evaluation>,
    is_deep: bool,
}

/// It does no I/O: it names each search, and is told the result.
#[derive(Clone)]
pub struct Reviewer {
    game: History,
    scale: Scale,
    stops: Vec<Stop>,
    /// The positions before this one are still to be searched.
    reached: usize,
    /// The positions whose findings wait for a deeper look.
    unreported: BTreeSet<usize>,
    has_reported: bool,
}

/// The score of a position in which the game is over.
pub(super) fn final_score(game: &History) -> Option<Score> {
    match game.repetition() {
        _ if game.position().is_mated() => {
            Some(Score::Mate { winner: !game.position().turn(), plies: Some(0) })
        }
        Some(Repetition::Draw) => Some(Score::Cp(0)),
        Some(Repetition::PerpetualCheck { loser }) => Some(Score::from_cp(loser, -WON)),
        None => None,
    }
}

fn bare(score: Score) -> Evaluation {
    Evaluation::new(Source::Analysis, score)
}

/// Some engines give a mate only as a huge score, with the line that leads to it.
fn score_of(line: &Line, start: &Position) -> Option<Score> {
    let Some(Score::Cp(..=-10_000 | 10_000..)) = line.score else { return line.score };
    let end = line.moves.iter().fold(*start, |position, &mv| position.after(mv));
    let mate = Score::Mate { winner: !end.turn(), plies: Some(line.moves.len() as u32) };
    end.is_mated().then_some(mate).or(line.score)
}

/// The lines of a finished search, the one with the engine's move first.
pub(super) fn lines_of(answer: &Answer, thinking: &Thinking) -> Vec<Evaluation> {
    let scored = thinking.lines.iter().filter_map(|line| {
        Some(Evaluation {
            depth: line.depth,
            nodes: line.nodes,
            line: line.moves.clone(),
            ..bare(score_of(line, &thinking.position)?)
        })
    });
    let (mut lines, turn) = (scored.collect::<Vec<_>>(), thinking.position.turn());
    match *answer {
        Answer::Move { mv, .. } => match lines.iter().position(|line| line.line.first() == Some(&mv)) {
            Some(at) => lines[..=at].rotate_right(1),
            None => lines.iter_mut().take(1).for_each(|best| best.line = vec![mv]),
        },
        Answer::Win => lines = vec![bare(Score::from_cp(turn, WON))],
        Answer::Resign if lines.is_empty() => lines.push(bare(Score::from_cp(turn, -WON))),
        _ => {}
    }
    lines
}

impl Reviewer {
    /// For the main line, up to any illegal move.
    pub fn new(record: &Record, scale: Scale) -> Result<Self, PositionError> {
        let is_legal = |&node: &NodeId| matches!(record[node].step(), Step::Start | Step::Move(_));
        let nodes: Vec<_> = record.line_from(NodeId::ROOT).take_while(is_legal).collect();
        let game = record.history_at(nodes[nodes.len() - 1])?;
        let mut position = *game.start();
        let stop = |node| {
            record[node].step().mv().into_iter().for_each(|mv| position.apply(mv));
            Stop { node, position, lines: Vec::new(), is_deep: false }
        };
        let stops: Vec<_> = nodes.into_iter().map(stop).collect();
        Ok(Self {
            game,
            scale,
            reached: stops.len(),
            stops,
            unreported: BTreeSet::new(),
            has_reported: false,
        })
    }

    /// How many positions have yet to be searched for the first time.
    pub fn remaining(&self) -> usize {
        self.reached
    }

    /// Whether the move from position `ply` was worse than the engine's.
    fn is_faulty(&self, ply: usize) -> bool {
        let review = || {
            let (before, after) = (&self.stops[ply], self.stops.get(ply + 1)?);
            let (mv, score) = (self.game.moves()[ply], after.lines.first()?.score);
            MoveReview::new((after.node, ply + 1), &before.position, mv, &before.lines, score, &self.scale)
        };
        review().is_some_and(|review| review.is_mistake() || review.allowed_mate)
    }

    /// The last position next to a suspected mistake that has not been searched deeply.
    fn suspect(&self) -> Option<usize> {
        let ends =
            self.unreported.iter().rev().filter(|&&ply| self.is_faulty(ply)).flat_map(|&ply| [ply + 1, ply]);
        ends.into_iter().find(|&ply| !self.stops[ply].is_deep)
    }

    /// The next search; none when the review is done. `engine` names the engine in the notes.
    pub fn next_task(&mut self, engine: &str) -> Option<Task> {
        loop {
            let suspect = self.suspect();
            let mut history = self.game.clone();
            history.truncate(suspect.or(self.reached.checked_sub(1))?);
            let Some(score) = final_score(&history) else {
                return Some(Task { history, is_deep: suspect.is_some() });
            };
            self.note(history.moves().len(), true, vec![bare(score)], engine);
        }
    }

    pub fn hear(&mut self, task: &Task, answer: &Answer, thinking: &Thinking, engine: &str) {
        self.note(task.history.moves().len(), task.is_deep, lines_of(answer, thinking), engine);
    }

    fn note(&mut self, ply: usize, is_deep: bool, mut lines: Vec<Evaluation>, engine: &str) {
        self.reached = self.reached.min(ply);
        self.stops[ply].is_deep = is_deep;
        if !lines.is_empty() {
            lines.iter_mut().for_each(|line| line.engine = Some(engine.to_owned()));
            self.stops[ply].lines = lines;
            // The move that leads here is judged by this score too.
            self.unreported
                .extend((ply.saturating_sub(1)..=ply).filter(|&ply| !self.stops[ply].lines.is_empty()));
        }
    }

    /// What has been settled since the last call. No mistake is named before its deeper searches are done.
    pub fn take_findings(&mut self) -> Option<Findings> {
        // An earlier review is not given up for one that may come to nothing.
        if self.unreported.is_empty() || self.suspect().is_some() || !self.has_scores() {
            return None;
        }
        let plies = std::mem::take(&mut self.unreported);
        let finding = |ply: usize| {
            let Stop { node, ref lines, .. } = self.stops[ply];
            Finding { node, lines: lines.clone(), shows_line: self.is_faulty(ply) }
        };
        let positions = plies.into_iter().map(finding).collect();
        Some(Findings { are_first: !std::mem::replace(&mut self.has_reported, true), positions })
    }

    /// Whether the engine has scored any position in which there was a move to judge.
    pub fn has_scores(&self) -> bool {
        self.game.moves().is_empty() || self.stops.iter().rev().skip(1).any(|stop| !stop.lines.is_empty())
    }
}
