//! The window's size and scale. The scale is the user's choice, as far as the window has room for it.

use egui::{Vec2, ViewportCommand};

use super::App;
use crate::gui::state::{Layout, Setting, Settings};

/// The room that a title bar and a task bar take.
const BARS: Vec2 = egui::vec2(0.0, 90.0);

impl App {
    /// The window's size at a scale of 100%.
    fn window_size(&self) -> Vec2 {
        // By way of whole pixels: egui rounds its points, differently at each scale.
        let pixels = (self.ctx.viewport_rect().size() * self.ctx.pixels_per_point()).round();
        pixels / self.ctx.native_pixels_per_point().unwrap_or(1.0)
    }

    /// The window grows to make room, if it can.
    pub(super) fn zoom(&mut self, percent: u16) {
        self.set(Setting::Zoom(f32::from(percent) / 100.0));
        let layout = self.settings.layout;
        let needed = Layout::SMALLEST * layout.zoom;
        let is_maximized = layout.maximized;
        let screen = self.ctx.input(|input| input.viewport().monitor_size).unwrap_or(Vec2::INFINITY);
        let size = self.window_size().max(needed.min(screen * self.ctx.zoom_factor() * 0.95));
        if size != self.window_size() && !is_maximized {
            self.ctx.send_viewport_cmd(ViewportCommand::InnerSize(size / self.ctx.zoom_factor()));
        }
    }

    /// To the next scale up or down from the one on show.
    pub(super) fn zoom_step(&mut self, up: bool) {
        let now = (self.ctx.zoom_factor() * 100.0).round() as u16;
        let mut zooms = Settings::ZOOMS.into_iter();
        let next = if up { zooms.find(|&zoom| zoom > now) } else { zooms.rfind(|&zoom| zoom < now) };
        if let Some(percent) = next {
            self.zoom(percent);
        }
    }

    /// On a laptop the first window may be larger than the room that the screen's own bars leave.
    pub(super) fn fit_screen(&self) {
        let screen = self.ctx.input(|input| input.viewport().monitor_size).unwrap_or(Vec2::INFINITY);
        let overflows = (self.ctx.viewport_rect().size() + BARS - screen).max_elem() > 0.0;
        if overflows && self.ctx.cumulative_frame_nr() == 0 && self.settings.layout == Layout::default() {
            self.ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
        }
    }

    pub(super) fn fit_zoom(&self) {
        // In twentieths, so that dragging the window's corner does not draw every glyph anew at each pixel.
        let room = ((self.window_size() / Layout::SMALLEST).min_elem() * 20.0 + 0.1).floor() / 20.0;
        self.ctx.set_zoom_factor(self.settings.layout.zoom.clamp(0.5, room.max(1.0)));
    }
}
