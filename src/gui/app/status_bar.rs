//! The line at the window's foot: the tab's file, the state of the user's own engines, and room for toasts.

use egui::{Align, FontId, Frame, Panel, Rect, Role, Sense, Ui};

use super::window::App;
use crate::config::EngineChoice;
use crate::engine::EngineState;
use crate::gui::engines::{EngineAction, engine_card};
use crate::gui::look::{Theme, controls};
use crate::gui::page::Page;
use crate::gui::shell::{Actions, Command};
use crate::tr;

impl App {
    pub(super) fn status_bar(&self, ui: &mut Ui, actions: &mut Actions) {
        let theme = Theme::of(ui);
        let bar = Panel::bottom("status").resizable(false).exact_size(self.shell.toasts.height(ui));
        bar.frame(Frame::new().fill(theme.window.panel)).show(ui, |ui| {
            let mut row = ui.max_rect().shrink2(egui::vec2(theme.gap * 1.5, 0.0));
            if self.shell.toasts.is_empty() {
                self.engine_states(ui, &mut row, actions);
                self.work(ui, &mut row, actions);
                if let Some(status) = self.shared.book.status() {
                    let font = FontId::proportional(12.0);
                    let ink = theme.window.faint_text;
                    row.max.x = controls::text_in(ui, row, Align::Max, &status, font, ink).left() - 12.0;
                }
                let text = match self.tabs.active().page.file() {
                    Some(path) => path.display().to_string(),
                    None => tr!(
                        "status-palette",
                        keys = Command::shortcut_text(ui, &Command::Palette.shortcuts()[0])
                    ),
                };
                controls::text_in(
                    ui,
                    row,
                    Align::Min,
                    &text,
                    FontId::proportional(12.0),
                    theme.window.faint_text,
                );
            }
        });
    }

    /// So that a busy processor, or a wait for a game, is never a mystery. The library's own page says it at its top.
    fn work(&self, ui: &Ui, row: &mut Rect, actions: &mut Actions) {
        let shows_library = matches!(self.tabs.active().page, Page::Library(_));
        let library = self.shared.library.status().filter(|_| !shows_library);
        for (status, command) in [(self.shared.servers.status(), None), (library, Some(Command::Library))] {
            let Some(status) = status else { continue };
            let ink = Theme::of(ui).window.faint_text;
            let place = controls::text_in(ui, *row, Align::Max, &status, FontId::proportional(12.0), ink);
            row.max.x = place.left() - 12.0;
            let response =
                ui.interact(place, ui.make_persistent_id(("work", command.is_some())), Sense::CLICK);
            controls::name(&response, Role::Label, || status.clone());
            if let Some(command) = command {
                actions.on_click(response, command);
            }
        }
    }

    /// The built-in engine is left out, since a beginner has no use for its state.
    fn engine_states(&self, ui: &Ui, row: &mut Rect, actions: &mut Actions) {
        let colors = Theme::of(ui).window;
        for engine in self.running_engines() {
            let state = engine.handle.state();
            let is_own = engine.choice.is_some_and(|choice| !matches!(choice, EngineChoice::Builtin(_)));
            if !is_own || matches!(state, EngineState::Ended) || row.width() < 360.0 {
                continue;
            }
            // As wide for every state, so that its neighbours stay still.
            let cell = controls::cut_right(row, 230.0);
            let response =
                ui.interact(cell, ui.make_persistent_id(("engine", row.right() as i32)), Sense::CLICK);
            controls::patch(ui, cell, &response, false);
            let label = tr!("status-engine", engine = engine.handle.name());
            controls::name(&response, Role::Button, || label.clone());
            let mut cell = cell.shrink2(egui::vec2(6.0, 0.0));
            let ink = if matches!(state, EngineState::Failed(_)) { colors.danger } else { colors.text };
            let font = FontId::proportional(12.0);
            let place = controls::cut_right(&mut cell, 68.0);
            controls::text_in(ui, place, Align::Min, &engine_card::state_name(&state), font.clone(), ink);
            controls::cut_right(&mut cell, 6.0);
            controls::text_in(ui, cell, Align::Max, &engine.handle.name(), font, colors.faint_text);
            actions.on_click(response.on_hover_text(label), EngineAction::ShowConsole(engine.handle.id()));
        }
    }
}
