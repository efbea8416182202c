//! What everybody may know of the built-in engine without its search: its styles, and its book.

mod book;
mod style;

pub use book::{OPENINGS, book_move};
pub use style::{ParseStyleError, Style};
