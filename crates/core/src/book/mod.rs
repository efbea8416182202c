//! Opening books: YaneuraOu's `.db`, Apery's `.bin` and ShogiGUI's `.sbk`.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("small.db");
//! let start = komadai_core::shogi::Position::start();
//! std::fs::write(&path, format!("sfen {} 1\n7g7f 3c3d 40 24 120\n", start.sfen()))?;
//! let moves = komadai_core::book::Book::open(&path)?.moves(&start)?;
//! assert_eq!((moves[0].mv, moves[0].count), ("7g7f".parse()?, Some(120)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apery;
mod entry;
mod error;
mod shogigui;
mod sorted;
mod turned;
mod yaneuraou;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::apery::Apery;
pub use self::entry::{BookMove, MoveMark, choose};
pub use self::error::{BookError, Flaw};
use self::shogigui::Graph;
use self::sorted::Sorted;
use self::yaneuraou::YaneuraOu;
use crate::shogi::Position;

pub const EXTENSIONS: [&str; 3] = ["db", "bin", "sbk"];

/// An open book. Its copies share the file, and are equal to one another.
#[derive(Clone)]
pub struct Book {
    path: PathBuf,
    content: Arc<BookFormat>,
}

enum BookFormat {
    YaneuraOu(Sorted<YaneuraOu>),
    Apery(Sorted<Apery>),
    ShogiGui(Graph),
}

impl Book {
    /// Two of the formats have no signature, so the file's extension tells which it is.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let content = match extension.to_str() {
            Some("db") => Sorted::open(path).map(BookFormat::YaneuraOu),
            Some("bin") => Sorted::open(path).map(BookFormat::Apery),
            Some("sbk") => Graph::open(path).map(BookFormat::ShogiGui),
            _ => Err(Flaw::UnknownFormat),
        };
        let content = content.map_err(|flaw| BookError { path: path.to_owned(), flaw })?;
        Ok(Self { path: path.to_owned(), content: Arc::new(content) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads a large book through once, to learn whether it is sorted. Otherwise the first look-up does
    /// so, and reports any error.
    pub fn survey(&self) {
        match &*self.content {
            BookFormat::YaneuraOu(book) => {
                let _ = book.survey();
            }
            BookFormat::Apery(book) => {
                let _ = book.survey();
            }
            BookFormat::ShogiGui(_) => {}
        }
    }

    /// The moves for `position`, in the file's order. If it has none, those of its turned twin, turned back.
    pub fn moves(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        let mut moves = self.stored_moves(position)?;
        if moves.is_empty() {
            moves.extend(self.stored_moves(&turned::position(position))?.into_iter().map(turned::entry));
        }
        Ok(entry::with_shares(moves))
    }

    fn stored_moves(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        let moves = match &*self.content {
            BookFormat::YaneuraOu(book) => book.moves(position),
            BookFormat::Apery(book) => book.moves(position),
            BookFormat::ShogiGui(graph) => Ok(graph.moves(position)),
        };
        moves.map_err(|flaw| BookError { path: self.path.clone(), flaw })
    }
}

impl PartialEq for Book {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.content, &other.content)
    }
}

impl Eq for Book {}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Book").field(&self.path).finish()
    }
}
