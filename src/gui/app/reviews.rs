//! Reviewing games, and trying their mistakes again.

use std::path::PathBuf;

use super::App;
use crate::gui::panels::RecordPage;
use crate::gui::state::{Document, Edit, Notice, ReviewForm, ReviewedGame, Stage, Tab, Training};
use crate::record::{Editor, Field, Record};
use crate::review::{Attempt, Puzzle, ReviewSummary};
use crate::service::{Query, ReviewEnd, ReviewEvent, ReviewId, ReviewSetup};
use crate::shogi::{Color, Move};
use crate::tr;
use crate::usi::{Answer, Thinking};

impl App {
    fn review_setup(&mut self) -> Option<ReviewSetup> {
        let ReviewForm { engine, limits, scale } = self.settings.review.clone();
        let launch = self.engines.resolve(&engine).inspect_err(|error| self.toasts.error(error)).ok()?;
        // They would take the cores that the review needs.
        self.set_analysis(false);
        self.settings.layout.side_open = true;
        Some(ReviewSetup { scale, ..ReviewSetup::new(launch, limits) })
    }

    pub(super) fn review(&mut self) {
        let Some(setup) = self.review_setup() else { return };
        let review = self.service.review(setup, self.record());
        let tab = self.tab_mut();
        tab.study.before_review = tab.document.revision();
        tab.study.review = Some(review);
        tab.panel.page = RecordPage::Review;
    }

    /// The reviewed games go to a folder beside `folder`, so that the originals stay as they are.
    pub(super) fn review_folder(&mut self, folder: PathBuf) {
        let Some(setup) = self.review_setup() else { return };
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let out = folder.with_file_name(format!("{name}-reviewed"));
        let mut tab = Tab { source: Some(name), ..Tab::default() };
        tab.study.review = Some(self.service.review_files(setup, vec![folder], Some(out)));
        tab.study.folder = Some(Vec::new());
        self.add_tab(tab);
    }

    pub(super) fn review_event(&mut self, id: ReviewId, event: ReviewEvent) {
        let runs_it = |tab: &&mut Tab| tab.study.review.as_ref().is_some_and(|review| review.id() == id);
        let Some(tab) = self.tabs.iter_mut().find(runs_it) else { return };
        match event {
            ReviewEvent::Found(findings) => tab
                .document
                .change_as(Some(Field::Review(tab.study.before_review)), |record| findings.apply(record)),
            ReviewEvent::Game { path, saved, record, .. } => {
                let accuracy =
                    ReviewSummary::of(&record, &self.settings.review.scale).sides.map(|side| side.accuracy);
                tab.study
                    .folder
                    .get_or_insert_default()
                    .push(ReviewedGame { path: saved.map_or(path, |saved| saved.path), accuracy });
            }
            ReviewEvent::Problem(problem) if tab.study.folder.is_some() => {
                let notice = || Notice {
                    title: tr!("review-left-out"),
                    lines: Vec::new(),
                    help: None,
                    more: Vec::new(),
                };
                tab.notice.get_or_insert_with(notice).lines.push(problem.to_string());
            }
            ReviewEvent::Problem(problem) => self.toasts.error(problem),
            ReviewEvent::Ended(end) => {
                let Some(review) = tab.study.review.take() else { return };
                let engines = review.engines();
                let progress = review.progress();
                if end == ReviewEnd::Finished
                    && tab.study.folder.is_none()
                    && progress.skipped == progress.total
                {
                    self.toasts.tell(tr!("review-was-done"));
                }
                self.retire(engines.first());
                if let ReviewEnd::Failed(why) = end {
                    self.toasts.error(why);
                }
            }
        }
    }

    pub(super) fn keep_summary(&mut self) {
        let scale = self.settings.review.scale;
        let tab = &mut self.tabs[self.active];
        let revision = tab.document.revision();
        tab.study
            .summary
            .take_if(|(for_revision, for_scale, _)| (*for_revision, *for_scale) != (revision, scale));
        tab.study
            .summary
            .get_or_insert_with(|| (revision, scale, ReviewSummary::of(tab.document.record(), &scale)));
    }

    pub(super) fn go_to_mistake(&mut self, forward: bool) {
        let tab = self.tab_mut();
        let ply = tab.document.ply();
        let find = |summary: &ReviewSummary| {
            if forward { summary.next_mistake(ply) } else { summary.previous_mistake(ply) }
                .map(|found| found.node)
        };
        if let Some(node) = tab.study.summary().and_then(find) {
            tab.document.go_to(node);
        }
    }

    pub(super) fn train(&mut self, side: Option<Color>) {
        let mut puzzles = Puzzle::all(self.record(), &self.settings.review.scale);
        puzzles.retain(|puzzle| side.is_none_or(|side| puzzle.mistake.color == side));
        if puzzles.is_empty() {
            return self.toasts.tell(tr!("review-no-mistakes"));
        }
        self.close_analysis();
        let mut tab = Tab { source: Some(tr!("train-title")), ..Tab::default() };
        tab.study.training =
            Some(Training { puzzles, index: 0, stage: Stage::Thinking, solved: Default::default() });
        self.push_tab(tab);
        self.set_puzzle(0);
    }

    pub(super) fn set_puzzle(&mut self, index: usize) {
        let tab = self.tab_mut();
        let Some(training) = tab.study.training.as_mut().filter(|training| index < training.puzzles.len())
        else {
            return;
        };
        training.index = index;
        training.stage = Stage::Thinking;
        tab.near = training.puzzle().mistake.color;
        tab.document.replace(Editor::new(Record::from(&training.puzzle().history)));
        tab.document.step(isize::MAX);
    }

    /// Takes `mv` as the answer to the puzzle on the board, if there is one.
    pub(super) fn answer_puzzle(&mut self, mv: Move) -> bool {
        let ReviewForm { engine, limits, .. } = &self.settings.review;
        let tab = &mut self.tabs[self.active];
        let Some(training) = tab
            .study
            .training
            .as_mut()
            .filter(|training| training.puzzle().history.moves().len() == tab.document.ply())
        else {
            return false;
        };
        show(&mut tab.document, training.puzzle(), &[mv]);
        match (training.puzzle().judge(mv), self.engines.resolve(engine)) {
            (Some(attempt), _) => judged(tab, mv, attempt),
            (_, Ok(launch)) => {
                let search = self.service.search_once(launch, Query::attempt(training.puzzle(), mv, *limits));
                training.stage = Stage::Judging(mv, search);
            }
            (_, Err(error)) => self.toasts.error(error),
        }
        true
    }

    /// Hears the engine that judges an answer; `found` is none if it has failed.
    pub(super) fn answer_judged(
        &mut self,
        engine: crate::engine::EngineId,
        found: Option<(&Answer, &Thinking)>,
    ) {
        for tab in &mut self.tabs {
            if let Some(training) = &mut tab.study.training
                && let Stage::Judging(mv, search) = &training.stage
                && search.engine().id() == engine
            {
                let mv = *mv;
                match found.and_then(|(answer, best)| training.puzzle().judge_by(mv, answer, best)) {
                    Some(attempt) => judged(tab, mv, attempt),
                    None => {
                        training.stage = Stage::Thinking;
                        self.toasts.error(tr!("train-not-judged"));
                    }
                }
            }
        }
    }

    pub(super) fn reveal_solution(&mut self) {
        let tab = self.tab_mut();
        if let Some(training) = &mut tab.study.training {
            training.stage = Stage::Revealed;
            show(&mut tab.document, training.puzzle(), &training.puzzle().solution);
        }
    }
}

fn judged(tab: &mut Tab, mv: Move, attempt: Attempt) {
    let Some(training) = &mut tab.study.training else { return };
    if attempt.accepted && !matches!(training.stage, Stage::Revealed) {
        training.solved.insert(training.index);
    }
    show(&mut tab.document, training.puzzle(), &[&[mv], &attempt.line[..]].concat());
    training.stage = Stage::Judged(mv, attempt);
}

/// Puts the first of `moves` on the board, with the rest to step through. Attempts are no work to be saved.
fn show(document: &mut Document, puzzle: &Puzzle, moves: &[Move]) {
    let plies = puzzle.history.moves().len();
    document.apply(Edit::Branch(document.line()[plies.min(document.line().len() - 1)].0, moves.to_vec()));
    document.step(1 - moves.len() as isize);
    document.mark_saved(document.revision());
}
