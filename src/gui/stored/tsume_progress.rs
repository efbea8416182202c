//! What the user has solved of the mating problems.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::config::Stored;
use crate::shogi::Position;
use crate::tsume::Grade;

/// The best result at one problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProblemResult {
    pub grade: Grade,
    pub plies: u16,
    pub seconds: u32,
}

/// By the problem's SFEN, so that a result outlives the renaming or reordering of its set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TsumeProgress(BTreeMap<String, ProblemResult>);

impl Stored for TsumeProgress {
    const FILE: &'static str = "tsume.ron";
    const VERSION: u32 = 1;
}

impl ProblemResult {
    pub fn is_solved(self) -> bool {
        self.grade > Grade::AnswerSeen
    }

    pub fn points(self) -> usize {
        self.grade.points(self.plies.into())
    }

    /// The higher grade, or else the shorter time.
    pub fn best_of(self, earlier: Option<Self>) -> Self {
        earlier.filter(|it| (it.grade, self.seconds) >= (self.grade, it.seconds)).unwrap_or(self)
    }
}

impl TsumeProgress {
    pub fn of(&self, problem: &Position) -> Option<ProblemResult> {
        self.0.get(&problem.sfen()).copied()
    }

    pub fn count(&mut self, problem: &Position, result: ProblemResult) {
        self.0.insert(problem.sfen(), result.best_of(self.of(problem)));
    }
}
