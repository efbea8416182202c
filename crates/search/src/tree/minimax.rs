//! The `minimax` style: every move to a fixed depth, counting material alone.
//!
//! The piece values are those of cshogi's sample program. Alpha-beta saves time and changes no result.

use komadai_core::shogi::{Color, Role};

use super::{Searched, Tree};
use crate::board::{Board, each};
use crate::ordering::greediest_first;
use crate::value::{Value, mate_at};

const VALUES: [Value; 14] = [100, 200, 200, 300, 300, 1000, 1000, 0, 500, 400, 400, 300, 2000, 2000];

fn material(board: &Board, color: Color) -> Value {
    let pieces = each(board.occupied_by(color)).filter_map(|square| board.piece_at(square));
    let held = Role::HAND.map(|role| VALUES[role as usize] * board.in_hand(color, role) as Value);
    pieces.map(|piece| VALUES[piece.role as usize]).chain(held).sum()
}

impl Tree<'_> {
    pub fn minimax(&mut self, board: &Board, mut alpha: Value, beta: Value, depth: i32) -> Searched {
        if let Some(value) = self.enter(board) {
            return Ok(value);
        }
        let turn = board.turn();
        if depth == 0 && !board.is_mated() {
            return Ok(material(board, turn) - material(board, !turn));
        }
        let mut best = -mate_at(self.ply());
        for step in greediest_first(board) {
            best = best
                .max(self.after(board, step, |tree, board| tree.minimax(board, -beta, -alpha, depth - 1))?);
            if best > alpha {
                alpha = best;
                self.extend_line(step);
            }
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }
}
