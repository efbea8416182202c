//! Where the opening ends.

use komadai_core::shogi::{Move, Position, Role};

/// Pawns and bishops are traded in many openings. Taking anything else begins the fight.
pub(crate) fn starts_fight(before: &Position, mv: Move) -> bool {
    before
        .piece_at(mv.to())
        .is_some_and(|taken| !matches!(taken.role.unpromoted(), Role::Pawn | Role::Bishop))
}
