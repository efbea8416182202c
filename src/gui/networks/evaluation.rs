//! The line that says which evaluation the built-in engine is speaking with.

use egui::{Align, CursorIcon, FontId, Role, Sense, Ui, vec2};

use crate::config::Launch;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Command};
use crate::shogi::{Color, Position};
use crate::tr;

/// Nothing for another engine. A click opens the dialog of networks.
pub fn line(ui: &mut Ui, launch: &Launch, position: &Position, actions: &mut Actions) {
    if launch.builtin.is_none() {
        return;
    }
    let has_kings = Color::ALL.iter().all(|&side| position.king(side).is_some());
    let text = match launch.network_title() {
        Some(title) if has_kings => tr!("networks-speaking", title = title),
        Some(title) => tr!("networks-speaking-kingless", title = title),
        None => tr!("networks-hand-made"),
    };
    let (id, row) = ui.allocate_space(vec2(ui.available_width(), 16.0));
    let color = Theme::of(ui).window.accent;
    let place = controls::text_in(ui, row, Align::Min, &text, FontId::proportional(12.0), color);
    let link = ui.interact(place, id, Sense::click());
    controls::name(&link, Role::Button, || text.clone());
    let link = link.on_hover_text(Command::Networks.label()).on_hover_cursor(CursorIcon::PointingHand);
    actions.on_click(link, Command::Networks);
}
