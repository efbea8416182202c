//! A book as one side's repertoire: what is wrong with it, and where the user's games left it.

use egui::{Align, FontId, Role, ScrollArea, Sense, Ui, vec2};

use super::actions::BookAction;
use super::book_page::ROW;
use super::open_book::{BookId, OpenBook};
use super::state::Books;
use crate::book::Book;
use crate::book::repertoire::{MOST_POSITIONS, Turn};
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, figures};
use crate::gui::record::{OpenRecord, RecordView};
use crate::gui::shell::{Actions, Shell};
use crate::gui::study::usual_review;
use crate::library::GameId;
use crate::record::{Editor, Record};
use crate::service::{Doubt, LeftGame, PoolWork, RepertoireReport, Replies, Task};
use crate::shogi::notation::Marks;
use crate::shogi::{Color, History, Move, Position};
use crate::tr;

/// A line is shown by its last moves.
const SHOWN_PLIES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Moves,
    Forks,
    Gaps,
    Doubts,
    Games,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Opponent {
    Library,
    BuiltIn,
    Book(BookId),
}

pub enum RepertoireAction {
    Show(Section),
    Against(Opponent),
    Judge,
    StopJudging,
    Drill,
    OpenLine(Box<History>),
}

/// What a repertoire asks of the library.
pub enum AskLibrary {
    Begin(Vec<Turn>),
    OpenGame(GameId, usize),
}

pub struct Repertoire {
    pub book: BookId,
    pub side: Color,
    pub section: Section,
    /// With none chosen: the library if it has games, and else the built-in book.
    opponent: Option<Opponent>,
    /// What the latest report was asked of: the book, the opponent, and the count of the library's changes.
    asked: Option<(Book, Option<Opponent>, u64)>,
    task: Option<Task<Result<RepertoireReport, String>>>,
    report: Option<Result<RepertoireReport, String>>,
    judging: Option<PoolWork<Vec<Doubt>>>,
}

impl Repertoire {
    pub fn new(book: BookId, side: Color) -> Self {
        Self {
            book,
            side,
            section: Section::Gaps,
            opponent: None,
            asked: None,
            task: None,
            report: None,
            judging: None,
        }
    }

    pub fn follow(&mut self, book: &Book, open: &[OpenBook], shell: &Shell) {
        if let Some(report) = self.task.as_mut().and_then(Task::take) {
            self.report = Some(report);
            self.task = None;
        }
        let question = Some((book.clone(), self.opponent, shell.library.changes()));
        if self.task.is_none() && self.asked != question {
            self.asked = question;
            let other = |id| open.iter().find(|open| open.id == id).map(|open| open.book().clone());
            let replies = match self.opponent {
                None => Replies::Usual,
                Some(Opponent::Library) => Replies::Library,
                Some(Opponent::BuiltIn) => Replies::Book(None),
                Some(Opponent::Book(id)) => Replies::Book(other(id)),
            };
            self.task = Some(shell.service.survey_repertoire(
                book.clone(),
                self.side,
                replies,
                shell.library.clone(),
            ));
        }
    }

    fn turns(&self) -> Vec<Turn> {
        self.report.iter().flatten().flat_map(|report| report.survey.turns.clone()).collect()
    }

    pub fn carry_out(&mut self, action: RepertoireAction, shell: &mut Shell) {
        match action {
            RepertoireAction::Show(section) => self.section = section,
            RepertoireAction::Against(opponent) => self.opponent = Some(opponent),
            RepertoireAction::Judge => {
                self.judging =
                    usual_review(shell).map(|setup| shell.service.judge_repertoire(setup, self.turns()))
            }
            RepertoireAction::StopJudging => self.judging.iter().for_each(PoolWork::stop),
            RepertoireAction::Drill => shell.push(AskLibrary::Begin(self.turns())),
            RepertoireAction::OpenLine(history) => {
                let mut opened = OpenRecord::new(Editor::new(Record::from(&*history)));
                opened.document.step(isize::MAX);
                opened.near = self.side;
                shell.push(opened);
                super::actions::show_panel(shell);
            }
        }
    }

    /// The headings, and every section but the book's moves.
    pub fn ui(&self, ui: &mut Ui, view: RecordView, books: &Books, actions: &mut Actions) {
        let report = self.report.as_ref().and_then(|report| report.as_ref().ok());
        let buttons = |ui: &mut Ui| {
            let has_turns = report.is_some_and(|report| !report.survey.turns.is_empty());
            let drill = ui.add_enabled(has_turns, egui::Button::new(tr!("repertoire-drill")));
            actions.on_click(drill, BookAction::Repertoire(RepertoireAction::Drill));
        };
        let mut section = self.section;
        controls::ends(ui, buttons, |ui| {
            let sections = [Section::Moves, Section::Forks, Section::Gaps, Section::Doubts, Section::Games];
            controls::choice(
                ui,
                &tr!("repertoire"),
                ui.available_width().min(260.0),
                &mut section,
                sections,
                Section::label,
            );
        });
        if section != self.section {
            actions.push(BookAction::Repertoire(RepertoireAction::Show(section)));
        }
        match &self.report {
            _ if self.section == Section::Moves => {}
            None => controls::placeholder(ui, tr!("repertoire-reading")),
            Some(Err(error)) => controls::warning(ui, error),
            Some(Ok(report)) => {
                if report.survey.is_partial {
                    ui.label(controls::faint(tr!("repertoire-partial", most = MOST_POSITIONS)));
                }
                self.findings(ui, view, books, report, actions);
            }
        }
    }

    fn findings(
        &self,
        ui: &mut Ui,
        view: RecordView,
        books: &Books,
        report: &RepertoireReport,
        actions: &mut Actions,
    ) {
        let moves = |position: &Position, moves: &[Move]| {
            let written = moves.iter().map(|&mv| view.notation().line(position, &[mv], None, Marks::Pieces));
            written.collect::<Vec<_>>().join(" / ")
        };
        match self.section {
            Section::Moves => {}
            Section::Forks => {
                let forks: Vec<_> = report.survey.turns.iter().filter(|turn| turn.moves.len() > 1).collect();
                rows(ui, &forks, |ui, turn| {
                    line_row(ui, view, &turn.history, &moves(turn.history.position(), &turn.moves), actions)
                });
            }
            Section::Gaps => {
                self.opponent_choice(ui, books, report, actions);
                rows(ui, &report.survey.gaps, |ui, gap| {
                    line_row(ui, view, &gap.history, &format!("{:.1}%", gap.likelihood * 100.0), actions)
                });
            }
            Section::Doubts => {
                let Some(doubts) = self.judgement(ui, actions) else { return };
                rows(ui, doubts, |ui, Doubt { history, mv, better, loss }| {
                    let [own, better] = [mv, better].map(|&mv| moves(history.position(), &[mv]));
                    line_row(
                        ui,
                        view,
                        history,
                        &tr!("repertoire-doubt", mv = own, loss = loss, better = better),
                        actions,
                    )
                });
            }
            Section::Games => match &report.games {
                None => controls::placeholder(ui, tr!("repertoire-no-names")),
                Some(games) => rows(ui, games, |ui, LeftGame { id, opponent, before, mv, departure }| {
                    let played = moves(before, &[*mv]);
                    let note = match &departure.planned[..] {
                        [] => tr!("repertoire-no-answer", ply = departure.ply, mv = played),
                        planned => tr!(
                            "repertoire-left",
                            ply = departure.ply,
                            mv = played,
                            planned = moves(before, planned)
                        ),
                    };
                    if row(ui, opponent, &note) {
                        actions.push(AskLibrary::OpenGame(*id, departure.ply));
                    }
                }),
            },
        }
    }

    fn opponent_choice(&self, ui: &mut Ui, books: &Books, report: &RepertoireReport, actions: &mut Actions) {
        let others =
            books.open.iter().filter(|open| open.id != self.book).map(|open| Opponent::Book(open.id));
        let label = |opponent: &Opponent| match opponent {
            Opponent::Library => tr!("repertoire-by-library"),
            _ => {
                let open = books.open.iter().find(|open| *opponent == Opponent::Book(open.id));
                tr!("repertoire-by-book", name = open.map_or_else(|| tr!("book-built-in"), OpenBook::name))
            }
        };
        let mut chosen =
            self.opponent.unwrap_or(if report.is_by_library { Opponent::Library } else { Opponent::BuiltIn });
        let all = [Opponent::Library, Opponent::BuiltIn].into_iter().chain(others);
        if controls::choice(
            ui,
            &tr!("repertoire-replies"),
            ui.available_width().min(260.0),
            &mut chosen,
            all,
            label,
        ) {
            actions.push(BookAction::Repertoire(RepertoireAction::Against(chosen)));
        }
    }

    /// The button or the progress of the engine's judging, and its result once that is there.
    fn judgement(&self, ui: &mut Ui, actions: &mut Actions) -> Option<&[Doubt]> {
        let result = self.judging.as_ref().and_then(|work| work.result.get());
        if let Some(work) = self.judging.as_ref().filter(|_| result.is_none()) {
            let progress = work.progress();
            let stop = |ui: &mut Ui| {
                actions
                    .on_click(ui.button(tr!("cancel")), BookAction::Repertoire(RepertoireAction::StopJudging))
            };
            let left = progress.left.map(figures::countdown).unwrap_or_default();
            let text =
                format!("{}  {left}", tr!("book-searched", done = progress.done, total = progress.total));
            controls::ends(ui, stop, |ui| _ = ui.label(controls::faint(text)));
            controls::progress(ui, progress.done as f32 / progress.total.max(1) as f32);
            return None;
        }
        actions.on_click(ui.button(tr!("repertoire-judge")), BookAction::Repertoire(RepertoireAction::Judge));
        result?.as_deref().inspect_err(|&error| controls::warning(ui, error)).ok()
    }
}

impl Section {
    fn label(&self) -> String {
        match self {
            Self::Moves => tr!("repertoire-moves"),
            Self::Forks => tr!("repertoire-forks"),
            Self::Gaps => tr!("repertoire-gaps"),
            Self::Doubts => tr!("repertoire-doubts"),
            Self::Games => tr!("repertoire-games"),
        }
    }
}

fn rows<T>(ui: &mut Ui, items: &[T], mut row: impl FnMut(&mut Ui, &T)) {
    if items.is_empty() {
        return controls::placeholder(ui, tr!("repertoire-none"));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().id_salt("repertoire").auto_shrink(false).min_scrolled_height(0.0);
    area.scrolled_rows(ui, ROW, items.len(), |ui, shown| items[shown].iter().for_each(|item| row(ui, item)));
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, text: &str, note: &str) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    controls::patch(ui, rect, &response, false);
    let colors = &Theme::of(ui).window;
    let rect = rect.shrink2(vec2(8.0, 0.0));
    let noted = controls::text_in(ui, rect, Align::Max, note, FontId::proportional(12.0), colors.text);
    controls::text_in(
        ui,
        rect.with_max_x(noted.left() - 10.0),
        Align::Min,
        text,
        FontId::proportional(13.0),
        colors.text,
    );
    controls::name(&response, Role::Link, || format!("{text}  {note}"));
    response.on_hover_text(format!("{text}\n{note}")).clicked()
}

fn line_row(ui: &mut Ui, view: RecordView, history: &History, note: &str, actions: &mut Actions) {
    let (earlier, last) = history.moves().split_at(history.moves().len().saturating_sub(SHOWN_PLIES));
    let from = earlier.iter().copied().fold(*history.start(), Position::after);
    let line = view.notation().line(&from, last, earlier.last().map(|mv| mv.to()), Marks::Pieces);
    let text = match (earlier, last) {
        (_, []) => tr!("repertoire-start"),
        ([], _) => line,
        _ => format!("… {line}"),
    };
    if row(ui, &text, note) {
        actions.push(BookAction::Repertoire(RepertoireAction::OpenLine(history.clone().into())));
    }
}
