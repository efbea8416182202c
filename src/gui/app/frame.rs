//! Where the panels lie in the window.

use std::mem::take;

use egui::{Button, CentralPanel, Frame, Panel, ScrollArea, Ui};

use super::App;
use crate::gui::Command;
use crate::gui::action::{Action, Actions};
use crate::gui::look::{Theme, controls};
use crate::gui::panels::{View, analysis, game_card, graph, menu, table, tabs, welcome};
use crate::gui::state::Layout;
use crate::shogi::notation::Notation;
use crate::tr;

impl App {
    pub(super) fn draw(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let (position, theme) = (self.position(), Theme::of(ui));
        let consoles = if self.settings.layout.console_open { self.all_engines() } else { Vec::new() };
        let mut layout = self.settings.layout;
        let panel = Frame::new().fill(theme.window.panel);

        Panel::top("top").frame(panel.inner_margin(theme.margin(1.0, 0.75))).show(ui, |ui| {
            self.top_bar(ui, self.view(&position), actions);
        });
        // A panel's own state is lifted out while it draws, so that it can read all the rest.
        let tab = &mut self.tabs[self.active];
        let (mut board, mut record, mut editor) =
            (take(&mut tab.board), take(&mut tab.panel), tab.position_editor.take());
        let tab = &self.tabs[self.active];
        let view = View {
            tab,
            position: &position,
            settings: &self.settings,
            engines: &self.engines,
            analysis: &self.analysis,
        };

        if layout.console_open {
            let console = Panel::bottom("console").resizable(true).default_size(layout.console_height);
            let console = console
                .size_range(130.0..=ui.available_height() * 0.6)
                .frame(panel.inner_margin(theme.margin(1.5, 1.0)));
            layout.console_height =
                console.show(ui, |ui| self.console.ui(ui, &consoles, actions)).response.rect.height();
        }
        if layout.side_open || editor.is_some() {
            let width = ui.available_width();
            // The panel keeps its share of the window, so it has a size of its own for each width.
            let side = Panel::right(("side", width as u32))
                .default_size(width * layout.side_share)
                .size_range(330.0..=(width * 0.6).max(330.0));
            let shown = side.frame(panel).show(ui, |ui| {
                ui.take_available_space();
                let ui = &mut ui.new_child(egui::UiBuilder::new().scope_id(egui::Id::unique("side")));
                let padded = Frame::new().inner_margin(theme.margin(1.5, 1.25));
                if let Some(editor) = &mut editor {
                    ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| padded.show(ui, |ui| editor.panel(ui, actions)));
                    return;
                }
                let close = Frame::new().inner_margin(theme.margin(1.5, 0.5));
                let height = ui.available_height();
                if layout.graph_open && height > 440.0 {
                    let graph = Panel::bottom("graph")
                        .resizable(true)
                        .default_size(layout.graph_height)
                        .size_range(96.0..=height * 0.45);
                    let shown =
                        graph.frame(close).show(ui, |ui| graph::graph(ui, view, &mut self.graph, actions));
                    layout.graph_height = shown.response.rect.height();
                }
                cards(ui, view, &self.offers, padded, actions);
                CentralPanel::no_frame().frame(close).show(ui, |ui| record.ui(ui, view, actions));
            });
            if ui.input(|input| input.pointer.any_released()) && shown.response.rect.width() > 331.0 {
                layout.side_share = shown.response.rect.width() / width;
            }
        }
        CentralPanel::no_frame().frame(Frame::new().inner_margin(theme.margin(1.5, 0.5))).show(ui, |ui| {
            match &mut editor {
                Some(editor) => editor.board(ui, tab.near, view.notation() != Notation::Japanese),
                None => table::table(ui, view, &mut board, actions),
            }
        });
        self.dialogs.ui(ui, view, &self.probes, &self.offers, actions);
        self.toasts.ui(ui);

        let tab = &mut self.tabs[self.active];
        (tab.board, tab.panel, tab.position_editor) = (board, record, editor);
        self.settings.layout = with_window_size(ui, layout);
    }

    fn top_bar(&self, ui: &mut Ui, view: View, actions: &mut Actions) {
        ui.horizontal(|ui| {
            let menus = egui::vec2(0.0, ui.spacing().interact_size.y);
            ui.allocate_ui(menus, |ui| {
                ui.set_max_width(0.0);
                egui::MenuBar::new().ui(ui, |ui| menu::menus(ui, view, actions));
            });
            let mut pressed = Actions::default();
            let buttons = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                let label = if view.analysis.is_on { tr!("stop-analysis") } else { Command::Analyse.label() };
                let analyse =
                    Button::new(label).selected(view.analysis.is_on).min_size(egui::vec2(92.0, 0.0));
                pressed.on_click(ui.add_enabled(view.allows(Command::Analyse), analyse), Command::Analyse);
                view.button(ui, Command::NewGame, &mut pressed);
            };
            controls::ends(ui, buttons, |ui| tabs::tabs(ui, &self.tabs, view.tab.id, actions));
            actions.0.append(&mut pressed.0);
        });
    }
}

/// What stands above the record: damage, the game, the engines, or a welcome.
fn cards(ui: &mut Ui, view: View, offers: &welcome::Offers, frame: Frame, actions: &mut Actions) {
    let (tab, analysing) = (view.tab, view.analysis.is_shown());
    let is_welcome = tab.is_blank() && !analysing;
    if !is_welcome && !analysing && tab.game.is_none() && tab.damage.is_empty() {
        return;
    }
    let most = (ui.available_height() - 170.0).max(ui.available_height() * 0.5);
    ScrollArea::vertical().id_salt("cards").max_height(most).auto_shrink([false, true]).show(ui, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            if !tab.damage.is_empty() {
                controls::notice(ui, Theme::of(ui).window.warning, |ui| {
                    ui.label(controls::strong(tr!("damaged-title")));
                    tab.damage.iter().for_each(|damage| _ = ui.label(damage));
                    ui.label(controls::faint(tr!("damaged-help")));
                    actions.on_click(ui.button(tr!("ok")), Action::DismissDamage);
                });
            }
            if let Some(game) = &tab.game {
                game_card::card(ui, view, game, actions);
                if analysing {
                    ui.separator();
                }
            }
            if analysing {
                analysis::cards(ui, view, actions);
            } else if is_welcome {
                welcome::card(ui, view, offers, actions);
            }
        });
    });
    ui.add(egui::Separator::default().spacing(0.0));
}

fn with_window_size(ui: &Ui, layout: Layout) -> Layout {
    let maximized = ui.input(|input| input.viewport().maximized).unwrap_or(false);
    let window =
        if maximized { layout.window } else { (ui.viewport_rect().size() * ui.zoom_factor()).into() };
    Layout { window, maximized, ..layout }
}
