//! Counting the pieces that an exchange or a line wins, by playing the captures out on the board.

use crate::shogi::{Move, Position, Role, Square};

/// In pawns, as players count: by what the piece is in hand.
pub(super) fn value(role: Role) -> i32 {
    match role.unpromoted() {
        Role::Pawn => 1,
        Role::Lance => 3,
        Role::Knight => 4,
        Role::Silver => 5,
        Role::Gold => 6,
        Role::Bishop => 8,
        Role::Rook => 10,
        _ => 100,
    }
}

/// The value of what `mv` takes.
pub(super) fn captured(position: &Position, mv: Move) -> i32 {
    position.piece_at(mv.to()).map_or(0, |piece| value(piece.role))
}

/// The legal capture on `square` with the cheapest piece.
pub(super) fn cheapest_capture(position: &Position, square: Square) -> Option<Move> {
    let captures = position.attackers(square, position.turn()).filter_map(|(from, piece)| {
        let forms = [true, false].map(|promote| Move::Board { from, to: square, promote });
        Some((value(piece.role), forms.into_iter().find(|&mv| position.is_legal(mv))?))
    });
    captures.min_by_key(|&(value, _)| value).map(|(_, mv)| mv)
}

/// What `mv` wins once the captures on its square are played out (SEE).
pub(super) fn exchange(position: &Position, mv: Move) -> i32 {
    captured(position, mv) - gain_on(&position.after(mv), mv.to())
}

/// What the side to move wins by taking on `square`, if it cares to.
pub(super) fn gain_on(position: &Position, square: Square) -> i32 {
    cheapest_capture(position, square).map_or(0, |mv| exchange(position, mv).max(0))
}

/// The position with the other side to move. A side in check cannot pass.
pub(super) fn passed(position: &Position) -> Option<Position> {
    let mut passed = *position;
    passed.set_turn(!position.turn());
    (!position.in_check()).then_some(passed)
}

/// Whether the piece on `square` would be lost, or given for less, if its opponent were to move. No king is.
pub fn is_in_danger(position: &Position, square: Square) -> bool {
    position.piece_at(square).filter(|piece| piece.role != Role::King).is_some_and(|piece| {
        let mut attacked = *position;
        attacked.set_turn(!piece.color);
        gain_on(&attacked, square) > 0
    })
}

/// What the side to move has won after `plies` of `line` and the captures that follow at once. Where the line
/// ends sooner, the best exchange on the board is counted too.
pub(super) fn balance(start: &Position, line: &[Move], plies: usize) -> i32 {
    let mut position = *start;
    let mut balance = 0;
    let sign = |position: &Position| if position.turn() == start.turn() { 1 } else { -1 };
    for (ply, &mv) in line.iter().enumerate() {
        let taken = captured(&position, mv);
        if ply >= plies && taken == 0 && !position.in_check() {
            return balance;
        }
        balance += sign(&position) * taken;
        position.apply(mv);
    }
    let targets = position.pieces().filter(|(_, piece)| piece.color != position.turn());
    balance + sign(&position) * targets.map(|(square, _)| gain_on(&position, square)).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exchange_in(sfen: &str, mv: &str) -> i32 {
        exchange(&Position::from_sfen(sfen).unwrap(), mv.parse().unwrap())
    }

    #[test]
    fn a_defender_counts_unless_it_is_pinned() {
        assert_eq!(exchange_in("4k4/4g4/5s3/9/9/9/9/5R3/K8 b - 1", "4h4c+"), 5 - 10);
        assert_eq!(exchange_in("4k4/4g4/5s3/9/9/9/9/5R3/K3L4 b - 1", "4h4c+"), 5);
    }
}
