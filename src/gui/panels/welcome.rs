//! What an empty tab offers: a game in one click, and the engines found on this computer.

use egui::{RichText, Ui};

use super::{View, engine_picker};
use crate::config::{EngineChoice, Program};
use crate::gui::Command;
use crate::gui::action::{Action, Actions, Purpose};
use crate::gui::board::{Lettering, PieceChoice};
use crate::gui::look::controls;
use crate::gui::state::Setting;
use crate::tournament::PastRun;
use crate::tr;

/// Engines that could be added, and the latest tournament if it could go on.
#[derive(Default)]
pub struct Offers {
    pub programs: Vec<Program>,
    pub shogihome: Option<std::path::PathBuf>,
    pub unfinished: Option<PastRun>,
}

impl Offers {
    pub fn unfinished(&self) -> Option<(String, Action)> {
        let run = self.unfinished.as_ref()?;
        Some((tr!("welcome-unfinished", name = run.name), Action::Use(Purpose::OpenRun, run.folder.clone())))
    }
}

pub fn card(ui: &mut Ui, view: View, offers: &Offers, actions: &mut Actions) {
    controls::headline(ui, tr!("welcome-title"));
    if ui.content_rect().height() >= 600.0 {
        ui.label(RichText::new(tr!("welcome-text")).weak());
    }
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        actions.on_click(ui.add(controls::primary(ui, Command::QuickGame.label())), Command::QuickGame);
        let mut style = view.settings.opponent;
        let width = ui.available_width().min(220.0);
        let label = |style: &_| EngineChoice::Builtin(*style).label();
        if controls::choice(ui, &tr!("opponent"), width, &mut style, engine_picker::styles(), label) {
            actions.push(Setting::Opponent(style));
        }
    });
    if let Some((label, action)) = offers.unfinished() {
        actions.on_click(ui.add(egui::Button::new(label).truncate()), action);
    }
    ui.separator();
    let guide = controls::ends(
        ui,
        |ui| ui.link(Command::Guide.label()),
        |ui| _ = ui.label(controls::faint(tr!("menu-pieces"))),
    );
    actions.on_click(guide, Command::Guide);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        super::samples::pieces(ui, view, Lettering::ALL.map(PieceChoice::Drawn).into_iter(), 40.0, actions);
    });
    let shogihome = offers.shogihome.as_ref().filter(|_| view.engines.engines.is_empty());
    if !offers.programs.is_empty() || shogihome.is_some() {
        ui.separator();
        ui.label(controls::faint(tr!("engines-found")));
        ui.horizontal_wrapped(|ui| {
            found(ui, &offers.programs, actions);
            if let Some(path) = shogihome {
                let action = Action::Use(Purpose::ImportEngines, path.clone());
                actions.on_click(ui.button(tr!("import-shogihome")), action);
            }
        });
    }
}

/// A button that adds each program.
pub fn found(ui: &mut Ui, programs: &[Program], actions: &mut Actions) {
    for program in programs {
        let name = program.path.file_stem().unwrap_or_default().to_string_lossy();
        let button = ui
            .add(egui::Button::new(format!("+ {name}")).truncate())
            .on_hover_text(program.path.display().to_string());
        actions.on_click(button, Action::Probe(program.clone(), None));
    }
}
