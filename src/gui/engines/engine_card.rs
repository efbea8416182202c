//! One engine at work: its state, its figures, its lines, and what went wrong if it failed.

use std::time::Duration;

use egui::{Align, FontId, Role, Sense, Ui, Vec2, vec2};

use super::actions::EngineAction;
use super::emblem::Emblem;
use crate::engine::{EngineFailure, EngineHandle, EngineState};
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::shell::Actions;
use crate::shogi::notation::{Marks, Notation};
use crate::tr;
use crate::usi::Thinking;

/// The dot with the colour and the letter that the engine has on the board and the graph: filled while it thinks.
pub fn dot(ui: &mut Ui, Emblem { series, letter }: Emblem, engine: Option<&EngineHandle>) {
    let theme = Theme::of(ui);
    let color = theme.series(series);
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
    controls::name(&response, Role::Image, || letter.to_string());
    let ink = match engine.map(EngineHandle::state) {
        Some(EngineState::Searching | EngineState::Pondering) => {
            ui.painter().circle_filled(rect.center(), 8.0, color);
            theme.window.panel
        }
        _ => {
            ui.painter().circle_stroke(rect.center(), 7.3, (1.4, color));
            theme.window.text
        }
    };
    ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, letter, fonts::bold(10.0), ink);
}

pub fn state_name(state: &EngineState) -> String {
    match state {
        EngineState::Starting { since, .. } => tr!("state-starting", seconds = since.elapsed().as_secs()),
        EngineState::Idle => tr!("state-idle"),
        EngineState::Searching => tr!("state-searching"),
        EngineState::Pondering => tr!("state-pondering"),
        EngineState::Stopping => tr!("state-stopping"),
        EngineState::Failed(_) => tr!("state-failed"),
        EngineState::Ended => tr!("state-ended"),
    }
}

/// A row with the engine's state and figures, and under it anything that needs the user.
pub fn status(ui: &mut Ui, engine: &EngineHandle, thinking: Option<&Thinking>, actions: &mut Actions) {
    status_with(ui, engine, thinking, None, actions);
}

/// The same, where the lines on show may be those of an earlier search, of the depth that is `remembered`.
pub fn status_with(
    ui: &mut Ui,
    engine: &EngineHandle,
    thinking: Option<&Thinking>,
    remembered: Option<u32>,
    actions: &mut Actions,
) {
    let colors = &Theme::of(ui).window;
    let state = engine.state();
    let (mut row, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    let font = FontId::proportional(12.0);
    if engine.anomaly_count() > 0 {
        let text = tr!("anomalies", count = engine.anomaly_count());
        let place = controls::text_in(ui, row, Align::Max, &text, font.clone(), colors.warning);
        row.max.x = place.left() - 6.0;
        let link = ui.interact(place, response.id.with("anomalies"), Sense::click());
        controls::name(&link, Role::Link, || text.clone());
        let link = link.on_hover_text(tr!("anomalies-help")).on_hover_cursor(egui::CursorIcon::PointingHand);
        actions.on_click(link, EngineAction::ShowConsole(engine.id()));
    }
    let is_starting = matches!(state, EngineState::Starting { .. });
    let width = if thinking.is_none() {
        row.width()
    } else if is_starting {
        104.0
    } else {
        66.0
    };
    let name = state_name(&state);
    controls::text_in(
        ui,
        controls::cut_left(&mut row, width),
        Align::Min,
        &name,
        font.clone(),
        colors.faint_text,
    );
    controls::name(&response, Role::Status, || name.clone());
    let mut cells = thinking.map(figure_cells).unwrap_or_default();
    if let Some(depth) = remembered {
        let text = match thinking.and_then(|thinking| thinking.depth) {
            Some(now) => tr!("findings-depth-and-now", depth = depth, now = now),
            None => tr!("findings-depth", depth = depth),
        };
        // In the place of the depth and the nodes, so that the other columns stay.
        let width = cells.drain(..cells.len().min(2)).map(|(width, _)| width).sum::<f32>().min(row.width());
        let cell = controls::cut_left(&mut row, width);
        controls::text_in(ui, cell, Align::Min, &text, font.clone(), colors.accent);
        controls::name(
            &ui.interact(cell, response.id.with("remembered"), Sense::hover()),
            Role::Label,
            || text.clone(),
        );
    }
    for (width, text) in cells {
        let fits = row.width() >= width - 8.0;
        let cell = controls::cut_left(&mut row, width);
        if let Some(text) = text.filter(|_| fits) {
            controls::text_in(ui, cell, Align::Min, &text, font.clone(), colors.faint_text);
        }
    }
    if let Some(thinking) = thinking.filter(|thinking| thinking.depth.is_some() || thinking.string.is_some())
    {
        response.on_hover_ui(|ui| details(ui, thinking));
    }
    match state {
        EngineState::Starting { overdue: true, .. } => overdue(ui, engine, actions),
        EngineState::Failed(failure) => failed(ui, &failure),
        _ => {}
    }
    if matches!(engine.state(), EngineState::Starting { .. }) {
        ui.request_repaint_after(Duration::from_millis(500));
    }
}

/// Each figure, with the width of its column.
fn figure_cells(thinking: &Thinking) -> Vec<(f32, Option<String>)> {
    vec![
        (88.0, depth(thinking)),
        (106.0, thinking.nodes.map(|nodes| tr!("figure-nodes", nodes = figures::count(nodes)))),
        (84.0, thinking.nps.map(|nps| tr!("figure-speed", nodes = figures::count(nps)))),
        (88.0, thinking.hashfull.map(|full| tr!("figure-hash", percent = full / 10))),
    ]
}

fn depth(thinking: &Thinking) -> Option<String> {
    let selective = thinking.seldepth.map(|depth| format!("/{depth}")).unwrap_or_default();
    Some(tr!("figure-depth", depth = format!("{}{selective}", thinking.depth?)))
}

fn details(ui: &mut Ui, thinking: &Thinking) {
    let current = |mv| Notation::Japanese.line(&thinking.position, &[mv], None, Marks::Pieces);
    let rows = [
        depth(thinking),
        thinking.nodes.map(|nodes| tr!("figure-nodes", nodes = nodes)),
        thinking.nps.map(|nps| tr!("figure-speed", nodes = nps)),
        thinking.hashfull.map(|full| tr!("figure-hash", percent = full as f32 / 10.0)),
        thinking.time.map(|time| tr!("figure-time", time = figures::duration(time))),
        thinking.currmove.map(|mv| tr!("figure-current", mv = current(mv))),
        thinking.string.clone(),
    ];
    for row in rows.into_iter().flatten() {
        _ = ui.label(row);
    }
}

fn overdue(ui: &mut Ui, engine: &EngineHandle, actions: &mut Actions) {
    controls::notice(ui, Theme::of(ui).window.warning, |ui| {
        ui.label(tr!("engine-overdue", engine = engine.name()));
        ui.horizontal(|ui| {
            actions.on_click(ui.button(tr!("wait-longer")), EngineAction::WaitLonger(engine.clone()));
            actions.on_click(ui.button(tr!("give-up")), EngineAction::GiveUp(engine.clone()));
        });
    });
}

pub fn failed(ui: &mut Ui, failure: &EngineFailure) {
    controls::notice(ui, Theme::of(ui).window.danger, |ui| {
        ui.add(egui::Label::new(&failure.explanation).selectable(true));
        for line in failure.last_output.iter().rev().take(4).rev() {
            ui.add(egui::Label::new(controls::faint(line)).truncate());
        }
    });
}
