//! YAML files as ShogiArena reads them, with errors that name the file, the line and the key.

mod block;
mod document;
mod dotenv;
mod paths;
mod scalars;

pub use self::block::{Block, read_seconds};
pub use self::document::{Document, Override};
pub use self::paths::{Paths, locate};
pub use self::scalars::to_yaml;
