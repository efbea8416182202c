//! The engines that follow the position on the board.

use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use super::inspector::Inspector;
use super::recall::{OwnRecall, Recall};
use super::restriction::Restriction;
use crate::config::{EngineChoice, Launch};
use crate::engine::{EngineHandle, EngineId};
use crate::gui::engines::RunningEngine;
use crate::gui::shell::TabId;
use crate::gui::stored::AnalystChoice;
use crate::record::NodeId;
use crate::service::{Analyser, Task, with_earlier};
use crate::shogi::{Bound, Position, Score};
use crate::usi::Thinking;

/// An engine's graph forgets all when it has this many positions.
const MOST_SCORES: usize = 200_000;

#[derive(Clone, Debug, PartialEq)]
pub enum AnalysisEdit {
    Add(EngineChoice),
    Replace(usize, EngineChoice),
    Lines(usize, u32),
    Restart(usize),
    Remove(usize),
}

pub struct Analyst {
    pub choice: AnalystChoice,
    /// The engine and how it was started, or why it could not be. None until it is first needed.
    pub running: Option<Result<(Analyser, Launch), String>>,
    /// Its verdict on each position that it has seen, by the position's key.
    pub scores: HashMap<u64, Score>,
    /// The depth of each of those.
    depths: HashMap<u64, Option<u32>>,
    pub(super) recall: OwnRecall,
}

impl From<AnalystChoice> for Analyst {
    fn from(choice: AnalystChoice) -> Self {
        Self {
            choice,
            running: None,
            scores: HashMap::new(),
            depths: HashMap::new(),
            recall: OwnRecall::default(),
        }
    }
}

impl Analyst {
    pub fn name(&self) -> String {
        self.choice.engine.label()
    }

    pub fn analyser(&self) -> Option<&Analyser> {
        self.running.as_ref()?.as_ref().ok().map(|(analyser, _)| analyser)
    }

    pub fn engine(&self) -> Option<&EngineHandle> {
        self.analyser().map(Analyser::engine)
    }

    /// Whether it can give several lines, as far as is known.
    pub fn has_multipv(&self) -> bool {
        self.engine().and_then(EngineHandle::identity).is_none_or(|identity| identity.multipv().is_some())
    }

    /// Whether it was started as `launch` would start it now.
    pub fn runs_as(&self, launch: Option<Launch>) -> bool {
        matches!(&self.running, Some(Ok((_, used))) if Some(used) == launch.as_ref())
    }

    /// Its search of `position`, with the lines of an earlier one until it is as deep.
    pub fn best(&self, position: &Position) -> Option<Arc<Thinking>> {
        let live = self.analyser()?.best(position);
        let remembered = self.recall.finding.as_ref().map(|finding| &*finding.thinking);
        let Some(remembered) = remembered.filter(|thinking| thinking.position == *position) else {
            return live;
        };
        let live = live.unwrap_or_else(|| Arc::new(Thinking::new(*position)));
        Some(with_earlier(live, Some(remembered), Some(self.choice.lines)))
    }

    /// A bound is no score for a graph, but it is better than none.
    pub fn note(&mut self, thinking: &Thinking) {
        if let Some(line) = thinking.lines.first()
            && let Some(score) = line.score
        {
            self.note_score(
                thinking.position.key(),
                score,
                line.depth.filter(|_| line.bound == Bound::Exact),
            );
        }
    }

    pub(super) fn note_score(&mut self, key: u64, score: Score, depth: Option<u32>) {
        if self.scores.len() >= MOST_SCORES {
            self.forget_scores();
        }
        let known = self.depths.entry(key).or_default();
        if depth >= *known {
            *known = depth;
            self.scores.insert(key, score);
        }
    }

    pub(super) fn forget_scores(&mut self) {
        self.scores.clear();
        self.depths.clear();
        self.recall.reset();
    }
}

#[derive(Default)]
pub struct Analysis {
    pub analysts: Vec<Analyst>,
    pub is_on: bool,
    /// The list of engines has changed since the analysts were last compared with it.
    pub engines_changed: bool,
    /// Why no engine can be given the position on the board.
    pub obstacle: Option<String>,
    /// The mate and the threat of mate in the position with this key.
    pub mates: Option<(u64, Task<crate::search::mate::MateStatus>)>,
    pub restriction: Restriction,
    pub inspector: Option<Inspector>,
    pub(super) recall: Recall,
    /// What the analysts were last told to follow.
    pub(super) followed: Option<Followed>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Followed {
    pub tab: TabId,
    pub node: Option<NodeId>,
    pub key: u64,
    pub limit: Option<Duration>,
    pub remembers: bool,
}

impl Analysis {
    pub fn new(choices: &[AnalystChoice]) -> Self {
        Self { analysts: choices.iter().cloned().map(Into::into).collect(), ..Self::default() }
    }

    pub fn running(&self) -> Vec<RunningEngine> {
        let running = |analyst: &Analyst| {
            Some(RunningEngine {
                handle: analyst.engine()?.clone(),
                choice: Some(analyst.choice.engine.clone()),
            })
        };
        self.analysts.iter().filter_map(running).collect()
    }

    /// Whether the engines' cards are on show: they stay, with their lines, after the search is stopped.
    pub fn is_shown(&self) -> bool {
        self.is_on || self.analysts.iter().any(|analyst| analyst.running.is_some())
    }

    pub fn choices(&self) -> Vec<AnalystChoice> {
        self.analysts.iter().map(|analyst| analyst.choice.clone()).collect()
    }

    pub fn with_engine(&mut self, id: EngineId) -> Option<&mut Analyst> {
        self.analysts.iter_mut().find(|analyst| analyst.engine().is_some_and(|engine| engine.id() == id))
    }
}
