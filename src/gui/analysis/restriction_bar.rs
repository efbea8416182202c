//! Holding analysis to some moves, or leaving some out.

use egui::{Button, Popup, Response, SetOpenCommand, Ui};

use super::inspector_card;
use super::restriction::RestrictionEdit;
use super::view::AnalysisView;
use crate::gui::engines::engine_lines;
use crate::gui::look::controls;
use crate::gui::shell::Actions;
use crate::shogi::Move;
use crate::tr;
use crate::usi::Thinking;

/// The menu of the candidate that is right-clicked among `lines`.
pub fn candidate_menu(
    ui: &Ui,
    view: AnalysisView,
    lines: &Response,
    thinking: Option<&Thinking>,
    actions: &mut Actions,
) {
    let click = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.secondary_clicked()));
    let row = click
        .filter(|_| ui.rect_contains_pointer(lines.rect))
        .map(|point| (point.y - lines.rect.top()) / engine_lines::ROW);
    let clicked = row.and_then(|row| thinking?.lines.get(row as usize)?.moves.first().copied());
    // The lines change order while the menu is open, so it keeps the move.
    let candidate = ui.data_mut(|data| {
        if let Some(mv) = clicked {
            _ = data.insert_temp(lines.id, mv);
        }
        data.get_temp::<Move>(lines.id)
    });
    let Some(mv) = candidate.filter(|&mv| view.position.is_legal(mv)) else { return };
    Popup::menu(lines).open_memory(clicked.map(|_| SetOpenCommand::Bool(true))).at_pointer_fixed().show(
        |ui| {
            actions
                .on_click(ui.button(tr!("study-alone", mv = view.written(mv))), RestrictionEdit::Alone(mv));
            actions
                .on_click(ui.button(tr!("leave-out", mv = view.written(mv))), RestrictionEdit::LeaveOut(mv));
        },
    );
}

/// The row under the engines: what the analysis is held to, and the ways to ask the engines more.
pub fn bar(ui: &mut Ui, view: AnalysisView, actions: &mut Actions) {
    let restriction = &view.analysis.restriction;
    ui.spacing_mut().item_spacing = egui::Vec2::splat(6.0);
    if restriction.holds_in(view.position) {
        ui.horizontal_wrapped(|ui| {
            for (heading, moves) in
                [(tr!("restricted-to"), &restriction.only), (tr!("restricted-without"), &restriction.ignored)]
            {
                if !moves.is_empty() {
                    ui.label(controls::faint(heading));
                }
                for &mv in moves {
                    let chip = ui.add(Button::new(format!("{}  ×", view.written(mv))).selected(true));
                    actions.on_click(chip.on_hover_text(tr!("restriction-lift")), RestrictionEdit::Lift(mv));
                }
            }
            actions.on_click(ui.button(tr!("restriction-clear")), RestrictionEdit::Clear);
        });
    }
    ui.horizontal_wrapped(|ui| {
        let ask = ui.add(Button::new(tr!("what-about")).selected(restriction.awaits_move));
        actions.on_click(
            ask.on_hover_text(tr!("what-about-help")),
            RestrictionEdit::AwaitMove(!restriction.awaits_move),
        );
        if restriction.awaits_move {
            _ = ui.label(controls::faint(tr!("what-about-prompt")))
        } else {
            inspector_card::button(ui, view, actions)
        }
    });
    if restriction.awaits_move && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        actions.push(RestrictionEdit::AwaitMove(false));
    }
}
