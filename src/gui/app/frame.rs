//! Where the panels lie in the window.

use std::mem::take;

use egui::{Button, CentralPanel, Frame, Panel, ScrollArea, Ui};

use super::App;
use crate::gui::Command;
use crate::gui::action::Actions;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, focus};
use crate::gui::panels::{View, cards, graph, menu, table, tabs};
use crate::gui::state::Layout;
use crate::gui::tournament;
use crate::tr;

impl App {
    pub(super) fn draw(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let position = self.position();
        let theme = Theme::of(ui);
        let mut layout = self.settings.layout;
        let panel = Frame::new().fill(theme.window.panel);
        Panel::top("top").frame(panel.inner_margin(theme.margin(1.0, 0.75))).show(ui, |ui| {
            self.top_bar(ui, self.view(&position), actions);
        });
        if layout.console_open {
            let engines = self.all_engines();
            let console = Panel::bottom("console").resizable(true).default_size(layout.console_height);
            let console = console
                .size_range(130.0..=ui.available_height() * 0.6)
                .frame(panel.inner_margin(theme.margin(1.5, 1.0)));
            layout.console_height =
                console.show(ui, |ui| self.console.ui(ui, &engines, actions)).response.rect.height();
        }

        // A panel's own state is lifted out while it draws, so that it can read all the rest.
        let tab = &mut self.tabs[self.active];
        let mut board = take(&mut tab.board);
        let mut record = take(&mut tab.panel);
        let mut editor = tab.position_editor.take();
        let mut contest = tab.contest.take();
        let tab = &self.tabs[self.active];
        let view = View {
            tab,
            position: &position,
            settings: &self.settings,
            looks: &self.own_looks,
            engines: &self.engines,
            analysis: &self.analysis,
            book: &self.book,
        };
        backdrop(ui, &theme);
        let middle = CentralPanel::no_frame().frame(Frame::new().inner_margin(theme.margin(1.5, 0.5)));
        match (&mut contest, &mut editor) {
            (Some(contest), _) => tournament::page(ui, view, contest, actions),
            (_, Some(editor)) => {
                side_panel(ui, &mut layout.side_share, |ui| {
                    ScrollArea::vertical()
                        .auto_shrink(false)
                        .scrolled(ui, |ui| _ = padded(ui).show(ui, |ui| editor.panel(ui, actions)));
                });
                middle.show(ui, |ui| editor.board(ui, tab.near, view.settings.has_lettered_ranks()));
            }
            _ => {
                if layout.side_open {
                    side_panel(ui, &mut layout.side_share, |ui| {
                        let frame = Frame::new().inner_margin(theme.margin(1.5, 0.5));
                        let height = ui.available_height();
                        if layout.graph_open && height > 440.0 {
                            graph_panel(ui, &mut layout.graph_height, frame, |ui| {
                                graph::graph(ui, view, &mut self.graph, actions);
                            });
                        }
                        cards::cards(ui, view, &self.offers, padded(ui), actions);
                        CentralPanel::no_frame().frame(frame).show(ui, |ui| record.ui(ui, view, actions));
                    });
                }
                middle.show(ui, |ui| table::table(ui, view, &mut board, actions));
            }
        }
        self.dialogs.ui(ui, view, &self.probes, &self.offers, actions);
        self.toasts.ui(ui, !self.dialogs.0.is_empty());
        if board.keyboard_place().is_none() && editor.as_ref().is_none_or(|editor| !editor.has_keyboard()) {
            focus::ring(ui);
        }

        let tab = &mut self.tabs[self.active];
        tab.board = board;
        tab.panel = record;
        tab.position_editor = editor;
        tab.contest = contest;
        self.settings.layout = with_window_size(ui, layout);
    }

    fn top_bar(&self, ui: &mut Ui, view: View, actions: &mut Actions) {
        ui.horizontal(|ui| {
            let menus = egui::vec2(0.0, ui.spacing().interact_size.y);
            ui.allocate_ui(menus, |ui| {
                ui.set_max_width(0.0);
                egui::MenuBar::new().ui(ui, |ui| menu::bar(ui, view, actions));
            });
            let mut pressed = Actions::default();
            let buttons = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                if ui.content_rect().width() >= 1000.0 {
                    view.button(ui, Command::Review, &mut pressed);
                }
                let label = if view.analysis.is_on { tr!("stop-analysis") } else { Command::Analyse.label() };
                let analyse =
                    Button::new(label).selected(view.analysis.is_on).min_size(egui::vec2(92.0, 0.0));
                pressed.on_click(ui.add_enabled(view.allows(Command::Analyse), analyse), Command::Analyse);
                if ui.content_rect().width() >= 900.0 {
                    view.button(ui, Command::NewGame, &mut pressed);
                }
            };
            controls::ends(ui, buttons, |ui| tabs::tabs(ui, &self.tabs, view.tab.id, actions));
            actions.0.append(&mut pressed.0);
        });
    }
}

/// Long streaks, as of a table's wood, in the room that the bars leave.
fn backdrop(ui: &Ui, theme: &Theme) {
    let room = ui.available_rect_before_wrap();
    let mut random = fastrand::Rng::with_seed(9);
    let mut y = room.top();
    while y < room.bottom() && theme.window.grain.a() > 0 {
        let height = 1.0 + 7.0 * random.f32().powi(4);
        let mut streak = egui::Mesh::default();
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let x = egui::lerp(room.x_range(), share);
            let color = theme.window.grain.gamma_multiply(random.f32());
            for y in [y, (y + height).min(room.bottom())] {
                streak.colored_vertex(egui::pos2(x, y), color);
            }
        }
        for corner in 0..8 {
            streak.add_triangle(corner, corner + 1, corner + 2);
        }
        ui.painter().add(streak);
        y += height + (6.0 * random.f32()).round();
    }
}

fn padded(ui: &Ui) -> Frame {
    Frame::new().inner_margin(Theme::of(ui).margin(1.5, 1.25))
}

/// The panel beside the board. It keeps its `share` of the window's width.
fn side_panel(ui: &mut Ui, share: &mut f32, contents: impl FnOnce(&mut Ui)) {
    const LEAST: f32 = 330.0;
    let width = ui.available_width();
    // egui remembers a panel's size in points, so there is one panel for each width of the window.
    let panel = Panel::right(("side", width as u32))
        .default_size(width * *share)
        .size_range(LEAST..=(width * 0.6).max(LEAST));
    let shown = panel.frame(Frame::new().fill(Theme::of(ui).window.panel)).show(ui, |ui| {
        let mut inside = ui.new_child(egui::UiBuilder::new().scope_id(egui::Id::unique("side")));
        ui.take_available_space();
        contents(&mut inside);
    });
    if ui.input(|input| input.pointer.any_released()) && shown.response.rect.width() > LEAST + 1.0 {
        *share = shown.response.rect.width() / width;
    }
}

/// The panel under the record. In a low window it is as low as it can be, and keeps its `height` for later.
fn graph_panel(ui: &mut Ui, height: &mut f32, frame: Frame, contents: impl FnOnce(&mut Ui)) {
    const LEAST: f32 = 96.0;
    let room = ui.available_height();
    let is_low = ui.available_height() < 660.0;
    let panel =
        Panel::bottom(("graph", is_low)).resizable(true).default_size(if is_low { LEAST } else { *height });
    let shown = panel.size_range(LEAST..=room * 0.45).frame(frame).show(ui, contents);
    if !is_low {
        *height = shown.response.rect.height();
    }
}

fn with_window_size(ui: &Ui, layout: Layout) -> Layout {
    let maximized = ui.input(|input| input.viewport().maximized).unwrap_or(false);
    let window =
        if maximized { layout.window } else { (ui.viewport_rect().size() * ui.zoom_factor()).into() };
    Layout { window, maximized, ..layout }
}
