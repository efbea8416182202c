//! Tables of the empty board, so that judging a move walks over no squares.

use super::{Color, Piece, Role, Square};

/// As files and ranks. Opposite directions differ in the last bit of their index.
const DIRECTIONS: [(i8, i8); 8] = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (-1, 1), (1, -1)];

/// What is seen from one square, as sets of squares.
struct Surroundings {
    /// In each direction, to the edge.
    rays: [u128; 8],
    /// The rays, and a knight's jumps of either side.
    all: u128,
    /// The first square of each ray.
    near: u128,
    jumps: u128,
}

/// What holds for any two squares that are so many files and ranks apart.
#[derive(Clone, Copy)]
struct Distance {
    /// A bit for each piece that can go so far.
    movers: u32,
    direction: u8,
}

static SURROUNDINGS: [Surroundings; 81] = {
    let mut table = [const { Surroundings { rays: [0; 8], all: 0, near: 0, jumps: 0 } }; 81];
    let mut at = 0;
    while at < 81 * 8 {
        let (seen, from) = (&mut table[at / 8], Square::from_index((at / 8) as u8).unwrap());
        let (files, ranks) = DIRECTIONS[at % 8];
        let mut last = from;
        while let Some(next) = last.offset(files, ranks) {
            seen.rays[at % 8] |= next.bit();
            if last.index() == from.index() {
                seen.near |= next.bit();
            }
            last = next;
        }
        seen.all |= seen.rays[at % 8];
        if let (true, Some(jump)) = (files * ranks != 0, from.offset(files, 2 * ranks)) {
            seen.all |= jump.bit();
            seen.jumps |= jump.bit();
        }
        at += 1;
    }
    table
};

/// By files and then ranks, each from -8 to 8.
static DISTANCES: [Distance; 17 * 17] = {
    let mut table = [Distance { movers: 0, direction: 0 }; 17 * 17];
    let mut at = 0;
    while at < table.len() {
        let (files, ranks) = ((at / 17) as i8 - 8, (at % 17) as i8 - 8);
        let mut index = 0;
        while index < Role::ALL.len() {
            let role = Role::ALL[index];
            let black = role.can_go(files.unsigned_abs(), -ranks) as u32;
            let white = role.can_go(files.unsigned_abs(), ranks) as u32;
            table[at].movers |= black << Piece::new(Color::Black, role).number();
            table[at].movers |= white << Piece::new(Color::White, role).number();
            index += 1;
        }
        let mut index = 0;
        while index < DIRECTIONS.len() {
            if DIRECTIONS[index].0 == files.signum() && DIRECTIONS[index].1 == ranks.signum() {
                table[at].direction = index as u8;
            }
            index += 1;
        }
        at += 1;
    }
    table
};

fn distance(from: Square, to: Square) -> Distance {
    let widened = |square: Square| square.index() + usize::from(square.file()) * 8;
    DISTANCES[8 * 17 + 8 + widened(to) - widened(from)]
}

/// Whether `piece` could make this move on an empty board.
pub(super) fn could_go(piece: Piece, from: Square, to: Square) -> bool {
    (distance(from, to).movers >> piece.number()) & 1 != 0
}

/// The squares to and from which some piece could go on an empty board.
pub(super) fn in_sight(square: Square) -> u128 {
    SURROUNDINGS[square.index()].all
}

/// The squares that a king's step reaches.
pub(super) fn around(square: Square) -> u128 {
    SURROUNDINGS[square.index()].near
}

/// Those of [`in_sight`] that take one step or jump.
pub(super) fn nearby(square: Square) -> u128 {
    around(square) | SURROUNDINGS[square.index()].jumps
}

/// The squares that a piece passes over. A knight passes none.
pub(super) fn between(from: Square, to: Square) -> u128 {
    let direction = usize::from(distance(from, to).direction) % 8;
    SURROUNDINGS[from.index()].rays[direction] & SURROUNDINGS[to.index()].rays[direction ^ 1]
}

/// The squares of a set, in the order of their indexes.
pub(super) fn squares(mut set: u128) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = Square::from_index(set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(square)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree_with_a_walk_over_the_board() {
        for from in Square::all() {
            let mut seen = Vec::new();
            for (files, ranks) in DIRECTIONS {
                let mut passed = 0;
                for to in std::iter::successors(from.offset(files, ranks), |to| to.offset(files, ranks)) {
                    assert_eq!(between(from, to), passed);
                    passed |= to.bit();
                    seen.push(to);
                }
            }
            let jumps = [(-1, -2), (1, -2), (-1, 2), (1, 2)];
            for to in jumps.into_iter().filter_map(|(files, ranks)| from.offset(files, ranks)) {
                assert_eq!(between(from, to), 0);
                seen.push(to);
            }
            seen.sort();
            let steps = seen.iter().filter(|&&to| could_go(Piece::new(Color::Black, Role::King), from, to));
            assert!(squares(around(from)).eq(steps.copied()));
            assert_eq!(squares(in_sight(from)).collect::<Vec<_>>(), seen);
        }
    }
}
