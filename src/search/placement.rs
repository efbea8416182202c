//! What each piece is worth, and where it likes to stand.
//!
//! Tables are laid out as the piece's owner sees the board, with the far rank at the top.

use super::value::Value;
use crate::shogi::{Color, Piece, Role};

/// The worth of a piece on the board.
pub fn worth(role: Role) -> Value {
    const WORTH: [Value; 14] = [85, 270, 310, 460, 520, 700, 820, 0, 480, 470, 480, 510, 980, 1180];
    WORTH[role as usize]
}

/// The worth of `count` pieces in hand. The first of a kind is worth the most.
pub fn worth_in_hand(role: Role, count: usize) -> Value {
    const FIRST_AND_FURTHER: [(Value, Value); 7] =
        [(125, 75), (310, 260), (360, 300), (520, 470), (590, 540), (790, 720), (970, 900)];
    let (first, further) = FIRST_AND_FURTHER[role as usize];
    if count == 0 { 0 } else { first + further * (count as Value - 1) }
}

/// A square as one side sees it: columns from its left, and rows from the far rank.
#[derive(Clone, Copy)]
pub struct Spot {
    pub column: usize,
    pub row: usize,
}

impl Spot {
    pub fn new(square: usize, color: Color) -> Self {
        let square = color.pick(square, 80 - square) as u8;
        Self { column: usize::from(8 - square / 9), row: usize::from(square % 9) }
    }

    pub fn distance(self, other: Self) -> usize {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row))
    }
}

type Table = [[i16; 9]; 9];

#[rustfmt::skip]
static PAWN: Table = [
    [  0,   0,   0,   0,   0,   0,   0,   0,   0],
    [ 10,  15,  15,  15,  15,  15,  15,  15,  10],
    [ 15,  25,  25,  25,  25,  25,  25,  25,  15],
    [ 12,  24,  26,  26,  26,  26,  26,  24,  12],
    [  6,   6,   8,  10,  14,  10,  10,  16,   6],
    [  4,   0,  20,   8,  10,   7,   8,  10,   4],
    [  0,   4,   0,   0,   0,   0,   0,   0,   0],
    [-15, -12, -12, -12, -12, -12, -12, -15, -15],
    [-25, -20, -15, -15, -15, -15, -15, -20, -25],
];

#[rustfmt::skip]
static KNIGHT: Table = [
    [  0,   0,   0,   0,   0,   0,   0,   0,   0],
    [  0,   0,   0,   0,   0,   0,   0,   0,   0],
    [-30,  -5,  10,  15,  15,  15,  10,  -5, -30],
    [-25,   5,  20,  20,  20,  20,  20,   5, -25],
    [-30, -12,  -5,   0,   5,   0,  -5, -12, -30],
    [-25,  -5,   5,   5,   5,   5,   5,  -5, -25],
    [-40, -10,  -8,   0,   0,   0,   8, -10, -35],
    [-30, -10, -10, -10, -10, -10, -10, -10, -30],
    [-30,   0, -10, -10, -10, -10, -10,   0, -30],
];

#[rustfmt::skip]
static SILVER: Table = [
    [-50, -30, -20, -15, -15, -15, -20, -30, -50],
    [-35, -10,   5,  10,  10,  10,   5, -10, -35],
    [-25,   5,  20,  25,  25,  25,  20,   5, -25],
    [-20,  15,  28,  30,  30,  30,  28,  20, -20],
    [-20,  10,  26,  30,  34,  30,  34,  28, -10],
    [-30,   5,  18,  28,  30,  34,  28,  26, -20],
    [-35,  10,  28,  22,  22,  24,  22,  14, -35],
    [-50, -10,  12,  12,   4,  12,  14, -12, -50],
    [-60, -35,  -6, -18, -20, -18,  -6, -35, -60],
];

#[rustfmt::skip]
static GOLD: Table = [
    [-70, -50, -35, -30, -30, -30, -35, -50, -70],
    [-50, -25,  -5,   0,   0,   0,  -5, -25, -50],
    [-35, -10,  10,  15,  15,  15,  10, -10, -35],
    [-35, -15,   0,   5,   5,   5,   0, -15, -35],
    [-40, -22, -12,  -8,  -8,  -8, -12, -22, -40],
    [-45, -22, -12,  -6,  -6,  -6, -12, -22, -45],
    [-45, -14,  -8,  10,   0,  10,  -8, -14, -45],
    [-50, -22,  18,  10,  14,  10,  12, -22, -50],
    [-60, -35,  -6,   2,  -4,   2,  -6, -35, -60],
];

#[rustfmt::skip]
static BISHOP: Table = [
    [-20, -10, -10, -10, -10, -10, -10, -10, -20],
    [-15,   0,   0,   0,   0,   0,   0,   0, -15],
    [-15,   0,   0,   0,   0,   0,   0,   0, -15],
    [-25, -15, -15, -15, -15, -15, -15, -15, -25],
    [-30, -20, -20, -20, -15, -20, -20, -20, -30],
    [-20, -12, -10,  -8, -10,   0, -10,  -5, -20],
    [-25, -10,   6,  -5,   0,  -5,   4, -10, -20],
    [-25,   2, -10,   8, -10,   0, -10,  -5, -20],
    [-25, -20,   2, -15,   0, -15,  -5, -20, -25],
];

#[rustfmt::skip]
static ROOK: Table = [
    [ 40,  40,  40,  40,  40,  40,  40,  40,  40],
    [ 45,  45,  45,  45,  45,  45,  45,  45,  45],
    [ 25,  25,  25,  25,  25,  25,  25,  25,  25],
    [-25, -15, -15, -20, -20, -20, -15, -10, -25],
    [-35, -25, -25, -25, -25, -25, -25, -15, -35],
    [-35, -18, -10, -18, -18, -20, -12,  -2, -35],
    [-45, -30, -30, -30, -30, -30, -30, -20, -45],
    [-40,   0,   2,   4,   2,  -8,  -4,  14, -35],
    [-30,  -2,  -2,  -2,  -2,  -8,  -6,  10, -25],
];

#[rustfmt::skip]
static KING: Table = [
    [220, 220, 220, 220, 220, 220, 220, 220, 220],
    [220, 230, 230, 230, 230, 230, 230, 230, 220],
    [150, 160, 160, 150, 150, 150, 160, 160, 150],
    [ 30,  30,  20,   0,   0,   0,  20,  30,  30],
    [-50, -50, -60, -80, -80, -80, -60, -50, -50],
    [-50, -50, -65, -85, -90, -85, -65, -50, -50],
    [-10,   0, -25, -55, -70, -55, -25,   0, -10],
    [ 50,  80,  52,  10, -25,  10,  52,  80,  50],
    [ 60,  62,  55,  18, -15,  18,  50,  62,  60],
];

/// How well `piece` stands on `spot`, wherever the kings are.
pub fn standing(piece: Piece, spot: Spot) -> Value {
    let table = match piece.role {
        Role::Pawn => &PAWN,
        Role::Lance => return [0, -10, -5, -5, -10, -15, -18, -12, 0][spot.row],
        Role::Knight => &KNIGHT,
        Role::Silver => &SILVER,
        Role::Bishop => &BISHOP,
        Role::Rook => &ROOK,
        Role::King => &KING,
        Role::Horse | Role::Dragon => return 0,
        _ => &GOLD,
    };
    table[spot.row][spot.column].into()
}

/// How well a general or a horse on `spot` guards its king.
pub fn guarding(spot: Spot, king: Spot) -> Value {
    /// From three rows before the king to two behind it, and from its own file outwards.
    #[rustfmt::skip]
    static GUARDING: [[Value; 5]; 6] = [
        [10, 10,  6,  0, 0],
        [32, 30, 22,  8, 0],
        [66, 68, 50, 22, 6],
        [ 0, 70, 48, 26, 8],
        [48, 54, 50, 20, 4],
        [16, 16, 12,  4, 0],
    ];
    let row = (spot.row + 3).checked_sub(king.row).and_then(|row| GUARDING.get(row));
    row.and_then(|row| row.get(spot.column.abs_diff(king.column))).copied().unwrap_or(0)
}

/// How much a piece on `spot` adds to an attack on the other king.
pub fn besieging(role: Role, spot: Spot, king: Spot) -> Value {
    const BY_DISTANCE: [Value; 9] = [0, 26, 26, 13, 4, 0, -3, -6, -8];
    const BY_ROLE: [Value; 14] = [2, 1, 3, 4, 5, 1, 2, 0, 8, 7, 7, 6, 5, 6];
    BY_DISTANCE[spot.distance(king)] * BY_ROLE[role as usize] / 2
}
