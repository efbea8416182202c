//! Where each square and each place on a stand lies.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::BoardOptions;
use super::stand::Stand;
use crate::shogi::{Color, Move, Position, Role, Square};

/// A cell's height, in widths.
const TALL: f32 = 1.09;
/// The wood around the grid, the width of a stand and the space before it, in cell widths.
const RIM: f32 = 0.36;
const STAND: f32 = 1.2;
const APART: f32 = 0.18;
/// Where there is room to spare, a stand is as wide as this, and from the first width on holds two pieces abreast.
const BROAD_STAND: [f32; 2] = [1.65, 2.3];
/// The rim of a stand, on which no piece lies.
const STAND_RIM: f32 = 0.08;

/// Somewhere that a piece can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Square(Square),
    Hand(Color, Role),
    /// Among the pieces that are out of play, in the position editor.
    Box(Role),
}

impl Place {
    /// Where the piece of `mv` comes from, when `color` plays it.
    pub fn origin(mv: Move, color: Color) -> Self {
        match mv {
            Move::Board { from, .. } => Self::Square(from),
            Move::Drop { role, .. } => Self::Hand(color, role),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub cell: Vec2,
    pub grid: Rect,
    /// The side that sits at the bottom.
    pub near: Color,
    /// The row of the piece box, if there is one.
    pub piece_box: Option<Rect>,
    /// The stands are rows above and below the board, and not columns beside it.
    pub is_upright: bool,
    /// In cell widths.
    stand_width: f32,
    stands: [Stand; 2],
}

impl Geometry {
    /// The size of the board with its stands, in cell widths.
    pub const SIZE: Vec2 = vec2(9.0 + 2.0 * (RIM + APART + STAND), 9.0 * TALL + 2.0 * RIM);
    /// The same with the stands at their broadest.
    pub const ROOMY_SIZE: Vec2 = vec2(9.0 + 2.0 * (RIM + APART + BROAD_STAND[1]), Self::SIZE.y);
    /// The same with the stands above and below.
    pub const UPRIGHT_SIZE: Vec2 = vec2(9.0 + 2.0 * RIM, 9.0 * TALL + 2.0 * (RIM + APART + STAND));

    const BOXED: [Role; 8] = [
        Role::King,
        Role::Rook,
        Role::Bishop,
        Role::Gold,
        Role::Silver,
        Role::Knight,
        Role::Lance,
        Role::Pawn,
    ];

    /// The largest board that fits in the middle of `room`, with cells of whole pixels.
    pub fn fit(room: Rect, near: Color, pixels_per_point: f32) -> Self {
        Self::fit_size(room, Self::SIZE, near, pixels_per_point)
    }

    /// As [`Geometry::fit`], with the stands above and below the board.
    pub fn fit_upright(room: Rect, near: Color, pixels_per_point: f32) -> Self {
        Self { is_upright: true, ..Self::fit_size(room, Self::UPRIGHT_SIZE, near, pixels_per_point) }
    }

    fn fit_size(room: Rect, size: Vec2, near: Color, pixels_per_point: f32) -> Self {
        let whole = |points: f32| (points * pixels_per_point).floor() / pixels_per_point;
        let width = (room.size() / size).min_elem().max(4.0);
        let cell = vec2(whole(width), whole(width * TALL));
        let corner = room.center() - cell * 4.5;
        let grid = Rect::from_min_size(pos2(whole(corner.x), whole(corner.y)), cell * 9.0);
        let spare = ((room.width() - 2.0) / cell.x - Self::SIZE.x) / 2.0;
        let stand_width =
            if STAND + spare < BROAD_STAND[0] { STAND } else { BROAD_STAND[1].min(STAND + spare) };
        Self { cell, grid, near, piece_box: None, is_upright: false, stand_width, stands: [Stand::FULL; 2] }
    }

    /// With the places on the stands that the hands of `position` take.
    pub fn holding(self, position: &Position, options: BoardOptions) -> Self {
        Self { stands: Color::ALL.map(|color| Stand::holding(position, color, options)), ..self }
    }

    /// As [`Geometry::fit`], with a piece box under the board.
    pub fn fit_with_box(mut room: Rect, near: Color, pixels_per_point: f32) -> Self {
        let row = TALL + 2.0 * APART;
        room.max.y -= (room.size() / (Self::SIZE + vec2(0.0, row + APART))).min_elem() * (row + APART);
        let geometry = Self::fit(room, near, pixels_per_point);
        let wood = geometry.wood();
        let cell = geometry.cell.x;
        let piece_box =
            Rect::from_min_size(wood.left_bottom() + vec2(0.0, APART * cell), vec2(wood.width(), row * cell));
        Self { piece_box: Some(piece_box), ..geometry }
    }

    pub fn wood(&self) -> Rect {
        self.grid.expand((RIM * self.cell.x).round())
    }

    /// The board and both stands.
    pub fn bounds(&self) -> Rect {
        self.stand(Color::Black).union(self.stand(Color::White)).union(self.wood())
    }

    pub fn square(&self, square: Square) -> Rect {
        let file = f32::from(square.file());
        let rank = f32::from(square.rank());
        let place = self.near.pick(vec2(9.0 - file, rank - 1.0), vec2(file - 1.0, 9.0 - rank));
        Rect::from_min_size(self.grid.min + place * self.cell, self.cell)
    }

    /// Each stand is at its player's right hand.
    pub fn stand(&self, color: Color) -> Rect {
        let wood = self.wood();
        let apart = (APART * self.cell.x).round();
        if self.is_upright {
            let size = vec2(7.0 * self.cell.x + apart, STAND * self.cell.x).round();
            let corner = if color == self.near {
                wood.max + vec2(-size.x, apart)
            } else {
                wood.min - vec2(0.0, apart + size.y)
            };
            return Rect::from_min_size(corner, size);
        }
        let rows = if self.stand_width > STAND { 3.2 } else { 5.0 };
        let size = vec2(self.stand_width * self.cell.x, rows * self.cell.y + apart).round();
        if color == self.near {
            Rect::from_min_size(wood.max + vec2(apart, -size.y), size)
        } else {
            Rect::from_min_size(wood.min - vec2(apart + size.x, 0.0), size)
        }
    }

    /// The cell of a place.
    pub fn rect(&self, place: Place) -> Rect {
        let index = |roles: &[Role], role| roles.iter().position(|&other| other == role).unwrap_or(0) as f32;
        let center = match place {
            Place::Square(square) => return self.square(square),
            Place::Hand(color, role) => {
                let top = self.stand(color).shrink(STAND_RIM * self.cell.x);
                let cell = self.stands[color as usize].cell(role, top, self.cell);
                let turned =
                    Rect::from_center_size(top.center() - (cell.center() - top.center()), cell.size());
                return if color == self.near { cell } else { turned };
            }
            Place::Box(role) => {
                let along = (index(&Self::BOXED, role) - 3.5) * self.cell.x * 1.15;
                self.piece_box.unwrap_or(self.grid).center() + vec2(along, 0.0)
            }
        };
        Rect::from_center_size(center, self.cell)
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let stands = Color::ALL.into_iter().zip(self.stands);
        let hands = stands.flat_map(|(color, stand)| stand.roles().map(move |role| Place::Hand(color, role)));
        let boxed = Self::BOXED.into_iter().take(self.piece_box.map_or(0, |_| usize::MAX)).map(Place::Box);
        Square::all().map(Place::Square).chain(hands).chain(boxed)
    }

    /// The place under `point`. All of a stand, or of the box, belongs to its nearest place.
    pub fn place_at(&self, point: Pos2) -> Option<Place> {
        let region = |place| match place {
            Place::Square(_) => self.grid,
            Place::Hand(color, _) => self.stand(color),
            Place::Box(_) => self.piece_box.unwrap_or(Rect::NOTHING),
        };
        let distance = |place| self.rect(place).distance_sq_to_pos(point);
        self.places()
            .filter(|&place| region(place).contains(point))
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }
}
