//! "Try again": a mistake set up as a puzzle, and the judge of the move that is tried.

use std::borrow::Cow;

use super::lines::{final_score, lines_of};
use super::{MoveReview, ReviewSummary, VerdictScale, candidates, judging_lines};
use crate::record::{Evaluation, NodeId, Record};
use crate::shogi::{History, Move, Score};
use crate::usi::{Answer, Thinking};

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// The node before the mistake.
    pub node: NodeId,
    pub history: History,
    pub mistake: MoveReview,
    /// The engine's line.
    pub solution: Vec<Move>,
    lines: Vec<Evaluation>,
    /// How the move that was played is punished.
    refutation: Vec<Move>,
    scale: VerdictScale,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    /// Whether the review would find nothing to say against the move.
    pub accepted: bool,
    pub is_best: bool,
    pub loss: f64,
    pub score: Score,
    /// What follows the move.
    pub line: Vec<Move>,
}

impl Puzzle {
    /// One for each mistake that the review in `record` names.
    pub fn all(record: &Record, scale: &VerdictScale) -> Vec<Self> {
        let puzzle = |mistake: MoveReview| {
            let node = record[mistake.node].parent()?;
            let history = record.history_at(node).ok()?;
            let lines: Vec<_> =
                judging_lines(record, node, history.position()).into_iter().map(Cow::into_owned).collect();
            Some(Self {
                node,
                history,
                solution: Some(lines.first()?.line.clone()).filter(|line| !line.is_empty())?,
                refutation: candidates(record, mistake.node).first()?.line.clone(),
                mistake,
                lines,
                scale: *scale,
            })
        };
        ReviewSummary::of(record, scale)
            .moves
            .into_iter()
            .filter(MoveReview::is_mistake)
            .filter_map(puzzle)
            .collect()
    }

    /// The game after `mv`, if that is legal.
    pub fn after(&self, mv: Move) -> Option<History> {
        let mut history = self.history.clone();
        history.play(mv).ok().map(|()| history)
    }

    /// The verdict on `mv`, unless it takes a search of the position after it.
    pub fn judge(&self, mv: Move) -> Option<Attempt> {
        let Some(history) = self.after(mv) else {
            return self.attempt(mv, Score::Mate { winner: !self.mistake.color, plies: None }, &[]);
        };
        if mv == self.mistake.mv {
            return self.attempt(mv, self.mistake.after, &self.refutation);
        }
        match self.lines.iter().find(|known| known.line.first() == Some(&mv)) {
            Some(known) => self.attempt(mv, known.score, &known.line[1..]),
            None => self.attempt(mv, final_score(&history)?, &[]),
        }
    }

    /// The verdict on `mv` by a search of the position after it, if the engine gave a score.
    pub fn judge_by(&self, mv: Move, answer: &Answer, thinking: &Thinking) -> Option<Attempt> {
        let lines = lines_of(answer, thinking);
        self.attempt(mv, lines.first()?.score, &lines[0].line)
    }

    fn attempt(&self, mv: Move, score: Score, line: &[Move]) -> Option<Attempt> {
        let place = (self.mistake.node, self.mistake.ply);
        let review = MoveReview::new(place, self.history.position(), mv, &self.lines, score, &self.scale)?;
        Some(Attempt {
            accepted: !review.is_fault(),
            is_best: review.best == Some(mv),
            loss: review.loss,
            score,
            line: line.to_vec(),
        })
    }
}
