//! Searches for mate, the opening book, and the way to the other kinds of study.

use std::path::PathBuf;
use std::time::Duration;

use super::App;
use crate::config::EngineChoice;
use crate::engine::{EngineFailure, EngineId};
use crate::game::Limits;
use crate::gui::panels::RecordPage;
use crate::gui::state::{Awaited, MateSearch, OpenBook, Setting, Solver, StudyAction};
use crate::search::mate::MateResult;
use crate::service::{Query, mate_result};
use crate::usi::{Answer, Thinking};

const MATE_TIME: Duration = Duration::from_secs(60);

impl App {
    pub(super) fn study(&mut self, action: StudyAction) {
        match action {
            StudyAction::Review(form) => {
                self.set(Setting::Review(form));
                self.command(crate::gui::Command::Review);
            }
            StudyAction::CancelReview => self.tab().study.review.iter().for_each(|review| review.cancel()),
            StudyAction::FindMate(engine) => self.find_mate(engine),
            StudyAction::ShowMate(moves) => {
                self.show_mate(Solver::Own(Awaited::Done(MateResult::Mate { moves, shortest: false })))
            }
            StudyAction::FindSecondSolutions => {
                let tab = &mut self.tabs[self.active];
                if let Some(search) = &mut tab.study.mate
                    && let Some(moves) = search.solution()
                {
                    let job = self.service.find_second_solutions(
                        tab.document.position_at(search.node),
                        moves.clone(),
                        MATE_TIME,
                    );
                    search.seconds = Some(Awaited::Working(job));
                }
            }
            StudyAction::CloseMate => self.tab_mut().study.mate = None,
            StudyAction::Train(side) => self.train(side),
            StudyAction::Puzzle(index) => self.set_puzzle(index),
            StudyAction::Reveal => self.reveal_solution(),
            StudyAction::CloseBook => {
                self.book = OpenBook::default();
                self.set(Setting::Book(None));
            }
        }
    }

    pub(super) fn find_mate(&mut self, engine: Option<EngineChoice>) {
        let history = self.record().history_at(self.tab().document.playable_node());
        let solver = match (history, engine.map(|choice| self.engines.resolve(&choice))) {
            (Err(error), _) => Solver::Failed(error.to_string()),
            (_, Some(Err(error))) => Solver::Failed(error.to_string()),
            (Ok(history), None) => Solver::Own(Awaited::Working(self.service.find_mate(history, MATE_TIME))),
            (Ok(history), Some(Ok(launch))) => {
                let limits = Limits { movetime: Some(MATE_TIME), ..Limits::default() };
                Solver::Engine(
                    self.service.search_once(launch, Query { mate: true, limits, ..Query::new(history) }),
                )
            }
        };
        self.show_mate(solver);
    }

    fn show_mate(&mut self, solver: Solver) {
        self.settings.layout.side_open = true;
        let tab = self.tab_mut();
        tab.study.mate = Some(MateSearch { node: tab.document.playable_node(), solver, seconds: None });
    }

    /// Hears the end of a search that an engine was started for, to find a mate or to judge a move.
    pub(super) fn study_answered(
        &mut self,
        engine: EngineId,
        found: Result<(&Answer, &Thinking), &EngineFailure>,
    ) {
        self.answer_judged(engine, found.ok());
        for search in self.tabs.iter_mut().filter_map(|tab| tab.study.mate.as_mut()) {
            if let Solver::Engine(analyser) = &search.solver
                && analyser.engine().id() == engine
            {
                let found = found.map_err(ToString::to_string);
                let result =
                    found.and_then(|(answer, best)| mate_result(&analyser.engine().name(), answer, best));
                search.solver =
                    result.map_or_else(Solver::Failed, |result| Solver::Own(Awaited::Done(result)));
            }
        }
    }

    pub(super) fn open_book(&mut self, path: PathBuf) {
        self.book =
            OpenBook { book: Some(Awaited::Working(self.service.open_book(path.clone()))), moves: None };
        self.set(Setting::Book(Some(path)));
        if self.dialogs.0.is_empty() {
            self.tab_mut().panel.page = RecordPage::Book;
        }
    }

    /// Collects finished work, and starts what the position on the board calls for.
    pub(super) fn follow_study(&mut self) {
        self.keep_summary();
        let position = self.position();
        let tab = &mut self.tabs[self.active];
        tab.study.mate.take_if(|search| !tab.document.record().is_attached(search.node));
        if let Some(search) = &mut tab.study.mate {
            search.seconds.iter_mut().for_each(Awaited::poll);
            if let Solver::Own(result) = &mut search.solver {
                result.poll();
            }
        }

        let wanted = self.analysis.is_on && self.analysis.obstacle.is_none();
        self.analysis.mates.take_if(|(key, _)| *key != position.key() || !wanted);
        if wanted {
            self.analysis
                .mates
                .get_or_insert_with(|| (position.key(), Awaited::Working(self.service.mate_status(position))))
                .1
                .poll();
        }

        // The remembered book is opened when it is first wanted: a large one takes a while.
        let on_show = tab.panel.page == RecordPage::Book;
        let choosing_players =
            self.dialogs.0.iter().any(|dialog| matches!(dialog, crate::gui::dialogs::Dialog::NewGame(_)));
        if let Some(path) =
            self.settings.book.clone().filter(|_| self.book.book.is_none() && (on_show || choosing_players))
        {
            self.book.book = Some(Awaited::Working(self.service.open_book(path)));
        }
        self.book.book.iter_mut().for_each(Awaited::poll);
        self.book.moves.take_if(|(key, _)| *key != position.key());
        if let Some(book) = self.book.book().filter(|_| on_show).cloned() {
            self.book
                .moves
                .get_or_insert_with(|| {
                    (position.key(), Awaited::Working(self.service.book_moves(&book, position)))
                })
                .1
                .poll();
        }
    }
}
