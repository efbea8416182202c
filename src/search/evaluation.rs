//! How good a quiet position is: material, placement, the freedom of the long pieces, and king safety.

use super::board::{Board, Squares, attacks, each};
use super::placement::{Spot, besieging, guarding, standing, worth, worth_in_hand};
use super::value::Value;
use crate::shogi::{Color, Piece, Role};

const TEMPO: Value = 20;

/// The squares within two steps of each square.
static SURROUNDINGS: [Squares; 81] = {
    let mut surroundings = [0; 81];
    let mut pair = 0usize;
    while pair < 81 * 81 {
        let (centre, other) = (pair / 81, pair % 81);
        if (centre / 9).abs_diff(other / 9) <= 2 && (centre % 9).abs_diff(other % 9) <= 2 {
            surroundings[centre] |= 1 << other;
        }
        pair += 1;
    }
    surroundings
};

fn count(squares: Squares) -> Value {
    squares.count_ones() as Value
}

/// One side's pieces, summed up.
#[derive(Default)]
struct Army {
    value: Value,
    /// The squares that its pieces bear on, once and more than once. The king does not count.
    covered: Squares,
    doubly_covered: Squares,
    /// How much its hand adds to an attack.
    reserves: Value,
}

impl Army {
    fn of(board: &Board, color: Color) -> Self {
        let mut army = Self::default();
        army.add_hand(board, color);
        let (occupied, own) = (board.occupied(), board.occupied_by(color));
        let [king, target] = [color, !color].map(|side| board.king(side).map(|king| Spot::new(king, color)));
        let mut guards = [0; 3];
        for square in each(own) {
            let Some(piece) = board.piece_at(square) else { continue };
            let spot = Spot::new(square, color);
            army.value += worth(piece.role) + standing(piece, spot);
            if piece.role == Role::King {
                continue;
            }
            let reach = attacks(piece, square, occupied);
            army.doubly_covered |= army.covered & reach;
            army.covered |= reach;
            army.value += target.map_or(0, |target| besieging(piece.role, spot, target));
            army.value += match piece.role {
                Role::Bishop | Role::Horse => 4 * count(reach & !own),
                Role::Dragon => 3 * count(reach & !own),
                Role::Rook => 2 * count(reach & !own) + rook_placement(spot, reach, square, king),
                _ => 0,
            };
            let Some(king) = king else { continue };
            match piece.role {
                Role::Pawn if spot.column.abs_diff(king.column) <= 1 => {
                    army.value += [0, 16, 12, 2, 0, 0, 0, 0, 0][king.row.saturating_sub(spot.row)];
                }
                Role::Pawn | Role::Lance | Role::Knight | Role::Bishop | Role::Rook | Role::Dragon => {}
                // Three guards make a castle; a fourth general is better used in attack.
                _ => {
                    let mut guard = guarding(spot, king);
                    for best in &mut guards {
                        (*best, guard) = (guard.max(*best), guard.min(*best));
                    }
                }
            }
        }
        // No castle stands in the middle of the board.
        let shelter = king.map_or(0, |king| [8, 8, 7, 6, 4, 6, 7, 8, 8][king.column]);
        army.value += guards.iter().sum::<Value>() * shelter / 8;
        army
    }

    fn add_hand(&mut self, board: &Board, color: Color) {
        const FIREPOWER: [Value; 7] = [1, 2, 3, 4, 5, 4, 6];
        for role in Role::HAND {
            let held = board.in_hand(color, role);
            self.value += worth_in_hand(role, held);
            self.reserves += FIREPOWER[role as usize] * held.min(2) as Value;
        }
    }
}

/// A rook wants room ahead of it, and to be far from its king, since the fighting starts where it is.
fn rook_placement(spot: Spot, reach: Squares, square: usize, king: Option<Spot>) -> Value {
    let file = 0x1ff << (square / 9 * 9);
    let crowding = king
        .filter(|_| spot.row >= 5)
        .map_or(0, |king| [55, 55, 40, 15, 0, 0, 0, 0, 0][spot.column.abs_diff(king.column)]);
    4 * count(reach & file) - crowding
}

/// What the threats to `color`'s king cost it.
fn king_danger(board: &Board, color: Color, own: &Army, enemy: &Army) -> Value {
    let Some(king) = board.king(color) else { return 0 };
    let ring = attacks(Piece::new(color, Role::King), king, 0);
    let attacked = ring & enemy.covered;
    let open = ring & !board.occupied_by(color);
    let pressure = 14 * count(attacked)
        + 20 * count(attacked & !own.covered)
        + 26 * count(ring & enemy.doubly_covered & !own.doubly_covered)
        + 5 * count(SURROUNDINGS[king] & !ring & enemy.covered);
    let confinement = [44, 20, 8, 0][count(open & !attacked).min(3) as usize];
    let holes = 9 * count(open & !own.covered);
    let reserves = enemy.reserves.min(24);
    let danger = pressure * (12 + reserves) / 16 + (holes + confinement) * reserves / 12;
    danger + danger * danger / 700
}

/// What it costs `color` to have pieces under attack with nothing to defend them.
fn loose_pieces(board: &Board, color: Color, own: &Army, enemy: &Army) -> Value {
    let loose = board.occupied_by(color) & enemy.covered & !own.covered;
    each(loose).filter_map(|square| board.piece_at(square)).map(|piece| worth(piece.role) / 10).sum()
}

/// The worth of the position to the side to move.
pub fn evaluate(board: &Board) -> Value {
    let turn = board.turn();
    let (ours, theirs) = (Army::of(board, turn), Army::of(board, !turn));
    let total = |color, own: &Army, enemy| {
        own.value - king_danger(board, color, own, enemy) - loose_pieces(board, color, own, enemy)
    };
    (TEMPO + total(turn, &ours, &theirs) - total(!turn, &theirs, &ours)).clamp(-25_000, 25_000)
}
