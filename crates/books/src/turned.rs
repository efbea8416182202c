//! A position with the board turned round and the sides exchanged. Large books store only one of the two.

use crate::entry::{BookMove, BookPosition};
use komadai_core::shogi::{Color, Move, Piece, Position, Role, Square};

fn square(square: Square) -> Square {
    Square::new(10 - square.file(), 10 - square.rank()).expect("the board is symmetric")
}

pub(crate) fn mv(mv: Move) -> Move {
    match mv {
        Move::Board { from, to, promote } => Move::Board { from: square(from), to: square(to), promote },
        Move::Drop { role, to } => Move::Drop { role, to: square(to) },
    }
}

pub(crate) fn position(position: &Position) -> Position {
    let mut turned = Position::empty();
    turned.set_turn(!position.turn());
    for (at, piece) in position.pieces() {
        turned.put(square(at), Some(Piece::new(!piece.color, piece.role)));
    }
    for color in Color::ALL {
        for role in Role::HAND {
            turned.set_in_hand(!color, role, position.in_hand(color, role));
        }
    }
    turned
}

fn book_move(entry: BookMove) -> BookMove {
    let score = entry.score.map(|score| score.seen_by(Color::White));
    BookMove { mv: mv(entry.mv), reply: entry.reply.map(mv), score, ..entry }
}

pub(crate) fn entry(mut entry: BookPosition) -> BookPosition {
    if let Some(statistics) = &mut entry.statistics {
        std::mem::swap(&mut statistics.black_wins, &mut statistics.white_wins);
    }
    BookPosition {
        position: position(&entry.position),
        moves: entry.moves.into_iter().map(book_move).collect(),
        ..entry
    }
}
