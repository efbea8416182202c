//! Choosing among the games of a file that holds many.

use egui::{ScrollArea, Ui};

use super::{Flow, buttons, title};
use crate::gui::action::{Action, Actions};
use crate::gui::look::controls;
use crate::gui::look::scrolling::Scrolling;
use crate::record::{Ending, Record};
use crate::shogi::Color;
use crate::tr;

pub struct GamePicker {
    pub name: String,
    pub games: Vec<Record>,
}

impl GamePicker {
    pub(super) fn ui(&self, ui: &mut Ui, actions: &mut Actions) -> Flow {
        title(ui, tr!("picker-title", file = self.name, count = self.games.len()), 560.0);
        let area =
            ScrollArea::vertical().max_height(ui.content_rect().height() * 0.6).auto_shrink([false, true]);
        area.scrolled_rows(ui, ui.spacing().interact_size.y, self.games.len(), |ui, rows| {
            for (number, game) in rows.map(|index| (index + 1, &self.games[index])) {
                let [black, white] = Color::ALL.map(|color| game.player_name(color));
                let ending = game.ending().map(Ending::name).unwrap_or_default();
                let summary = tr!("picker-moves", count = game.move_count(), ending = ending);
                let button = egui::Button::selectable(
                    false,
                    format!("{number}  {}", tr!("versus", black = black, white = white)),
                );
                let button =
                    button.shortcut_text(summary).truncate().min_size(egui::vec2(ui.available_width(), 0.0));
                if ui.add(button).clicked() {
                    actions.push(Action::OpenGame(format!("{} ({number})", self.name), game.clone().into()));
                }
            }
        });
        let opened = actions.0.iter().any(|action| matches!(action, Action::OpenGame(..)));
        // With Shift held the list stays, for opening several.
        let done = opened && !ui.input(|input| input.modifiers.shift);
        ui.label(controls::faint(tr!("picker-help")));
        Flow::close_if(buttons(ui, |ui| ui.button(tr!("close")).clicked()) || done)
    }
}
