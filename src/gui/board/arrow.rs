//! An arrow across the board.

use egui::Color32;

use super::{Canvas, Geometry, Place};
use crate::shogi::Square;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrow {
    pub from: Place,
    pub to: Square,
    pub color: Color32,
    /// From 1 for the best candidate down towards 0.
    pub weight: f32,
}

impl Arrow {
    pub(super) fn draw(&self, canvas: &mut impl Canvas, geometry: &Geometry) {
        let unit = geometry.cell.x;
        let from = geometry.rect(self.from).center();
        let to = geometry.square(self.to).center();
        let along = (to - from).normalized();
        let across = along.rot90() * unit * (0.035 + 0.075 * self.weight);
        let tail = from + along * unit * 0.28;
        let neck = to - along * unit * (0.2 + 0.2 * self.weight);
        let tip = to + along * unit * 0.04;
        let barb = across * 1.6 + across.normalized() * unit * 0.09;
        canvas
            .polygon(&[tail + across * 0.55, neck + across, neck - across, tail - across * 0.55], self.color);
        canvas.polygon(&[neck + barb, tip, neck - barb], self.color);
    }
}
