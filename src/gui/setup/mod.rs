//! The position editor.

mod composing;
mod page;
mod position_editor;

pub use page::{SetupAction, SetupPage};
