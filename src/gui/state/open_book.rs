//! The opening book on the desk, and its moves for the position on the board.

use super::Awaited;
use crate::book::{Book, BookError, BookMove};

type FromBook<T> = Awaited<Result<T, BookError>>;

#[derive(Default)]
pub struct OpenBook {
    pub book: Option<FromBook<Book>>,
    /// For the position with this key.
    pub moves: Option<(u64, FromBook<Vec<BookMove>>)>,
}

impl OpenBook {
    pub fn book(&self) -> Option<&Book> {
        self.book.as_ref()?.done()?.as_ref().ok()
    }

    pub fn name(&self) -> Option<String> {
        Some(self.book()?.path().file_name()?.to_string_lossy().into_owned())
    }
}
