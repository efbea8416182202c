//! The frames that pages lay their panels in.

use egui::{CentralPanel, Frame, Panel, ScrollArea, Ui};

use super::view::View;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls};

pub fn padded(ui: &Ui) -> Frame {
    Frame::new().inner_margin(Theme::of(ui).margin(1.5, 1.25))
}

/// The panel beside the board. It keeps its `share` of the window's width.
pub fn side_panel(ui: &mut Ui, share: &mut f32, contents: impl FnOnce(&mut Ui)) {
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

/// The room that the other panels leave, for the board.
pub fn middle(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Theme::of(ui).margin(1.5, 0.5));
    CentralPanel::no_frame().frame(frame).show(ui, contents);
}

/// The room that the other panels leave, as sheets that scroll.
pub fn column(ui: &mut Ui, view: View, contents: impl FnOnce(&mut Ui)) {
    let theme = Theme::of(ui);
    CentralPanel::no_frame().show(ui, |ui| {
        ScrollArea::vertical().id_salt(view.tab).auto_shrink(false).scrolled(ui, |ui| {
            Frame::new().inner_margin(theme.margin(2.0, 1.5)).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = theme.gap * 1.25;
                contents(ui);
            });
        });
    });
}

/// A sheet on the backdrop, as wide as there is room.
pub fn section(ui: &mut Ui, title: Option<String>, contents: impl FnOnce(&mut Ui)) {
    let theme = Theme::of(ui);
    let frame = Frame::new().fill(theme.window.panel).stroke(theme.outline()).corner_radius(theme.radius + 3);
    frame.inner_margin(theme.margin(2.0, 1.5)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = theme.gap * 0.75;
        if let Some(title) = title {
            _ = ui.label(controls::strong(title));
        }
        contents(ui);
    });
}
