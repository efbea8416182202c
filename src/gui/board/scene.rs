//! Draws a position: wood, grid, stands, highlights, pieces and marks.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::{Arrow, BoardOptions, Canvas, Finding, Geometry, Place, wood};
use crate::gui::look::BoardColors;
use crate::record::Mark;
use crate::review::is_in_danger;
use crate::shogi::{Color, Move, Piece, Position, Square};
use crate::tr;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub position: &'a Position,
    pub last_move: Option<Move>,
    pub marks: &'a [Mark],
    pub arrows: &'a [Arrow],
    pub finding: Option<&'a Finding>,
    /// Ranks as letters, to go with western notation, or else as kanji.
    pub lettered: bool,
    pub is_handicap: bool,
    pub selected: Option<Place>,
    pub targets: &'a [Square],
    /// The selected piece is only being looked at, and cannot be moved now.
    pub is_looking: bool,
    /// A piece that is not drawn at its place but at a point: it is being dragged, or is gliding.
    pub lifted: Option<(Place, Pos2)>,
    pub options: BoardOptions,
}

impl<'a> Scene<'a> {
    pub fn new(position: &'a Position, last_move: Option<Move>, lettered: bool) -> Self {
        Self {
            position,
            last_move,
            marks: &[],
            arrows: &[],
            finding: None,
            lettered,
            is_handicap: false,
            selected: None,
            targets: &[],
            lifted: None,
            is_looking: false,
            options: BoardOptions::default(),
        }
    }

    /// The piece that stands for `place`, and how many are there.
    pub fn contents(&self, place: Place, near: Color) -> Option<(Piece, u8)> {
        match place {
            Place::Square(square) => Some((self.position.piece_at(square)?, 1)),
            Place::Hand(color, role) => Some((Piece::new(color, role), self.position.in_hand(color, role))),
            Place::Box(role) => Some((Piece::new(near, role), self.position.in_box(role))),
        }
    }

    /// What a screen reader says of `place`.
    pub fn describe(&self, place: Place) -> String {
        let position = self.position;
        let side = |color| crate::shogi::Side { color, is_handicap: self.is_handicap }.name();
        match place {
            Place::Square(square) => match position.piece_at(square) {
                Some(piece) => {
                    let text = tr!(
                        "place-piece",
                        square = square.name(),
                        side = side(piece.color),
                        role = piece.role.name()
                    );
                    if self.marks_danger(square) { tr!("place-in-danger", piece = text) } else { text }
                }
                None => tr!("place-empty", square = square.name()),
            },
            Place::Hand(color, role) => {
                tr!(
                    "place-hand",
                    side = side(color),
                    role = role.name(),
                    count = position.in_hand(color, role)
                )
            }
            Place::Box(role) => tr!("place-box", role = role.name(), count = position.in_box(role)),
        }
    }

    fn marks_danger(&self, square: Square) -> bool {
        self.options.dangers && is_in_danger(self.position, square)
    }

    pub fn draw(&self, canvas: &mut impl Canvas, geometry: &Geometry, colors: &BoardColors) {
        let geometry = &geometry.holding(self.position, self.options);
        wood::draw(canvas, geometry, colors);
        self.highlights(canvas, geometry, colors);
        if let Some(finding) = self.finding {
            finding.draw_below(canvas, geometry);
        }
        grid(canvas, geometry, colors);
        self.coordinates(canvas, geometry, colors);
        for place in geometry.places() {
            self.pile(canvas, geometry, colors, place);
        }
        if let Some(finding) = self.finding {
            finding.draw_above(canvas, geometry, colors, self.position);
        }
        self.overlays(canvas, geometry, colors);
        if let Some((place, point)) = self.lifted
            && let Some((piece, _)) = self.contents(place, geometry.near)
        {
            canvas.piece(
                Rect::from_center_size(point, geometry.cell),
                piece,
                piece.color == geometry.near,
                1.0,
            );
        }
    }

    fn highlights(&self, canvas: &mut impl Canvas, geometry: &Geometry, colors: &BoardColors) {
        if let Some(mv) = self.last_move {
            canvas.fill(geometry.square(mv.to()), 0.0, colors.last_move);
            if let Some(from) = mv.origin() {
                canvas.fill(geometry.square(from), 0.0, colors.last_move.gamma_multiply(0.45));
            }
        }
        if let Some(place) = self.selected {
            let radius = if matches!(place, Place::Square(_)) { 0.0 } else { geometry.cell.x * 0.1 };
            let color = if self.is_looking { colors.badge.gamma_multiply(0.35) } else { colors.selected };
            canvas.fill(geometry.rect(place), radius, color);
        }
        if let Some(king) = self.position.king(self.position.turn()).filter(|_| self.position.in_check()) {
            for step in 0..8 {
                let glow = Vec2::splat(geometry.cell.x * (1.34 - 0.06 * step as f32));
                let glow = Rect::from_center_size(geometry.square(king).center(), glow);
                canvas.fill(glow, glow.width() / 2.0, colors.check.gamma_multiply(0.17));
            }
        }
    }

    fn coordinates(&self, canvas: &mut impl Canvas, geometry: &Geometry, colors: &BoardColors) {
        let size = geometry.cell.x * 0.21;
        let rim = (geometry.grid.top() - geometry.wood().top()) / 2.0;
        if size < 6.0 || !self.options.coordinates {
            return;
        }
        for square in (1..=9).filter_map(|index| Square::new(index, index)) {
            let center = geometry.square(square).center();
            let rank = if self.lettered { char::from(square.usi()[1]) } else { square.japanese()[1] };
            canvas.label(
                pos2(center.x, geometry.grid.top() - rim),
                &square.file().to_string(),
                size,
                colors.label,
            );
            canvas.label(pos2(geometry.grid.right() + rim, center.y), &rank.to_string(), size, colors.label);
        }
    }

    fn pile(&self, canvas: &mut impl Canvas, geometry: &Geometry, colors: &BoardColors, place: Place) {
        let Some((piece, count)) = self.contents(place, geometry.near) else { return };
        let count = count.saturating_sub(self.lifted.is_some_and(|(lifted, _)| lifted == place).into());
        let cell = geometry.rect(place);
        let upright = piece.color == geometry.near;
        if count > 1 && matches!(place, Place::Hand(..)) {
            // A second piece shows from under the first.
            let aside = vec2((cell.width() * 0.04).round(), 0.0);
            canvas.piece(cell.translate(aside), piece, upright, 1.0);
            canvas.piece(cell.translate(-aside), piece, upright, 1.0);
        } else if count > 0 {
            canvas.piece(cell, piece, upright, 1.0);
        } else if matches!(place, Place::Box(_))
            || matches!(place, Place::Hand(..)) && self.options.empty_places
        {
            canvas.piece(cell, piece, upright, 0.14);
        }
        if count > 0 && matches!(place, Place::Square(square) if self.marks_danger(square)) {
            warning_sign(canvas, cell, colors);
        }
        if count > 1 {
            let height = (cell.width() * 0.36).max(11.0);
            let badge = vec2(height * if count > 9 { 1.3 } else { 1.0 }, height);
            let badge = Rect::from_min_size(cell.max - badge, badge);
            canvas.fill(badge, height / 2.0, colors.badge);
            canvas.label(badge.center(), &count.to_string(), height * 0.7, colors.on_badge);
        }
    }

    fn overlays(&self, canvas: &mut impl Canvas, geometry: &Geometry, colors: &BoardColors) {
        let unit = geometry.cell.x;
        for &target in self.targets {
            let center = geometry.square(target).center();
            let dot = Rect::from_center_size(center, Vec2::splat(unit * 0.26));
            match (self.position.piece_at(target), self.is_looking) {
                (Some(_), false) => canvas.ring(center, unit * 0.45, unit * 0.08, colors.target),
                (None, false) => canvas.fill(dot, unit, colors.target),
                (Some(_), true) => canvas.ring(center, unit * 0.47, unit * 0.045, colors.badge),
                (None, true) => canvas.ring(center, unit * 0.15, unit * 0.045, colors.badge),
            }
        }
        for arrow in self.arrows.iter().rev() {
            arrow.draw(canvas, geometry);
        }
        Arrow::draw_tags(self.arrows, self.position, canvas, geometry, colors);
        for mark in self.marks {
            match *mark {
                Mark::Circle(square) => {
                    canvas.ring(geometry.square(square).center(), unit * 0.46, unit * 0.07, colors.mark);
                }
                Mark::Arrow { from, to } => {
                    let mv = Move::Board { from, to, promote: false };
                    Arrow::of(mv, geometry.near, colors.mark, 0.8).draw(canvas, geometry);
                }
            }
        }
    }
}

/// A triangle with an exclamation mark, in the corner of `cell`.
fn warning_sign(canvas: &mut impl Canvas, cell: Rect, colors: &BoardColors) {
    let side = (cell.width() * 0.33).max(12.0);
    let center = cell.right_top() + vec2(-0.5, 0.6) * side;
    for (scale, color) in [(1.25, colors.on_badge), (1.0, colors.check)] {
        let corners = [vec2(0.0, -0.58), vec2(0.5, 0.29), vec2(-0.5, 0.29)];
        canvas.polygon(&corners.map(|corner| center + corner * side * scale), color);
    }
    canvas.label(center - vec2(0.0, side * 0.04), "!", side * 0.62, colors.on_badge);
}

fn grid(canvas: &mut impl Canvas, geometry: &Geometry, colors: &BoardColors) {
    let grid = geometry.grid;
    let cell = geometry.cell;
    let thin = (cell.x / 70.0).round().max(1.0);
    for index in 0..=9 {
        let width = if index % 9 == 0 && cell.x > 30.0 { thin * 2.0 } else { thin };
        let start = grid.min + cell * index as f32 - Vec2::splat(if index == 0 { width - thin } else { 0.0 });
        let color = colors.line.gamma_multiply(if index % 9 == 0 { 1.0 } else { 0.8 });
        let outer = Rect::from_min_max(grid.min - Vec2::splat(width - thin), grid.max + Vec2::splat(width));
        canvas.fill(Rect::from_x_y_ranges(start.x..=start.x + width, outer.y_range()), 0.0, color);
        canvas.fill(Rect::from_x_y_ranges(outer.x_range(), start.y..=start.y + width), 0.0, color);
    }
    for star in [vec2(3.0, 3.0), vec2(3.0, 6.0), vec2(6.0, 3.0), vec2(6.0, 6.0)] {
        let center = grid.min + cell * star + Vec2::splat(thin / 2.0);
        canvas.fill(Rect::from_center_size(center, Vec2::splat(cell.x * 0.12)), cell.x, colors.line);
    }
}
