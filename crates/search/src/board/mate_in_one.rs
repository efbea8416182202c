//! Mates in one, by a piece next to the king or by a knight. Those from afar are left to the search.

use komadai_core::shogi::{Color, Role};

use super::*;

/// For each square of a king, the squares from which a knight or a general can bear on one next to it.
static VICINITY: [Squares; 82] = tabulate!(king < 82, 0 => {
    let mut squares = 0;
    let mut other = 0usize;
    while other < 81 && king < 81 {
        if (other / 9).abs_diff(king / 9) <= 2 && (other % 9).abs_diff(king % 9) <= 3 {
            squares |= 1 << other;
        }
        other += 1;
    }
    squares
});

impl Board {
    /// Which of the squares next to `color`'s king the other side bears on. The king hides none behind it.
    #[inline(always)]
    pub fn around_king(&self, color: Color) -> Squares {
        use Movement::*;
        let enemy = !color;
        let king = self.king_square(color);
        let around = ring(king);
        let occupied = self.occupied() & !only(king);
        let mut covered = ahead(enemy, self.movers(enemy, Pawn)) | ring(self.king_square(enemy));
        let steppers = self.movers(enemy, Knight) | self.movers(enemy, Silver) | self.movers(enemy, Gold);
        for from in each(steppers & VICINITY[king]) {
            covered |= open_attacks(self.cell(from), from);
        }
        for from in each(self.movers(enemy, Lance) & files_of(around)) {
            covered |= reach(enemy, Lance, from, occupied);
        }
        for from in each(self.movers(enemy, Bishop)) {
            covered |= self.long_reach(Bishop, from, occupied);
        }
        for from in each(self.movers(enemy, Rook)) {
            covered |= self.long_reach(Rook, from, occupied);
        }
        covered & around
    }

    /// Not in check.
    #[inline(always)]
    pub fn mate_in_one(&self) -> Option<Step> {
        let turn = self.turn;
        let king = self.king_square(!turn);
        let around = ring(king);
        let ours = self.occupied_by(turn);
        let knight_checks = open_reach(!turn, Movement::Knight, king);
        let covered = self.around_king(!turn);
        let flights = around & !self.occupied_by(!turn) & !covered;
        let posts = covered & !ours | if flights == 0 { knight_checks & !ours } else { 0 };
        if posts == 0 {
            return None;
        }
        self.mate_on(posts, flights)
    }

    /// A mate on one of `posts` by a piece that takes all the king's `flights` away.
    #[inline(never)]
    fn mate_on(&self, posts: Squares, flights: Squares) -> Option<Step> {
        let turn = self.turn;
        let king = self.king_square(!turn);
        let occupied = self.occupied();
        let confines = |role: Role, to: usize| {
            let reach = open_attacks(Cell::of(turn, role), to);
            has(reach, king) && flights & !reach == 0
        };
        let pinned = || self.look_from_king(!turn).1;
        for to in each(posts) {
            // No piece does more than a queen of chess would.
            if flights & !(open_reach(turn, Movement::Bishop, to) | open_reach(turn, Movement::Rook, to)) != 0
            {
                continue;
            }
            let defenders = self.attackers(to, !turn, occupied) & !only(king);
            if defenders != 0 && defenders & !pinned() != 0 {
                continue;
            }
            if !has(occupied, to) {
                for role in self.hand(turn).roles().filter(|&role| role != Role::Pawn && confines(role, to)) {
                    let step = Step::dropping(Cell::of(turn, role)).onto(to);
                    if self.mates(step) {
                        return Some(step);
                    }
                }
            }
            for from in each(self.attackers(to, turn, occupied) & !only(self.king_square(turn))) {
                let piece = self.cell(from);
                let (promoting, staying) = self.landings(piece.role(), has(far_ranks(turn, 3), from), false);
                for (promotes, allowed) in [(true, promoting), (false, staying)] {
                    if !has(allowed, to) {
                        continue;
                    }
                    let step = Step::leaving(from, piece, promotes).onto(to);
                    if confines(step.landing().role(), to) && self.is_safe(step) && self.mates(step) {
                        return Some(step);
                    }
                }
            }
        }
        None
    }
}
