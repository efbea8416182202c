//! A small board, for a position that is spoken of and is not the one on the board.

use egui::{Role, Sense, Ui};

use super::view::RecordView;
use crate::gui::board::{Geometry, Scene};
use crate::gui::look::{Theme, controls};
use crate::gui::stored::Settings;
use crate::shogi::{Color, Move, Position};

pub struct SmallBoard<'a> {
    pub position: &'a Position,
    pub last_move: Option<Move>,
    pub near: Color,
    /// The width of a square.
    pub cell: f32,
}

impl SmallBoard<'_> {
    pub fn ui(self, ui: &mut Ui, settings: &Settings) {
        let (rect, response) = ui.allocate_exact_size(Geometry::SIZE * self.cell, Sense::hover());
        controls::name(&response, Role::Image, || self.position.sfen());
        let geometry = Geometry::fit(rect, self.near, ui.pixels_per_point());
        Scene::new(self.position, self.last_move, settings.has_lettered_ranks()).draw(
            &mut ui.painter().clone(),
            &geometry,
            &Theme::of(ui).board,
        );
    }
}

/// The position after `mv`, for a tooltip.
pub fn preview(ui: &mut Ui, view: RecordView, position: &Position, mv: Move) {
    SmallBoard { position, last_move: Some(mv), near: view.near, cell: 25.0 }.ui(ui, view.settings);
}
