//! Apery's `.bin`: entries of 16 bytes, each the hash of a position, a move, a count and a score.

use std::collections::{HashSet, VecDeque};
use std::sync::LazyLock;

use rand_mt::Mt64;

use super::Visit;
use super::sorted::{BookSource, Layout, Sorted};
use crate::entry::{BookMove, BookPosition};
use crate::error::Flaw;
use crate::reach;
use komadai_core::shogi::{Color, Handicap, Move, Position, Role, Score, Square};

pub(crate) const ENTRY: usize = 16;
const NOT_A_BOOK: Flaw = Flaw::NotABookOf("Apery");

/// Apery's number for each role.
pub(super) const KINDS: [usize; 14] = [1, 2, 3, 4, 7, 5, 6, 8, 9, 10, 11, 12, 13, 14];

const HANDS: usize = 31 * 81;
const TURN: usize = HANDS + 7 * 19;

/// The numbers for a piece on a square, for a count in the mover's hand, and for White's turn.
static ZOBRIST: LazyLock<[u64; TURN + 1]> = LazyLock::new(|| {
    let mut random = Mt64::new_unseeded();
    std::array::from_fn(|_| random.next_u64())
});

pub(crate) struct Apery;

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

    fn read(source: &BookSource, offset: u64, entry: &mut BookPosition) -> Result<(), Flaw> {
        let mut bytes = Vec::new();
        source.append(offset, ENTRY, &mut bytes)?;
        let listed = bytes.first_chunk().and_then(|bytes| read_move(bytes, entry.position.turn()));
        entry.moves.push(listed.ok_or(NOT_A_BOOK)?);
        Ok(())
    }
}

fn read_move(entry: &[u8; ENTRY], mover: Color) -> Option<BookMove> {
    let fields = u128::from_le_bytes(*entry);
    Some(BookMove {
        count: Some(((fields >> 80) as u16).into()),
        score: Some(Score::from_cp(mover, (fields >> 96) as i32)),
        ..BookMove::new(move_of(entry)?)
    })
}

/// Apery's 16 bits for a move.
pub(crate) fn move16(mv: Move) -> u16 {
    let origin = match mv {
        Move::Board { from, promote, .. } => from.index() | usize::from(promote) << 7,
        Move::Drop { role, .. } => 80 + KINDS[role as usize],
    };
    (origin << 7 | mv.to().index()) as u16
}

/// Writes whole entries, with 0 for their keys.
pub(crate) fn encode(entry: &BookPosition, out: &mut Vec<u8>) {
    for listed in &entry.moves {
        out.extend([0; 8]);
        out.extend(move16(listed.mv).to_le_bytes());
        out.extend(u16::try_from(listed.count.unwrap_or(0)).unwrap_or(u16::MAX).to_le_bytes());
        out.extend((listed.centipawns(entry.position.turn()).unwrap_or(0) as i32).to_le_bytes());
    }
}

pub(crate) fn decode(body: &[u8], entry: &mut BookPosition) {
    let mover = entry.position.turn();
    entry.moves.extend(body.as_chunks().0.iter().filter_map(|bytes| read_move(bytes, mover)));
}

/// Shows `visit` each key with the entries that stand together under it, and the share of the file that has been read.
pub(crate) fn read_raw(
    source: &BookSource,
    mut visit: impl FnMut(u64, &[u8], f32) -> Result<(), Flaw>,
) -> Result<(), Flaw> {
    let mut offset = 0;
    let mut bytes = Vec::new();
    let mut group = Vec::new();
    let mut key = 0;
    while source.append(offset, 1 << 18, &mut bytes)? >= ENTRY {
        for entry in bytes.as_chunks().0 {
            if key_of(entry) != key && !group.is_empty() {
                visit(key, &group, offset as f32 / source.length() as f32)?;
                group.clear();
            }
            key = key_of(entry);
            group.extend(entry);
        }
        offset += bytes.len() as u64;
        bytes.clear();
    }
    if group.is_empty() { Ok(()) } else { visit(key, &group, 1.0) }
}

/// The file does not name its positions. They are found by play from the usual starts, with at most one position in a
/// row outside the book. Returns how many were not found.
pub(crate) fn read_all(book: &Sorted<Apery>, visit: Visit) -> Result<u64, Flaw> {
    let mut unseen = HashSet::new();
    read_raw(&book.source, |key, _, _| {
        unseen.insert(key);
        Ok(())
    })?;
    let total = unseen.len();
    let mut queue = VecDeque::new();
    for start in Handicap::all().map(Handicap::position) {
        queue.push_back((start, 1, unseen.remove(&Apery::key(&start))));
    }
    while let Some((position, ply, is_in_book)) = queue.pop_front() {
        reach::moves(&position, |mv| {
            let next = position.after(mv);
            let key = Apery::key(&next);
            if unseen.contains(&key) && position.is_legal(mv) {
                unseen.remove(&key);
                queue.push_back((next, ply + 1, true));
            }
        });
        if is_in_book {
            let entry = BookPosition { ply: Some(ply), ..book.entry(&position)? };
            for listed in entry.moves.iter().filter(|_| !unseen.is_empty()) {
                queue.extend(position.checked(listed.mv).ok().map(|next| (next, ply + 1, false)));
            }
            visit(entry, 1.0 - unseen.len() as f32 / total as f32)?;
        }
    }
    Ok(unseen.len() as u64)
}

/// Whether any piece moves so.
fn is_in_line(from: Square, to: Square) -> bool {
    match (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank())) {
        (0, 0) => false,
        (files, ranks) => files == 0 || ranks == 0 || files == ranks || (files, ranks) == (1, 2),
    }
}
