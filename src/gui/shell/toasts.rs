//! Messages that need no decision. They stand at the window's foot, and go by themselves, at a click or at Esc.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Area, FontId, Galley, Id, Key, Order, Rect, Role, Sense, Ui, pos2, vec2};

use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls};

const MOST: usize = 4;
/// The height of a line of toasts, and the room before a text and after it.
const LINE: f32 = 24.0;
const BEFORE: f32 = 32.0;
const AFTER: f32 = 14.0;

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

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each toast's text and place: side by side, on as many lines as they need.
    fn places(&self, ui: &Ui) -> Vec<(Arc<Galley>, Rect)> {
        let width = ui.content_rect().width();
        let color = Theme::of(ui).window.text;
        let mut places: Vec<(Arc<Galley>, Rect)> = Vec::new();
        for toast in &self.0 {
            let text = toast.text.replace('\n', "   ");
            let mut job = egui::text::LayoutJob::simple(
                text,
                FontId::proportional(13.0),
                color,
                width - BEFORE - AFTER,
            );
            job.wrap.max_rows = 4;
            let galley = ui.painter().layout_job(job);
            let size = vec2(galley.size().x + BEFORE + AFTER, (galley.size().y + 5.0).max(LINE));
            let corner = match places.last() {
                Some((_, last)) if last.right() + size.x <= width && last.height() == size.y => {
                    last.right_top()
                }
                Some((_, last)) => pos2(0.0, last.bottom()),
                None => pos2(0.0, 0.0),
            };
            places.push((galley, Rect::from_min_size(corner, size)));
        }
        places
    }

    /// The room to keep for them at the window's foot, so that they cover nothing.
    pub fn height(&self, ui: &Ui) -> f32 {
        self.places(ui).last().map_or(LINE, |(_, last)| last.bottom())
    }

    /// They lie over the veil of a dialog too. More than a line of them then goes to the top, off its buttons.
    pub fn ui(&mut self, ui: &Ui, has_dialog: bool) {
        let now = Instant::now();
        let count = self.0.len();
        // An Esc that closes a dialog is consumed by then, and one that closes a menu is the menu's.
        let is_dismissed =
            !has_dialog && !egui::Popup::is_any_open(ui) && ui.input(|input| input.key_pressed(Key::Escape));
        self.0.retain(|toast| toast.until > now && !is_dismissed);
        if self.0.len() < count {
            ui.request_repaint();
        }
        controls::announce(ui, "toast", || self.0.last().map(|toast| toast.text.clone()).unwrap_or_default());
        let Some(next) = self.0.iter().map(|toast| toast.until).min() else { return };
        ui.request_repaint_after(next - now + Duration::from_millis(20));
        let colors = Theme::of(ui).window;
        let window = ui.content_rect();
        let height = self.height(ui);
        let top = if has_dialog && height > LINE { window.top() } else { window.bottom() - height };
        let strip = Rect::from_min_size(pos2(window.left(), top), vec2(window.width(), height));
        let mut places = self.places(ui).into_iter().enumerate();
        let area = Area::new(Id::unique("toasts")).order(Order::Tooltip).constrain(false);
        area.fixed_pos(strip.min).show(ui, |ui| {
            ui.advance_cursor_after_rect(strip);
            ui.painter().rect_filled(strip, 0, colors.panel);
            self.0.retain(|toast| {
                let Some((index, (galley, place))) = places.next() else { return true };
                let place = place.translate(strip.min.to_vec2());
                let color = if toast.is_error { colors.danger } else { colors.accent };
                ui.painter().rect_filled(
                    place.with_max_x(strip.right()),
                    0,
                    colors.panel.lerp_to_gamma(color, 0.2),
                );
                let mark = pos2(place.left() + 18.0, place.top() + LINE / 2.0);
                if toast.is_error {
                    Icon::Warning.paint(ui.painter(), mark, 16.0, color);
                } else {
                    ui.painter().circle_filled(mark, 3.5, color);
                }
                let corner = pos2(place.left() + BEFORE, place.center().y - galley.size().y / 2.0);
                ui.painter().galley(corner, galley, colors.text);
                let response = ui.interact(place, ui.make_persistent_id(index), Sense::CLICK);
                controls::name(&response, Role::Label, || toast.text.clone());
                !response.clicked()
            });
        });
    }
}
