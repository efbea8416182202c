//! Copies of books' unsaved edits, from which they come back after a crash.
//!
//! Each is a file in `recovery-books/`, beside a lock that its window holds while it runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::actions::BookAction;
use crate::book::{Book, BookPosition, Document};
use crate::config::Home;
use crate::engine::lock;
use crate::files::{self, FileError, FileLock};
use crate::gui::shell::Shell;
use crate::tr;

#[derive(Serialize, Deserialize)]
struct Contents {
    /// Empty for a book that has never been saved.
    book: PathBuf,
    edits: Vec<BookPosition>,
}

pub struct RecoveryCopy {
    path: PathBuf,
    lock: Arc<Mutex<Option<FileLock>>>,
    /// The book as it was last sent to the disk, if there is a file.
    written: Option<Book>,
}

pub struct Recovered {
    pub book: Book,
    pub copy: RecoveryCopy,
    /// Why the edits come without the book that they were made to.
    pub trouble: Option<String>,
}

fn folder(home: &Home) -> PathBuf {
    home.data.join("recovery-books")
}

fn write(path: &Path, held: &Mutex<Option<FileLock>>, book: &Book) -> Result<(), String> {
    let mut held = lock(held);
    if held.is_none() {
        let taken = fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| FileLock::wait(&path.with_extension("lock")));
        *held = Some(taken.map_err(|error| FileError::writing(path)(error).to_string())?);
    }
    let contents = Contents {
        book: book.path().to_owned(),
        edits: book.edits().map(|entry| BookPosition::clone(entry)).collect(),
    };
    let bytes = serde_json::to_vec(&contents).map_err(|error| error.to_string())?;
    files::write_atomically(path, &bytes).map_err(|error| error.to_string())
}

/// None if its window is still running.
fn read(path: PathBuf) -> Option<Result<Recovered, String>> {
    let held = FileLock::try_take(&path.with_extension("lock")).ok()??;
    let Contents { book, edits } = match serde_json::from_slice(&fs::read(&path).ok()?) {
        Ok(contents) => contents,
        Err(error) => return Some(Err(tr!("recovery-unreadable", path = path.display(), error = error))),
    };
    let opened = if book.as_os_str().is_empty() { Ok(Book::default()) } else { Book::open(&book) };
    let trouble = opened.as_ref().err().map(ToString::to_string);
    let mut book = opened.unwrap_or_default();
    book.put(edits.into_iter().map(Arc::new));
    let copy = RecoveryCopy { path, lock: Arc::new(Mutex::new(Some(held))), written: Some(book.clone()) };
    Some(Ok(Recovered { book, copy, trouble }))
}

pub fn look_for_copies(shell: &mut Shell) {
    let folder = folder(&shell.home);
    let find = move || {
        let copies = files::list(&folder).unwrap_or_default().into_iter();
        copies
            .filter(|path| path.extension().is_some_and(|found| found == "json"))
            .filter_map(read)
            .collect::<Vec<_>>()
    };
    shell.in_background(find, |shell, found| {
        for recovered in found {
            match recovered {
                Ok(recovered) => shell.push(BookAction::Recovered(Box::new(recovered))),
                Err(error) => shell.toasts.error(error),
            }
        }
    });
}

impl RecoveryCopy {
    pub fn new(home: &Home) -> Self {
        Self {
            path: folder(home).join(format!("{:016x}.json", fastrand::u64(..))),
            lock: Arc::default(),
            written: None,
        }
    }

    pub fn follow(&mut self, document: &Document, shell: &mut Shell) {
        if !document.is_changed() {
            return self.remove(shell);
        }
        if self.written.as_ref() != Some(document.book()) {
            let book = self.written.insert(document.book().clone()).clone();
            let path = self.path.clone();
            let held = self.lock.clone();
            shell.try_on_disk(
                move || write(&path, &held, &book).map_err(|error| tr!("recovery-failed", error = error)),
                |_, ()| {},
            );
        }
    }

    pub fn remove(&mut self, shell: &mut Shell) {
        if self.written.take().is_some() {
            let path = self.path.clone();
            let held = self.lock.clone();
            let remove = move || {
                // One that stays only brings the edits back.
                let _ = fs::remove_file(&path);
                *lock(&held) = None;
                let _ = fs::remove_file(path.with_extension("lock"));
            };
            shell.on_disk(remove, |_, ()| {});
        }
    }
}
