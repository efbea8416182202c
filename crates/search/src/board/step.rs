//! Pieces and moves as small numbers, which index tables.

use std::num::NonZeroU32;

use komadai_core::shogi::{Color, Move, Piece, Role};

use super::geometry::{NOWHERE, square_at, tabulate};

/// What stands on a square: a piece, or nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell(u8);

impl Cell {
    pub const EMPTY: Self = Self(14);
    /// Every [`Cell::index`] is below this.
    pub const COUNT: usize = 32;

    #[inline(always)]
    pub const fn of(color: Color, role: Role) -> Self {
        Self((color as u8) << 4 | role as u8)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    /// The number of its role, or 14 if it is empty.
    #[inline(always)]
    pub const fn kind(self) -> usize {
        self.0 as usize % 16
    }

    #[inline(always)]
    pub fn color(self) -> Color {
        if self.0 & 16 == 0 { Color::Black } else { Color::White }
    }

    /// A pawn, if it is empty.
    #[inline(always)]
    pub fn role(self) -> Role {
        const ROLES: [Role; 16] = tabulate!(kind < 16, Role::Pawn => Role::ALL[kind % 14]);
        ROLES[self.kind()]
    }

    #[inline(always)]
    pub fn piece(self) -> Option<Piece> {
        (self != Self::EMPTY).then(|| Piece::new(self.color(), self.role()))
    }

    /// The role that its taker gets in hand.
    #[inline(always)]
    pub fn in_hand(self) -> Role {
        use Role::*;
        const ROLES: [Role; 16] = [
            Pawn, Lance, Knight, Silver, Gold, Bishop, Rook, King, Pawn, Lance, Knight, Silver, Bishop, Rook,
            Pawn, Pawn,
        ];
        ROLES[self.kind()]
    }

    /// The same role of the other side.
    #[inline(always)]
    pub fn turned(self) -> Self {
        Self(self.0 ^ 16)
    }

    /// It must be able to promote.
    #[inline(always)]
    pub fn promoted(self) -> Self {
        Self(self.0 + 8 - u8::from(self.kind() > Role::Gold as usize))
    }
}

/// A move that knows the piece that it moves.
///
/// From the lowest bit: the square that it goes to (7), the one that it leaves or 81 and the role dropped (7),
/// whether it promotes (1), a bit that is always set, and the piece as it lands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Step(NonZeroU32);

impl Step {
    /// How many bits [`Step::short`] has.
    pub const SHORT_BITS: u32 = 15;
    const MARK: NonZeroU32 = NonZeroU32::new(1 << Self::SHORT_BITS).expect("a power of two is not zero");

    /// The move of `piece` from `from` to square 0, which [`Step::onto`] sends elsewhere.
    #[inline(always)]
    pub fn leaving(from: usize, piece: Cell, promotes: bool) -> Self {
        let landing = if promotes { piece.promoted() } else { piece };
        Self(Self::MARK | (from as u32) << 7 | u32::from(promotes) << 14 | u32::from(landing.0) << 16)
    }

    #[inline(always)]
    pub fn dropping(piece: Cell) -> Self {
        Self::leaving(NOWHERE + piece.kind(), piece, false)
    }

    #[inline(always)]
    pub fn onto(self, to: usize) -> Self {
        Self(self.0 | to as u32)
    }

    pub fn from_bits(bits: u32) -> Option<Self> {
        NonZeroU32::new(bits).map(Self)
    }

    /// Never zero.
    pub fn bits(self) -> u32 {
        self.0.get()
    }

    /// All but the piece, which the board can tell.
    #[inline(always)]
    pub fn short(self) -> u32 {
        self.bits() % (1 << Self::SHORT_BITS)
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        self.bits() as usize % 128
    }

    /// The square that the piece leaves; for a drop, a number past the board that tells the role.
    #[inline(always)]
    pub fn source(self) -> usize {
        (self.bits() as usize >> 7) % 128
    }

    #[inline(always)]
    pub fn is_drop(self) -> bool {
        self.source() >= NOWHERE
    }

    /// The square that the piece leaves; none for a drop.
    #[inline(always)]
    pub fn origin(self) -> Option<usize> {
        (!self.is_drop()).then(|| self.source())
    }

    #[inline(always)]
    pub fn promotes(self) -> bool {
        self.bits() >> 14 & 1 == 1
    }

    /// The piece as it stands after the move.
    #[inline(always)]
    pub fn landing(self) -> Cell {
        Cell((self.bits() >> 16) as u8)
    }

    /// The piece as it stands after the move.
    #[inline(always)]
    pub fn piece(self) -> Piece {
        Piece::new(self.landing().color(), self.landing().role())
    }

    pub fn to_move(self) -> Move {
        let to = square_at(self.to());
        match self.origin() {
            Some(from) => Move::Board { from: square_at(from), to, promote: self.promotes() },
            None => Move::Drop { role: self.piece().role, to },
        }
    }
}
