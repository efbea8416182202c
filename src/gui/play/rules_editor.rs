//! The rules that a game may be played with or without.

use egui::{DragValue, Ui};

use crate::game::Rules;
use crate::gui::look::controls;
use crate::shogi::ImpasseRule::{Off, Points24, Points27, Try};
use crate::tr;

pub fn edit(ui: &mut Ui, rules: &mut Rules, width: f32) {
    controls::form_row(ui, &tr!("game-impasse"), |ui| {
        controls::choice(
            ui,
            &tr!("game-impasse"),
            width,
            &mut rules.impasse,
            [Points27, Points24, Try, Off],
            |rule| tr!(["impasse-27", "impasse-24", "impasse-try", "impasse-off"][*rule as usize]),
        );
    });
    controls::form_row(ui, &tr!("game-move-limit"), |ui| {
        let mut limited = rules.max_plies.is_some();
        let mut plies = rules.max_plies.unwrap_or(512);
        ui.checkbox(&mut limited, tr!("draw-after"));
        let drag = DragValue::new(&mut plies).range(1..=100_000).suffix(format!(" {}", tr!("unit-moves")));
        ui.add_enabled(limited, drag).accessible_name(tr!("game-move-limit"));
        rules.max_plies = limited.then_some(plies);
    });
}
