//! Apery's `.bin`: entries of 16 bytes, each the hash of a position, a move, a count and a score.

use std::sync::LazyLock;

use rand_mt::Mt64;

use super::sorted::{BookSource, Layout};
use super::{BookMove, Flaw};
use crate::shogi::{Color, Move, Position, Role, Score, Square};

const ENTRY: usize = 16;
const NOT_A_BOOK: Flaw = Flaw::NotABookOf("Apery");

/// Apery's number for each role.
const KINDS: [usize; 14] = [1, 2, 3, 4, 7, 5, 6, 8, 9, 10, 11, 12, 13, 14];

const HANDS: usize = 31 * 81;
const TURN: usize = HANDS + 7 * 19;

/// The numbers for a piece on a square, for a count in the mover's hand, and for White's turn.
static ZOBRIST: LazyLock<[u64; TURN + 1]> = LazyLock::new(|| {
    let mut random = Mt64::new_unseeded();
    std::array::from_fn(|_| random.next_u64())
});

pub(super) struct Apery;

fn key_of(entry: &[u8; ENTRY]) -> u64 {
    u128::from_le_bytes(*entry) as u64
}

fn move_of(entry: &[u8; ENTRY]) -> Option<Move> {
    let word = u16::from_le_bytes([entry[8], entry[9]]);
    let to = Square::all().nth(usize::from(word & 0x7f))?;
    let origin = usize::from(word >> 7 & 0x7f);
    Some(match Square::all().nth(origin) {
        Some(from) => Move::Board { from, to, promote: word >> 14 & 1 == 1 },
        None => {
            Move::Drop { role: Role::HAND.into_iter().find(|&role| 80 + KINDS[role as usize] == origin)?, to }
        }
    })
}

impl Layout for Apery {
    type Key = u64;

    fn key(position: &Position) -> u64 {
        let turn = position.turn();
        let pieces = position.pieces().map(|(square, piece)| {
            (KINDS[piece.role as usize] + piece.color.pick(0, 16)) * 81 + square.index()
        });
        let hand = Role::HAND
            .map(|role| HANDS + role as usize * 19 + usize::from(position.in_hand(turn, role).min(18)));
        let places = pieces.chain(hand).chain((turn == Color::White).then_some(TURN));
        places.fold(0, |key, place| key ^ ZOBRIST[place])
    }

    /// `.bin` is also the extension of evaluation files, whose bytes are seldom moves.
    fn check(source: &BookSource) -> Result<(), Flaw> {
        let mut head = Vec::new();
        source.append(0, 256 * ENTRY, &mut head)?;
        let entries = head.as_chunks().0;
        let is_move = |entry: &&[u8; ENTRY]| {
            move_of(entry).is_some_and(|mv| mv.origin().is_none_or(|from| is_in_line(from, mv.to())))
        };
        let is_book = entries.iter().filter(is_move).count() * 10 >= entries.len() * 9;
        if is_book && source.length().is_multiple_of(ENTRY as u64) { Ok(()) } else { Err(NOT_A_BOOK) }
    }

    fn scan(
        source: &BookSource,
        from: u64,
        chunk: usize,
        mut visit: impl FnMut(u64, &u64) -> bool,
    ) -> Result<(), Flaw> {
        let mut offset = from.next_multiple_of(ENTRY as u64);
        let mut bytes = Vec::new();
        while source.append(offset, chunk, &mut bytes)? >= ENTRY {
            for entry in bytes.as_chunks().0 {
                if !visit(offset, &key_of(entry)) {
                    return Ok(());
                }
                offset += ENTRY as u64;
            }
            bytes.clear();
        }
        Ok(())
    }

    fn read(source: &BookSource, offset: u64, position: &Position) -> Result<Vec<BookMove>, Flaw> {
        let mut bytes = Vec::new();
        source.append(offset, ENTRY, &mut bytes)?;
        let entry = bytes.first_chunk().ok_or(NOT_A_BOOK)?;
        let fields = u128::from_le_bytes(*entry);
        Ok(vec![BookMove {
            count: Some(((fields >> 80) as u16).into()),
            score: Some(Score::from_cp(position.turn(), (fields >> 96) as i32)),
            ..BookMove::new(position, move_of(entry).ok_or(NOT_A_BOOK)?)
        }])
    }
}

/// Whether any piece moves so.
fn is_in_line(from: Square, to: Square) -> bool {
    match (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank())) {
        (0, 0) => false,
        (files, ranks) => files == 0 || ranks == 0 || files == ranks || (files, ranks) == (1, 2),
    }
}
