//! The position as the solver holds it: copied for each move, and able to hand a captured piece back.

use std::sync::LazyLock;

use komadai_core::shogi::{ByColor, Color, Move, Piece, Position, Role};

use crate::board::Hand;
use crate::board::{Squares, attacks, each, square_at};

/// A move, with the role that lands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Play {
    /// None for a drop.
    pub from: Option<u8>,
    pub to: u8,
    pub role: Role,
    pub kind: PlayKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlayKind {
    Plain,
    /// In a game, it puts a piece between the king and the piece that checks.
    Block,
    /// The same in a problem, where that may be futile. The checking piece is on this square.
    Interposition(u8),
    /// It takes an interposed piece and gives it back. If that mates as soon, the interposition was futile.
    Refund,
}

/// All that the table needs to know of a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PositionId {
    /// Of the board, the side to move and any piece just interposed, without the hands.
    pub key: u64,
    pub hands: ByColor<Hand>,
}

/// The ways of moving. A horse or dragon is in two of these sets.
#[derive(Clone, Copy)]
pub enum Movement {
    Pawn,
    Lance,
    Knight,
    Silver,
    Gold,
    Bishop,
    Rook,
    King,
}

/// The one or two movements of each role.
const MOVEMENTS: [[u8; 2]; 14] = [
    [0, 0],
    [1, 1],
    [2, 2],
    [3, 3],
    [4, 4],
    [5, 5],
    [6, 6],
    [7, 7],
    [4, 4],
    [4, 4],
    [4, 4],
    [4, 4],
    [5, 7],
    [6, 7],
];

pub struct Geometry {
    /// For each role and colour on each square, and last for a piece just interposed there.
    keys: [[u64; 29]; 81],
    /// The reach of a lance of each colour, a bishop and a rook on an empty board.
    rays: [[Squares; 4]; 81],
    /// Where a pawn, knight, silver, gold and king of each colour stand to bear on each square.
    approaches: [[[Squares; 5]; 2]; 81],
    between: Vec<[Squares; 81]>,
}

pub static GEOMETRY: LazyLock<Geometry> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(1);
    let black = |role| Piece::new(Color::Black, role);
    let sliders =
        [black(Role::Lance), Piece::new(Color::White, Role::Lance), black(Role::Bishop), black(Role::Rook)];
    let between = |a: usize, b: usize| {
        let slider = sliders[2..].iter().find(|&&slider| attacks(slider, a, 0) >> b & 1 == 1);
        slider.map_or(0, |&slider| attacks(slider, a, 1 << b) & attacks(slider, b, 1 << a))
    };
    Geometry {
        keys: std::array::from_fn(|_| std::array::from_fn(|_| random.u64(..))),
        rays: std::array::from_fn(|square| sliders.map(|slider| attacks(slider, square, 0))),
        approaches: std::array::from_fn(|square| {
            let steppers = [Role::Pawn, Role::Knight, Role::Silver, Role::Gold, Role::King];
            Color::ALL.map(|color| steppers.map(|role| attacks(Piece::new(!color, role), square, 0)))
        }),
        between: (0..81).map(|a| std::array::from_fn(|b| between(a, b))).collect(),
    }
});

impl Geometry {
    fn key(&self, color: Color, role: Role, square: u8) -> u64 {
        self.keys[usize::from(square)][role as usize * 2 + color as usize]
    }

    fn interposed(&self, square: u8) -> u64 {
        self.keys[usize::from(square)][28]
    }

    pub fn between(&self, a: usize, b: usize) -> Squares {
        self.between[a][b]
    }
}

#[derive(Clone, Copy)]
pub struct MatePosition {
    pub id: PositionId,
    pub turn: Color,
    pub sides: ByColor<Squares>,
    movements: [Squares; 8],
    roles: [Option<Role>; 81],
    pub kings: ByColor<Option<u8>>,
    /// The squares of a piece just interposed, and of the piece whose check it blocks.
    pub interposed: Option<(u8, u8)>,
    pub geometry: &'static Geometry,
}

impl MatePosition {
    const TURN: u64 = 0x9e37_79b9_7f4a_7c15;

    pub fn new(position: &Position) -> Self {
        let hand = |color| {
            let held = |role| std::iter::repeat_n(role, position.in_hand(color, role).into());
            Role::HAND.into_iter().flat_map(held).fold(Hand::default(), Hand::with)
        };
        let mut node = Self {
            id: PositionId { key: position.turn().pick(0, Self::TURN), hands: ByColor::from_fn(hand) },
            turn: position.turn(),
            sides: ByColor::default(),
            movements: [0; 8],
            roles: [None; 81],
            kings: ByColor::default(),
            interposed: None,
            geometry: &GEOMETRY,
        };
        for (square, piece) in position.pieces() {
            node.put(piece.color, piece.role, square.index() as u8);
            node.id.key ^= node.geometry.key(piece.color, piece.role, square.index() as u8);
        }
        node
    }

    fn put(&mut self, color: Color, role: Role, square: u8) {
        self.sides[color] |= 1 << square;
        for &movement in MOVEMENTS[role as usize].iter() {
            self.movements[usize::from(movement)] |= 1 << square;
        }
        self.roles[usize::from(square)] = Some(role);
        if role == Role::King {
            self.kings[color] = Some(square);
        }
    }

    fn lift(&mut self, color: Color, square: u8) {
        if let Some(role) = self.roles[usize::from(square)].take() {
            self.sides[color] &= !(1 << square);
            for &movement in MOVEMENTS[role as usize].iter() {
                self.movements[usize::from(movement)] &= !(1 << square);
            }
        }
    }

    pub fn role_at(&self, square: usize) -> Option<Role> {
        self.roles[square]
    }

    pub fn occupied(&self) -> Squares {
        self.sides.black | self.sides.white
    }

    pub fn with_movement(&self, movement: Movement) -> Squares {
        self.movements[movement as usize]
    }

    pub fn id_after(&self, play: Play) -> PositionId {
        let turn = self.turn;
        let PositionId { mut key, mut hands } = self.id;
        key ^= Self::TURN ^ self.geometry.key(turn, play.role, play.to);
        match play.from.and_then(|from| Some((from, self.role_at(from.into())?))) {
            Some((from, role)) => key ^= self.geometry.key(turn, role, from),
            None => hands[turn] = hands[turn].without(play.role),
        }
        if let Some(captured) = self.role_at(play.to.into()) {
            let owner = if play.kind == PlayKind::Refund { !turn } else { turn };
            key ^= self.geometry.key(!turn, captured, play.to);
            hands[owner] = hands[owner].with(captured.unpromoted());
        }
        key ^= self.interposed.map_or(0, |(square, _)| self.geometry.interposed(square));
        if let PlayKind::Interposition(_) = play.kind {
            key ^= self.geometry.interposed(play.to);
        }
        PositionId { key, hands }
    }

    pub fn after(&self, play: Play) -> Self {
        let mut next = Self { id: self.id_after(play), turn: !self.turn, interposed: None, ..*self };
        next.lift(!self.turn, play.to);
        if let Some(from) = play.from {
            next.lift(self.turn, from);
        }
        next.put(self.turn, play.role, play.to);
        if let PlayKind::Interposition(checker) = play.kind {
            next.interposed = Some((play.to, checker));
        }
        next
    }

    pub fn to_move(self, play: Play) -> Move {
        let square = |index: u8| square_at(index.into());
        let to = square(play.to);
        play.from.map_or(Move::Drop { role: play.role, to }, |from| Move::Board {
            from: square(from),
            to,
            promote: self.role_at(from.into()) != Some(play.role),
        })
    }

    /// The ranging pieces of `color` that would bear on `square` if nothing stood between.
    pub fn snipers(&self, square: usize, color: Color) -> Squares {
        let rays = &self.geometry.rays[square];
        let aligned = rays[!color as usize] & self.with_movement(Movement::Lance)
            | rays[2] & self.with_movement(Movement::Bishop)
            | rays[3] & self.with_movement(Movement::Rook);
        aligned & self.sides[color]
    }

    /// The pieces of `color` that bear on `square`, if `occupied` stood in their way.
    #[inline(always)]
    pub fn attackers(&self, square: usize, color: Color, occupied: Squares) -> Squares {
        let [pawn, knight, silver, gold, king] = &self.geometry.approaches[square][color as usize];
        let steppers = pawn & self.with_movement(Movement::Pawn)
            | knight & self.with_movement(Movement::Knight)
            | silver & self.with_movement(Movement::Silver)
            | gold & self.with_movement(Movement::Gold)
            | king & self.with_movement(Movement::King);
        let clear = each(self.snipers(square, color))
            .filter(|&from| self.geometry.between(square, from) & occupied == 0);
        clear.fold(steppers & self.sides[color], |all, from| all | 1 << from)
    }
}
