//! Messages that need no decision. They go by themselves, or at a click.

use std::time::{Duration, Instant};

use egui::{Align2, Area, Frame, Id, Order, Sense, Ui, vec2};

use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls};

const MOST: usize = 4;

struct Toast {
    text: String,
    is_error: bool,
    until: Instant,
}

#[derive(Default)]
pub struct Toasts(Vec<Toast>);

impl Toasts {
    pub fn tell(&mut self, text: impl ToString) {
        self.add(text.to_string(), false, 4);
    }

    pub fn error(&mut self, text: impl ToString) {
        self.add(text.to_string(), true, 15);
    }

    /// What it told is no longer so.
    pub fn withdraw(&mut self, text: &str) {
        self.0.retain(|toast| toast.text != text);
    }

    fn add(&mut self, text: String, is_error: bool, seconds: u64) {
        self.withdraw(&text);
        self.0.drain(..(self.0.len() + 1).saturating_sub(MOST));
        let reading = Duration::from_millis(30 * text.len().min(400) as u64);
        self.0.push(Toast { text, is_error, until: Instant::now() + Duration::from_secs(seconds) + reading });
    }

    /// `at_top` keeps them off the buttons at a dialog's foot.
    pub fn ui(&mut self, ui: &Ui, at_top: bool) {
        let now = Instant::now();
        self.0.retain(|toast| toast.until > now);
        controls::announce(ui, "toast", || self.0.last().map(|toast| toast.text.clone()).unwrap_or_default());
        let Some(next) = self.0.iter().map(|toast| toast.until).min() else { return };
        ui.request_repaint_after(next - now + Duration::from_millis(20));
        let theme = Theme::of(ui);
        let (corner, down) = if at_top { (Align2::RIGHT_TOP, 8.0) } else { (Align2::RIGHT_BOTTOM, -16.0) };
        let area = Area::new(Id::unique("toasts")).order(Order::Tooltip).anchor(corner, vec2(-16.0, down));
        area.show(ui, |ui| {
            ui.set_width(340.0);
            self.0.retain(|toast| {
                let frame = Frame::popup(ui.style()).inner_margin(theme.margin(1.5, 1.25));
                let frame = if toast.is_error { frame.stroke((1.0, theme.window.danger)) } else { frame };
                let shown = frame.show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.horizontal_top(|ui| {
                        if toast.is_error {
                            let (_, rect) = ui.allocate_space(vec2(17.0, 17.0));
                            Icon::Warning.paint(ui.painter(), rect.center(), 17.0, theme.window.danger);
                        }
                        ui.add(egui::Label::new(&toast.text).wrap());
                    });
                });
                !shown.response.interact(Sense::CLICK).clicked()
            });
        });
    }
}
