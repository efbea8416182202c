//! What one move cost, and what that is called.

use std::borrow::Borrow;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Reason, storage};
use crate::record::{Evaluation, NodeId};
use crate::shogi::{Color, Move, Position, Score};
use crate::tr;

/// Below this win rate a position is lost, and the mate that comes is no accident (頓死).
const LOST: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    Inaccuracy,
    Dubious,
    Mistake,
    Blunder,
}

/// How scores become verdicts. The default is ShogiHome's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct VerdictScale {
    /// The lead at which a side is expected to score 73%.
    pub centipawns: f64,
    /// The least loss for each verdict.
    pub thresholds: [f64; 4],
    /// Whether the scale that a review has measured for its engine takes the place of `centipawns`.
    #[serde(skip)]
    pub follows_engine: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MoveReview {
    /// The node that the move leads to.
    pub node: NodeId,
    pub ply: usize,
    pub color: Color,
    pub mv: Move,
    pub best: Option<Move>,
    pub before: Score,
    pub after: Score,
    /// In points of the mover's win rate, from 0 to 100.
    pub loss: f64,
    pub verdict: Option<Verdict>,
    pub missed_mate: bool,
    pub allowed_mate: bool,
    /// The one that it was judged on.
    pub scale: VerdictScale,
    /// Why it is a fault, or that it was the only good move.
    pub reason: Option<Reason>,
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::Inaccuracy, Self::Dubious, Self::Mistake, Self::Blunder];

    pub fn label(self) -> String {
        match self {
            Self::Inaccuracy => tr!("verdict-inaccuracy"),
            Self::Dubious => tr!("verdict-dubious"),
            Self::Mistake => tr!("verdict-mistake"),
            Self::Blunder => tr!("verdict-blunder"),
        }
    }

    pub fn symbol(self) -> &'static str {
        ["?!", "?", "??", "???"][self as usize]
    }

    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        ["inaccuracy", "dubious", "mistake", "blunder"][self as usize]
    }
}

impl Default for VerdictScale {
    fn default() -> Self {
        Self { centipawns: Score::WIN_RATE_SCALE, thresholds: [5.0, 10.0, 20.0, 50.0], follows_engine: true }
    }
}

impl VerdictScale {
    pub const CENTIPAWNS: RangeInclusive<f64> = 50.0..=5000.0;

    /// The nearest scale that makes sense.
    pub fn held_in_range(self) -> Self {
        let usual = Self::default();
        let mut least = 0.0;
        let thresholds = std::array::from_fn(|at| {
            least = held(self.thresholds[at], least..=100.0, usual.thresholds[at]);
            least
        });
        Self { centipawns: held(self.centipawns, Self::CENTIPAWNS, usual.centipawns), thresholds, ..self }
    }

    /// The scale for the scores of the review that `line` belongs to.
    pub(super) fn suited_to(self, line: &Evaluation) -> Self {
        match storage::scale(line).filter(|_| self.follows_engine) {
            Some(centipawns) => Self { centipawns: centipawns as f64, ..self },
            None => self,
        }
    }

    pub(super) fn threshold(&self, verdict: Verdict) -> f64 {
        self.thresholds[verdict as usize]
    }

    /// How many points of win rate `color` loses from one score to the other. A gain is negative.
    pub(super) fn fall(&self, from: Score, to: Score, color: Color) -> f64 {
        self.win_rate(from, color) - self.win_rate(to, color)
    }

    /// `color`'s chance to win, from 0 to 100.
    pub fn win_rate(&self, score: Score, color: Color) -> f64 {
        100.0 * score.win_rate_at(self.centipawns.max(1.0), color)
    }

    pub fn verdict(&self, loss: f64) -> Option<Verdict> {
        Verdict::ALL.into_iter().rfind(|&verdict| loss > 0.0 && loss >= self.threshold(verdict))
    }
}

fn held(number: f64, range: RangeInclusive<f64>, usual: f64) -> f64 {
    if number.is_nan() { usual } else { number }.clamp(*range.start(), *range.end())
}

pub(super) fn is_mate_for(score: Score, color: Color) -> bool {
    matches!(score, Score::Mate { winner, .. } if winner == color)
}

impl MoveReview {
    /// Judges `mv` by the `lines` from `position`, the best first, and the score after it.
    pub(super) fn new(
        (node, ply): (NodeId, usize),
        position: &Position,
        mv: Move,
        lines: &[impl Borrow<Evaluation>],
        after: Score,
        scale: &VerdictScale,
    ) -> Option<Self> {
        let Evaluation { score: before, ref line, .. } = *lines.first()?.borrow();
        let scale = scale.suited_to(lines[0].borrow());
        let color = position.turn();
        let best = line.first().copied();
        // If the score falls after the engine's own move, the engine had misjudged, and the player had not.
        let differs = best != Some(mv);
        let fall = scale.fall(before, after, color);
        let loss = if differs && fall > 0.0 { fall } else { 0.0 };
        let stops_checking =
            || !line.is_empty() && position.checks_throughout(line) && !position.checks_throughout(&[mv]);
        Some(Self {
            node,
            ply,
            color,
            mv,
            best,
            before,
            after,
            loss,
            verdict: scale.verdict(loss),
            missed_mate: differs
                && is_mate_for(before, color)
                && (!is_mate_for(after, color) || stops_checking()),
            allowed_mate: differs && is_mate_for(after, !color) && scale.win_rate(before, color) >= LOST,
            scale,
            reason: None,
        })
    }

    pub fn is_mistake(&self) -> bool {
        self.verdict.is_some() || self.missed_mate
    }

    /// A mistake, or a move that allows mate though it loses too little for a verdict.
    pub fn is_fault(&self) -> bool {
        self.is_mistake() || self.allowed_mate
    }

    /// Whether it was good, and any other move would have been a mistake.
    pub fn is_only_move(&self) -> bool {
        self.reason.as_ref().is_some_and(|reason| reason.kind.is_praise())
    }

    /// The loss as `-12.3%`, with `decimals`; none if that would be zero, as for a mate missed in a won game.
    pub fn loss_label(&self, decimals: usize) -> Option<String> {
        // Rounded up, it might reach the threshold of a verdict that the move does not have.
        let steps = 10f64.powi(decimals as i32);
        let number = format!("{:.decimals$}", (self.loss * steps).floor() / steps);
        number.contains(|digit| matches!(digit, '1'..='9')).then(|| format!("-{number}%"))
    }

    /// The verdict and any mate that the move missed or allowed, or that it was the only move.
    pub fn remark(&self) -> Option<String> {
        if self.is_only_move() {
            return Some(tr!("review-only-move"));
        }
        let missed = self.missed_mate.then(|| tr!("review-missed-mate"));
        let allowed = self.allowed_mate.then(|| tr!("review-allowed-mate"));
        let words = [self.verdict.map(Verdict::label), missed, allowed];
        words.into_iter().flatten().reduce(|first, second| tr!("review-both", first = first, second = second))
    }
}
