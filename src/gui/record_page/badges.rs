//! The badges above the board: of a variation, of a mate and of a threat of mate.

use egui::{Button, RichText, Ui};

use super::view::PageView;
use crate::gui::look::{Theme, fonts};
use crate::gui::shell::{Actions, Command};
use crate::gui::study::StudyAction;
use crate::shogi::notation::Marks;
use crate::tr;

/// The way back, while the board shows a variation. A game has a way back of its own.
pub fn main_line(ui: &mut Ui, view: PageView, actions: &mut Actions) {
    if !view.is_playing && view.page.record.branching_ply().is_some_and(|ply| ply <= view.document.ply()) {
        let accent = Theme::of(ui).window.accent;
        let button =
            Button::new(RichText::new(Command::MainLine.label()).font(fonts::bold(12.0)).color(accent));
        let keys = Command::shortcut_text(ui, &Command::MainLine.shortcuts()[0]);
        let button = button.fill(accent.gamma_multiply(0.12)).stroke((1.0, accent));
        actions.on_click(ui.add(button).on_hover_text(tr!("main-line-help", keys = keys)), Command::MainLine);
    }
}

/// A quiet word on a mate for the side to move, or against it.
pub fn badges(ui: &mut Ui, view: PageView, actions: &mut Actions) {
    let Some(status) = view.shared.analysis.mates.as_ref().and_then(|(_, status)| status.get()) else {
        return;
    };
    let colors = &Theme::of(ui).window;
    let turn = view.position.turn();
    let badge = |text: String, color: egui::Color32| {
        Button::new(RichText::new(text).font(fonts::bold(12.0)).color(color))
            .fill(color.gamma_multiply(0.14))
            .stroke(egui::Stroke::NONE)
            .small()
    };
    if let Some(moves) = &status.mate {
        let response = ui.add(badge(tr!("badge-mate", side = Marks::Pieces.of(!turn)), colors.good));
        actions
            .on_click(response.on_hover_text(tr!("badge-mate-help")), StudyAction::ShowMate(moves.clone()));
    } else if let Some(moves) = &status.threat {
        let mut passed = *view.position;
        passed.set_turn(!turn);
        let line = view.notation().line(&passed, moves, None, Marks::Pieces);
        let badge = badge(tr!("badge-threat", side = Marks::Pieces.of(turn)), colors.danger)
            .sense(egui::Sense::hover());
        ui.add(badge).on_hover_text(tr!("badge-threat-help", line = line));
    }
}
