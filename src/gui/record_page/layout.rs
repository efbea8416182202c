//! Where the panels of a record's page lie.

use egui::{CentralPanel, Frame, Panel, Ui};

use super::page::RecordPage;
use super::view::Shared;
use super::{cards, graph, table};
use crate::gui::look::Theme;
use crate::gui::shell::{Actions, View, panes};
use crate::gui::stored::Layout;

impl RecordPage {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        window: View,
        shared: &mut Shared,
        layout: &mut Layout,
        actions: &mut Actions,
    ) {
        // A panel's own state is lifted out while it draws, so that it can read all the rest.
        let mut board = std::mem::take(&mut self.board);
        let mut panel = std::mem::take(&mut self.panel);
        let mut graph_kind = shared.graph;
        let position = self.record.document.position();
        let view = self.view(window, &position, shared);
        if layout.side_open {
            panes::side_panel(ui, &mut layout.side_share, |ui| {
                let frame = Frame::new().inner_margin(Theme::of(ui).margin(1.5, 0.5));
                if layout.graph_open && ui.available_height() > 440.0 {
                    graph_panel(ui, &mut layout.graph_height, frame, |ui| {
                        graph::graph(ui, view, &mut graph_kind, actions)
                    });
                }
                cards::cards(ui, view, panes::padded(ui), actions);
                CentralPanel::no_frame().frame(frame).show(ui, |ui| panel.ui(ui, view, actions));
            });
        }
        panes::middle(ui, |ui| table::table(ui, view, &mut board, actions));
        self.board = board;
        self.panel = panel;
        shared.graph = graph_kind;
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
