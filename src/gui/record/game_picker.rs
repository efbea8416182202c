//! Choosing among the games of a file that holds many.

use egui::{ScrollArea, Ui};

use super::open_record::OpenRecord;
use crate::gui::look::controls;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::shell::{Actions, Dialog, Flow, View, buttons, title};
use crate::record::{Editor, Ending, Record};
use crate::shogi::Color;
use crate::tr;

pub struct GamePicker {
    pub name: String,
    pub games: Vec<Record>,
}

impl Dialog for GamePicker {
    fn ui(&mut self, ui: &mut Ui, _: View, actions: &mut Actions) -> Flow {
        title(ui, tr!("picker-title", file = self.name, count = self.games.len()), 560.0);
        let area =
            ScrollArea::vertical().max_height(ui.content_rect().height() * 0.6).auto_shrink([false, true]);
        let mut opened = false;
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
                    let source = Some(format!("{} ({number})", self.name));
                    actions.push(OpenRecord { source, ..OpenRecord::new(Editor::new(game.clone())) });
                    opened = true;
                }
            }
        });

        // With Shift held the list stays, for opening several.
        let done = opened && !ui.input(|input| input.modifiers.shift);
        ui.label(controls::faint(tr!("picker-help")));
        Flow::close_if(buttons(ui, |ui| ui.button(tr!("close")).clicked()) || done)
    }
}
