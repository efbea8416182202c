//! The opening book.

pub mod book_page;
mod open_book;

pub use open_book::{BookAction, OpenBook};
