//! The few shapes that a board is drawn with, so that the screen and an exported picture share the drawing.

use egui::{Align2, Color32, Painter, Pos2, Rect, Vec2};

use super::PieceSet;
use crate::gui::look::{Theme, fonts};
use crate::shogi::Piece;

pub trait Canvas {
    fn fill(&mut self, rect: Rect, radius: f32, color: Color32);
    /// From one strength of a colour to another along `way`, which is right or down.
    fn fade(&mut self, rect: Rect, way: Vec2, colors: [Color32; 2]);
    fn line(&mut self, points: &[Pos2], width: f32, color: Color32);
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

    fn fade(&mut self, rect: Rect, way: Vec2, [first, last]: [Color32; 2]) {
        let (right, below) = if way == Vec2::DOWN { (first, last) } else { (last, first) };
        let mut mesh = egui::Mesh::default();
        mesh.colored_vertex(rect.left_top(), first);
        mesh.colored_vertex(rect.right_top(), right);
        mesh.colored_vertex(rect.left_bottom(), below);
        mesh.colored_vertex(rect.right_bottom(), last);
        mesh.add_triangle(0, 1, 2);
        mesh.add_triangle(1, 3, 2);
        self.add(mesh);
    }

    fn line(&mut self, points: &[Pos2], width: f32, color: Color32) {
        self.add(egui::Shape::line(points.to_vec(), (width, color)));
    }

    fn ring(&mut self, center: Pos2, radius: f32, width: f32, color: Color32) {
        self.circle_stroke(center, radius - width / 2.0, (width, color));
    }

    fn polygon(&mut self, corners: &[Pos2], color: Color32) {
        self.add(egui::Shape::convex_polygon(corners.to_vec(), color, egui::Stroke::NONE));
    }

    fn label(&mut self, center: Pos2, text: &str, size: f32, color: Color32) {
        self.text(center, Align2::CENTER_CENTER, text, fonts::bold_up_to(size), color);
    }

    fn piece(&mut self, cell: Rect, piece: Piece, upright: bool, opacity: f32) {
        PieceSet::of(self.ctx()).paint(self, cell, (piece, upright), &Theme::of(self.ctx()).board, opacity);
    }
}
