//! What several engines made of a suite, as far as they have come.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Attempt, Goal, Suite};
use crate::record::{Evaluation, NodeId, Record, Source, Step};
use crate::shogi::notation::Notation;
use crate::shogi::{Color, Move, Score};
use crate::text::one_line;
use crate::tr;

#[derive(Clone, Debug)]
pub struct Results {
    pub suite: Arc<Suite>,
    pub engines: Vec<Tally>,
    /// For each engine, a place for each position.
    attempts: Vec<Vec<Option<Arc<Attempt>>>>,
}

/// How one engine stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// No two engines have the same.
    pub name: String,
    pub solved: usize,
    /// The positions with a right answer that it has searched.
    pub total: usize,
    pub searched: usize,
    /// The searches that gave no answer that counts.
    pub failed: usize,
    /// The sum of the times at which it solved positions.
    pub solving_time: Duration,
    pub search_time: Duration,
    /// Why it could not go on.
    pub error: Option<String>,
}

/// Two engines' scores of one position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disagreement {
    pub index: usize,
    pub scores: [Score; 2],
    /// How far apart they are, in points of win rate. In centipawns, won positions would crowd out all others.
    pub points: f64,
}

impl Tally {
    pub fn mean_solving_time(&self) -> Option<Duration> {
        self.solving_time.checked_div(self.solved as u32)
    }

    /// For example `8 of 10 solved, after 0.125 s on average`.
    pub fn summary(&self) -> String {
        let mut parts = vec![match self.mean_solving_time() {
            _ if self.total == 0 => tr!("suite-searched", count = self.searched),
            None => tr!("suite-solved", solved = self.solved, total = self.total),
            Some(time) => {
                let seconds = format!("{:.3}", time.as_secs_f64());
                tr!("suite-solved-in", solved = self.solved, total = self.total, seconds = seconds)
            }
        }];
        if self.failed > 0 {
            parts.push(tr!("suite-failed", count = self.failed));
        }
        parts.join(" · ")
    }

    fn json(&self) -> Value {
        json!({
            "name": self.name,
            "solved": self.solved,
            "total": self.total,
            "searched": self.searched,
            "failed": self.failed,
            "solving_ms": self.solving_time.as_millis() as u64,
            "search_ms": self.search_time.as_millis() as u64,
            "error": self.error,
        })
    }
}

impl Results {
    pub fn new(suite: Arc<Suite>, names: impl IntoIterator<Item = String>) -> Self {
        let mut engines = Vec::<Tally>::new();
        for name in names {
            let mut name = one_line(&name);
            if engines.iter().any(|engine| engine.name == name) {
                name = format!("{name} ({})", engines.len() + 1);
            }
            engines.push(Tally { name, ..Tally::default() });
        }
        Self { attempts: vec![vec![None; suite.cases.len()]; engines.len()], suite, engines }
    }

    pub fn add(&mut self, engine: usize, index: usize, attempt: Attempt) {
        let tally = &mut self.engines[engine];
        tally.searched += 1;
        tally.total += usize::from(self.suite.cases[index].goal.is_some());
        tally.failed += usize::from(attempt.answer.is_err());
        tally.search_time += attempt.end.time;
        if let Some(moment) = attempt.solved {
            tally.solved += 1;
            tally.solving_time += moment.time;
        }
        self.attempts[engine][index] = Some(Arc::new(attempt));
    }

    /// Each engine's attempt at one position.
    pub fn attempts(&self, index: usize) -> impl Iterator<Item = Option<&Attempt>> {
        self.attempts.iter().map(move |attempts| attempts[index].as_deref())
    }

    /// Whether some engine has tried the position, and has missed its right answer or has failed.
    pub fn is_missed(&self, index: usize) -> bool {
        let has_goal = self.suite.cases[index].goal.is_some();
        let misses = |attempt: &Attempt| attempt.answer.is_err() || has_goal && attempt.solved.is_none();
        self.attempts(index).flatten().any(misses)
    }

    /// Each position that both `engines` have scored, the largest disagreement first.
    pub fn disagreements(&self, engines: [usize; 2]) -> Vec<Disagreement> {
        let compare = |index: usize| {
            let [first, second] = engines.map(|engine| self.attempts.get(engine)?[index].as_ref()?.score);
            let scores = [first?, second?];
            let [first, second] = scores.map(|score| score.win_rate(Color::Black));
            Some(Disagreement { index, scores, points: 100.0 * (first - second).abs() })
        };
        let mut all: Vec<_> = (0..self.suite.cases.len()).filter_map(compare).collect();
        all.sort_by(|one, other| other.points.total_cmp(&one.points));
        all
    }

    /// A record of one position, with the right moves and each engine's line as its variations, and its node there.
    pub fn record(&self, index: usize, notation: Notation) -> (Record, NodeId) {
        let case = &self.suite.cases[index];
        let mut record = Record::from(&case.game);
        let here = record.end_of_main_line();
        let mut comment = Vec::from_iter(case.right_answer(notation));
        if let Some(Goal::Moves(moves)) = &case.goal {
            for &mv in moves {
                add_line(&mut record, here, &[mv]);
            }
        }
        for (Tally { name, .. }, attempt) in self.engines.iter().zip(self.attempts(index)) {
            let Some(attempt) = attempt else { continue };
            add_line(&mut record, here, &attempt.line);
            let answer = match (&attempt.answer, attempt.line.first()) {
                (Err(reason), _) => reason.clone(),
                (_, Some(&mv)) => case.write(mv, notation),
                _ => attempt.word().unwrap_or_default(),
            };
            let score = attempt.score.map(|score| format!(" ({score})")).unwrap_or_default();
            comment.push(format!("{name}: {answer}{score}"));
            record[here].notes_mut().evaluations.extend(attempt.score.map(|score| Evaluation {
                engine: Some(name.clone()),
                depth: attempt.end.depth,
                nodes: attempt.end.nodes,
                line: attempt.line.clone(),
                ..Evaluation::new(Source::Analysis, score)
            }));
        }
        record[here].notes_mut().comment = comment.join("\n");
        (record, here)
    }

    /// Its `disagreements` are those of the first two engines.
    pub fn json(&self) -> Value {
        let mut positions = Vec::new();
        for (index, case) in self.suite.cases.iter().enumerate() {
            let results = self.attempts(index).map(|attempt| Some(attempt?.json(case.goal.is_some())));
            positions.push(json!({
                "name": case.name,
                "position": case.game.usi(),
                "right": case.goal.as_ref().map(Goal::json),
                "results": results.collect::<Vec<_>>(),
            }));
        }
        let disagreement = |Disagreement { index, points, .. }| json!({ "index": index, "points": (points * 10.0).round() / 10.0 });
        json!({
            "engines": self.engines.iter().map(Tally::json).collect::<Value>(),
            "positions": positions,
            "disagreements": self.disagreements([0, 1]).into_iter().map(disagreement).collect::<Value>(),
        })
    }
}

fn add_line(record: &mut Record, mut node: NodeId, moves: &[Move]) {
    for &mv in moves {
        node = record.add(node, Step::Move(mv));
    }
}
