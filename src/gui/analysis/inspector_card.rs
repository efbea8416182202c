//! An engine's own analysis commands, whose answers are drawn on the board.

use egui::{Button, Key, Label, RichText, Ui};

use super::analysts::Analyst;
use super::inspector::{Inspector, InspectorEdit, Tool};
use super::view::AnalysisView;
use crate::engine::EngineHandle;
use crate::gui::board::{Board, Finding, Geometry, Place};
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::Actions;
use crate::shogi::Move;
use crate::tr;
use crate::usi::{AnalyzeCommand, Extension, MoveDifference};

/// A longer text is cut short; the console has all of it.
const MOST_TEXT: usize = 4_000;

fn engines<'a>(view: AnalysisView<'a>) -> impl Iterator<Item = &'a EngineHandle> {
    let answers = |engine: &&EngineHandle| {
        [Extension::AnalyzeCommands, Extension::LegalMoves].iter().any(|&it| engine.extensions().has(it))
    };
    view.analysis.analysts.iter().filter_map(Analyst::engine).filter(answers)
}

/// Opens or closes the panel, if any engine has something for it.
pub fn button(ui: &mut Ui, view: AnalysisView, actions: &mut Actions) {
    let (Some(engine), is_open) = (engines(view).next(), view.analysis.inspector.is_some()) else { return };
    let button = ui.add(Button::new(tr!("inspector")).selected(is_open)).on_hover_text(tr!("inspector-help"));
    actions.on_click(button, if is_open { InspectorEdit::Close } else { InspectorEdit::Open(engine.id()) });
}

/// What is to be drawn on the board.
pub fn finding<'a>(view: AnalysisView<'a>) -> Option<&'a Finding> {
    view.analysis.inspector.as_ref()?.answer(view.position)?.as_ref().ok()
}

/// Takes a click on the board if a command waits for a square, and tells whether one does.
pub fn picks_square(
    ui: &Ui,
    view: AnalysisView,
    board: &Board,
    geometry: &Geometry,
    actions: &mut Actions,
) -> bool {
    let picks = view.analysis.inspector.as_ref().is_some_and(|inspector| inspector.picks_square);
    let place = ui.pointer_hover_pos().filter(|_| picks && ui.rect_contains_pointer(geometry.grid));
    if let Some(Place::Square(square)) = place.and_then(|point| geometry.place_at(point)) {
        ui.set_cursor_icon(egui::CursorIcon::Crosshair);
        if ui.input(|input| input.pointer.primary_clicked()) {
            actions.push(InspectorEdit::Square(square));
        }
    }
    let entered = ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Space));
    if let Some(Place::Square(square)) = board.keyboard_place().filter(|_| picks && entered) {
        actions.push(InspectorEdit::Square(square));
    }
    picks
}

pub fn card(ui: &mut Ui, view: AnalysisView, actions: &mut Actions) {
    let Some(inspector) = &view.analysis.inspector else { return };
    ui.separator();
    if engines(view).count() > 1 {
        let name = |id: &_| {
            engines(view).find(|engine| engine.id() == *id).map(EngineHandle::name).unwrap_or_default()
        };
        let mut id = inspector.engine;
        let width = ui.available_width();
        if controls::choice(
            ui,
            &tr!("inspector-engine"),
            width,
            &mut id,
            engines(view).map(EngineHandle::id),
            name,
        ) {
            actions.push(InspectorEdit::Open(id));
        }
    }
    let mut tool = inspector.tool.clone();
    let mut repeats = inspector.repeats;
    let right = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let again = ui.add_enabled_ui(inspector.tool.is_some(), |ui| {
            controls::icon_button(ui, Icon::Reset, &tr!("inspector-run"))
        });
        actions.on_click(again.inner, InspectorEdit::Run);
        if ui.checkbox(&mut repeats, tr!("inspector-repeat")).changed() {
            actions.push(InspectorEdit::Repeat(repeats));
        }
        ui.add_space(4.0);
    };
    controls::ends(ui, right, |ui| {
        // An open list does not grow.
        if inspector.is_listing() {
            return controls::placeholder(ui, tr!("inspector-listing"));
        }
        let label = |tool: &Option<Tool>| match tool {
            Some(Tool::Command(command)) => command.label.clone(),
            Some(Tool::LegalMoves) => tr!("inspector-legal-moves"),
            None => tr!("inspector-choose"),
        };
        controls::choice(
            ui,
            &tr!("inspector-command"),
            ui.available_width(),
            &mut tool,
            inspector.tools.iter().cloned().map(Some),
            label,
        );
    });
    if let Some(tool) = tool.filter(|tool| Some(tool) != inspector.tool.as_ref()) {
        actions.push(InspectorEdit::Choose(tool));
    }
    if let Some(Tool::Command(command)) = &inspector.tool {
        arguments(ui, inspector, command, actions);
    }
    match inspector.answer(view.position) {
        Some(Ok(Finding::Drawing(drawing))) if !drawing.text.is_empty() => {
            ui.add(
                Label::new(drawing.text.join("\n").chars().take(MOST_TEXT).collect::<String>())
                    .selectable(true),
            );
        }
        Some(Ok(Finding::Moves(difference))) => differences(ui, difference),
        Some(Err(error)) => controls::warning(ui, error),
        _ => {}
    }
    for fault in inspector.fault.iter() {
        controls::warning(ui, tr!("inspector-list-fault", cause = fault));
    }
}

fn arguments(ui: &mut Ui, inspector: &Inspector, command: &AnalyzeCommand, actions: &mut Actions) {
    if command.needs_square() {
        let label = match inspector.square.filter(|_| !inspector.picks_square) {
            Some(square) => tr!("inspector-other-square", square = square.name()),
            None => tr!("inspector-click-square"),
        };
        actions
            .on_click(ui.add(Button::new(label).selected(inspector.picks_square)), InspectorEdit::PickSquare);
    }
    if command.needs_text() {
        let id = ui.make_persistent_id(&command.template);
        let hint = tr!("inspector-text");
        let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
        let response = ui.add(controls::field(&mut text, &hint).id(id)).accessible_name(hint);
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            actions.push(InspectorEdit::Text(text.clone()));
        }
        ui.data_mut(|data| data.insert_temp(id, text));
    }
}

fn differences(ui: &mut Ui, difference: &MoveDifference) {
    let colors = &Theme::of(ui).window;
    if difference.is_none() {
        ui.label(RichText::new(tr!("legal-moves-agree", count = difference.legal)).color(colors.good));
    }
    let row =
        |moves: &[Move]| moves.iter().take(MOST_TEXT / 6).map(Move::to_string).collect::<Vec<_>>().join(" ");
    let MoveDifference { missing, illegal, .. } = difference;
    for (moves, text, color) in [
        (missing, tr!("legal-moves-missing", sign = Finding::MISSING, moves = row(missing)), colors.accent),
        (illegal, tr!("legal-moves-illegal", sign = Finding::ILLEGAL, moves = row(illegal)), colors.danger),
    ] {
        if !moves.is_empty() {
            ui.add(Label::new(RichText::new(text).color(color)).selectable(true));
        }
    }
}
