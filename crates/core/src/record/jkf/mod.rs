//! JKF, the JSON kifu format. With four fields of our own it holds every record exactly: `komadai`
//! (the version of these fields), `movesBefore`, an item's `bookmark`, and the `ns` of a move's time.

mod document;
mod foreign;
mod read;
mod write;

pub use foreign::has_foreign_fields;
pub use read::{begins_at, read};
pub use write::write;

const VERSION: u32 = 1;
