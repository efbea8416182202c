//! What a network is told of a position: a number for each piece, and the rows of weights that those choose.
//!
//! A network looks from each side in turn, with that side's pieces as its own and at the bottom of the board.

use komadai_core::shogi::{ByColor, Color, Role};

use crate::board::{Board, Cell, each};

/// The numbers below this are of pieces other than kings.
pub const KINGS: usize = 1548;
const ON_BOARD: usize = 90;

/// A piece in its place, as each side sees it. A piece that is out of the game is 0.
pub type Number = ByColor<u16>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Features {
    Kp,
    HalfKp,
    Ka2,
    HalfKa2,
    /// As `HalfKa2`, with the board mirrored to keep the own king on files 1 to 5.
    HalfKaHm2,
}

/// `square` as `side` sees it.
pub fn seen_by(side: Color, square: usize) -> usize {
    side.pick(square, 80 - square)
}

#[inline(always)]
pub fn on_board(piece: Cell, square: usize) -> Number {
    const GOLD: usize = 738;
    const FIRST: [usize; 16] =
        [ON_BOARD, 252, 414, 576, GOLD, 900, 1224, KINGS, GOLD, GOLD, GOLD, GOLD, 1062, 1386, 0, 0];
    let first = FIRST[piece.kind()];
    let white = 81 * piece.color() as usize;
    ByColor { black: (first + white + square) as u16, white: (first + 81 - white + 80 - square) as u16 }
}

/// The piece that `owner` holds after `others` of its kind.
#[inline(always)]
pub fn in_hand(owner: Color, role: Role, others: usize) -> Number {
    const FIRST: [[u16; 2]; 7] = [[1, 20], [39, 44], [49, 54], [59, 64], [69, 74], [79, 82], [85, 88]];
    ByColor::from_fn(|side| FIRST[role as usize][usize::from(owner != side)] + others as u16)
}

/// The numbers of all 40 pieces.
pub fn numbers(board: &Board) -> [Number; 40] {
    let standing = each(board.occupied()).map(|square| on_board(board.cell(square), square));
    let hands = Color::ALL.into_iter().flat_map(|owner| Role::HAND.map(|role| (owner, role)));
    let held = hands.flat_map(|(owner, role)| {
        (0..board.in_hand(owner, role)).map(move |others| in_hand(owner, role, others))
    });
    let mut numbers = [Number::default(); 40];
    for (slot, number) in numbers.iter_mut().zip(standing.chain(held)) {
        *slot = number;
    }
    numbers
}

fn mirrored(square: usize) -> usize {
    (8 - square / 9) * 9 + square % 9
}

impl Features {
    pub const ALL: [Self; 5] = [Self::Kp, Self::HalfKp, Self::Ka2, Self::HalfKa2, Self::HalfKaHm2];

    pub fn name(self) -> &'static str {
        ["kp", "halfkp", "ka2", "halfka2", "halfkahm2"][self as usize]
    }

    pub fn row_count(self) -> usize {
        [KINGS + 2 * 81, 81 * KINGS, KINGS + 3 * 81, 81 * (KINGS + 81), 45 * (KINGS + 81)][self as usize]
    }

    /// Whether every row of a side changes when its king moves.
    pub fn follow_king(self) -> bool {
        !matches!(self, Self::Kp | Self::Ka2)
    }

    pub fn has_one_row_for_a_king(self) -> bool {
        !matches!(self, Self::HalfKp | Self::Ka2)
    }

    /// All the rows of the piece `number`, for a side that sees its own king on `king`.
    #[inline(always)]
    pub fn rows(self, number: usize, king: usize) -> [Option<usize>; 2] {
        match self {
            Self::HalfKp if number >= KINGS => [None, None],
            Self::Ka2 if number >= KINGS => [Some(self.row(number, king)), Some(number + 81)],
            _ => [Some(self.row(number, king)), None],
        }
    }

    /// The first of those rows, which for any piece but a king is the only one.
    #[inline(always)]
    pub fn row(self, number: usize, king: usize) -> usize {
        let without_owner = if number >= KINGS + 81 { number - 81 } else { number };
        match self {
            Self::Kp => number,
            Self::HalfKp => KINGS * king + number,
            Self::Ka2 => without_owner,
            Self::HalfKaHm2 if king >= 45 => {
                let piece = match without_owner.checked_sub(ON_BOARD) {
                    Some(place) => ON_BOARD + place / 81 * 81 + mirrored(place % 81),
                    None => without_owner,
                };
                (KINGS + 81) * mirrored(king) + piece
            }
            Self::HalfKa2 | Self::HalfKaHm2 => (KINGS + 81) * king + without_owner,
        }
    }
}
