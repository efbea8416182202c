//! Static exchange evaluation (SEE): what a move wins or loses in material, once both sides have
//! finished capturing on its square.

use super::board::{Board, Cell, Step, each, only};
use super::value::Value;

/// About what a piece is worth. The king is never given up, and an empty square is worth nothing.
#[inline(always)]
pub fn worth(piece: Cell) -> Value {
    const WORTH: [Value; 16] =
        [100, 330, 400, 540, 600, 850, 1020, 20_000, 380, 450, 480, 570, 980, 1250, 0, 0];
    WORTH[piece.kind()]
}

/// What `step` wins if there is no reply.
#[inline(always)]
pub fn gain(board: &Board, step: Step) -> Value {
    let promotion =
        if step.promotes() { worth(step.landing()) - worth(board.cell(step.source())) } else { 0 };
    worth(board.cell(step.to())) + promotion
}

/// Whether `step` wins at least `threshold`, if each side recaptures with its cheapest piece while that pays.
#[inline(always)]
pub fn see_at_least(board: &Board, step: Step, threshold: Value) -> bool {
    let balance = gain(board, step) - threshold;
    balance >= 0 && (balance >= worth(step.landing()) || survives_exchange(board, step, balance))
}

#[inline(never)]
fn survives_exchange(board: &Board, step: Step, mut balance: Value) -> bool {
    let to = step.to();
    let mover = board.turn();
    let mut at_stake = worth(step.landing());
    let mut occupied = board.occupied() & !only(step.source());
    let mut side = !mover;
    // `side` is behind, and needs the next capture to turn the balance.
    loop {
        let attackers = each(board.attackers(to, side, occupied));
        let Some(cheapest) = attackers.map(|from| worth(board.cell(from)) << 7 | from as Value).min() else {
            return side != mover;
        };
        balance += if side == mover { at_stake } else { -at_stake };
        at_stake = cheapest >> 7;
        let holds = if side == mover { balance - at_stake >= 0 } else { balance + at_stake < 0 };
        if holds {
            return side == mover;
        }
        occupied &= !only(cheapest as usize);
        side = !side;
    }
}

#[cfg(test)]
mod tests {
    use komadai_core::shogi::Position;

    use super::*;

    fn wins(sfen: &str, mv: &str) -> Value {
        let board = Board::at(&Position::from_sfen(sfen).unwrap());
        let step = board.step(mv.parse().unwrap());
        (-3000..3000).rfind(|&threshold| see_at_least(&board, step, threshold)).unwrap()
    }

    #[test]
    fn each_side_stops_when_it_has_no_more_to_gain() {
        // The lance takes a pawn that a gold defends.
        assert_eq!(wins("k8/9/4g4/4p4/9/9/9/4L4/K8 b -", "5h5d"), 100 - 330);
        // With a rook behind the lance, the gold does better to stay.
        assert_eq!(wins("k8/9/4g4/4p4/9/9/9/4L4/K3R4 b -", "5h5d"), 100);
        // A king takes only what is undefended.
        assert_eq!(wins("4k4/9/4P4/9/9/9/9/9/K8 b S", "S*5b"), 0);
        assert_eq!(wins("4k4/9/9/9/9/9/9/9/K8 b S", "S*5b"), -540);
    }
}
