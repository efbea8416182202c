//! Bringing back what engines have found before, for the position on the board and for the graph.

use std::collections::HashMap;

use super::analysts::{Analysis, Analyst};
use super::remembered;
use crate::gui::shell::{Shell, TabId};
use crate::record::{Document, NodeId, Step};
use crate::service::{Finding, Fingerprint, FoundScore, Task};
use crate::shogi::Position;

/// The graph of a longer line has remembered scores up to this ply.
const MOST_PLIES: usize = 2_000;

#[derive(Clone, Copy, PartialEq)]
struct BoardQuestion {
    tab: TabId,
    node: NodeId,
    key: u64,
    revision: u64,
}

/// Every engine's finding for the position on the board.
#[derive(Default)]
pub struct Recall {
    asked: Option<(BoardQuestion, Task<Vec<Finding>>)>,
    findings: Vec<Finding>,
    /// The key of the position that those are for.
    answered: Option<u64>,
    /// The most height that findings have needed on this occasion. They keep it, so that no panel moves at each step.
    pub room: f32,
    occasion: Option<Occasion>,
}

#[derive(PartialEq)]
struct Occasion {
    tab: TabId,
    is_shown: bool,
    engines: Vec<Option<Fingerprint>>,
}

#[derive(Clone, Copy, PartialEq)]
struct LineQuestion {
    tab: TabId,
    shape: u64,
    end: Option<NodeId>,
    engine: Fingerprint,
    is_shown: bool,
}

/// What ties one analyst to its findings.
#[derive(Default)]
pub struct OwnRecall {
    /// Who it would be if it were started now: nobody, if it is gone from the list of engines.
    pub expected: Option<Option<Task<Fingerprint>>>,
    /// Whose its scores are.
    pub fingerprint: Option<Fingerprint>,
    asked: Option<(LineQuestion, Task<Vec<FoundScore>>)>,
    pub finding: Option<Finding>,
}

impl Recall {
    pub fn findings(&self, position: &Position) -> &[Finding] {
        if self.is_answered(position) { &self.findings } else { &[] }
    }

    pub fn is_answered(&self, position: &Position) -> bool {
        self.answered == Some(position.key())
    }

    fn follow(&mut self, tab: TabId, document: &Document, shell: &mut Shell) {
        let store = shell.service.findings();
        let (node, key) = document.line()[document.ply()];
        let question = BoardQuestion { tab, node, key, revision: store.revision() };
        self.asked.take_if(|(asked, _)| *asked != question);
        let (_, answer) =
            self.asked.get_or_insert_with(|| (question, store.recall(document.record().clone(), node)));
        if let Some(findings) = answer.take() {
            self.findings = findings;
            self.answered = Some(key);
        }
        if let Some(trouble) = store.take_trouble() {
            shell.toasts.error(trouble);
        }
    }
}

impl OwnRecall {
    /// Has all asked for again.
    pub fn reset(&mut self) {
        self.asked = None;
        self.finding = None;
    }
}

impl Analyst {
    /// Drops the scores of an engine that it no longer is.
    fn identify(&mut self, shell: &Shell) {
        if self.running.is_none() && self.recall.expected.is_none() {
            let launch = shell.engines.resolve(&self.choice.engine).ok();
            self.recall.expected = Some(launch.map(|launch| shell.service.findings().fingerprint(launch)));
        }
        let now = match self.analyser() {
            Some(analyser) => analyser.fingerprint(),
            None => self.recall.expected.iter().flatten().find_map(Task::get).copied(),
        };
        if let Some(now) = now
            && self.recall.fingerprint.replace(now).is_some_and(|before| before != now)
        {
            self.forget_scores();
        }
    }

    fn recall_scores(&mut self, tab: TabId, document: &Document, is_shown: bool, shell: &Shell) {
        let Some(engine) = self.recall.fingerprint else { return };
        let end = document.line().last().map(|&(node, _)| node);
        let question = LineQuestion { tab, shape: document.shape(), end, engine, is_shown };
        self.recall.asked.take_if(|(asked, _)| *asked != question);
        let (_, answer) = self.recall.asked.get_or_insert_with(|| {
            // A record's own scores, such as a review's, stand until the user asks for analysis.
            let is_wanted = |node: NodeId| is_shown || document.record()[node].notes().score().is_none();
            let moves = document.line().iter().take(MOST_PLIES);
            let moves = moves.filter(|&&(node, _)| !matches!(document.record()[node].step(), Step::End(_)));
            let mut keys = HashMap::new();
            for &(node, key) in moves {
                // A position that the line repeats may be a draw here.
                keys.entry(key).and_modify(|is_asked| *is_asked = false).or_insert_with(|| is_wanted(node));
            }
            keys.retain(|_, is_asked| *is_asked);
            (question, shell.service.findings().scores(engine, keys.into_keys().collect()))
        });
        for FoundScore { key, score, depth } in answer.take().unwrap_or_default() {
            self.note_score(key, score, Some(depth));
        }
    }
}

impl Analysis {
    /// `document` is the active tab's record, unless the user is to think unaided there.
    pub fn recall(&mut self, tab: TabId, document: Option<&Document>, shell: &mut Shell) {
        let is_shown = self.is_shown();
        if is_shown || document.is_some() {
            for analyst in &mut self.analysts {
                analyst.identify(shell);
            }
        }
        let Some(document) = document.filter(|_| shell.settings.analysis.remembers) else {
            self.recall = Recall::default();
            for analyst in &mut self.analysts {
                analyst.recall.finding = None;
            }
            return;
        };
        self.recall.follow(tab, document, shell);
        let position = document.position();
        let findings =
            if self.restriction.holds_in(&position) { &[] } else { self.recall.findings(&position) };
        for analyst in &mut self.analysts {
            let own = findings.iter().find(|finding| Some(finding.fingerprint) == analyst.recall.fingerprint);
            analyst.recall.finding = own.cloned();
            analyst.recall_scores(tab, document, is_shown, shell);
        }
        let engines = self.analysts.iter().map(|analyst| analyst.recall.fingerprint).collect();
        let occasion = Some(Occasion { tab, is_shown, engines });
        let before = if self.recall.occasion == occasion { self.recall.room } else { 0.0 };
        self.recall.room = before.max(remembered::height(self, &position));
        self.recall.occasion = occasion;
    }

    /// The findings that no analyst's card shows.
    pub fn other_findings<'a>(&'a self, position: &Position) -> impl Iterator<Item = &'a Finding> + use<'a> {
        let has_card = |finding: &Finding| {
            let is_own = |analyst: &Analyst| analyst.recall.fingerprint == Some(finding.fingerprint);
            self.analysts
                .iter()
                .any(|analyst| (self.is_on || analyst.analyser().is_some()) && is_own(analyst))
        };
        self.recall.findings(position).iter().filter(move |finding| !has_card(finding))
    }

    pub(super) fn forget(&mut self, shell: &mut Shell) {
        shell.service.findings().forget();
        self.recall = Recall::default();
        for index in 0..self.analysts.len() {
            self.end_analyst(index, shell);
            self.analysts[index].forget_scores();
        }
    }
}
