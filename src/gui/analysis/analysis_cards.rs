//! The cards of the engines that analyse.

use egui::{FontId, Ui, vec2};

use super::analysts::{AnalysisEdit, Analyst};
use super::view::AnalysisView;
use super::{analysis_menu, inspector_card, restriction_bar};
use crate::config::{DEFAULT_PROFILE, EngineChoice};
use crate::engine::EngineState;
use crate::gui::engines::engine_lines::Lines;
use crate::gui::engines::{EngineAction, engine_card, engine_picker};
use crate::gui::look::controls;
use crate::gui::look::icon::Icon;
use crate::gui::networks::evaluation;
use crate::gui::shell::{Actions, Command, Menu};
use crate::gui::stored::Settings;
use crate::tr;

/// The height of a card's controls, which are lower than others to leave room for the moves and the graph.
const CONTROL: f32 = 24.0;
/// From this width on, the built-in engine's evaluation is named in the heading's row.
const WIDE: f32 = 460.0;
const LINE_COUNTS: [u32; 8] = [1, 2, 3, 4, 5, 7, 10, Settings::MOST_LINES];

pub fn cards(ui: &mut Ui, view: AnalysisView, actions: &mut Actions) {
    if let Some(obstacle) = view.analysis.obstacle.as_ref().filter(|_| view.analysis.is_on) {
        controls::warning(ui, obstacle);
    }
    ui.scope(|ui| {
        let spacing = ui.spacing_mut();
        spacing.interact_size.y = CONTROL;
        spacing.button_padding = vec2(8.0, 2.0);
        spacing.item_spacing = vec2(4.0, 2.0);
        for (index, analyst) in view.analysis.analysts.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            ui.push_id(index, |ui| card(ui, view, index, analyst, actions));
        }
        restriction_bar::bar(ui, view, actions);
    });
    inspector_card::card(ui, view, actions);
}

fn heading(ui: &mut Ui, view: AnalysisView, index: usize, analyst: &Analyst, actions: &mut Actions) {
    let mut choice = analyst.choice.engine.clone();
    let mut lines = analyst.choice.lines;
    engine_card::dot(ui, view.emblem(index), analyst.engine());
    let name =
        ui.painter().layout_no_wrap(analyst.name(), FontId::proportional(14.0), egui::Color32::PLACEHOLDER);
    let width = (name.size().x + 44.0).min(ui.available_width() - 164.0).max(64.0);
    controls::choice(
        ui,
        &tr!("engine"),
        width,
        &mut choice,
        engine_picker::choices(view.engines),
        EngineChoice::label,
    );
    if analyst.has_multipv() {
        controls::choice(ui, &tr!("line-count"), 102.0, &mut lines, LINE_COUNTS, |count| {
            tr!("lines", count = count)
        });
    }
    controls::icon_menu(ui, Icon::More, &tr!("engine-menu"), |ui| {
        Menu::show(ui, view.window, actions, |menu| items(menu, view, index, analyst))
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
    if choice != analyst.choice.engine {
        actions.push(AnalysisEdit::Replace(index, choice));
    }
    if lines != analyst.choice.lines {
        actions.push(AnalysisEdit::Lines(index, lines));
    }
}

fn card(ui: &mut Ui, view: AnalysisView, index: usize, analyst: &Analyst, actions: &mut Actions) {
    let launch = analyst.running.as_ref().map(|running| running.as_ref().map(|(_, launch)| launch));
    let is_wide = ui.available_width() >= WIDE;
    ui.horizontal(|ui| {
        heading(ui, view, index, analyst, actions);
        if is_wide && let Some(Ok(launch)) = launch {
            evaluation::line(ui, launch, view.position, actions);
        }
    });
    match launch {
        Some(Ok(launch)) if !is_wide => evaluation::line(ui, launch, view.position, actions),
        Some(Err(error)) => controls::warning(ui, error),
        _ => {}
    }
    let Some(engine) = analyst.engine() else { return };
    let best = analyst.best(view.position);
    let remembered =
        best.as_ref().and_then(|best| best.lines.first()?.depth.filter(|&depth| Some(depth) > best.depth));
    engine_card::status_with(ui, engine, best.as_deref(), remembered, actions);
    if matches!(engine.state(), EngineState::Failed(_) | EngineState::Ended) {
        ui.horizontal(|ui| {
            actions.on_click(ui.add(controls::primary(ui, tr!("restart"))), AnalysisEdit::Restart(index));
            actions.on_click(ui.button(Command::Console.label()), EngineAction::ShowConsole(engine.id()));
        });
        return;
    }
    let rows = if analyst.has_multipv() { analyst.choice.lines as usize } else { 1 };
    Lines::on_board(view.record, &analyst.name(), best.as_deref())
        .ui_with(ui, rows, actions, |menu, mv| analysis_menu::restrictions(menu, view, mv));
}

fn items(menu: &mut Menu, view: AnalysisView, index: usize, analyst: &Analyst) {
    if let Some(candidates) = analysis_menu::candidates_of(view, analyst) {
        menu.item(tr!("lines-read"), candidates.read(0));
        candidates.menu_of_all(menu);
        menu.rule();
    }
    analysis_menu::settings(menu);
    menu.rule();
    if let EngineChoice::Registered { name, profile } = &analyst.choice.engine {
        let profile = profile.as_deref().unwrap_or(DEFAULT_PROFILE);
        menu.item(tr!("engine-options"), EngineAction::Show(name.clone(), profile.into()));
    }
    if let Some(engine) = analyst.engine() {
        menu.item(Command::Console.label(), EngineAction::ShowConsole(engine.id()));
    }
    menu.item(tr!("restart"), AnalysisEdit::Restart(index));
    if view.analysis.analysts.len() > 1 {
        menu.item(tr!("remove-analyst"), AnalysisEdit::Remove(index));
    }
    menu.commands(&[Command::CloseAnalysis]);
}
