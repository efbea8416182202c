//! Finding, reading and writing files. Every record is written by [`save`], which destroys nobody's work.
//!
//! ```
//! use komadai_core::files::{self, SaveName};
//! use komadai_core::record::{self, Format};
//!
//! let folder = tempfile::tempdir()?;
//! let stem = folder.path().join("game");
//! for (moves, name) in [("▲7六歩", "game.kif"), ("▲2六歩", "game (2).kif"), ("▲7六歩", "game.kif")] {
//!     let games = record::read_text(moves)?.games;
//!     let saved = files::save(&games, Format::Kif, SaveName::derived(&stem), folder.path())?;
//!     assert!(saved.path.ends_with(name));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atomic;
mod error;
mod folders;
mod inputs;
mod lock;
mod names;
mod read;
mod save;
mod template;

pub use atomic::{
    check_writable, check_writable_folder, remove_leftovers, write_atomically, write_copy, write_streamed,
};
pub use error::{FileError, explain};
pub use folders::{WalkError, is_hidden, list, walk};
pub use inputs::{InputFile, find, find_lazily, is_folder_for_results};
pub use lock::FileLock;
pub use names::{create_free, free_name, identity, numbered, plain_name, safe_name, slug};
pub use read::{LARGEST_TEXT_MB, OpenError, read_record, read_record_from, read_text};
pub use save::{SaveName, Saved, modified, save, set_aside, write_typed};
pub use template::{NameTemplate, UnknownField};
