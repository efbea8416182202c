//! Writing whole books: saving, converting, merging and minimax, each behind a dialog with its progress.

use std::path::{Path, PathBuf};

use super::actions::BookAction;
use super::open_book::{BookId, file_name};
use crate::book::{self, Book, BookError, Format, Size};
use crate::gui::shell::{FileDialog, Report, Shell, Wanted};
use crate::tr;

/// What a save was needed for.
#[derive(Clone, Copy)]
pub enum After {
    Nothing,
    Close,
    Grow,
}

#[derive(Clone, Copy)]
pub enum Purpose {
    Save { id: BookId, state: u64, after: After },
    Convert,
    Merge,
    Minimax,
}

#[derive(Clone)]
pub struct Writing {
    purpose: Purpose,
    books: Vec<Book>,
    path: PathBuf,
    /// The user has seen what the format would lose.
    accepts_losses: bool,
}

enum Outcome {
    WouldLose(Format, Vec<String>),
    Written(Size, Option<Book>),
}

impl Purpose {
    pub fn label(self) -> String {
        match self {
            Self::Save { .. } => tr!("book-save"),
            Self::Convert => tr!("book-convert"),
            Self::Merge => tr!("book-merge"),
            Self::Minimax => tr!("book-minimax"),
        }
    }
}

/// Asks for the name of a book to write.
pub(super) fn choose_file(
    title: String,
    stem: &str,
    then: impl Fn(&mut Shell, PathBuf) + 'static,
) -> FileDialog {
    let chosen = move |shell: &mut Shell, path: PathBuf| match Format::of(&path) {
        Ok(_) => then(shell, path),
        Err(error) => shell.toasts.error(error),
    };
    book::EXTENSIONS
        .into_iter()
        .fold(FileDialog::new(title, Wanted::save(stem, "db"), chosen), FileDialog::only)
}

pub(super) fn tell_size(path: &Path, size: Size, shell: &mut Shell) {
    shell.toasts.tell(tr!("book-written", name = file_name(path), size = size));
}

impl Writing {
    pub fn new(purpose: Purpose, books: Vec<Book>, path: PathBuf) -> Self {
        Self { purpose, books, path, accepts_losses: false }
    }

    pub fn ask(purpose: Purpose, books: Vec<Book>, shell: &mut Shell) {
        let first = books.first().map_or(Path::new(""), Book::path);
        let stem = first.file_stem().map_or("book".into(), |stem| stem.to_string_lossy());
        let stem = match purpose {
            Purpose::Merge => format!("{stem}-merged"),
            Purpose::Minimax => format!("{stem}-minimax"),
            Purpose::Save { .. } | Purpose::Convert => stem.into_owned(),
        };
        let folder = first.parent().map(Path::to_owned);
        let write = move |shell: &mut Shell, path| Self::new(purpose, books.clone(), path).begin(shell);
        shell.push(choose_file(purpose.label(), &stem, write).in_folder(folder));
    }

    pub fn begin(self, shell: &mut Shell) {
        let title = self.purpose.label().trim_end_matches('…').to_owned();
        let writing = self.clone();
        let work = move |report: Report| writing.write(report).map_err(|error| error.to_string());
        shell.job(title, self.path.display().to_string(), work, |shell, outcome| self.finish(outcome, shell));
    }

    fn write(&self, report: Report) -> Result<Outcome, BookError> {
        let Self { books, path, .. } = self;
        let format = if matches!(self.purpose, Purpose::Minimax) {
            Format::with_scores(path)
        } else {
            Format::of(path)
        }?;
        if !self.accepts_losses {
            let losses = book::losses(books, format, report)?.lines();
            if !losses.is_empty() {
                return Ok(Outcome::WouldLose(format, losses));
            }
        }
        Ok(match self.purpose {
            Purpose::Save { .. } => {
                let (saved, size) = books[0].save(path, report)?;
                Outcome::Written(size, Some(saved))
            }
            Purpose::Convert | Purpose::Merge => Outcome::Written(book::merge(books, path, report)?, None),
            Purpose::Minimax => Outcome::Written(book::minimax(&books[0], path, report)?, None),
        })
    }

    fn finish(mut self, outcome: Outcome, shell: &mut Shell) {
        match outcome {
            Outcome::WouldLose(format, losses) => {
                let anyway = BookAction::Write(Box::new(Self { accepts_losses: true, ..self }));
                let title = tr!("book-would-lose", format = format.extension());
                shell.ask(title, losses, vec![(tr!("book-write-anyway"), anyway.into())]);
            }
            Outcome::Written(size, saved) => {
                tell_size(&self.path, size, shell);
                match (self.purpose, saved) {
                    (Purpose::Save { id, state, after }, Some(saved)) => {
                        shell.push(BookAction::Saved {
                            id,
                            state,
                            written: self.books.remove(0),
                            saved,
                            after,
                        });
                    }
                    _ => shell.push(BookAction::Open(self.path)),
                }
            }
        }
    }
}
