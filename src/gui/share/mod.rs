//! Showing a game to others: a diagram, an animation, a score sheet or a link.

mod actions;
mod animation;
mod picture_dialog;
mod sheet_dialog;
mod subject;

pub use actions::{FileKind, Share, ShareAction};
pub use subject::Subject;
