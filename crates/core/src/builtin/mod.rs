//! What everybody may know of the built-in engine without its search: its styles, and its book.

mod book;
mod rank;
mod style;

pub use book::{OPENINGS, book_move};
pub use rank::Rank;
pub use style::{NoNetworkError, ParseStyleError, Style};

/// What it is called at full strength, in every language.
pub const NAME: &str = "Komadai";
