//! Static exchange evaluation (SEE): what a move wins or loses in material, once both sides have
//! finished capturing on its square.

use komadai_core::shogi::Role;

use super::board::{Board, Step, each};
use super::value::{DECISIVE, Value};

/// About what a piece on the board is worth.
pub fn worth(role: Role) -> Value {
    const WORTH: [Value; 14] = [85, 270, 310, 460, 520, 700, 820, 0, 480, 470, 480, 510, 980, 1180];
    WORTH[role as usize]
}

/// A capture counts twice: the piece leaves one side's board and enters the other's hand.
fn swing(role: Role) -> Value {
    const IN_HAND: [Value; 7] = [125, 310, 360, 520, 590, 790, 970];
    if role == Role::King { DECISIVE } else { worth(role) + IN_HAND[role.unpromoted() as usize] }
}

fn promotion_gain(step: Step) -> Value {
    let role = step.piece().role;
    if step.promotes() { worth(role) - worth(role.unpromoted()) } else { 0 }
}

/// What `step` wins if there is no reply.
#[inline]
pub fn gain(board: &Board, step: Step) -> Value {
    board.piece_at(step.to()).map_or(0, |piece| swing(piece.role)) + promotion_gain(step)
}

/// Whether `step` wins at least `threshold`, if each side recaptures with its cheapest piece while that pays.
pub fn see_at_least(board: &Board, step: Step, threshold: Value) -> bool {
    let to = step.to();
    let mover = board.turn();
    let mut balance = gain(board, step) - threshold;
    let mut at_stake = swing(step.piece().role);
    let mut occupied = board.occupied() & !step.origin().map_or(0, |from| 1 << from);
    let mut side = !mover;
    loop {
        let after_capture = if side == mover { balance + at_stake } else { balance - at_stake };
        let content = (balance >= 0) == (side == mover);
        if content || (after_capture >= 0) == (balance >= 0) {
            return balance >= 0;
        }
        let cheapest = each(board.attackers(to, side, occupied))
            .filter_map(|from| Some((swing(board.piece_at(from)?.role), from)))
            .min();
        let Some((stake, from)) = cheapest else { return balance >= 0 };
        balance = after_capture;
        at_stake = stake;
        side = !side;
        occupied &= !(1 << from);
    }
}
