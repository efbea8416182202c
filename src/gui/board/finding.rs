//! An engine's answer to a query, drawn on the board.

use egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::{Arrow, Canvas, Geometry, Place};
use crate::gui::look::BoardColors;
use crate::shogi::{Color, Move, Position};
use crate::usi::{Drawing, MoveDifference};

/// More would hide the board.
const MOST_ARROWS: usize = 40;
const LONGEST_LABEL: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Drawing(Drawing),
    Moves(MoveDifference),
}

struct Pen<'a, C> {
    canvas: &'a mut C,
    geometry: &'a Geometry,
    colors: &'a BoardColors,
}

impl Finding {
    /// The marks of a move that the engine has left out, and of one that it has no right to.
    pub const MISSING: &str = "−";
    pub const ILLEGAL: &str = "×";

    pub(super) fn draw_below(&self, canvas: &mut impl Canvas, geometry: &Geometry) {
        let Self::Drawing(drawing) = self else { return };
        for &(square, [red, green, blue]) in &drawing.tints {
            canvas.fill(
                geometry.square(square),
                0.0,
                Color32::from_rgb(red, green, blue).gamma_multiply(0.75),
            );
        }
    }

    pub(super) fn draw_above(
        &self,
        canvas: &mut impl Canvas,
        geometry: &Geometry,
        colors: &BoardColors,
        position: &Position,
    ) {
        let mut pen = Pen { canvas, geometry, colors };
        let turn = position.turn();
        match self {
            Self::Drawing(drawing) => pen.drawing(drawing, position),
            Self::Moves(MoveDifference { missing, illegal, .. }) => {
                for (moves, color, sign) in
                    [(missing, colors.target, Self::MISSING), (illegal, colors.check, Self::ILLEGAL)]
                {
                    pen.signed_arrows(moves.iter().map(|&mv| (mv, turn, color, sign.to_owned())));
                }
            }
        }
    }
}

impl<C: Canvas> Pen<'_, C> {
    fn drawing(&mut self, drawing: &Drawing, position: &Position) {
        let cell = self.geometry.cell;
        let colors = self.colors;
        let turn = position.turn();
        for &(square, value) in drawing.values.iter().filter(|(_, value)| value.abs() > 0.005) {
            let side = cell.x * 0.46 * value.abs().sqrt();
            let place = self.geometry.square(square);
            // On a piece it moves towards a corner, so that the piece can still be read.
            let aside = if position.piece_at(square).is_some() {
                (cell - Vec2::splat(side)) / 2.0 - Vec2::splat(3.0)
            } else {
                Vec2::ZERO
            };
            let mark = Rect::from_center_size(place.center() + aside, Vec2::splat(side));
            let (fill, edge) =
                if value > 0.0 { (colors.ink, colors.on_badge) } else { (Color32::WHITE, colors.ink) };
            self.canvas.fill(mark.expand(1.0), side * 0.14 + 1.0, edge.gamma_multiply(0.6));
            self.canvas.fill(mark, side * 0.14, fill);
        }
        for &square in &drawing.circles {
            self.canvas.ring(
                self.geometry.square(square).center(),
                cell.x * 0.47,
                cell.x * 0.07,
                colors.target,
            );
        }
        for &mv in drawing.arrows.iter().take(MOST_ARROWS) {
            let is_waiting_side = position.mover(mv).is_some_and(|piece| piece.color != turn);
            self.arrow(mv, turn, self.side_color(is_waiting_side));
        }
        let steps = drawing.variation.iter().enumerate().map(|(ply, &mv)| {
            let is_reply = ply % 2 == 1;
            (mv, if is_reply { !turn } else { turn }, self.side_color(is_reply), (ply + 1).to_string())
        });
        self.signed_arrows(steps.collect::<Vec<_>>().into_iter());
        for (square, label) in &drawing.labels {
            let place = self.geometry.square(*square);
            let drop = if position.piece_at(*square).is_some() { cell.y * 0.33 } else { 0.0 };
            self.badge(
                place.center() + vec2(0.0, drop),
                &label.chars().take(LONGEST_LABEL).collect::<String>(),
                colors.badge,
            );
        }
    }

    fn side_color(&self, is_waiting_side: bool) -> Color32 {
        if is_waiting_side { self.colors.check.gamma_multiply(0.75) } else { self.colors.target }
    }

    fn arrow(&mut self, mv: Move, mover: Color, color: Color32) {
        Arrow::of(mv, mover, color, 0.45).draw(self.canvas, self.geometry);
    }

    /// Arrows with a sign on each. All the signs lie above all the arrows.
    fn signed_arrows(&mut self, arrows: impl Iterator<Item = (Move, Color, Color32, String)> + Clone) {
        for (mv, mover, color, _) in arrows.clone().take(MOST_ARROWS) {
            self.arrow(mv, mover, color);
        }
        for (mv, mover, color, sign) in arrows.take(MOST_ARROWS) {
            let from = self.geometry.rect(Place::origin(mv, mover)).center();
            let to = self.geometry.square(mv.to()).center();
            self.badge(to - (to - from).normalized() * self.geometry.cell.x * 0.62, &sign, color.to_opaque());
        }
    }

    fn badge(&mut self, center: Pos2, text: &str, color: Color32) {
        let height = (self.geometry.cell.x * 0.3).max(12.0);
        let letters: f32 = text.chars().map(|letter| if letter.is_ascii() { 0.52 } else { 0.7 }).sum();
        let width = height * (letters + 0.4).max(1.0);
        let fit = (self.geometry.cell.x / width).min(1.0);
        self.canvas.fill(Rect::from_center_size(center, vec2(width * fit, height)), height / 2.0, color);
        self.canvas.label(center, text, height * 0.72 * fit, self.colors.on_badge);
    }
}
