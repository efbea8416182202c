//! What one engine made of one position.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Case, Goal};
use crate::pool::{Breakdown, IsolatedSearch};
use crate::shogi::{Move, Position, Score};
use crate::tr;
use crate::usi::{Answer, Preference};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// Or why it has none that counts.
    pub answer: Result<Answer, String>,
    /// It begins with the answer's move.
    pub line: Vec<Move>,
    pub score: Option<Score>,
    /// The end of the search.
    pub end: Moment,
    /// Since when the engine has been right without a break, if its answer is right.
    pub solved: Option<Moment>,
}

/// A point in a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// By our own clock, from `go`.
    pub time: Duration,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

impl Attempt {
    pub fn judge(case: &Case, search: IsolatedSearch) -> Self {
        let IsolatedSearch { answer, elapsed, thinking, preferences } = search;
        let position = case.game.position();
        let answer = match answer {
            Ok(Answer::Illegal(text)) => Err(tr!("suite-illegal", text = text)),
            Ok(answer) => Ok(answer),
            Err(Breakdown::Failed(explanation)) => Err(explanation),
            Err(Breakdown::Late) => Err(tr!("suite-late")),
        };
        let best = thinking.lines.into_iter().next().unwrap_or_default();
        let (line, score) = match &answer {
            Ok(Answer::Move { mv, .. }) if best.moves.first() == Some(mv) => (best.moves, best.score),
            Ok(Answer::Move { mv, .. }) => (vec![*mv], best.score),
            Ok(Answer::Mate(moves)) => {
                let plies = Some(moves.len() as u32);
                (moves.clone(), Some(Score::Mate { winner: position.turn(), plies }))
            }
            Ok(Answer::Resign | Answer::Win) => (Vec::new(), best.score),
            _ => (Vec::new(), None),
        };
        let end = Moment { time: elapsed, depth: thinking.depth, nodes: thinking.nodes };
        let mut attempt = Self { answer, line, score, end, solved: None };
        if let Some(goal) = case.goal.as_ref().filter(|goal| attempt.meets(goal, position)) {
            attempt.solved = Some(right_since(goal, &preferences).unwrap_or(end));
        }
        attempt
    }

    fn meets(&self, goal: &Goal, position: &Position) -> bool {
        match goal {
            Goal::Moves(moves) => self.line.first().is_some_and(|mv| moves.contains(mv)),
            Goal::Mate => {
                matches!(self.score, Some(Score::Mate { winner, .. }) if winner == position.turn())
                    && !self.line.is_empty()
                    && position.checks_throughout(&self.line)
            }
            Goal::NoMate => self.answer == Ok(Answer::NoMate),
        }
    }

    /// The answer as USI has it: a move, `resign`, `win`, `nomate` or `timeout`.
    pub fn word(&self) -> Option<String> {
        let word = match self.answer.as_ref().ok()? {
            Answer::Resign => "resign",
            Answer::Win => "win",
            Answer::NoMate => "nomate",
            Answer::MateUnknown => "timeout",
            _ => return self.line.first().map(Move::to_string),
        };
        Some(word.to_owned())
    }

    pub(super) fn json(&self, has_goal: bool) -> Value {
        json!({
            "move": self.word(),
            "solved": has_goal.then_some(self.solved.is_some()),
            "solved_at": self.solved.map(Moment::json),
            "score": self.score.map(Score::json),
            "pv": self.line,
            "searched": self.end.json(),
            "error": self.answer.as_ref().err(),
        })
    }
}

impl Moment {
    /// For example `0.125 s`.
    pub fn seconds(self) -> String {
        tr!("suite-seconds", seconds = format!("{:.3}", self.time.as_secs_f64()))
    }

    fn json(self) -> Value {
        json!({ "time_ms": self.time.as_millis() as u64, "depth": self.depth, "nodes": self.nodes })
    }
}

/// The first of the right preferences with which the search ended.
fn right_since(goal: &Goal, preferences: &[Preference]) -> Option<Moment> {
    let is_right = |preference: &&Preference| match goal {
        Goal::Moves(moves) => preference.mv.is_some_and(|mv| moves.contains(&mv)),
        Goal::Mate => preference.claims_mate,
        Goal::NoMate => false,
    };
    let &Preference { time, depth, nodes, .. } = preferences.iter().rev().take_while(is_right).last()?;
    Some(Moment { time, depth, nodes })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shogi::Color;
    use crate::usi::{PvLine, Thinking};

    /// An engine that prefers each of `moves` in turn, one a second, and then plays `played`.
    fn attempt(case: &Case, moves: &[&str], played: &str, score: Score) -> Attempt {
        let mv = played.parse().unwrap();
        let prefer = |(second, mv): (u64, &&str)| Preference {
            mv: mv.parse().ok(),
            claims_mate: false,
            time: Duration::from_secs(second),
            depth: None,
            nodes: None,
        };
        let line = PvLine { moves: vec![mv], score: Some(score), ..PvLine::default() };
        let search = IsolatedSearch {
            answer: Ok(Answer::Move { mv, ponder: None }),
            elapsed: Duration::from_secs(10),
            thinking: Thinking { lines: vec![line], ..Thinking::default() },
            preferences: (1..).zip(moves).map(prefer).collect(),
        };
        Attempt::judge(case, search)
    }

    fn case(position: &str, goal: Goal) -> Case {
        Case { name: String::new(), game: position.parse().unwrap(), goal: Some(goal) }
    }

    #[test]
    fn a_position_is_solved_from_the_last_time_that_the_engine_was_wrong() {
        let case = case("startpos", Goal::Moves(vec!["7g7f".parse().unwrap(), "2g2f".parse().unwrap()]));
        let second = |moves, played| Some(attempt(&case, moves, played, Score::Cp(0)).solved?.time.as_secs());

        assert_eq!(second(&["7g7f", "1g1f", "2g2f", "7g7f"], "7g7f"), Some(3));
        assert_eq!(second(&["1g1f"], "7g7f"), Some(10));
        assert_eq!(second(&[], "2g2f"), Some(10));
        assert_eq!(second(&["7g7f"], "1g1f"), None);
    }

    #[test]
    fn a_playing_engine_solves_a_mate_by_claiming_one_that_goes_by_checks() {
        let case = case("4k4/9/4P4/9/9/9/9/9/9 b G 1", Goal::Mate);
        let mate = Score::Mate { winner: Color::Black, plies: None };
        let is_solved = |played, score| attempt(&case, &[], played, score).solved.is_some();

        assert!(is_solved("G*5b", mate));
        assert!(!is_solved("G*5b", Score::Cp(900)));
        assert!(!is_solved("G*5e", mate));
    }
}
