//! Finds the mistakes that may make problems, and keeps those to which a deeper search has a clear answer.

use std::collections::HashSet;

use komadai_core::record::{Evaluation, NodeId, Record};
use komadai_core::review::{MoveReview, ReviewSummary, VerdictScale};
use komadai_core::shogi::{ByColor, History, Score};

use super::problem::{Candidate, Origin, Problem};
use crate::error::LibraryError;
use crate::filter::{Filter, Matcher, Selected};
use crate::store::{self, Library};
use crate::summary::{GameId, Reviewed, Summary};

/// How many lines the deeper search needs.
pub const LINES: u32 = 3;

// All in points of win rate.
/// The player must have had this much, so that the right move is worth finding.
const STILL_PLAYABLE: f64 = 40.0;
const LEAST_LOSS: f64 = 20.0;
/// What the deeper search must still see between its move and the one that was played.
const LEAST_GAIN: f64 = 15.0;
/// A move so close to the best is right too.
const AS_GOOD: f64 = 5.0;

/// A mistake or a missed mate that has not been searched more deeply yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Suspect {
    /// The game before the mistake.
    pub history: History,
    mistake: MoveReview,
    origin: Origin,
}

impl Suspect {
    fn new(game: &Summary, record: &Record, mistake: MoveReview) -> Option<Self> {
        let node = record[mistake.node].parent().unwrap_or(NodeId::ROOT);
        let origin = Origin {
            game: Some(game.id),
            path: None,
            ply: Some(mistake.ply),
            players: ByColor::from_fn(|color| record.headers.player(color).map(str::to_owned)),
            date: game.began.map(|began| began.to_string()),
        };
        Some(Self { history: record.history_at(node).ok()?, mistake, origin })
    }

    pub fn game(&self) -> Option<GameId> {
        self.origin.game
    }

    /// The problem, if `lines`, the best first, give it a clear answer.
    pub fn problem(&self, lines: &[Evaluation]) -> Option<Problem> {
        let MoveReview { color, mv: played, after, scale, .. } = self.mistake;
        let position = *self.history.position();
        let lines: Vec<_> = lines.iter().filter(|line| !line.line.is_empty()).collect();
        let best = lines.first()?.score;
        let rate = |score| scale.win_rate(score, color);
        let is_mate = |score| matches!(score, Score::Mate { winner, .. } if winner == color);
        let is_accepted =
            |score| if is_mate(best) { is_mate(score) } else { rate(best) - rate(score) <= AS_GOOD };
        let played_score = lines.iter().find(|line| line.line[0] == played).map_or(after, |line| line.score);
        let is_clear = rate(best) >= STILL_PLAYABLE
            && !is_accepted(played_score)
            && (is_mate(best) || rate(best) - rate(played_score) >= LEAST_GAIN)
            // Unless one line falls short, a move that is not among them may be right too.
            && lines.iter().any(|line| !is_accepted(line.score));
        let candidate = |line: &&Evaluation| Candidate {
            line: line.line.clone(),
            score: Some(line.score),
            depth: line.depth,
            is_accepted: is_accepted(line.score),
        };
        let previous = self.history.moves().split_last().map(|(&last, earlier)| {
            (last, earlier.iter().fold(*self.history.start(), |position, &mv| position.after(mv)))
        });
        is_clear.then(|| Problem {
            position,
            candidates: lines.iter().map(candidate).collect(),
            played: (played, Some(played_score)),
            previous,
            origin: self.origin.clone(),
        })
    }
}

impl Library {
    /// Those of the games that `filter` chooses, the latest first. With no player or side given, both sides' count.
    pub fn suspects(&mut self, filter: &Filter, most: usize) -> Result<Vec<Suspect>, LibraryError> {
        self.searching(|sql, catalogue| {
            let mut games = Matcher::new(sql, catalogue, filter)?.select(catalogue);
            games.retain(|chosen| chosen.game.reviewed != Reviewed::No);
            games.sort_by_cached_key(|chosen| std::cmp::Reverse(chosen.game.chronology()));
            let mut is_known = sql.prepare_cached("SELECT 1 FROM problems WHERE position = ?")?;
            let mut positions = HashSet::new();
            let mut suspects = Vec::new();
            for Selected { game, side } in games {
                let record = store::record(sql, game.id)?;
                for review in ReviewSummary::of(&record, &VerdictScale::default()).moves {
                    let is_costly = review.loss >= LEAST_LOSS
                        && review.scale.win_rate(review.before, review.color) >= STILL_PLAYABLE;
                    if (review.color == side || !filter.has_one_side())
                        && (is_costly || review.missed_mate)
                        && let Some(suspect) = Suspect::new(&game, &record, review)
                        && let key = suspect.history.position().key()
                        && positions.insert(key)
                        && !is_known.exists([key.cast_signed()])?
                    {
                        suspects.push(suspect);
                    }
                }
                if suspects.len() >= most {
                    break;
                }
            }
            Ok(suspects)
        })
    }
}
