//! With what engine, for how long and on what scale games are reviewed.

use egui::{Button, DragValue, Ui};

use super::reviewing;
use crate::config::EngineChoice;
use crate::gui::engines::engine_picker;
use crate::gui::look::controls;
use crate::gui::play::clock_editor;
use crate::gui::shell::{Actions, Command, Dialog, Flow, View, buttons, entered, title};
use crate::gui::stored::{ReviewForm, Setting};
use crate::review::Verdict;
use crate::tr;

pub struct ReviewOptionsDialog(pub ReviewForm);

impl Dialog for ReviewOptionsDialog {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        let form = &mut self.0;
        title(ui, tr!("review-options-title"), 480.0);
        controls::form_row(ui, &tr!("engine"), |ui| {
            let engines = engine_picker::choices(view.engines);
            controls::choice(
                ui,
                &tr!("engine"),
                ui.available_width(),
                &mut form.engine,
                engines,
                EngineChoice::label,
            );
        });
        controls::form_row(ui, &tr!("review-each-position"), |ui| {
            clock_editor::search_limit(ui, &mut form.limits)
        });
        ui.separator();
        ui.label(controls::faint(tr!("review-scale-help")));
        let mut least = 0.1;
        for (threshold, verdict) in form.scale.thresholds.iter_mut().zip(Verdict::ALL) {
            let drag = DragValue::new(threshold).range(least..=100.0).speed(0.2).max_decimals(1).suffix("%");
            controls::form_row(ui, &verdict.label(), |ui| ui.add(drag)).accessible_name(verdict.label());
            least = *threshold;
        }
        controls::form_row(ui, &tr!("review-scale"), |ui| {
            ui.add(
                DragValue::new(&mut form.scale.centipawns)
                    .range(crate::review::VerdictScale::CENTIPAWNS)
                    .max_decimals(0),
            )
            .accessible_name(tr!("review-scale"));
            ui.label(controls::faint(tr!("review-scale-unit")));
        });
        buttons(ui, |ui| {
            let possible = view.allows(Command::Review);
            if ui.add_enabled(possible, controls::primary(ui, tr!("review-this-game"))).clicked()
                || possible && entered(ui)
            {
                actions.push(Setting::Review(form.clone()));
                actions.push(Command::Review);
            } else if ui.add(Button::new(Command::ReviewFolder.label())).clicked() {
                actions.push(Setting::Review(form.clone()));
                actions.push(reviewing::choose_folder());
            } else {
                return Flow::close_if(ui.button(tr!("cancel")).clicked());
            }
            Flow::Close
        })
    }
}
