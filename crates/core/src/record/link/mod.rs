//! Links that hold a game, as the sites that show one take them.
//!
//! ```
//! use komadai_core::record::{self, Site};
//!
//! let reading = record::read_text("https://www.kento-shogi.com/?moves=7g7f.3c3d#1")?;
//! let viewpoint = reading.viewpoint.unwrap();
//! let link = Site::Lishogi.link(&reading.games[0], viewpoint.node, viewpoint);
//! assert_eq!(link.address, "https://lishogi.org/analysis?moves=7g7f_3c3d&color=sente#1");
//! # Ok::<(), record::ReadError>(())
//! ```

mod address;
mod read;
mod write;

pub use read::file_address;
pub(super) use read::read;
pub use write::{Link, Site};
