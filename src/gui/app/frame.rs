//! What surrounds every page: the bars at the top and the foot, the banner, the console, dialogs and toasts.

use egui::{Button, Frame, Panel, Ui};

use super::tabs::Tab;
use super::window::App;
use super::{menus, tab_bar};
use crate::gui::look::{Theme, controls, focus, side_marks};
use crate::gui::networks::banner;
use crate::gui::shell::{Actions, Command, View};
use crate::gui::stored::Layout;
use crate::tr;

impl App {
    pub(super) fn draw(&mut self, ui: &mut Ui, allowed: &[Command], actions: &mut Actions) {
        side_marks::follow_theme(ui);
        let theme = Theme::of(ui);
        let mut layout = self.shell.settings.layout;
        let panel = Frame::new().fill(theme.window.panel);
        Panel::top("top").frame(panel.inner_margin(theme.margin(1.0, 0.75))).show(ui, |ui| {
            self.top_bar(ui, self.view(allowed), actions);
        });
        if let Some(status) = self.shared.networks.banner(&mut self.shell) {
            banner::panel(ui, &status, actions);
        }
        self.status_bar(ui, actions);
        if layout.console_open {
            let engines: Vec<_> = self.running_engines().into_iter().map(|engine| engine.handle).collect();
            let console = Panel::bottom("console").resizable(true).default_size(layout.console_height);
            let console = console
                .size_range(130.0..=ui.available_height() * 0.6)
                .frame(panel.inner_margin(theme.margin(1.5, 1.0)));
            layout.console_height = console
                .show(ui, |ui| self.shared.engines.console.ui(ui, &engines, actions))
                .response
                .rect
                .height();
        }

        backdrop(ui, &theme);
        let Tab { id, page } = self.tabs.active_mut();
        page.ui(ui, self.shell.view(*id, allowed), &self.shared, &mut layout, actions);
        // They are lifted out while they draw, so that they can read the rest of the shell.
        let mut dialogs = std::mem::take(&mut self.shell.dialogs);
        dialogs.ui(ui, self.view(allowed), actions);
        self.shell.toasts.ui(ui, !dialogs.is_empty());
        self.shell.dialogs = dialogs;
        if !self.tabs.active().page.has_keyboard() {
            focus::ring(ui);
        }
        self.shell.settings.layout = with_window_size(ui, layout);
    }

    fn top_bar(&self, ui: &mut Ui, view: View, actions: &mut Actions) {
        ui.horizontal(|ui| {
            let menus = egui::vec2(0.0, ui.spacing().interact_size.y);
            ui.allocate_ui(menus, |ui| {
                ui.set_max_width(0.0);
                egui::MenuBar::new().ui(ui, |ui| menus::bar(ui, view, self.menu_context(), actions));
            });
            let mut pressed = Actions::default();
            let buttons = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                if ui.content_rect().width() >= 1120.0 {
                    view.button(ui, Command::Review, &mut pressed);
                }
                let label =
                    if self.shared.analysis.is_on { tr!("stop-analysis") } else { Command::Analyse.label() };
                let analyse =
                    Button::new(label).selected(self.shared.analysis.is_on).min_size(egui::vec2(92.0, 0.0));
                pressed.on_click(ui.add_enabled(view.allows(Command::Analyse), analyse), Command::Analyse);
                // It gives way to the tabs. As the last of the row, it moves no other button when it goes.
                let spare = ui.available_width() - tab_bar::least_width(ui, self.tabs.all().len());
                if ui.content_rect().width() >= 1000.0 && spare >= 130.0 {
                    view.button(ui, Command::NewGame, &mut pressed);
                }
            };
            controls::ends(ui, buttons, |ui| tab_bar::tabs(ui, self.tabs.all(), view.tab, actions));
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

/// The size and place are those that the window returns to when it no longer fills the screen.
fn with_window_size(ui: &Ui, layout: Layout) -> Layout {
    let viewport = ui.input(|input| input.viewport().clone());
    if viewport.fullscreen == Some(true) || viewport.minimized == Some(true) {
        return layout;
    }
    if viewport.maximized == Some(true) {
        return Layout { maximized: true, ..layout };
    }
    let pixels = |points: f32| (points * ui.pixels_per_point()).round() as i32;
    Layout {
        window: (ui.viewport_rect().size() * ui.zoom_factor()).round().into(),
        corner: viewport.outer_rect.map(|rect| [rect.left(), rect.top()].map(pixels)),
        maximized: false,
        ..layout
    }
}
