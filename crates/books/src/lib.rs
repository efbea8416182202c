//! Opening books: YaneuraOu's `.db` and `.ybb`, Apery's `.bin` and ShogiGUI's `.sbk`.
//!
//! The modules are listed in the order in which they may use one another: each uses only those above it.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("small.db");
//! let start = komadai_core::shogi::Position::start();
//! std::fs::write(&path, format!("sfen {} 1\n7g7f 3c3d 40 24 120\n", start.sfen()))?;
//! let moves = komadai_books::Book::open(&path)?.moves(&start)?;
//! assert_eq!((moves[0].mv, moves[0].count), ("7g7f".parse()?, Some(120)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;

mod progress;

mod entry;

mod choice;

mod turned;

mod reach;

mod format;

mod sorter;

mod writer;

mod reconcile;

mod book;

mod loss;

mod save;

mod build;

mod document;

mod graph;

mod solve;

mod minimax;

mod leaves;

mod growth;

pub mod repertoire;

pub mod training;

pub use book::Book;
pub use build::{Built, Selection, build};
pub use choice::{Choice, UnknownChoice};
pub use document::{Change, Document, Edit};
pub use entry::{BookMove, BookPosition, MATE, MoveMark, Statistics};
pub use error::{BookError, Flaw};
pub use format::ybb::{from_move16, move16};
pub use format::{EXTENSIONS, Format};
pub use growth::Growth;
pub use leaves::Leaf;
pub use loss::{Loss, Losses, losses};
pub use minimax::minimax;
pub use progress::{Progress, UNWATCHED};
pub use save::merge;
pub use writer::Size;

pub static MESSAGES: komadai_core::i18n::Catalogue =
    komadai_core::catalogue!("../../..", "books", ["books"], &[&komadai_core::MESSAGES]);
