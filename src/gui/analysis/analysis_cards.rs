//! The cards of the engines that analyse.

use egui::Ui;

use super::analysts::{AnalysisEdit, Analyst};
use super::view::AnalysisView;
use super::{inspector_card, restriction_bar};
use crate::config::{DEFAULT_PROFILE, EngineChoice};
use crate::engine::EngineState;
use crate::gui::engines::{EngineAction, engine_card, engine_lines, engine_picker};
use crate::gui::look::controls;
use crate::gui::look::icon::Icon;
use crate::gui::networks::evaluation;
use crate::gui::shell::{Actions, Command};
use crate::gui::stored::Settings;
use crate::record::Edit;
use crate::shogi::Move;
use crate::tr;

const LINE_COUNTS: [u32; 8] = [1, 2, 3, 4, 5, 7, 10, Settings::MOST_LINES];

pub fn cards(ui: &mut Ui, view: AnalysisView, actions: &mut Actions) {
    if let Some(obstacle) = view.analysis.obstacle.as_ref().filter(|_| view.analysis.is_on) {
        controls::warning(ui, obstacle);
    }
    for (index, analyst) in view.analysis.analysts.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        ui.push_id(index, |ui| card(ui, view, index, analyst, actions));
    }
    ui.scope(|ui| restriction_bar::bar(ui, view, actions));
    inspector_card::card(ui, view, actions);
}

fn card(ui: &mut Ui, view: AnalysisView, index: usize, analyst: &Analyst, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let engine = analyst.engine();
    let has_multipv =
        engine.and_then(|engine| engine.identity()).is_none_or(|identity| identity.multipv().is_some());
    let mut choice = analyst.choice.engine.clone();
    let mut lines = analyst.choice.lines;
    controls::ends(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            controls::icon_menu(ui, Icon::More, &tr!("engine-menu"), |ui| {
                menu(ui, view, index, analyst, actions)
            });
            if index == 0 {
                controls::icon_menu(ui, Icon::Add, &tr!("add-analyst"), |ui| {
                    for choice in engine_picker::choices(view.engines) {
                        actions.on_click(ui.button(choice.label()), AnalysisEdit::Add(choice));
                    }
                    ui.separator();
                    actions.on_click(ui.button(Command::AddEngine.label()), Command::AddEngine);
                });
            }
            if has_multipv {
                controls::choice(ui, &tr!("line-count"), 96.0, &mut lines, LINE_COUNTS, |count| {
                    tr!("lines", count = count)
                });
            }
        },
        |ui| {
            engine_card::dot(ui, view.series(index), engine);
            let options = engine_picker::choices(view.engines);
            controls::choice(
                ui,
                &tr!("engine"),
                ui.available_width(),
                &mut choice,
                options,
                EngineChoice::label,
            );
        },
    );
    if choice != analyst.choice.engine {
        actions.push(AnalysisEdit::Replace(index, choice));
    }
    if lines != analyst.choice.lines {
        actions.push(AnalysisEdit::Lines(index, lines));
    }
    match &analyst.running {
        Some(Ok((_, launch))) => evaluation::line(ui, launch, view.position, actions),
        Some(Err(error)) => controls::warning(ui, error),
        None => {}
    }
    let Some(engine) = engine else { return };
    let best = analyst.best(view.position);
    engine_card::status(ui, engine, best.as_deref(), actions);
    if matches!(engine.state(), EngineState::Failed(_) | EngineState::Ended) {
        ui.horizontal(|ui| {
            actions.on_click(ui.add(controls::primary(ui, tr!("restart"))), AnalysisEdit::Restart(index));
            actions.on_click(ui.button(Command::Console.label()), EngineAction::ShowConsole(engine.id()));
        });
        return;
    }
    let rows = if has_multipv { analyst.choice.lines as usize } else { 1 };
    let previous = view.document.last_move().map(Move::to);
    let shown = ui.scope(|ui| engine_lines::lines(ui, view.record, best.as_deref(), previous, rows));
    restriction_bar::candidate_menu(ui, view, &shown.response, best.as_deref(), actions);
    if let Some(moves) = shown.inner {
        actions.push(Edit::Play(moves));
    }
}

fn menu(ui: &mut Ui, view: AnalysisView, index: usize, analyst: &Analyst, actions: &mut Actions) {
    if let EngineChoice::Registered { name, profile } = &analyst.choice.engine {
        let profile = profile.as_deref().unwrap_or(DEFAULT_PROFILE);
        actions.on_click(ui.button(tr!("engine-options")), EngineAction::Show(name.clone(), profile.into()));
    }
    if let Some(engine) = analyst.engine() {
        actions.on_click(ui.button(Command::Console.label()), EngineAction::ShowConsole(engine.id()));
    }
    actions.on_click(ui.button(tr!("restart")), AnalysisEdit::Restart(index));
    if view.analysis.analysts.len() > 1 {
        actions.on_click(ui.button(tr!("remove-analyst")), AnalysisEdit::Remove(index));
    }
    actions.on_click(ui.button(Command::CloseAnalysis.label()), Command::CloseAnalysis);
}
