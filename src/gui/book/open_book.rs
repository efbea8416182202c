//! One book that is open, and the edits that wait for it.

use std::collections::VecDeque;
use std::path::Path;

use super::actions::BookAction;
use super::copies::RecoveryCopy;
use crate::book::{Book, Change, Document, Edit};
use crate::gui::shell::Shell;
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookId(pub(super) u64);

pub enum Step {
    Edit(Box<Edit>),
    Undo,
    Redo,
}

pub struct OpenBook {
    pub id: BookId,
    pub document: Document,
    /// An edit reads the disk, so it is prepared on another thread while the later steps wait.
    steps: VecDeque<Step>,
    is_preparing: bool,
    pub copy: RecoveryCopy,
}

pub fn file_name(path: &Path) -> String {
    path.file_name().map_or_else(|| tr!("book-untitled"), |name| name.to_string_lossy().into_owned())
}

impl OpenBook {
    pub fn new(id: BookId, book: Book, copy: RecoveryCopy) -> Self {
        Self { id, document: Document::new(book), steps: VecDeque::new(), is_preparing: false, copy }
    }

    pub fn book(&self) -> &Book {
        self.document.book()
    }

    pub fn file(&self) -> Option<&Path> {
        self.book().format().map(|_| self.book().path())
    }

    pub fn name(&self) -> String {
        file_name(self.book().path())
    }

    pub fn take(&mut self, step: Step, shell: &mut Shell) {
        self.steps.push_back(step);
        self.go_on(shell);
    }

    pub fn finish_edit(&mut self, change: Result<Change, String>, shell: &mut Shell) {
        self.is_preparing = false;
        match change {
            Ok(change) if change.is_empty() => shell.toasts.tell(tr!("book-unchanged")),
            Ok(change) => self.document.apply(change),
            Err(error) => shell.toasts.error(error),
        }
        self.go_on(shell);
    }

    fn go_on(&mut self, shell: &mut Shell) {
        while !self.is_preparing
            && let Some(step) = self.steps.pop_front()
        {
            match step {
                Step::Undo => self.document.undo(),
                Step::Redo => self.document.redo(),
                Step::Edit(edit) => {
                    self.is_preparing = true;
                    let book = self.book().clone();
                    let id = self.id;
                    shell.in_background(
                        move || edit.prepare(&book).map_err(|error| error.to_string()),
                        move |shell, change| shell.push(BookAction::Prepared(id, change)),
                    );
                }
            }
        }
    }
}
