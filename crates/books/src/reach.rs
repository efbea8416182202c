//! Every move that may be legal, found quickly. Few of them reach a position of a book, and only those are checked.

use std::sync::LazyLock;

use komadai_core::shogi::{Color, Move, Position, Role, Square};

/// For each colour, role and square, the lines of squares along which the piece moves.
static RAYS: LazyLock<Vec<Vec<Vec<Square>>>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for color in Color::ALL {
        for role in Role::ALL {
            all.extend(Square::all().map(|from| rays(color, role, from)));
        }
    }
    all
});

fn rays(color: Color, role: Role, from: Square) -> Vec<Vec<Square>> {
    let steps = [(0i8, 1i8), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1), (1, 2), (-1, 2)];
    let ray = |(across, forward): (i8, i8)| {
        let lengths =
            (1i8..9).take_while(|length| role.can_go((across * length).unsigned_abs(), forward * length));
        lengths
            .map_while(|length| from.offset(across * length, color.pick(-forward, forward) * length))
            .collect::<Vec<_>>()
    };
    steps.into_iter().map(ray).filter(|ray| !ray.is_empty()).collect()
}

#[inline]
pub(crate) fn moves(position: &Position, mut visit: impl FnMut(Move)) {
    let mover = position.turn();
    let all_rays = &*RAYS;
    for (from, piece) in position.pieces().filter(|(_, piece)| piece.color == mover) {
        let may_promote = piece.role.promoted().is_some();
        for ray in &all_rays[(mover as usize * 14 + piece.role as usize) * 81 + from.index()] {
            for &to in ray {
                let target = position.piece_at(to);
                if target.is_none_or(|target| target.color != mover) {
                    visit(Move::Board { from, to, promote: false });
                    if may_promote && piece.can_promote(from, to) {
                        visit(Move::Board { from, to, promote: true });
                    }
                }
                if target.is_some() {
                    break;
                }
            }
        }
    }
    for role in Role::HAND.into_iter().filter(|&role| position.in_hand(mover, role) > 0) {
        for to in Square::all().filter(|&to| position.piece_at(to).is_none()) {
            visit(Move::Drop { role, to });
        }
    }
}
