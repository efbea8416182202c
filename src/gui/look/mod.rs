//! How the window looks: themes, fonts, icons and the controls made of them.

pub mod controls;
pub mod figures;
pub mod follower;
pub mod fonts;
pub mod icon;
pub mod sprite;
mod theme;

pub use theme::{BoardColors, Theme};

/// Gives `ctx` the fonts and both themes.
pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts::definitions());
    for kind in [egui::Theme::Light, egui::Theme::Dark] {
        ctx.style_mut_of(kind, |style| Theme::built_in(kind).style(style));
    }
}
