//! What a run was set up with, and the row in which it is made longer.

use egui::{DragValue, Label, Ui, vec2};

use super::actions::TournamentAction;
use crate::gui::look::controls;
use crate::gui::shell::Actions;
use crate::gui::shell::panes::section;
use crate::tournament::Snapshot;
use crate::tr;

const LABEL_WIDTH: f32 = 132.0;

pub fn settings(ui: &mut Ui, snapshot: &Snapshot) {
    let lines = snapshot.setting_lines();
    if lines.is_empty() {
        return;
    }
    section(ui, Some(tr!("run-settings")), |ui| {
        for line in lines {
            ui.horizontal_top(|ui| {
                ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, 0.0), egui::Layout::default(), |ui| {
                    ui.set_width(LABEL_WIDTH);
                    ui.add(Label::new(egui::RichText::new(line.label).weak()).wrap());
                });
                ui.add(Label::new(line.value).wrap().selectable(true));
            });
        }
    });
}

/// `length` is what the run is to have, while the row is open.
pub fn extension(ui: &mut Ui, snapshot: &Snapshot, length: &mut Option<u32>, actions: &mut Actions) {
    let present = snapshot.settings.length.filter(|_| snapshot.can_be_extended());
    let (Some(present), Some(wanted)) = (present, length.as_mut()) else { return };
    let unit = match (&snapshot.sprt, &snapshot.tuning) {
        (Some(_), _) => tr!("extend-test", number = present),
        (_, Some(_)) => tr!("extend-tuning", number = present),
        _ => tr!("extend-pairing", number = present),
    };
    let games_at_a_time =
        if snapshot.sprt.as_ref().is_some_and(|test| test.pairs().is_some()) { 2 } else { 1 };
    let mut is_cancelled = false;
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        ui.label(tr!("extend-to"));
        ui.add(DragValue::new(wanted).range(present + 1..=u32::MAX - 1)).accessible_name(tr!("extend-to"));
        ui.label(controls::faint(unit));
        actions.on_click(
            ui.add(controls::primary(ui, tr!("extend-start"))),
            TournamentAction::Extend(wanted.next_multiple_of(games_at_a_time)),
        );
        is_cancelled = ui.button(tr!("cancel")).clicked();
    });
    if is_cancelled {
        *length = None;
    }
}
