//! The position editor.

mod page;
mod position_editor;

pub use page::{SetupAction, SetupPage};
