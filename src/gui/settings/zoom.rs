//! The window's size and scale. The scale grows with a large window, times the user's choice as far as there is room.

use egui::{Vec2, ViewportCommand};

use crate::gui::shell::Shell;
use crate::gui::stored::{Layout, Setting, Settings};

/// The room that a title bar and a task bar take.
const BARS: Vec2 = egui::vec2(0.0, 90.0);

/// In a window larger than this, everything grows.
const ROOMY: Vec2 = egui::vec2(1660.0, 900.0);

/// The window's size at a scale of 100%.
fn window_size(shell: &Shell) -> Vec2 {
    // By way of whole pixels: egui rounds its points, differently at each scale.
    let pixels = (shell.ctx.viewport_rect().size() * shell.ctx.pixels_per_point()).round();
    pixels / shell.ctx.native_pixels_per_point().unwrap_or(1.0)
}

/// In twentieths, so that dragging the window's corner does not draw every glyph anew at each pixel.
fn times_larger(shell: &Shell, than: Vec2) -> f32 {
    (((window_size(shell) / than).min_elem() * 20.0 + 0.1).floor() / 20.0).max(1.0)
}

/// How much a large window enlarges everything. Large glyphs fill the atlas fast, so they get fewer sizes.
fn growth(shell: &Shell) -> f32 {
    let times = times_larger(shell, ROOMY);
    if times > 1.25 { (times * 4.0).floor() / 4.0 } else { times }
}

/// The window grows to make room, if it can.
pub fn set(shell: &mut Shell, percent: u16) {
    shell.set(Setting::Zoom(f32::from(percent) / 100.0));
    let layout = shell.settings.layout;
    let needed = Layout::SMALLEST * layout.zoom;
    let is_maximized = layout.maximized;
    let screen = shell.ctx.input(|input| input.viewport().monitor_size).unwrap_or(Vec2::INFINITY);
    let size = window_size(shell).max(needed.min(screen * shell.ctx.zoom_factor() * 0.95));
    if size != window_size(shell) && !is_maximized {
        shell.ctx.send_viewport_cmd(ViewportCommand::InnerSize(size / shell.ctx.zoom_factor()));
    }
}

/// To the next scale up or down from the one on show.
pub fn step(shell: &mut Shell, up: bool) {
    let now = (shell.ctx.zoom_factor() / growth(shell) * 100.0).round() as u16;
    let mut zooms = Settings::ZOOMS.into_iter();
    let next = if up { zooms.find(|&zoom| zoom > now) } else { zooms.rfind(|&zoom| zoom < now) };
    if let Some(percent) = next {
        set(shell, percent);
    }
}

/// On a laptop the first window may be larger than the room that the screen's own bars leave.
pub fn fit_screen(shell: &Shell) {
    let screen = shell.ctx.input(|input| input.viewport().monitor_size).unwrap_or(Vec2::INFINITY);
    let overflows = (shell.ctx.viewport_rect().size() + BARS - screen).max_elem() > 0.0;
    if overflows && shell.ctx.cumulative_frame_nr() == 0 && shell.settings.layout == Layout::default() {
        shell.ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
    }
}

pub fn fit_zoom(shell: &Shell) {
    let wanted = shell.settings.layout.zoom * growth(shell);
    shell.ctx.set_zoom_factor(wanted.clamp(0.5, times_larger(shell, Layout::SMALLEST)));
}
