//! The position that the searches walk. It is a small value: a move makes a new one, and nothing is taken back.

mod generation;
mod geometry;
mod hand;
mod mate_in_one;
mod step;
#[cfg(test)]
mod tests;

use komadai_core::shogi::{Color, Move, Piece, Position, Role, Square};

pub use self::generation::{Batches, Checks, Kind, legal_moves};
pub use self::geometry::*;
pub use self::hand::Hand;
pub use self::step::{Cell, Step};

const fn random(seed: usize) -> u64 {
    // SplitMix64.
    let mixed = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// For each piece on each square, and after those in the hand.
static KEYS: [[u64; 88]; Cell::COUNT] = tabulate!(cell < Cell::COUNT, [0; 88] =>
    tabulate!(square < 88, 0 => if cell == Cell::EMPTY.index() { 0 } else { random(cell * 88 + square) })
);
const TURN_KEY: u64 = random(Cell::COUNT * 88);

/// A key for `square` that is no piece's.
#[inline(always)]
pub fn square_key(square: usize) -> u64 {
    KEYS[Cell::COUNT - 1][square]
}

#[derive(Clone, Copy)]
pub struct Board {
    /// By [`Movement`], where `King` has the horses and dragons too.
    movers: [Squares; 8],
    sides: [Squares; 2],
    /// The pieces that check the side to move.
    checkers: Squares,
    /// The pieces, of either side, that alone stand between its king and a check.
    screens: Squares,
    /// The places past the board stay empty, so that a drop can be looked up like any move.
    cells: [Cell; 88],
    /// Of Black's pieces, of White's, and of the pawns of both, which the first two leave out.
    keys: [u64; 3],
    hand_key: u64,
    hands: [Hand; 2],
    kings: [u8; 2],
    turn: Color,
}

impl Board {
    /// `position` may have any pieces anywhere, but the side that is not to move must not be in check.
    pub fn at(position: &Position) -> Self {
        let mut board = Self {
            movers: [0; 8],
            sides: [0; 2],
            checkers: 0,
            screens: 0,
            cells: [Cell::EMPTY; 88],
            keys: [0; 3],
            hand_key: 0,
            hands: [Hand::default(); 2],
            kings: Color::ALL.map(|color| position.king(color).map_or(NOWHERE, Square::index) as u8),
            turn: position.turn(),
        };
        for (square, piece) in position.pieces() {
            let cell = Cell::of(piece.color, piece.role);
            board.toggle(cell, square.index());
            board.cells[square.index()] = cell;
        }
        for color in Color::ALL {
            for role in Role::HAND {
                for _ in 0..position.in_hand(color, role) {
                    board.give(color, role);
                }
            }
        }
        board.screens = board.look_from_king(board.turn).1;
        board.checkers = board.attackers(board.king_square(board.turn), !board.turn, board.occupied());
        board
    }

    pub fn to_position(self) -> Position {
        let mut position = Position::empty();
        position.set_turn(self.turn);
        for square in Square::all() {
            position.put(square, self.piece_at(square.index()));
        }
        for color in Color::ALL {
            for role in Role::HAND {
                position.set_in_hand(color, role, self.hand(color).count(role));
            }
        }
        position
    }

    /// `mv` must be of a piece that is there.
    pub fn step(&self, mv: Move) -> Step {
        match mv {
            Move::Drop { role, .. } => Step::dropping(Cell::of(self.turn, role)),
            Move::Board { from, promote, .. } => {
                Step::leaving(from.index(), self.cell(from.index()), promote)
            }
        }
        .onto(mv.to().index())
    }

    /// The move here of which this is the [`Step::short`].
    #[inline(always)]
    pub fn step_from_short(&self, short: u32) -> Step {
        let source = (short as usize >> 7) % 128;
        let dropped = Cell::of(self.turn, Role::ALL[source.saturating_sub(NOWHERE) % 8]);
        let piece = if source < NOWHERE { self.cell(source) } else { dropped };
        Step::leaving(source, piece, short >> 14 & 1 == 1).onto(short as usize % 128)
    }

    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// Of all but the hands.
    #[inline(always)]
    pub fn board_key(&self) -> u64 {
        self.keys[0] ^ self.keys[1] ^ self.keys[2] ^ self.turn.pick(0, TURN_KEY)
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.board_key() ^ self.hand_key
    }

    /// The board's key that `step` leads to, known sooner than the whole position.
    #[inline(always)]
    pub fn board_key_after(&self, step: Step) -> u64 {
        let key = |piece: Cell, square: usize| KEYS[piece.index()][square];
        // An empty square, and the place that a drop comes from, have no key.
        let lifted = key(self.cell(step.source()), step.source()) ^ key(self.cell(step.to()), step.to());
        self.board_key() ^ TURN_KEY ^ lifted ^ key(step.landing(), step.to())
    }

    #[inline(always)]
    pub fn key_after(&self, step: Step) -> u64 {
        let held = |role| KEYS[Cell::of(self.turn, role).index()][NOWHERE];
        let spent = if step.is_drop() { held(step.landing().role()) } else { 0 };
        let won = if self.is_capture(step) { held(self.cell(step.to()).in_hand()) } else { 0 };
        self.board_key_after(step) ^ self.hand_key.wrapping_sub(spent).wrapping_add(won)
    }

    /// Keys of parts of the position: each side's pieces but its pawns, the pawns, and the hands.
    #[inline(always)]
    pub fn part_keys(&self) -> [u64; 4] {
        [self.keys[0], self.keys[1], self.keys[2], self.hand_key]
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers != 0
    }

    #[inline(always)]
    pub fn cell(&self, square: usize) -> Cell {
        self.cells[square]
    }

    #[inline(always)]
    pub fn piece_at(&self, square: usize) -> Option<Piece> {
        self.cell(square).piece()
    }

    /// [`NOWHERE`], if it has none.
    #[inline(always)]
    pub fn king_square(&self, color: Color) -> usize {
        self.kings[color as usize].into()
    }

    #[inline(always)]
    pub fn king(&self, color: Color) -> Option<usize> {
        Some(self.king_square(color)).filter(|&square| square != NOWHERE)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Squares {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub fn occupied_by(&self, color: Color) -> Squares {
        self.sides[color as usize]
    }

    /// With `King` come the horses and dragons, and with `Gold` the pieces that have become one.
    #[inline(always)]
    pub fn movers(&self, color: Color, movement: Movement) -> Squares {
        self.movers[movement as usize] & self.occupied_by(color)
    }

    #[inline(always)]
    pub fn pieces(&self, color: Color, role: Role) -> Squares {
        let alike = each(self.movers(color, Movement::of(role)));
        alike.filter(|&square| self.cell(square).role() == role).fold(0, |all, square| all | only(square))
    }

    #[inline(always)]
    pub fn hand(&self, color: Color) -> Hand {
        self.hands[color as usize]
    }

    #[inline(always)]
    pub fn in_hand(&self, color: Color, role: Role) -> usize {
        self.hand(color).count(role).into()
    }

    /// The squares in which the two boards differ.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> Squares {
        let ours = self.movers.iter().chain(&self.sides);
        let unlike = ours.zip(other.movers.iter().chain(&other.sides)).fold(0, |all, (a, b)| all | a ^ b);
        // The sets do not tell one kind of gold from another.
        let golds = each(self.movers[Movement::Gold as usize]);
        golds
            .filter(|&square| self.cell(square) != other.cell(square))
            .fold(unlike, |all, square| all | only(square))
    }

    /// What the bishop, horse, rook or dragon on `from` bears on.
    #[inline(always)]
    pub fn long_reach(&self, movement: Movement, from: usize, occupied: Squares) -> Squares {
        reach(Color::Black, movement, from, occupied) | open_attacks(self.cell(from), from) & ring(from)
    }

    /// The ranging pieces of `color` that would bear on `square` if nothing stood between.
    #[inline(always)]
    pub fn snipers(&self, square: usize, color: Color) -> Squares {
        let aligned = |movement| open_reach(!color, movement, square) & self.movers[movement as usize];
        (aligned(Movement::Lance) | aligned(Movement::Bishop) | aligned(Movement::Rook))
            & self.occupied_by(color)
    }

    /// The pieces of `color` among `occupied` that bear on `square`, if only those stood in their way.
    #[inline(always)]
    pub fn attackers(&self, square: usize, color: Color, occupied: Squares) -> Squares {
        use Movement::*;
        let near = |movement| open_reach(!color, movement, square) & self.movers[movement as usize];
        let mut found =
            (near(Pawn) | near(Knight) | near(Silver) | near(Gold) | near(King)) & self.occupied_by(color);
        for sniper in each(self.snipers(square, color)) {
            found |= if between(square, sniper) & occupied == 0 { only(sniper) } else { 0 };
        }
        found & occupied
    }

    /// The ranging pieces that check `color`'s king, and the pieces that alone stand in the way of one.
    #[inline(always)]
    fn look_from_king(&self, color: Color) -> (Squares, Squares) {
        let king = self.king_square(color);
        let mut checkers = 0;
        let mut screens = 0;
        for sniper in each(self.snipers(king, !color)) {
            let in_the_way = between(king, sniper) & self.occupied();
            checkers |= if in_the_way == 0 { only(sniper) } else { 0 };
            screens |= if is_several(in_the_way) { 0 } else { in_the_way };
        }
        (checkers, screens)
    }

    #[inline(always)]
    pub fn is_capture(&self, step: Step) -> bool {
        self.cell(step.to()) != Cell::EMPTY
    }

    /// Puts `piece` into the sets and keys, or takes it out.
    #[inline(always)]
    fn toggle(&mut self, piece: Cell, square: usize) {
        let bit = only(square);
        let role = piece.role();
        self.sides[piece.color() as usize] ^= bit;
        self.movers[Movement::of(role) as usize] ^= bit;
        self.movers[Movement::King as usize] ^= if role >= Role::Horse { bit } else { 0 };
        self.keys[if role == Role::Pawn { 2 } else { piece.color() as usize }] ^= KEYS[piece.index()][square];
    }

    #[inline(always)]
    pub fn give(&mut self, color: Color, role: Role) {
        self.hands[color as usize] = self.hand(color).with(role);
        self.hand_key = self.hand_key.wrapping_add(KEYS[Cell::of(color, role).index()][NOWHERE]);
    }

    #[inline(always)]
    pub fn take(&mut self, color: Color, role: Role) {
        self.hands[color as usize] = self.hand(color).without(role);
        self.hand_key = self.hand_key.wrapping_sub(KEYS[Cell::of(color, role).index()][NOWHERE]);
    }

    /// Plays a legal move.
    #[inline(always)]
    pub fn play(&mut self, step: Step) {
        let mover = self.turn;
        let to = step.to();
        let landing = step.landing();
        if let Some(from) = step.origin() {
            let victim = self.cell(to);
            if victim != Cell::EMPTY {
                self.toggle(victim, to);
                self.give(mover, victim.in_hand());
            }
            self.toggle(self.cell(from), from);
            self.cells[from] = Cell::EMPTY;
            let king = &mut self.kings[mover as usize];
            *king = if usize::from(*king) == from { to as u8 } else { *king };
        } else {
            self.take(mover, landing.role());
        }
        self.toggle(landing, to);
        self.cells[to] = landing;
        self.turn = !mover;
        (self.checkers, self.screens) = self.look_from_king(!mover);
        // The checks from afar are found already.
        let king = self.king_square(!mover);
        let near = ring(king) | open_reach(!mover, Movement::Knight, king);
        self.checkers |= open_attacks(landing.turned(), king) & near & only(to);
    }

    #[inline(always)]
    pub fn after(&self, step: Step) -> Self {
        // Field by field, the copy is made in line and not by a call.
        let Self { movers, sides, cells, keys, hand_key, hands, kings, turn, .. } = *self;
        let mut next =
            Self { movers, sides, checkers: 0, screens: 0, cells, keys, hand_key, hands, kings, turn };
        next.play(step);
        next
    }

    /// With the move given to the other side. Not in check.
    #[inline(always)]
    pub fn after_pass(&self) -> Self {
        Self { turn: !self.turn, screens: self.look_from_king(!self.turn).1, ..*self }
    }
}
