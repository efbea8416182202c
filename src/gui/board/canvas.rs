//! The few shapes that a board is drawn with, so that the screen and an exported picture share the drawing.

use egui::{Align2, Color32, Painter, Pos2, Rect};

use super::PieceSet;
use crate::gui::look::{Theme, fonts};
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
        PieceSet::of(self.ctx()).paint(self, cell, (piece, upright), &Theme::of(self.ctx()).board, opacity);
    }
}
