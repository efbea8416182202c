//! The board, the hands and the side to move, as a small value that is cheap to copy.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;

use super::geometry::{in_sight, nearby, squares};
use super::{ByColor, Color, Handicap, Move, Piece, Role, Square};

/// Any arrangement of pieces, possible or not: [`Position::problems`] tells. No method panics on an
/// impossible one, since records and the position editor hold them.
#[derive(Clone, Copy)]
pub struct Position {
    /// Places in [`PIECES`], which take half the room of the pieces themselves.
    board: [u8; 81],
    /// A bit for each square of `board` that has a piece of that side.
    occupied: ByColor<u128>,
    /// The squares of the pieces that go any distance. It may also have squares that are empty.
    ranging: u128,
    hands: ByColor<[u8; 8]>,
    kings: ByColor<Option<Square>>,
    turn: Color,
    key: u64,
}

const EMPTY: u8 = 31;

/// A bit for each role that goes any distance.
const RANGING: u16 = 1 << Role::Lance as u8
    | 1 << Role::Bishop as u8
    | 1 << Role::Rook as u8
    | 1 << Role::Horse as u8
    | 1 << Role::Dragon as u8;

/// By their numbers.
static PIECES: [Option<Piece>; 32] = {
    let mut pieces = [None; 32];
    let mut at = 0;
    while at < 2 * Role::ALL.len() {
        let piece = Piece::new(Color::ALL[at % 2], Role::ALL[at / 2]);
        pieces[piece.number() as usize] = Some(piece);
        at += 1;
    }
    pieces
};

/// By SplitMix64. Libraries store the keys that are made of them.
static ZOBRIST: [u64; 82 * 32] = {
    let mut numbers = [0; 82 * 32];
    let mut seed = 0;
    while seed < numbers.len() {
        let mixed = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        numbers[seed] = mixed ^ mixed >> 31;
        seed += 1;
    }
    numbers
};

/// The number for a piece on a square (`place` below 81) or in a hand (`place` 81).
fn zobrist(piece: Piece, place: usize) -> u64 {
    ZOBRIST[place * 32 + usize::from(piece.number())]
}

impl Position {
    /// No pieces, and Black to move.
    pub fn empty() -> Self {
        Self {
            board: [EMPTY; 81],
            occupied: ByColor::default(),
            ranging: 0,
            hands: ByColor::default(),
            kings: ByColor::default(),
            turn: Color::Black,
            key: 0,
        }
    }

    /// The start of an even game.
    pub fn start() -> Self {
        Handicap::Even.position()
    }

    pub fn turn(&self) -> Color {
        self.turn
    }

    pub fn set_turn(&mut self, color: Color) {
        self.turn = color;
    }

    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        PIECES[usize::from(self.board[square.index()]) % PIECES.len()]
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        self.pieces_on(self.occupied())
    }

    pub(super) fn pieces_on(&self, set: u128) -> impl Iterator<Item = (Square, Piece)> + '_ {
        squares(set).filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    pub(super) fn occupied(&self) -> u128 {
        self.occupied.black | self.occupied.white
    }

    pub(super) fn occupied_by(&self, color: Color) -> u128 {
        self.occupied[color]
    }

    /// The squares from which a piece might bear on `square`, by its kind and its distance.
    pub(super) fn within_range(&self, square: Square) -> u128 {
        nearby(square) | (in_sight(square) & self.ranging)
    }

    pub fn king(&self, color: Color) -> Option<Square> {
        self.kings[color]
    }

    /// Puts `piece` on `square`, or empties it, and returns what was there.
    #[inline]
    pub fn put(&mut self, square: Square, piece: Option<Piece>) -> Option<Piece> {
        let old = self.piece_at(square);
        self.board[square.index()] = piece.map_or(EMPTY, Piece::number);
        if let Some(old) = old {
            self.occupied[old.color] &= !square.bit();
            self.key = self.key.wrapping_sub(zobrist(old, square.index()));
            if old.role == Role::King {
                let other_king = self.pieces().find(|&(_, piece)| piece == old).map(|(square, _)| square);
                self.kings[old.color] = other_king;
            }
        }
        if let Some(new) = piece {
            let ranges = RANGING >> new.role as u8 & 1 != 0;
            self.occupied[new.color] |= square.bit();
            self.ranging =
                select_unpredictable(ranges, self.ranging | square.bit(), self.ranging & !square.bit());
            self.key = self.key.wrapping_add(zobrist(new, square.index()));
            if new.role == Role::King {
                self.kings[new.color] = Some(square);
            }
        }
        old
    }

    /// How many of `role` (taken as unpromoted) `color` holds.
    pub fn in_hand(&self, color: Color, role: Role) -> u8 {
        self.hands[color][role.unpromoted() as usize]
    }

    /// Sets how many of `role` (taken as unpromoted) `color` holds. No hand takes a king.
    pub fn set_in_hand(&mut self, color: Color, role: Role, count: u8) {
        let role = role.unpromoted();
        if role != Role::King {
            let old = std::mem::replace(&mut self.hands[color][role as usize], count);
            let change = u64::from(count).wrapping_sub(old.into());
            self.key = self.key.wrapping_add(zobrist(Piece::new(color, role), 81).wrapping_mul(change));
        }
    }

    pub fn add_to_hand(&mut self, color: Color, role: Role, count: i8) {
        self.set_in_hand(color, role, self.in_hand(color, role).saturating_add_signed(count));
    }

    /// How many of `role`, promoted or not, are on the board and in the hands.
    pub fn count(&self, role: Role) -> usize {
        let on_board =
            self.pieces().filter(|(_, piece)| piece.role.unpromoted() == role.unpromoted()).count();
        on_board + Color::ALL.map(|color| usize::from(self.in_hand(color, role))).iter().sum::<usize>()
    }

    /// How many of `role` are left in the piece box.
    pub fn in_box(&self, role: Role) -> u8 {
        role.count_in_set().saturating_sub(self.count(role).try_into().unwrap_or(u8::MAX))
    }

    /// A hash of the board, the hands and the side to move.
    pub fn key(&self) -> u64 {
        self.turn.pick(self.key, !self.key)
    }

    /// The piece that `mv` moves, as it is before the move.
    pub fn mover(&self, mv: Move) -> Option<Piece> {
        match mv {
            Move::Board { from, .. } => self.piece_at(from),
            Move::Drop { role, .. } => Some(Piece::new(self.turn, role)),
        }
    }

    /// Carries out `mv`, legal or not, as far as it makes sense. [`Position::play`] checks it first.
    pub fn apply(&mut self, mv: Move) {
        let placed = match mv {
            Move::Board { from, promote, .. } => self.piece_at(from).map(|piece| {
                let promoted = piece.role.promoted().filter(|_| promote);
                Piece::new(piece.color, promoted.unwrap_or(piece.role))
            }),
            Move::Drop { role, .. } => {
                self.add_to_hand(self.turn, role, -1);
                self.mover(mv)
            }
        };
        if let Some(piece) = placed {
            // Taken off here and not by `put`, which would search the board for another king.
            if let Some(from) = mv.origin()
                && let Some(old) = self.piece_at(from)
            {
                self.board[from.index()] = EMPTY;
                self.occupied[old.color] &= !from.bit();
                self.key = self.key.wrapping_sub(zobrist(old, from.index()));
            }
            if let Some(captured) = self.put(mv.to(), Some(piece)) {
                self.add_to_hand(self.turn, captured.role, 1);
            }
        }
        self.turn = !self.turn;
    }

    /// The position after `mv`, legal or not.
    pub fn after(mut self, mv: Move) -> Self {
        self.apply(mv);
        self
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key() && self.board == other.board && self.hands == other.hands
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sfen())
    }
}
