//! An SPSA run: each parameter as it moves, and the way to keep the result.

use egui::{RichText, Ui};

use super::actions::TournamentAction;
use super::plot::{Curve, Scale, plot};
use crate::config::{EngineList, Profile};
use crate::gui::engines::{EngineAction, engine_files};
use crate::gui::look::{Theme, controls};
use crate::gui::shell::panes::section;
use crate::gui::shell::{Action, Actions};
use crate::tournament::{Snapshot, TuningState};
use crate::tr;

/// What stands in place of the progress before the run is started.
pub fn invitation(ui: &mut Ui, snapshot: &Snapshot, actions: &mut Actions) {
    let start = |ui: &mut Ui| {
        actions.on_click(ui.add(controls::primary(ui, tr!("tournament-start"))), TournamentAction::Start)
    };
    controls::ends(ui, start, |ui| {
        _ = ui.add(egui::Label::new(RichText::new(&snapshot.name).heading()).truncate())
    });
    let games = tr!("tournament-game-count", count = snapshot.scheduled);
    ui.label(RichText::new(format!("SPSA  ·  {games}")).weak());
    for warning in snapshot.warnings.iter() {
        controls::warning(ui, warning);
    }
}

/// A registered engine gets the values as a profile. For any other they go into a profile's file.
fn saving(snapshot: &Snapshot, state: &TuningState, engines: &EngineList) -> Action {
    let subject = &state.tuning.subject;
    let mut values = state.profile();
    let mut entries = engines.engines.iter();
    match entries.find(|entry| entry.program.path == subject.program && entry.program.args == subject.args) {
        Some(entry) => {
            let tuned = state.options();
            values.retain(|name, _| tuned.contains_key(name) || entry.identity.meant_by(name).is_some());
            EngineAction::NameProfile(entry.name.clone(), values).into()
        }
        None => engine_files::export_profile(Profile::new(&snapshot.name, values)).into(),
    }
}

fn parameter(ui: &mut Ui, state: &TuningState, index: usize) {
    let parameter = &state.tuning.parameters[index];
    let values: Vec<_> = state.history.iter().map(|moment| moment.values[index]).collect();
    let room = (parameter.max - parameter.min) / 50.0;
    let span = (parameter.initial - room, parameter.initial + room);
    let scale = Scale {
        places: state.history.iter().map(|moment| moment.update as usize).collect(),
        place: |count| tr!("spsa-update", count = count),
        span: values.iter().fold(span, |(low, high), &value| (low.min(value), high.max(value))),
        value: |value| format!("{value:.4}"),
    };
    let [from, to] = [parameter.initial, state.present().values[index]].map(|value| parameter.text(value));
    let colors = &Theme::of(ui).window;
    let curve = Curve { color: colors.accent, width: 2.0, values: values.into_iter().map(Some).collect() };
    let title = format!("{}   {from} → {to}", parameter.label);
    plot(ui, &title, &scale, &[curve], &[(parameter.initial, colors.faint_text)]);
}

pub fn parameters(ui: &mut Ui, snapshot: &Snapshot, engines: &EngineList, actions: &mut Actions) {
    let Some((state, headline)) = snapshot.tuning.as_ref().zip(snapshot.headline().tuning) else { return };
    let done = state.present().update;
    let count = state.tuning.parameters.len();
    section(ui, None, |ui| {
        let save = |ui: &mut Ui| {
            if ui.add_enabled(done > 0, egui::Button::new(tr!("spsa-save"))).clicked() {
                actions.push(saving(snapshot, state, engines));
            }
        };
        controls::ends(ui, save, |ui| _ = ui.label(controls::strong(headline.progress)));
        if let Some(check) = headline.last_check {
            ui.label(controls::faint(check));
        }
        let across = ((ui.available_width() / 340.0) as usize).min(count).max(1);
        for first in (0..count).step_by(across) {
            ui.columns(across, |columns| {
                for (ui, index) in columns.iter_mut().zip(first..count) {
                    parameter(ui, state, index);
                }
            });
        }
    });
}
