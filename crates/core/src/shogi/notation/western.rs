//! Writes moves in Latin letters: Hodges's notation, and that of CSA.

use crate::shogi::{Move, Piece, Position, Role, Square};

pub(super) fn write(out: &mut String, before: &Position, piece: Piece, mv: Move) {
    let Move::Board { from, to, promote } = mv else {
        return mv.write_usi(out);
    };
    if piece.role.is_promoted() {
        out.push('+');
    }
    out.push(piece.role.letter());
    if !before.origins(Piece::new(before.turn(), piece.role), to).eq([from]) {
        out.extend(from.usi().map(char::from));
    }
    out.push(if before.piece_at(to).is_some() { 'x' } else { '-' });
    out.extend(to.usi().map(char::from));
    if promote {
        out.push('+');
    } else if piece.can_promote(from, to) {
        out.push('=');
    }
}

/// The two letters that stand for `role` in CSA and JKF.
pub fn csa_code(role: Role) -> &'static str {
    ["FU", "KY", "KE", "GI", "KI", "KA", "HI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"][role as usize]
}

pub fn role_of_csa_code(code: &str) -> Option<Role> {
    Role::ALL.into_iter().find(|&role| csa_code(role).eq_ignore_ascii_case(code))
}

/// Appends `mv` as CSA has it: `+7776FU`. A move from an empty square is written as a pawn's.
pub fn write_csa(out: &mut String, before: &Position, mv: Move) {
    let digits = |square: Square| [b'0' + square.file(), b'0' + square.rank()].map(char::from);
    let role = before.mover(mv).map_or(Role::Pawn, |piece| piece.role);
    out.push(before.turn().pick('+', '-'));
    out.extend(mv.origin().map_or(['0', '0'], digits));
    out.extend(digits(mv.to()));
    out.push_str(csa_code(role.promoted().filter(|_| mv.promotes()).unwrap_or(role)));
}
