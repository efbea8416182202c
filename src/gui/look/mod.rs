//! How the window looks: themes, fonts, icons and the controls made of them.

pub mod controls;
pub mod figures;
pub mod focus;
pub mod follower;
pub mod fonts;
pub mod icon;
pub mod scrolling;
pub mod side_marks;
pub mod sprite;
mod style;
mod theme;
pub mod theme_file;

pub use theme::{Appearance, BoardColors, Theme};
