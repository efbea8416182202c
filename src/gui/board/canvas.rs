//! The few shapes that a board is drawn with, so that the screen and an exported picture share the drawing.

use egui::{Align2, Color32, Painter, Pos2, Rect};

use super::piece;
use crate::gui::look::{Theme, fonts, sprite};
use crate::shogi::Piece;

pub trait Canvas {
    fn fill(&mut self, rect: Rect, radius: f32, color: Color32);
    fn ring(&mut self, center: Pos2, radius: f32, width: f32, color: Color32);
    /// A convex polygon, its corners clockwise.
    fn polygon(&mut self, corners: &[Pos2], color: Color32);
    fn label(&mut self, center: Pos2, text: &str, size: f32, color: Color32);
    fn piece(&mut self, cell: Rect, piece: Piece, upright: bool, opacity: f32);
}

impl Canvas for Painter {
    fn fill(&mut self, rect: Rect, radius: f32, color: Color32) {
        self.rect_filled(rect, radius, color);
    }

    fn ring(&mut self, center: Pos2, radius: f32, width: f32, color: Color32) {
        self.circle_stroke(center, radius - width / 2.0, (width, color));
    }

    fn polygon(&mut self, corners: &[Pos2], color: Color32) {
        self.add(egui::Shape::convex_polygon(corners.to_vec(), color, egui::Stroke::NONE));
    }

    fn label(&mut self, center: Pos2, text: &str, size: f32, color: Color32) {
        self.text(center, Align2::CENTER_CENTER, text, fonts::bold(size.round().max(1.0)), color);
    }

    fn piece(&mut self, cell: Rect, piece: Piece, upright: bool, opacity: f32) {
        let theme = Theme::of(self.ctx());
        sprite::paint(
            self,
            cell,
            Color32::WHITE.gamma_multiply(opacity),
            (piece, upright, theme.dark),
            || {
                let egui::Vec2 { x, y } = piece::CELL;
                let contents =
                    piece::definitions(&theme.board) + &piece::picture(piece, upright, &theme.board);
                let (left, top) = (-x / 2.0, -y / 2.0);
                format!(
                    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {x} {y}">{contents}</svg>"#
                )
            },
        );
    }
}
