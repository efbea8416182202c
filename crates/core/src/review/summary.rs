//! What the review in a record says of each move, and of each side.

use super::{MoveReview, Scope, Signature, Verdict, VerdictScale, candidates, judging_lines, storage};
use crate::builtin;
use crate::record::{NodeId, Record, Step};
use crate::shogi::{ByColor, Color};
use crate::tr;

const TURNING_POINTS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReviewSummary {
    /// Every engine on whose scores a move is judged, as it signs.
    pub engines: Vec<String>,
    /// The moves of the main line that have been reviewed, in order.
    pub moves: Vec<MoveReview>,
    /// How many moves the main line has.
    pub length: usize,
    pub sides: ByColor<SideSummary>,
    /// The costliest mistakes, in order.
    pub turning_points: Vec<NodeId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideSummary {
    pub moves: usize,
    /// From 0 to 100, by lichess's formula.
    pub accuracy: Option<f64>,
    /// The percentage of its moves that were the engine's.
    pub agreement: Option<f64>,
    /// How many of each of [`Verdict::ALL`].
    pub verdicts: [usize; 4],
    pub missed_mates: usize,
    pub allowed_mates: usize,
}

impl ReviewSummary {
    pub fn of(record: &Record, scale: &VerdictScale) -> Self {
        Self::within(record, scale, Scope::default())
    }

    /// As if no move outside `scope` had been reviewed.
    pub fn within(record: &Record, scale: &VerdictScale, scope: Scope) -> Self {
        let mut position = *record.start();
        let mut parent = NodeId::ROOT;
        let mut moves = Vec::new();
        let mut engines = Vec::new();
        let mut length = 0;
        for node in record.line_from(NodeId::ROOT).skip(1) {
            let Step::Move(mv) = *record[node].step() else { break };
            let ply = record[node].ply();
            let lines = judging_lines(record, parent, &position);
            if let Some(&after) = candidates(record, node).first()
                && storage::judges_move(after)
                && scope.includes(record.number(ply), position.turn())
                && let Some(review) = MoveReview::new((node, ply), &position, mv, &lines, after.score, scale)
            {
                for engine in [&*lines[0], after].into_iter().filter_map(storage::engine) {
                    if !engines.contains(&engine) {
                        engines.push(engine);
                    }
                }
                let reason = storage::reason(record, node, &position);
                // The thresholds may have changed since.
                let reason = reason.filter(|reason| reason.kind.is_praise() != review.is_fault());
                moves.push(MoveReview { reason, ..review });
            }
            position.apply(mv);
            parent = node;
            length += 1;
        }
        let weights = volatilities(&moves);
        let mut costliest: Vec<_> = moves.iter().filter(|review| review.verdict.is_some()).collect();
        costliest.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        costliest.truncate(TURNING_POINTS);
        costliest.sort_by_key(|review| review.ply);
        let turning_points = costliest.iter().map(|review| review.node).collect();
        Self {
            engines,
            length,
            sides: ByColor::from_fn(|color| SideSummary::of(color, &moves, &weights)),
            turning_points,
            moves,
        }
    }

    /// Says which engines and evaluations have judged.
    pub fn byline(&self) -> Option<String> {
        let named = |engine: &String| {
            if engine == builtin::NAME { tr!("review-hand-made", engine = engine) } else { engine.clone() }
        };
        let engines = self.engines.iter().map(named);
        let engines = engines.reduce(|first, second| tr!("review-both", first = first, second = second))?;
        Some(tr!(if self.engines.len() == 1 { "review-by" } else { "review-by-several" }, engines = engines))
    }

    /// Whether the built-in engine has judged any move with another evaluation than the network of this name.
    pub fn lacks_network(&self, network: &str) -> bool {
        let is_builtin = |engine: &str| {
            engine.strip_prefix(builtin::NAME).is_some_and(|rest| rest.is_empty() || rest.starts_with(" ("))
        };
        let wanted = Signature::engine_with(builtin::NAME, network);
        self.engines.iter().any(|engine| is_builtin(engine) && *engine != wanted)
    }

    /// The score at which the review's engine expects to win 73% of games.
    pub fn centipawns(&self) -> Option<f64> {
        Some(self.moves.last()?.scale.centipawns)
    }

    pub fn at(&self, node: NodeId) -> Option<&MoveReview> {
        self.moves.iter().find(|review| review.node == node)
    }

    pub fn at_ply(&self, ply: usize) -> Option<&MoveReview> {
        self.moves.binary_search_by_key(&ply, |review| review.ply).ok().map(|at| &self.moves[at])
    }

    pub fn next_mistake(&self, ply: usize) -> Option<&MoveReview> {
        self.moves.iter().find(|review| review.ply > ply && review.is_mistake())
    }

    pub fn previous_mistake(&self, ply: usize) -> Option<&MoveReview> {
        self.moves.iter().rfind(|review| review.ply < ply && review.is_mistake())
    }
}

impl SideSummary {
    fn of(color: Color, moves: &[MoveReview], weights: &[f64]) -> Self {
        let own: Vec<_> = moves.iter().zip(weights).filter(|(review, _)| review.color == color).collect();
        let count =
            |holds: &dyn Fn(&MoveReview) -> bool| own.iter().filter(|(review, _)| holds(review)).count();
        let sum = |term: fn(f64, f64) -> f64| -> f64 {
            own.iter().map(|&(review, &weight)| term(accuracy(review.loss), weight)).sum()
        };
        let total = (!own.is_empty()).then_some(own.len() as f64);
        let weighted = sum(|accuracy, weight| accuracy * weight) / sum(|_, weight| weight);
        Self {
            moves: own.len(),
            accuracy: total.map(|total| {
                weighted.midpoint(total / sum(|accuracy, _| 1.0 / accuracy.max(1.0))).min(100.0)
            }),
            agreement: total
                .map(|total| 100.0 * count(&|review| review.best == Some(review.mv)) as f64 / total),
            verdicts: Verdict::ALL.map(|verdict| count(&|review| review.verdict == Some(verdict))),
            missed_mates: count(&|review| review.missed_mate),
            allowed_mates: count(&|review| review.allowed_mate),
        }
    }
}

/// From 0 to 100, for one move that loses so many points.
pub fn accuracy(loss: f64) -> f64 {
    (103.1668 * (-0.04354 * loss).exp() - 3.1669 + 1.0).clamp(0.0, 100.0)
}

/// How much the win rate swings around each move. A move counts for more where the game is in the balance.
fn volatilities(moves: &[MoveReview]) -> Vec<f64> {
    let first = moves.first().map(|first| first.scale.win_rate(first.before, Color::Black));
    let after = moves.iter().map(|review| review.scale.win_rate(review.after, Color::Black));
    let rates: Vec<_> = first.into_iter().chain(after).collect();
    let size = (moves.len() / 10).clamp(2, 8);
    let deviation = |index: usize| {
        let window = &rates[(index + 2).saturating_sub(size)..][..size];
        let mean = window.iter().sum::<f64>() / size as f64;
        (window.iter().map(|rate| (rate - mean).powi(2)).sum::<f64>() / size as f64).sqrt().clamp(0.5, 12.0)
    };
    (0..moves.len()).map(deviation).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn accuracy_at_each_verdict_is_lichesss() {
        assert_eq!(
            [0.0, 5.0, 10.0, 20.0, 50.0].map(|loss| super::accuracy(loss).round()),
            [100.0, 81.0, 65.0, 41.0, 10.0]
        );
    }
}
