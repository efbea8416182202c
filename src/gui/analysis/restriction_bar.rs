//! Holding analysis to some moves, or leaving some out.

use egui::{Button, Ui};

use super::inspector_card;
use super::restriction::RestrictionEdit;
use super::view::AnalysisView;
use crate::gui::look::controls;
use crate::gui::shell::Actions;
use crate::tr;

/// The row under the engines: what the analysis is held to, and the ways to ask the engines more.
pub fn bar(ui: &mut Ui, view: AnalysisView, actions: &mut Actions) {
    let restriction = &view.analysis.restriction;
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
