//! The guide, the list of keys, and the program's particulars.

mod dialogs;
mod guide;
mod reference;

pub use dialogs::{About, Guide, KeyList};
