//! What a tab is being studied with: a review, a search for mate, or its mistakes as puzzles.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::config::EngineChoice;
use crate::game::Limits;
use crate::record::{NodeId, Revision};
use crate::review::{Attempt, Puzzle, ReviewSummary, VerdictScale};
use crate::search::mate::{MateResult, SecondSolutions};
use crate::service::{Analyser, Job, Review};
use crate::shogi::{ByColor, Move};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReviewForm {
    pub engine: EngineChoice,
    /// For each position.
    pub limits: Limits,
    pub scale: VerdictScale,
}

impl Default for ReviewForm {
    fn default() -> Self {
        let limits = Limits { movetime: Some(std::time::Duration::from_millis(300)), ..Limits::default() };
        Self { engine: EngineChoice::default(), limits, scale: VerdictScale::default() }
    }
}

/// Something that another thread is working out.
pub enum Awaited<T> {
    Working(Job<T>),
    Done(T),
}

impl<T> Awaited<T> {
    pub fn poll(&mut self) {
        if let Self::Working(job) = self
            && let Some(value) = job.take()
        {
            *self = Self::Done(value);
        }
    }

    pub fn done(&self) -> Option<&T> {
        match self {
            Self::Working(_) => None,
            Self::Done(value) => Some(value),
        }
    }
}

#[derive(Default)]
pub struct Study {
    pub review: Option<Review>,
    /// The record as the last review found it.
    pub before_review: Revision,
    /// The games of a folder's review, as they are finished.
    pub folder: Option<Vec<ReviewedGame>>,
    /// The record's review, with the revision and the scale that it is for.
    pub summary: Option<(Revision, VerdictScale, ReviewSummary)>,
    pub mate: Option<MateSearch>,
    pub training: Option<Training>,
}

impl Study {
    /// The summary, if the record has been reviewed.
    pub fn summary(&self) -> Option<&ReviewSummary> {
        self.summary.as_ref().map(|(.., summary)| summary).filter(|summary| !summary.moves.is_empty())
    }

    /// Of one side, or of either.
    pub fn has_mistakes(&self, side: Option<crate::shogi::Color>) -> bool {
        let mut moves = self.summary().into_iter().flat_map(|summary| &summary.moves);
        moves.any(|review| review.is_mistake() && side.is_none_or(|side| review.color == side))
    }
}

pub struct ReviewedGame {
    pub path: PathBuf,
    pub accuracy: ByColor<Option<f64>>,
}

pub struct MateSearch {
    pub node: NodeId,
    pub solver: Solver,
    pub seconds: Option<Awaited<SecondSolutions>>,
}

pub enum Solver {
    Own(Awaited<MateResult>),
    Engine(Analyser),
    Failed(String),
}

impl MateSearch {
    pub fn solution(&self) -> Option<&Vec<Move>> {
        if let MateResult::Mate { moves, .. } = self.result()? { Some(moves) } else { None }
    }

    pub fn result(&self) -> Option<&MateResult> {
        match &self.solver {
            Solver::Own(result) => result.done(),
            _ => None,
        }
    }
}

pub struct Training {
    pub puzzles: Vec<Puzzle>,
    pub index: usize,
    pub stage: Stage,
    /// The puzzles that were solved, by their place.
    pub solved: std::collections::BTreeSet<usize>,
}

pub enum Stage {
    Thinking,
    Judging(Move, Analyser),
    Judged(Move, Attempt),
    Revealed,
}

impl Training {
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzles[self.index]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum StudyAction {
    Review(ReviewForm),
    CancelReview,
    /// With the built-in solver, or with an engine.
    FindMate(Option<EngineChoice>),
    ShowMate(Vec<Move>),
    FindSecondSolutions,
    CloseMate,
    /// Sets up the mistakes of one side, or of both, as puzzles.
    Train(Option<crate::shogi::Color>),
    Puzzle(usize),
    Reveal,
    CloseBook,
}
