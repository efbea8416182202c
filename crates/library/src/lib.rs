//! A library of games in one SQLite file, and what can be learnt from it.
//!
//! The modules are listed in the order in which they may use one another: each uses only those above it.
//!
//! ```
//! use komadai_core::{record, shogi::Position};
//! use komadai_library::{Filter, Library};
//!
//! let folder = tempfile::tempdir()?;
//! let mut library = Library::open(&folder.path().join("library.db"))?;
//! library.add(&record::read_text("▲7六歩△3四歩")?.games)?;
//! let explored = library.explore(&Position::start(), &Filter::default())?;
//! assert_eq!(explored.moves[0].mv.to_string(), "7g7f");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;

mod digest;

pub mod naming;

mod player;

mod facts;

mod summary;

mod store;

mod filter;

mod explorer;

pub mod statistics;

mod import;

pub mod lishogi;

mod export;

pub mod problems;

pub use error::LibraryError;
pub use explorer::{Explored, ExploredMove, Results};
pub use export::{Export, Exported};
pub use facts::Phase;
pub use filter::{Column, Filter, Order, Pieces, Score, Selected};
pub use import::{Failure, ImportProgress, ImportWatcher, Imported, WatchedFolder};
pub use player::{Player, Players, plain_name};
pub use store::{Arrival, Library, SharedLibrary};
pub use summary::{GameId, Moment, Outcome, Reviewed, Summary};

pub static MESSAGES: komadai_core::i18n::Catalogue =
    komadai_core::catalogue!("../../..", "library", ["library"], &[&komadai_fetch::MESSAGES]);
