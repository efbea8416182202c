//! With what engine, for how long and on what scale games are reviewed, and which of their moves.

use egui::{Button, DragValue, Ui};

use super::{StudyAction, reviewing};
use crate::config::EngineChoice;
use crate::gui::engines::engine_picker;
use crate::gui::look::controls;
use crate::gui::play::clock_editor;
use crate::gui::shell::{Actions, Command, Dialog, Flow, View, buttons, entered, title};
use crate::gui::stored::{Automatic, ReviewForm, Setting};
use crate::review::{Scope, Verdict, VerdictScale};
use crate::shogi::Color;
use crate::tr;

pub struct ReviewOptionsDialog {
    form: ReviewForm,
    automatic: Automatic,
    strongest: EngineChoice,
    /// It belongs to one game, so it is not remembered.
    scope: Scope,
}

impl ReviewOptionsDialog {
    pub fn new(form: ReviewForm, strongest: EngineChoice) -> Self {
        Self { automatic: form.automatic(), form, strongest, scope: Scope::default() }
    }

    fn engine(&mut self, ui: &mut Ui, view: View) {
        let mut chosen = (!self.automatic.engine).then(|| self.form.engine.clone());
        let choices = [None].into_iter().chain(engine_picker::choices(view.engines).map(Some));
        let label = |choice: &Option<EngineChoice>| match choice {
            Some(choice) => choice.label(),
            None => tr!("review-strongest", engine = self.strongest.label()),
        };
        if controls::choice(ui, &tr!("engine"), ui.available_width(), &mut chosen, choices, label) {
            self.automatic.engine = chosen.is_none();
            self.form.engine = chosen.unwrap_or_default();
        }
    }

    fn moves(&mut self, ui: &mut Ui) {
        let Scope { from, to, side } = &mut self.scope;
        let label = |side: &Option<Color>| side.map_or_else(|| tr!("review-both-sides"), Color::name);
        let sides = [None].into_iter().chain(Color::ALL.map(Some));
        controls::form_row(ui, &tr!("review-side"), |ui| {
            controls::choice(ui, &tr!("review-side"), 140.0, side, sides, label)
        });
        controls::form_row(ui, &tr!("review-moves"), |ui| {
            let mut is_whole = from.is_none();
            if ui.checkbox(&mut is_whole, tr!("review-all-moves")).changed() {
                *from = (!is_whole).then_some(1);
                *to = (!is_whole).then_some(100);
            }
            if let (Some(from), Some(to)) = (from, to) {
                ui.add(DragValue::new(from).range(1..=99_999).speed(0.2)).accessible_name(tr!("review-from"));
                ui.label(tr!("review-through"));
                ui.add(DragValue::new(to).range(*from..=99_999).speed(0.2)).accessible_name(tr!("review-to"));
            }
        });
    }

    fn scale(&mut self, ui: &mut Ui) {
        let scale = &mut self.form.scale;
        ui.label(controls::faint(tr!("review-scale-help")));
        let mut least = 0.1;
        for (threshold, verdict) in scale.thresholds.iter_mut().zip(Verdict::ALL) {
            let drag = DragValue::new(threshold).range(least..=100.0).speed(0.2).max_decimals(1).suffix("%");
            controls::form_row(ui, &verdict.label(), |ui| ui.add(drag)).accessible_name(verdict.label());
            least = *threshold;
        }
        controls::form_row(ui, &tr!("review-scale"), |ui| {
            ui.checkbox(&mut self.automatic.scale, tr!("review-scale-measured"));
            if !self.automatic.scale {
                ui.add(DragValue::new(&mut scale.centipawns).range(VerdictScale::CENTIPAWNS).max_decimals(0))
                    .accessible_name(tr!("review-scale"));
                ui.label(controls::faint(tr!("review-scale-unit")));
            }
        });
    }

    fn setting(&self) -> Setting {
        Setting::Review(ReviewForm { automatic: Some(self.automatic), ..self.form.clone() })
    }
}

impl Dialog for ReviewOptionsDialog {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        title(ui, tr!("review-options-title"), 520.0);
        controls::form_row(ui, &tr!("engine"), |ui| self.engine(ui, view));
        controls::form_row(ui, &tr!("review-each-position"), |ui| {
            ui.checkbox(&mut self.automatic.limits, tr!("review-automatic"));
            if !self.automatic.limits {
                clock_editor::search_limit(ui, &mut self.form.limits);
            }
        });
        self.moves(ui);
        ui.separator();
        self.scale(ui);
        buttons(ui, |ui| {
            let has_game = view.allows(Command::Review);
            let label = if has_game { tr!("review-this-game") } else { Command::Save.label() };
            if ui.add(controls::primary(ui, label)).clicked() || entered(ui) {
                actions.push(self.setting());
                if has_game {
                    actions.push(StudyAction::Review(self.scope));
                }
            } else if ui.add(Button::new(Command::ReviewFolder.label())).clicked() {
                actions.push(self.setting());
                actions.push(reviewing::choose_folder(self.scope));
            } else {
                return Flow::close_if(ui.button(tr!("cancel")).clicked());
            }
            Flow::Close
        })
    }
}
