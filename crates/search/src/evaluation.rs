//! How good a quiet position is: material, placement, the freedom of the long pieces, threats, and the
//! safety of each king. Castles aside, it is a weighted sum, so that the weights can be fitted to games.

use komadai_core::shogi::{Color, Piece, Position, Role};

use super::board::{Board, Squares, attacks, each};
use super::castles;
use super::value::Value;
use super::weights::*;

/// The row of each role in the tables that have [`KINDS`].
const KIND: [usize; 14] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8, 8, 9, 10];

/// The squares within two steps of each square.
static SURROUNDINGS: [Squares; 81] = {
    let mut surroundings = [0; 81];
    let mut pair = 0usize;
    while pair < 81 * 81 {
        let centre = pair / 81;
        let other = pair % 81;
        if (centre / 9).abs_diff(other / 9) <= 2 && (centre % 9).abs_diff(other % 9) <= 2 {
            surroundings[centre] |= 1 << other;
        }
        pair += 1;
    }
    surroundings
};

/// Where a square lies from a king's, both as Black sees them, in a table of nine rows and five columns.
static OFFSETS: [[u8; 81]; 81] = {
    let mut offsets = [[0; 81]; 81];
    let mut pair = 0usize;
    while pair < 81 * 81 {
        let king = pair / 81;
        let square = pair % 81;
        let row = (square % 9 + 4).saturating_sub(king % 9);
        let column = (king / 9).abs_diff(square / 9);
        offsets[king][square] =
            (if row > 8 { 8 } else { row } * 5 + if column > 4 { 4 } else { column }) as u8;
        pair += 1;
    }
    offsets
};

#[inline(always)]
fn count(squares: Squares) -> Value {
    squares.count_ones() as Value
}

/// What one side's pieces bear on. Its king does not count.
#[derive(Default)]
struct Army {
    covered: Squares,
    doubly_covered: Squares,
    by_pawns: Squares,
    /// How much its hand adds to an attack, up to 24.
    reserves: Value,
    /// A bit for each role in its hand.
    held: u8,
}

impl Army {
    #[inline(always)]
    fn of(board: &Board, color: Color, add: &mut impl FnMut(usize, Value)) -> Self {
        const FIREPOWER: [Value; 7] = [1, 2, 3, 4, 5, 4, 6];
        let mut army = Self::default();
        for role in Role::HAND {
            let held = board.in_hand(color, role);
            for earlier in 0..held {
                add(HAND.at(role as usize, earlier.min(3)), 1);
            }
            army.reserves += FIREPOWER[role as usize] * held.min(2) as Value;
            army.held |= u8::from(held > 0) << role as u8;
        }
        army.reserves = army.reserves.min(24);
        let occupied = board.occupied();
        let own = board.occupied_by(color);
        let seen = |square: usize| color.pick(square, 80 - square);
        let [king, target] = [color, !color].map(|side| board.king(side).map(|king| &OFFSETS[seen(king)]));
        for square in each(own) {
            let Some(piece) = board.piece_at(square) else { continue };
            let kind = KIND[piece.role as usize];
            let spot = seen(square);
            add(WORTH.at(0, piece.role as usize), 1);
            add(STANDING.at(kind * 9 + spot % 9, 8 - spot / 9), 1);
            if piece.role == Role::King {
                continue;
            }
            for (term, offsets) in [(GUARD, king), (SIEGE, target)] {
                if let Some(offsets) = offsets {
                    add(term.at(kind * 9, offsets[spot].into()), 1);
                }
            }
            let reach = attacks(piece, square, occupied);
            army.doubly_covered |= army.covered & reach;
            army.covered |= reach;
            let row = match piece.role {
                Role::Pawn => {
                    army.by_pawns |= reach;
                    continue;
                }
                Role::Lance => 0,
                Role::Bishop => 1,
                Role::Rook => 2,
                Role::Horse => 3,
                Role::Dragon => 4,
                _ => continue,
            };
            add(FREEDOM.at(row, count(reach & !own).min(11) as usize), 1);
        }
        army
    }

    /// The squares that none, one, and more of its pieces bear on.
    fn layers(&self) -> [Squares; 3] {
        [!self.covered, self.covered & !self.doubly_covered, self.doubly_covered]
    }
}

#[inline(always)]
fn king_safety(board: &Board, color: Color, own: &Army, enemy: &Army, add: &mut impl FnMut(usize, Value)) {
    let Some(king) = board.king(color) else { return };
    // Each of these terms counts once by itself, and once more for what the other side can drop.
    let mut add_twice = |term: Term, row: usize, column: usize, amount: Value| {
        add(term.at(row, column), amount);
        add(term.at(row + term.rows / 2, column), amount * enemy.reserves);
    };
    let ring = attacks(Piece::new(color, Role::King), king, 0);
    // The squares around the king fit one word, in which they are counted faster.
    let near = |squares: Squares| (squares << 20 >> king) as u64;
    let count = |squares: u64| squares.count_ones() as Value;
    let open = near(ring & !board.occupied_by(color));
    let held = near(ring & board.occupied_by(color));
    let attack = enemy.layers().map(near);
    let defence = own.layers().map(near);
    for (row, squares) in [open, held].into_iter().enumerate() {
        for (attackers, attacked) in attack.into_iter().enumerate().filter(|(_, layer)| layer & squares != 0)
        {
            for (defenders, defended) in defence.into_iter().enumerate() {
                add_twice(RING, row * 3 + attackers, defenders, count(squares & attacked & defended));
            }
        }
    }
    // The edge of the board shelters like a guard. If it counted for nothing, the king would keep to the middle.
    add_twice(RING, 3, 1, 8 - count(near(ring)));
    let outskirts = near(SURROUNDINGS[king] & !ring);
    add_twice(OUTSKIRTS, 0, 0, count(outskirts & !attack[0]));
    add_twice(OUTSKIRTS, 0, 1, count(outskirts & defence[0]));
    add_twice(FLIGHTS, 0, count(open & attack[0]).min(3) as usize, 1);
    let attacked = near(ring) & !attack[0];
    let pressure =
        count(attacked) + count(attacked & defence[0]) + 2 * count(attacked & attack[2] & !defence[2]);
    add(DANGER.start, (pressure * (12 + enemy.reserves)).pow(2) / 128);

    let safe = !board.occupied() & !own.covered & (!ring | enemy.covered);
    for role in Role::HAND.into_iter().filter(|&role| enemy.held >> role as u8 & 1 == 1) {
        if attacks(Piece::new(color, role), king, board.occupied()) & safe != 0 {
            add(CHECKS.at(usize::from(color == board.turn()), role as usize), 1);
        }
    }
}

#[inline(always)]
fn threats(board: &Board, color: Color, own: &Army, enemy: &Army, add: &mut impl FnMut(usize, Value)) {
    let first = if color == board.turn() { 0 } else { 3 };
    for square in each(board.occupied_by(color) & enemy.covered) {
        let Some(piece) = board.piece_at(square) else { continue };
        for (row, squares) in [!own.covered, enemy.by_pawns, !0].into_iter().enumerate() {
            add(THREATS.at(first + row, KIND[piece.role as usize]), (squares >> square & 1) as Value);
        }
    }
}

/// Tells `add` how many times each weight counts for the side to move.
#[inline(always)]
fn measure(board: &Board, add: &mut impl FnMut(usize, Value)) {
    let turn = board.turn();
    add(TEMPO.start, 1);
    let ours = Army::of(board, turn, add);
    let theirs = Army::of(board, !turn, &mut |weight, amount| add(weight, -amount));
    for (color, own, enemy, sign) in [(turn, &ours, &theirs, 1), (!turn, &theirs, &ours, -1)] {
        let mut add = |weight, amount: Value| add(weight, sign * amount);
        king_safety(board, color, own, enemy, &mut add);
        threats(board, color, own, enemy, &mut add);
    }
}

/// The worth of the position to the side to move.
#[inline(always)]
pub fn evaluate(board: &Board) -> Value {
    let mut sum = 0;
    measure(board, &mut |weight, amount| sum += Value::from(WEIGHTS[weight]) * amount);
    let castles = castles::worth(board, board.turn()) - castles::worth(board, !board.turn());
    (sum / UNIT + castles).clamp(-super::value::LARGEST_EVALUATION, super::value::LARGEST_EVALUATION)
}

/// The weights that count in `position`, each with how many times it does for the side to move.
pub fn features(position: &Position) -> Vec<(u16, i16)> {
    let mut amounts = [0; COUNT];
    measure(&Board::at(position), &mut |weight, amount| amounts[weight] += amount);
    (0..)
        .zip(amounts)
        .filter(|&(_, amount)| amount != 0)
        .map(|(weight, amount)| (weight, amount as i16))
        .collect()
}
