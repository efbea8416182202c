//! Draws the menu bar, and the menu of a move.

use egui::{Button, Checkbox, Key, Modifiers, RadioButton, Ui};

use super::View;
use crate::gui::action::{Action, Actions};
use crate::gui::look::focus;
use crate::gui::menus::{BAR, Entry, Mark, Menu};
use crate::record::NodeId;
use crate::tr;

pub fn bar(ui: &mut Ui, view: View, actions: &mut Actions) {
    ui.spacing_mut().button_padding.x = 7.0;
    ui.spacing_mut().item_spacing.x = 0.0;
    let mut is_wanted = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F10));
    for (key, contents) in BAR {
        let button =
            ui.menu_button(tr!(key), |ui| list(ui, Menu::entries(view, contents), true, actions)).response;
        if std::mem::take(&mut is_wanted) {
            button.request_focus();
        }
    }
}

pub fn node_edits(ui: &mut Ui, view: View, node: NodeId, actions: &mut Actions) {
    list(ui, Menu::entries(view, |menu| menu.node_edits(node)), true, actions);
}

/// egui itself takes the keyboard into a submenu, but not into the menu that `is_top`.
fn list(ui: &mut Ui, entries: Vec<Entry>, is_top: bool, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().button_padding.x = 10.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for entry in entries {
        match entry {
            Entry::Rule => _ = ui.separator(),
            Entry::Nested(label, entries) => {
                _ = ui.menu_button(label, |ui| list(ui, entries, false, actions))
            }
            Entry::Item(item) => {
                let mut response = match item.mark {
                    Some(Mark::Tick(mut on)) => ui.add(Checkbox::new(&mut on, &item.label)),
                    Some(Mark::Choice(chosen)) => ui.add(RadioButton::new(chosen, &item.label)),
                    None => ui
                        .add_enabled(item.enabled, Button::new(&item.label).shortcut_text(item.shortcut(ui))),
                };
                if let Action::Open(path) = &item.action {
                    response = response.on_hover_text(path.display().to_string());
                }
                if is_top {
                    focus::enter(ui, &response);
                }
                if response.clicked() {
                    actions.push(item.action);
                    ui.close();
                }
            }
        }
    }
}
