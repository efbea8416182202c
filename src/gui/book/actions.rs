//! What can be asked of the books, from any page.

use std::path::PathBuf;

use super::building::{self, Games};
use super::copies::{Recovered, RecoveryCopy};
use super::editors::{CommentDialog, MoveDialog};
use super::growing::{GrowAction, GrowDialog, Growing};
use super::open_book::{BookId, Step, file_name};
use super::repertoire::{Repertoire, RepertoireAction};
use super::state::{Books, closing_question};
use super::writing::{After, Purpose, Writing};
use crate::book::{Book, BookError, BookMove, Change, Document, Edit, Selection};
use crate::gui::engines::AddToBook;
use crate::gui::play::NewGameDialog;
use crate::gui::record::PanelAction;
use crate::gui::shell::{Action, Command, FileDialog, Shell, Wanted};
use crate::gui::stored::Panel;
use crate::library::GameId;
use crate::record;
use crate::shogi::{Color, Position};
use crate::tr;

pub enum BookAction {
    New,
    Open(PathBuf),
    /// Reads a book again, and leaves the panels as they are.
    Reopen(PathBuf),
    Opened {
        /// The book as it was open when the reading began. Its edits are in `book`.
        earlier: Book,
        book: Result<Book, BookError>,
    },
    Recovered(Box<Recovered>),
    Show(Option<BookId>),
    Close(BookId),
    Discard(BookId),
    /// For the book on show; if that is the built-in one, for a new book.
    Step(Step),
    Prepared(BookId, Result<Change, String>),
    /// The moves that lead to the position on the board.
    AddLine,
    AddRecord,
    EditMove(Position, BookMove, String),
    EditComment(Position, String),
    Save(BookId, After),
    SaveAs(BookId, After),
    Saved {
        id: BookId,
        state: u64,
        written: Book,
        saved: Book,
        after: After,
    },
    Convert,
    Merge,
    Minimax,
    Write(Box<Writing>),
    Build(Games),
    /// From games in which the user had this side. With no file, one is asked for.
    BuildRepertoire(Vec<GameId>, Color, Option<PathBuf>),
    AskToGrow,
    Grow(GrowAction),
    ShowRepertoire(Option<Color>),
    Repertoire(RepertoireAction),
}

impl BookAction {
    pub(crate) fn of(command: Command) -> Option<Action> {
        (command == Command::OpenBook).then(|| {
            let dialog =
                FileDialog::new(command.label(), Wanted::Files, |shell, path| shell.push(Self::Open(path)));
            dialog.filter(tr!("page-book"), crate::book::EXTENSIONS.to_vec()).into()
        })
    }

    pub(super) fn edit(edit: Edit) -> Self {
        Self::Step(Step::Edit(edit.into()))
    }

    pub(crate) fn of_lines(
        AddToBook { position, lines }: AddToBook,
        board: Option<&record::Document>,
    ) -> Self {
        let ply = board
            .filter(|board| board.position() == position)
            .map(|board| board.record().number(board.ply() + 1) as u32);
        let searched = |line: &crate::usi::PvLine| {
            Some(BookMove::searched(*line.moves.first()?, line.moves.get(1).copied(), line.score, line.depth))
        };
        Self::edit(Edit::Add { position, ply, moves: lines.iter().filter_map(searched).collect() })
    }
}

/// A book that is opened from the new-game dialog leaves the panels as they are.
fn is_for_a_game(shell: &mut Shell) -> bool {
    shell.dialogs.find::<NewGameDialog>().is_some()
}

pub(super) fn show_panel(shell: &mut Shell) {
    if !is_for_a_game(shell) {
        shell.push(PanelAction::Show(Panel::Book));
    }
}

impl Books {
    pub fn carry_out(&mut self, action: BookAction, board: Option<&record::Document>, shell: &mut Shell) {
        let needs_panel = matches!(action, BookAction::New | BookAction::Open(_))
            || matches!(action, BookAction::ShowRepertoire(Some(_))) && self.being_opened == 0;
        if needs_panel && board.is_none() && !is_for_a_game(shell) {
            shell.push(Command::NewTab);
        }
        match action {
            BookAction::New => {
                self.add(Book::default(), RecoveryCopy::new(&shell.home), shell);
                show_panel(shell);
            }
            BookAction::Open(path) => {
                self.open_file(std::path::absolute(&path).unwrap_or(path), shell);
                show_panel(shell);
            }
            BookAction::Reopen(path) => self.open_file(path, shell),
            BookAction::Opened { earlier, book } => {
                self.being_opened -= 1;
                match book {
                    Ok(book) => self.take_in(&earlier, book, shell),
                    Err(error) => {
                        self.waiting_repertoire = None;
                        shell.toasts.error(error);
                    }
                }
                if let Some(side) = self.waiting_repertoire.take() {
                    shell.push(BookAction::ShowRepertoire(Some(side)));
                }
                for step in std::mem::take(&mut self.waiting_steps) {
                    self.take_step(step, shell);
                }
            }
            BookAction::Recovered(recovered) => {
                let Recovered { book, copy, trouble } = *recovered;
                self.open.retain(|open| open.document.is_changed() || open.file() != Some(book.path()));
                shell.toasts.tell(tr!("book-recovered", name = file_name(book.path())));
                if let Some(trouble) = trouble {
                    shell.toasts.error(trouble);
                }
                self.add(book, copy, shell);
            }
            BookAction::Show(id) => self.show(id, shell),
            BookAction::Close(id) => match self.get_mut(id).and_then(|open| closing_question(open)) {
                Some(question) => shell.dialogs.open(question),
                None => shell.push(BookAction::Discard(id)),
            },
            BookAction::Discard(id) => {
                for mut open in self.open.extract_if(.., |open| open.id == id) {
                    open.copy.remove(shell);
                }
                if self.shown == Some(id) {
                    self.show(self.open.last().map(|open| open.id), shell);
                }
            }
            BookAction::Step(step) => self.take_step(step, shell),
            BookAction::Prepared(id, change) => {
                if let Some(open) = self.get_mut(id) {
                    open.finish_edit(change, shell);
                }
            }
            BookAction::AddLine => {
                let Some((board, record)) = board.map(|board| (board, board.record())) else { return };
                let moves = record
                    .path_to(board.cursor())
                    .into_iter()
                    .filter_map(|node| record[node].step().mv())
                    .collect();
                shell.push(BookAction::edit(Edit::AddLine {
                    start: *record.start(),
                    ply: record.number(1) as u32,
                    moves,
                }));
            }
            BookAction::AddRecord => {
                let Some(board) = board else { return };
                shell.push(BookAction::edit(Edit::AddRecord(
                    board.record().clone().into(),
                    Selection::default(),
                )));
            }
            BookAction::EditMove(position, listed, title) => {
                shell.dialogs.open(MoveDialog { position, listed, title })
            }
            BookAction::EditComment(position, comment) => {
                shell.dialogs.open(CommentDialog::new(position, comment))
            }
            BookAction::Save(id, after) => self.save(id, false, after, shell),
            BookAction::SaveAs(id, after) => self.save(id, true, after, shell),
            BookAction::Saved { id, state, written, saved, after } => {
                self.open.retain(|open| {
                    open.id == id || open.document.is_changed() || open.file() != Some(saved.path())
                });
                let Some(open) = self.get_mut(id) else { return };
                open.document.note_saved(state, &written, saved);
                self.show(Some(id), shell);
                match after {
                    After::Nothing => {}
                    After::Close => shell.push(BookAction::Close(id)),
                    After::Grow => shell.push(BookAction::AskToGrow),
                }
            }
            BookAction::Convert => Writing::ask(Purpose::Convert, vec![self.on_show()], shell),
            BookAction::Minimax => Writing::ask(Purpose::Minimax, vec![self.on_show()], shell),
            BookAction::Merge => Writing::ask(Purpose::Merge, self.all(), shell),
            BookAction::Write(writing) => writing.begin(shell),
            BookAction::Build(games) => building::ask(games, shell),
            BookAction::BuildRepertoire(games, side, path) => building::repertoire(games, side, path, shell),
            BookAction::AskToGrow => self.ask_to_grow(board, shell),
            BookAction::Grow(action) => Growing::carry_out(&mut self.growing, action, shell),
            BookAction::ShowRepertoire(side) if self.being_opened > 0 => self.waiting_repertoire = side,
            BookAction::ShowRepertoire(side) => {
                self.repertoire = self.shown.zip(side).map(|(book, side)| Repertoire::new(book, side));
                show_panel(shell);
            }
            BookAction::Repertoire(action) => {
                if let Some(repertoire) = &mut self.repertoire {
                    repertoire.carry_out(action, shell);
                }
            }
        }
    }

    fn on_show(&self) -> Book {
        self.shown().map_or_else(Book::built_in, |open| open.book().clone())
    }

    /// Shows a book that has been read. If it is open already, its unsaved edits stay.
    fn take_in(&mut self, earlier: &Book, mut book: Book, shell: &mut Shell) {
        let Some(open) = self.open.iter_mut().find(|open| open.file() == Some(book.path())) else {
            self.add(book, RecoveryCopy::new(&shell.home), shell);
            return;
        };
        if *open.book() != book {
            if open.document.is_changed() {
                book = open.book().rebased(earlier, book);
            }
            open.document = Document::new(book);
        }
        let id = open.id;
        self.show(Some(id), shell);
    }

    fn take_step(&mut self, step: Step, shell: &mut Shell) {
        self.open_remembered(shell);
        if self.being_opened > 0 {
            self.waiting_steps.push(step);
            return;
        }
        let id = self.shown_or_new(shell);
        if let Some(open) = self.get_mut(id) {
            open.take(step, shell);
        }
        show_panel(shell);
    }

    fn save(&mut self, id: BookId, asks: bool, after: After, shell: &mut Shell) {
        let Some(open) = self.get_mut(id) else { return };
        let purpose = Purpose::Save { id, state: open.document.state(), after };
        let books = vec![open.book().clone()];
        match open.file().filter(|_| !asks) {
            Some(path) => Writing::new(purpose, books, path.to_owned()).begin(shell),
            None => Writing::ask(purpose, books, shell),
        }
    }

    /// A book grows in its file, so it is saved first.
    fn ask_to_grow(&mut self, board: Option<&record::Document>, shell: &mut Shell) {
        let id = self.shown_or_new(shell);
        let saved = self.shown().filter(|open| !open.document.is_changed()).and_then(|open| open.file());
        match saved {
            Some(path) => {
                let here = board.and_then(|board| board.record().history_at(board.playable_node()).ok());
                let dialog = GrowDialog::new(path.to_owned(), here, shell);
                shell.dialogs.open(dialog);
            }
            None => self.save(id, false, After::Grow, shell),
        }
    }
}
