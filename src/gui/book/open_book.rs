//! The opening book that is open, and its moves for the position on the board.

use std::path::PathBuf;

use crate::book::{Book, BookError, BookMove};
use crate::gui::record::PanelAction;
use crate::gui::shell::{Action, Command, FileDialog, Shell, Wanted};
use crate::gui::stored::{Panel, Setting};
use crate::service::Task;
use crate::shogi::Position;
use crate::tr;

type FromBook<T> = Task<Result<T, BookError>>;

#[derive(Default)]
pub struct OpenBook {
    pub book: Option<FromBook<Book>>,
    /// For the position with this key.
    pub moves: Option<(u64, FromBook<Vec<BookMove>>)>,
}

pub enum BookAction {
    Open(PathBuf),
    Close,
}

impl BookAction {
    pub(crate) fn of(command: Command) -> Option<Action> {
        (command == Command::OpenBook).then(|| {
            let dialog =
                FileDialog::new(command.label(), Wanted::File, |shell, path| shell.push(Self::Open(path)));
            dialog.filter(tr!("page-book"), crate::book::EXTENSIONS.to_vec()).into()
        })
    }
}

impl OpenBook {
    pub fn book(&self) -> Option<&Book> {
        self.book.as_ref()?.get()?.as_ref().ok()
    }

    pub fn name(&self) -> Option<String> {
        Some(self.book()?.path().file_name()?.to_string_lossy().into_owned())
    }

    pub fn carry_out(&mut self, action: BookAction, shell: &mut Shell) {
        *self = Self::default();
        match action {
            BookAction::Open(path) => {
                self.book = Some(shell.service.open_book(path.clone()));
                shell.set(Setting::Book(Some(path)));
                if shell.dialogs.is_empty() {
                    shell.push(PanelAction::Show(Panel::Book));
                }
            }
            BookAction::Close => shell.set(Setting::Book(None)),
        }
    }

    /// The remembered book is opened when it is first wanted: a large one takes a while.
    pub fn open_remembered(&mut self, shell: &Shell) {
        if self.book.is_none()
            && let Some(path) = &shell.settings.book
        {
            self.book = Some(shell.service.open_book(path.clone()));
        }
    }

    /// Looks up the moves of `position`, unless that has been done.
    pub fn look_up(&mut self, position: Position, shell: &Shell) {
        self.open_remembered(shell);
        self.moves.take_if(|(key, _)| *key != position.key());
        if self.moves.is_none()
            && let Some(book) = self.book()
        {
            self.moves = Some((position.key(), shell.service.book_moves(book, position)));
        }
    }
}
