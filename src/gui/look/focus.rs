//! Where the keyboard is: one ring for every control, and how it enters and leaves a menu.

use egui::{Key, Response, StrokeKind, Ui};

use super::Theme;

/// Rings the control that has the keyboard. A text field has its cursor, and the board its own mark.
pub fn ring(ctx: &egui::Context) {
    let focused = ctx.memory(|memory| memory.focused()).filter(|_| !ctx.text_edit_focused());
    let control = focused.and_then(|id| ctx.read_response(id)).filter(|it| it.interact_rect.is_positive());
    if let Some(control) = control {
        let theme = Theme::of(ctx);
        let rect = control.interact_rect.expand(1.5).intersect(ctx.content_rect().shrink(2.0));
        let painter = ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::unique("focus")));
        painter.rect_stroke(rect, theme.radius, (2.0, theme.window.accent), StrokeKind::Outside);
    }
}

/// Passes the keyboard to `entry` of an open menu, if the menu's button still has it.
pub fn enter(ui: &Ui, entry: &Response) {
    let holder = ui.memory(|memory| memory.focused()).and_then(|id| ui.read_response(id));
    let is_new = ui
        .data(|data| data.get_temp::<u64>(ui.layer_id().id))
        .is_none_or(|pass| pass + 2 < ui.cumulative_pass_nr());
    let takes_it = is_new
        && entry.enabled()
        && !ui.is_sizing_pass()
        && holder.is_some_and(|it| it.layer_id != ui.layer_id());
    if takes_it {
        entry.request_focus();
    }
    if takes_it || !is_new {
        let pass = ui.cumulative_pass_nr();
        ui.data_mut(|data| data.insert_temp(ui.layer_id().id, pass));
    }
}

/// Closes a menu in which a key has pressed something, as a click would. Returns whether it has, or Esc has.
pub fn leave(ui: &Ui) -> bool {
    let holder = ui.memory(|memory| memory.focused()).and_then(|id| ui.read_response(id));
    let pressed = holder.is_some_and(|entry| entry.layer_id == ui.layer_id() && entry.clicked());
    if pressed {
        ui.close();
    }
    pressed || ui.input(|input| input.key_pressed(Key::Escape))
}
