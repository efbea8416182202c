//! What an empty tab offers: a game in one click, and the engines found on this computer.

use egui::{RichText, Ui};

use super::view::PageView;
use crate::builtin::Style;
use crate::gui::board::{Lettering, PieceChoice};
use crate::gui::engines::{EngineAction, engine_picker, engines_dialog};
use crate::gui::look::controls;
use crate::gui::play::levels;
use crate::gui::settings::samples;
use crate::gui::shell::{Actions, Command};
use crate::gui::stored::{Challenge, Odds, Setting};
use crate::tr;

pub fn card(ui: &mut Ui, view: PageView, actions: &mut Actions) {
    let discovered = &view.shared.engines.discovered;
    controls::headline(ui, tr!("welcome-title"));
    if ui.content_rect().height() >= 600.0 {
        ui.label(RichText::new(tr!("welcome-text")).weak());
    }
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        actions.on_click(ui.add(controls::primary(ui, Command::QuickGame.label())), Command::QuickGame);
        let mut style = view.settings.opponent;
        let width = ui.available_width().min(220.0);
        let label = |style: &Style| levels::with_rank(style.name(), *style);
        if controls::choice(
            ui,
            &tr!("opponent"),
            width,
            &mut style,
            engine_picker::styles(view.engines),
            label,
        ) {
            actions.push(Setting::Opponent(style));
        }
    });
    let challenge = Challenge { level: view.settings.opponent, odds: Odds::Even };
    if let Some(level) = levels::standing(ui, view.window, challenge) {
        actions.push(Setting::Opponent(level));
    }
    if let Some((label, action)) = view.shared.unfinished.offer() {
        actions.on_click(ui.add(egui::Button::new(label).truncate()), action);
    }
    ui.separator();
    let guide = controls::ends(
        ui,
        |ui| ui.link(Command::Guide.label()),
        |ui| _ = ui.label(controls::faint(tr!("menu-pieces"))),
    );
    actions.on_click(guide, Command::Guide);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let unit =
            ((ui.available_width() / Lettering::ALL.len() as f32 - 18.0) / 2.0).clamp(28.0, 40.0).floor();
        samples::pieces(ui, view.window, Lettering::ALL.map(PieceChoice::Drawn).into_iter(), unit, actions);
    });
    let shogihome = discovered.shogihome.as_ref().filter(|_| view.engines.engines.is_empty());
    if !discovered.programs.is_empty() || shogihome.is_some() {
        ui.separator();
        ui.label(controls::faint(tr!("engines-found")));
        ui.horizontal_wrapped(|ui| {
            engines_dialog::discovered_buttons(ui, &discovered.programs, actions);
            if let Some(path) = shogihome {
                let action = EngineAction::Import(path.clone());
                actions.on_click(ui.button(tr!("import-shogihome")), action);
            }
        });
    }
}
