//! The ways in which a tournament ends a game before the rules of shogi do.

use std::time::Duration;

use super::{Outcome, Reason};
use crate::record::Ending;
use crate::shogi::{ByColor, Color, History, Repetition, Score, Side};
use crate::tr;

/// When a side resigns by the engines' scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Resign {
    pub threshold_cp: u32,
    /// How many moves in a row of each engine must be at or past the threshold.
    pub moves: u32,
    /// Whether the winner must agree. Otherwise the loser's own scores count.
    pub two_sided: bool,
}

/// When a game is drawn by the engines' scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct ScoreDraw {
    /// How far from even a score may be.
    pub threshold_cp: u32,
    /// How many moves in a row of each engine must be within the threshold.
    pub moves: u32,
    /// No shorter game is drawn.
    pub min_plies: u32,
}

#[derive(Clone, Debug)]
pub struct Adjudicator {
    resign: Option<Resign>,
    draw: Option<ScoreDraw>,
    /// How many plies in a row have been scored as even.
    even: u32,
    /// The occurrence of a position that draws.
    occurrences: usize,
    /// For each side, how many moves in a row each engine has seen it losing.
    losing: ByColor<ByColor<u32>>,
}

/// Who is to blame for a timeout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum TimeoutOrigin {
    /// The engine was later than any stall of ours can explain.
    EngineDeadline,
    /// A stall of ours could explain it.
    Unknown,
    /// The engine stopped answering in a search with no clock.
    Transport,
}

impl Default for Resign {
    fn default() -> Self {
        Self { threshold_cp: 2000, moves: 8, two_sided: true }
    }
}

impl Default for ScoreDraw {
    fn default() -> Self {
        Self { threshold_cp: 20, moves: 8, min_plies: 120 }
    }
}

impl Adjudicator {
    pub fn new(resign: Option<Resign>, occurrences: usize) -> Self {
        Self { resign, draw: None, even: 0, occurrences, losing: ByColor::default() }
    }

    /// With `draw` too, for a game whose first position is `earlier_plies` into it.
    pub fn drawing(self, draw: Option<ScoreDraw>, earlier_plies: u32) -> Self {
        let draw =
            draw.map(|rule| ScoreDraw { min_plies: rule.min_plies.saturating_sub(earlier_plies), ..rule });
        Self { draw, ..self }
    }

    /// The outcome, if the game ends after its last move, which its player gave `score`.
    pub fn verdict(&mut self, game: &History, score: Option<Score>) -> Option<Outcome> {
        // Perpetual check is played on to the fourth occurrence, where the rules punish it.
        if self.occurrences < 4 && game.repetition_at(self.occurrences) == Some(Repetition::Draw) {
            let explanation = tr!("outcome-early-repetition", count = self.occurrences);
            return Some(Outcome::drawn(Reason::Repetition, Ending::Repetition, explanation));
        }
        let draw = self.draw(game, score);
        self.resignation(game, score).or(draw)
    }

    fn draw(&mut self, game: &History, score: Option<Score>) -> Option<Outcome> {
        let rule = self.draw?;
        let is_even = matches!(score, Some(Score::Cp(cp)) if cp.unsigned_abs() <= rule.threshold_cp);
        self.even = if is_even { self.even + 1 } else { 0 };
        (self.even / 2 >= rule.moves && game.moves().len() >= rule.min_plies as usize).then(|| {
            let explanation = tr!("outcome-score-draw", cp = rule.threshold_cp, count = rule.moves);
            Outcome::drawn(Reason::ScoreDraw, Ending::Draw, explanation)
        })
    }

    fn resignation(&mut self, game: &History, score: Option<Score>) -> Option<Outcome> {
        let rule = self.resign?;
        let turn = game.position().turn();
        // A claim of mate counts as one move past the threshold, since engines get those wrong too.
        let loser = match score {
            Some(Score::Mate { winner, .. }) => Some(!winner),
            Some(Score::Cp(cp)) if cp.unsigned_abs() >= rule.threshold_cp => {
                Some(if cp > 0 { Color::White } else { Color::Black })
            }
            _ => None,
        };
        for side in Color::ALL {
            let streak = &mut self.losing[side][!turn];
            *streak = if loser == Some(side) { *streak + 1 } else { 0 };
        }
        // Only the side to move can resign.
        let agrees = |engine: Color| self.losing[turn][engine] >= rule.moves;
        (agrees(turn) && (agrees(!turn) || !rule.two_sided)).then(|| {
            let cause = tr!(
                "outcome-adjudicated",
                side = game.side(turn).name(),
                cp = rule.threshold_cp,
                count = rule.moves
            );
            Outcome::won(game.side(!turn), Reason::Adjudication, Ending::Resign, cause)
        })
    }
}

impl TimeoutOrigin {
    /// The origin of an answer that was `overrun` late while we stalled for `stalled`, if that is known.
    pub fn of(overrun: Duration, stalled: Option<Duration>) -> Self {
        match stalled {
            Some(stalled) if stalled.is_zero() || overrun > stalled => Self::EngineDeadline,
            _ => Self::Unknown,
        }
    }

    /// ShogiArena's name for it.
    pub fn key(self) -> &'static str {
        match self {
            Self::EngineDeadline => "engine_deadline",
            Self::Unknown => "unknown",
            Self::Transport => "transport_timeout",
        }
    }
}

impl Outcome {
    /// `side` gave no answer in time. It loses only if the fault is surely its own.
    pub fn timeout_from(side: Side, origin: TimeoutOrigin) -> Self {
        let void = |explanation| Self::drawn(Reason::Timeout, Ending::Interrupt, explanation);
        let outcome = match origin {
            TimeoutOrigin::EngineDeadline => Self::timeout(side),
            TimeoutOrigin::Unknown => void(tr!("outcome-stalled", side = side.name())),
            TimeoutOrigin::Transport => void(tr!("outcome-silent", side = side.name())),
        };
        Self { origin: Some(origin), ..outcome }
    }

    /// `side` may overstep its time, but gave no answer at all.
    pub fn tolerated_silence(side: Side) -> Self {
        Self::drawn(Reason::Adjudication, Ending::Draw, tr!("outcome-waited", side = side.name()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply at which a game with these scores is given up, and its winner.
    fn ends(two_sided: bool, scores: &[Option<i32>]) -> Option<(usize, Option<Color>)> {
        ends_under(Adjudicator::new(Some(Resign { threshold_cp: 800, moves: 2, two_sided }), 4), scores)
    }

    fn ends_under(mut adjudicator: Adjudicator, scores: &[Option<i32>]) -> Option<(usize, Option<Color>)> {
        let mut game = History::default();
        scores.iter().find_map(|score| {
            game.play(game.position().legal_moves().last().unwrap()).unwrap();
            Some((game.moves().len(), adjudicator.verdict(&game, score.map(Score::Cp))?.winner))
        })
    }

    #[test]
    fn both_engines_must_agree_unless_the_losers_word_is_enough() {
        assert_eq!(ends(true, &[Some(-800); 8]), Some((4, Some(Color::White))));
        let black_despairs = [Some(-900), Some(0)].repeat(4);
        assert_eq!(ends(true, &black_despairs), None);
        assert_eq!(ends(false, &black_despairs), Some((4, Some(Color::White))));
        assert_eq!(ends(false, &[Some(30_000), Some(0)].repeat(4)), None);
    }

    #[test]
    fn a_move_without_a_score_starts_the_count_again() {
        let mut scores = [Some(-900); 8];
        scores[2] = None;
        assert_eq!(ends(true, &scores), Some((8, Some(Color::White))));
    }

    #[test]
    fn a_draw_needs_even_scores_from_both_engines_and_a_game_that_is_long_enough() {
        let ends = |min_plies, earlier_plies, scores: &[Option<i32>]| {
            let rule = ScoreDraw { threshold_cp: 10, moves: 2, min_plies };
            ends_under(Adjudicator::new(None, 4).drawing(Some(rule), earlier_plies), scores)
        };
        let even = [Some(10), Some(-10)].repeat(4);
        assert_eq!(ends(0, 0, &even), Some((4, None)));
        assert_eq!(ends(7, 0, &even), Some((7, None)));
        assert_eq!(ends(105, 100, &even), Some((5, None)));
        assert_eq!(ends(0, 0, &[Some(0), Some(11)].repeat(4)), None);
        assert_eq!(ends(0, 0, &[Some(0), Some(0), Some(0), None].repeat(2)), None);
    }

    #[test]
    fn an_early_repetition_draws_but_not_under_perpetual_check() {
        let verdict = |game: &str| Adjudicator::new(None, 2).verdict(&game.parse().unwrap(), None);
        assert_eq!(verdict("startpos moves 2h3h 8b7b 3h2h 7b8b").unwrap().reason, Reason::Repetition);
        assert_eq!(verdict("8k/9/9/9/9/9/9/9/K6R1 b - moves 2i1i 1a2a 1i2i 2a1a"), None);
    }
}
