//! A game record: a tree of moves with its headers and notes, and the formats that hold one.
//!
//! ```
//! use komadai_core::record::{self, Format};
//!
//! let reading = record::read_text("▲7六歩△3四歩")?;
//! assert_eq!(record::write(&reading.games[0], Format::Usi), "position startpos moves 7g7f 3c3d\n");
//! # Ok::<(), record::ReadError>(())
//! ```

mod asides;
mod bod;
mod builder;
mod comment;
mod compare;
mod csa;
mod damage;
mod document;
mod edit;
mod editor;
mod ending;
mod format;
mod headers;
mod jkf;
mod kif;
mod limits;
mod lines;
mod link;
mod loss;
mod mentions;
mod notes;
mod position;
mod preset;
mod psn;
mod read;
mod reading;
mod transpositions;
mod tree;
mod usen;
mod usi;
mod visit;
mod write;

pub use asides::with_asides;
pub use bod::hand_in_kanji;
pub use damage::{Cause, Damage, ReadError};
pub use document::{Document, Edit, RecordFile};
pub use edit::MergeError;
pub use editor::{Editor, Field, Revision};
pub use ending::Ending;
pub use format::{Format, UnknownFormat};
pub use headers::Headers;
pub use limits::{MAX_BYTES, MAX_HEADERS, MAX_MOVES};
pub use link::{Link, Site, file_address};
pub use loss::{Loss, losses, lossless_format};
pub use mentions::Mention;
pub use notes::{Evaluation, Mark, Notes, Source};
pub use position::position_as_usi;
pub use read::{read, read_text};
pub use reading::{Reading, Viewpoint};
pub use transpositions::Transpositions;
pub use tree::{Node, NodeId, Record, Step};
pub use write::{encode, encode_all, write};
