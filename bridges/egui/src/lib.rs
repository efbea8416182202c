//! The window's egui, under the version that `egui_tiles` asks for.

pub use current::*;
