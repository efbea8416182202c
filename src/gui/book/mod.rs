//! Opening books: those that are open, the panel, editing, the work on whole books, and repertoires.

mod actions;
pub mod book_menu;
pub mod book_page;
mod building;
mod copies;
mod editors;
mod growing;
mod open_book;
mod repertoire;
mod state;
mod writing;

pub use actions::BookAction;
pub use building::Games;
pub use repertoire::AskLibrary;
pub use state::Books;
