//! A game record: a tree of moves with its headers and notes, and the formats that hold one.

mod ending;
mod headers;
mod notes;
mod tree;

pub use ending::Ending;
pub use headers::Headers;
pub use notes::{Evaluation, Mark, Notes, Source};
pub use tree::{Node, NodeId, Record, Step};
