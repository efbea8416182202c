//! How a game can end, mate aside.

use komadai_core::shogi::{ByColor, Declaration, ImpasseRule, Square};

use super::board::{Board, Step, far_ranks, has};
use super::path::{Cycle, Path};
use super::value::{Value, mate_at, win_at};

#[derive(Clone, Copy)]
pub struct Endings {
    pub impasse: ImpasseRule,
    pub handicap_points: ByColor<u32>,
    /// The plies from the root to the move limit.
    pub plies_left: usize,
}

impl Endings {
    #[inline(always)]
    pub fn can_declare(&self, board: &Board) -> bool {
        let turn = board.turn();
        let zone = far_ranks(turn, 3);
        has(zone, board.king_square(turn))
            && (board.occupied_by(turn) & zone).count_ones() > 10
            && self.has_points(board)
    }

    #[cold]
    fn has_points(&self, board: &Board) -> bool {
        let turn = board.turn();
        board.to_position().declaration_points().is_some_and(|points| {
            self.impasse.judge(turn, points + self.handicap_points[turn]) == Declaration::Wins
        })
    }

    #[inline(always)]
    fn is_try(&self, board: &Board, path: &Path) -> bool {
        self.impasse == ImpasseRule::Try && {
            let throne = Some(Square::throne(board.turn()).index());
            board.king(!board.turn()) == throne && path.last_step().map(Step::to) == throne
        }
    }

    /// The value of `board`, which ends `path`, if the game ends in it.
    #[inline(always)]
    pub fn verdict(&self, board: &Board, path: &Path) -> Option<Value> {
        let ply = path.ply();
        match path.cycle() {
            _ if self.is_try(board, path) => Some(-win_at(ply)),
            Some(Cycle::Draw) => Some(0),
            Some(Cycle::Won) => Some(win_at(ply)),
            Some(Cycle::Lost) => Some(-win_at(ply)),
            None if ply >= self.plies_left => Some(if board.is_mated() { -mate_at(ply) } else { 0 }),
            None => self.can_declare(board).then(|| win_at(ply)),
        }
    }
}
