//! Which squares each side covers, and so where a piece is safe and where it threatens to win something.

use komadai_core::shogi::Color;

use super::board::{Board, Cell, Movement, Squares, ahead, each, open_attacks, open_reach, reach, ring};

/// As the side to move sees it.
pub struct Cover {
    /// What the enemy's pawns bear on; with those of its lances and knights; with its generals; and with all.
    enemy: [Squares; 4],
    guarded: Squares,
    doubly_guarded: Squares,
}

/// Tells `found` what each piece of `color` bears on, the cheapest first, with its place in [`Cover::enemy`].
#[inline(always)]
fn reaches(board: &Board, color: Color, mut found: impl FnMut(usize, Squares)) {
    use Movement::*;
    let occupied = board.occupied();
    found(0, ahead(color, board.movers(color, Pawn)));
    for from in each(board.movers(color, Lance)) {
        found(1, reach(color, Lance, from, occupied));
    }
    for from in each(board.movers(color, Knight)) {
        found(1, open_reach(color, Knight, from));
    }
    for from in each(board.movers(color, Silver) | board.movers(color, Gold)) {
        found(2, open_attacks(board.cell(from), from));
    }
    for from in each(board.movers(color, Bishop)) {
        found(3, board.long_reach(Bishop, from, occupied));
    }
    for from in each(board.movers(color, Rook)) {
        found(3, board.long_reach(Rook, from, occupied));
    }
    found(3, ring(board.king_square(color)));
}

impl Cover {
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let mut cover = Self { enemy: [0; 4], guarded: 0, doubly_guarded: 0 };
        reaches(board, !board.turn(), |class, reach| cover.enemy[class] |= reach);
        for class in 1..4 {
            cover.enemy[class] |= cover.enemy[class - 1];
        }
        reaches(board, board.turn(), |_, reach| {
            cover.doubly_guarded |= cover.guarded & reach;
            cover.guarded |= reach;
        });
        cover
    }

    /// Where `piece` would be lost for nothing, or for a cheaper piece. One that has just moved is itself among
    /// the guards that were counted.
    #[inline(always)]
    pub fn perils(&self, piece: Cell, has_moved: bool) -> Squares {
        // By role: how many classes of enemy are cheaper.
        const CHEAPER: [usize; 16] = [0, 1, 1, 2, 2, 3, 3, 4, 1, 1, 1, 2, 3, 3, 0, 0];
        let guarded = if has_moved { self.doubly_guarded } else { self.guarded };
        let by_cheaper = CHEAPER[piece.kind()].checked_sub(1).map_or(0, |class| self.enemy[class % 4]);
        by_cheaper | self.enemy[3] & !guarded
    }
}

#[cfg(test)]
mod tests {
    use komadai_core::shogi::{Position, Role, Square};

    use super::*;
    use crate::board::has;

    #[test]
    fn a_piece_is_in_peril_from_a_cheaper_one_or_where_it_is_undefended() {
        // Black's gold on 1h defends the silver before White's pawn.
        let board = Board::at(&Position::from_sfen("k8/9/3r5/9/9/8p/8S/8G/K8 b N").unwrap());
        let is_in_peril = |role, file, rank| {
            let perils = Cover::of(&board).perils(Cell::of(Color::Black, role), false);
            has(perils, Square::new(file, rank).unwrap().index())
        };
        assert!(is_in_peril(Role::Silver, 1, 7));
        assert!(!is_in_peril(Role::Pawn, 1, 7));
        assert!(is_in_peril(Role::Knight, 6, 6));
        assert!(!is_in_peril(Role::Knight, 5, 5));
    }
}
