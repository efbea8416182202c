//! The books that are open, and what the one on show has for the position on the board.

use std::path::{Path, PathBuf};

use super::actions::BookAction;
use super::copies::{self, RecoveryCopy};
use super::growing::Growing;
use super::open_book::{BookId, OpenBook, Step};
use super::repertoire::Repertoire;
use super::writing::After;
use crate::book::{Book, BookError, BookPosition};
use crate::gui::shell::{Question, Shell};
use crate::gui::stored::Setting;
use crate::service::Task;
use crate::shogi::{Color, Position};
use crate::tr;

#[derive(Default)]
pub struct Books {
    pub(super) open: Vec<OpenBook>,
    /// With none, the built-in book is on show.
    pub(super) shown: Option<BookId>,
    pub(super) being_opened: usize,
    /// They are for the book that is being opened.
    pub(super) waiting_steps: Vec<Step>,
    pub(super) waiting_repertoire: Option<Color>,
    pub(super) growing: Option<Growing>,
    pub(super) repertoire: Option<Repertoire>,
    opened_so_far: u64,
    has_remembered: bool,
    lookup: Option<Lookup>,
}

struct Lookup {
    /// None for the built-in one.
    book: Option<Book>,
    position: Position,
    task: Task<Result<BookPosition, BookError>>,
    /// What was found here before an edit. It stays on show meanwhile, so that no row loses the keyboard.
    before: Option<Result<BookPosition, BookError>>,
}

impl Books {
    pub fn recover(shell: &mut Shell) {
        copies::look_for_copies(shell);
    }

    pub(super) fn shown(&self) -> Option<&OpenBook> {
        self.open.iter().find(|open| Some(open.id) == self.shown)
    }

    pub(super) fn get_mut(&mut self, id: BookId) -> Option<&mut OpenBook> {
        self.open.iter_mut().find(|open| open.id == id)
    }

    pub(super) fn at(&self, path: &Path) -> Option<&OpenBook> {
        self.open.iter().find(|open| open.file() == Some(path))
    }

    /// The open books as they are now, the one on show first.
    pub fn all(&self) -> Vec<Book> {
        let others = self.open.iter().filter(|open| Some(open.id) != self.shown);
        self.shown().into_iter().chain(others).map(|open| open.book().clone()).collect()
    }

    pub(super) fn add(&mut self, book: Book, copy: RecoveryCopy, shell: &mut Shell) -> BookId {
        self.opened_so_far += 1;
        let id = BookId(self.opened_so_far);
        self.open.push(OpenBook::new(id, book, copy));
        self.show(Some(id), shell);
        id
    }

    /// The book on show, or else a new one.
    pub(super) fn shown_or_new(&mut self, shell: &mut Shell) -> BookId {
        self.shown.unwrap_or_else(|| self.add(Book::default(), RecoveryCopy::new(&shell.home), shell))
    }

    pub(super) fn show(&mut self, id: Option<BookId>, shell: &mut Shell) {
        self.shown = id;
        self.has_remembered = true;
        self.repertoire.take_if(|repertoire| Some(repertoire.book) != id);
        let file = self.shown().and_then(OpenBook::file).map(Path::to_owned);
        if file != shell.settings.book {
            shell.set(Setting::Book(file));
        }
    }

    /// Opens a book, or reads an open one again if its file has changed.
    pub(super) fn open_file(&mut self, path: PathBuf, shell: &mut Shell) {
        self.has_remembered = true;
        self.being_opened += 1;
        let known = self.at(&path).map(|open| open.book().clone());
        let earlier = known.clone().unwrap_or_default();
        let open = move || {
            known.map_or_else(|| Book::open(&path), |known| known.refreshed()).inspect(|book| {
                let surveyed = book.clone();
                std::thread::spawn(move || surveyed.survey());
            })
        };
        shell.in_background(open, |shell, book| shell.push(BookAction::Opened { earlier, book }));
    }

    /// The remembered book is opened when it is first wanted: a large one takes a while.
    pub fn open_remembered(&mut self, shell: &mut Shell) {
        if !std::mem::replace(&mut self.has_remembered, true)
            && let Some(path) = shell.settings.book.clone()
        {
            self.open_file(path, shell);
        }
    }

    /// Looks up the moves of `position`, unless that has been done.
    pub fn look_up(&mut self, position: Position, shell: &mut Shell) {
        self.open_remembered(shell);
        let book = self.shown().map(|open| open.book().clone());
        if self.lookup.as_ref().is_none_or(|last| last.position != position || last.book != book) {
            let last = self.lookup.take().filter(|last| last.position == position);
            let before = last.and_then(|mut last| last.task.take().or(last.before));
            self.lookup = Some(Lookup {
                task: shell.service.book_entry(book.clone(), position),
                book,
                position,
                before,
            });
        }
        if let Some((repertoire, open)) =
            self.repertoire.as_mut().zip(self.open.iter().find(|open| Some(open.id) == self.shown))
        {
            repertoire.follow(open.book(), &self.open, shell);
        }
    }

    pub(super) fn entry(&self, position: &Position) -> Option<&Result<BookPosition, BookError>> {
        let lookup = self.lookup.as_ref().filter(|lookup| lookup.position == *position)?;
        lookup.task.get().or(lookup.before.as_ref())
    }

    /// The work that goes on while the panel is hidden too.
    pub fn tick(&mut self, shell: &mut Shell) {
        for open in &mut self.open {
            open.copy.follow(&open.document, shell);
        }
        if self.growing.as_mut().is_some_and(|growing| growing.has_ended(shell)) {
            self.growing = None;
        }
    }

    /// How a book that is being grown stands.
    pub fn status(&self) -> Option<String> {
        self.growing.as_ref().map(Growing::status)
    }

    /// What to ask about the first book that has unsaved changes.
    pub fn closing_question(&self) -> Option<Question> {
        self.open.iter().find_map(closing_question)
    }
}

pub(super) fn closing_question(open: &OpenBook) -> Option<Question> {
    open.document.is_changed().then(|| Question {
        title: tr!("book-save-question", name = open.name()),
        paragraphs: Vec::new(),
        answers: vec![
            (tr!("book-save-answer"), BookAction::Save(open.id, After::Close).into()),
            (tr!("book-discard"), BookAction::Discard(open.id).into()),
        ],
    })
}
