//! Opening books, read on threads of their own.

use std::path::PathBuf;
use std::thread;

use super::{Service, Task};
use crate::book::{Book, BookError, BookMove};
use crate::shogi::Position;

impl Service {
    /// The book can be used at once. A large one is surveyed meanwhile.
    pub fn open_book(&self, path: PathBuf) -> Task<Result<Book, BookError>> {
        self.task(move |_| {
            let book = Book::open(&path)?;
            let copy = book.clone();
            thread::spawn(move || copy.survey());
            Ok(book)
        })
    }

    pub fn book_moves(&self, book: &Book, position: Position) -> Task<Result<Vec<BookMove>, BookError>> {
        let book = book.clone();
        self.task(move |_| book.moves(&position))
    }
}
