//! Scroll areas that follow the keyboard, which egui's own do not.

use std::ops::Range;

use egui::{FocusDirection, Key, ScrollArea, Ui, vec2};

/// More than a row, so that in a long list the next row is laid out, and Tab can reach it.
const AROUND: f32 = 64.0;

pub trait Scrolling {
    fn scrolled(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui));
    /// Only the rows in sight are laid out.
    fn scrolled_rows(self, ui: &mut Ui, height: f32, count: usize, rows: impl FnOnce(&mut Ui, Range<usize>));
}

impl Scrolling for ScrollArea {
    fn scrolled(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        self.show(ui, |ui| {
            contents(ui);
            follow_keys(ui);
        });
    }

    fn scrolled_rows(self, ui: &mut Ui, height: f32, count: usize, rows: impl FnOnce(&mut Ui, Range<usize>)) {
        self.show_rows(ui, height, count, |ui, range| {
            rows(ui, range);
            follow_keys(ui);
        });
    }
}

fn follow_keys(ui: &Ui) {
    reveal_focus(ui);
    let presses =
        |key| ui.input(|input| if input.modifiers.any() { 0 } else { input.num_presses(key) }) as f32;
    let pages = presses(Key::PageUp) - presses(Key::PageDown);
    if pages != 0.0 && ui.memory(|memory| memory.allows_interaction(ui.layer_id())) {
        ui.scroll_with_delta(vec2(0.0, pages * ui.clip_rect().height() * 0.8));
    }
}

fn reveal_focus(ui: &Ui) {
    let by_keys = |memory: &egui::Memory| memory.focused_via() != Some(FocusDirection::None);
    let focused = ui.memory(|memory| memory.focused().filter(|_| by_keys(memory)));
    let key = ui.make_persistent_id("focus");
    let is_new = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(key, None), focused)) != focused;
    let Some(control) = focused.filter(|_| is_new).and_then(|id| ui.read_response(id)) else { return };
    // A control that merely lies over the hidden part of the contents is not clipped as they are.
    let is_clipped_here =
        !control.interact_rect.is_positive() || ui.clip_rect().contains_rect(control.interact_rect);
    if control.layer_id == ui.layer_id() && ui.min_rect().contains(control.rect.center()) && is_clipped_here {
        ui.scroll_to_rect(control.rect.expand2(vec2(0.0, AROUND)), None);
    }
}
