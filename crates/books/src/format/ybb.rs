//! YaneuraOu's `.ybb`: a header, an index of packed positions, and then their moves.

use komadai_core::shogi::{Move, Position, Role, Score, Square};

use super::apery::KINDS;
use super::sorted::{BookSource, Layout};
use super::{Visit, packed};
use crate::entry::{BookMove, BookPosition, MATE};
use crate::error::Flaw;

const MAGIC: &[u8; 16] = b"YANE-BINBOOK-V1\0";
const HEADER: u64 = 32;
const ROW: usize = 44;
const HAS_DEPTHS: u64 = 1;
/// The bytes of a move with its depth.
pub(crate) const MOVE: usize = 6;
const DROP: u16 = 1 << 14;
const PROMOTION: u16 = 1 << 15;
const NOT_A_BOOK: Flaw = Flaw::NotABookOf("YaneuraOu");

pub(crate) struct Ybb;

struct Header {
    /// Where the index ends and the moves begin.
    moves_start: u64,
    move_size: usize,
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
}

fn key_of(row: &[u8; ROW]) -> [u8; 32] {
    std::array::from_fn(|at| row[at])
}

impl Header {
    fn read(source: &BookSource) -> Result<Self, Flaw> {
        let mut bytes = Vec::new();
        if source.append(0, HEADER as usize, &mut bytes)? < HEADER as usize || !bytes.starts_with(MAGIC) {
            return Err(NOT_A_BOOK);
        }
        let moves_start = number(&bytes[16..24]).saturating_mul(ROW as u64).saturating_add(HEADER);
        let flags = number(&bytes[24..]);
        if moves_start > source.length() || flags > HAS_DEPTHS {
            return Err(NOT_A_BOOK);
        }
        Ok(Self { moves_start, move_size: if flags == HAS_DEPTHS { MOVE } else { 4 } })
    }

    fn rows(
        &self,
        source: &BookSource,
        from: u64,
        chunk: usize,
        mut visit: impl FnMut(u64, &[u8; ROW]) -> Result<bool, Flaw>,
    ) -> Result<(), Flaw> {
        let mut offset = HEADER + from.saturating_sub(HEADER).next_multiple_of(ROW as u64);
        let mut bytes = Vec::new();
        while offset < self.moves_start {
            bytes.clear();
            if source.append(offset, (self.moves_start - offset).min(chunk as u64) as usize, &mut bytes)?
                < ROW
            {
                return Err(NOT_A_BOOK);
            }
            for row in bytes.as_chunks().0 {
                if !visit(offset, row)? {
                    return Ok(());
                }
                offset += ROW as u64;
            }
        }
        Ok(())
    }

    /// Where the moves of `row` begin, and how many bytes they take.
    fn place(&self, row: &[u8; ROW]) -> (u64, usize) {
        (self.moves_start.saturating_add(number(&row[32..40])), number(&row[42..]) as usize * self.move_size)
    }

    fn fill(&self, row: &[u8; ROW], moves: &[u8], entry: &mut BookPosition) -> Result<(), Flaw> {
        entry.meet_at(Some(number(&row[40..42]) as u32));
        moves
            .get(..self.place(row).1)
            .and_then(|moves| read_moves(moves, self.move_size, entry))
            .ok_or(NOT_A_BOOK)
    }
}

/// YaneuraOu's 16 bits for a move.
pub fn move16(mv: Move) -> u16 {
    let origin = match mv {
        Move::Board { from, promote, .. } => (from.index() as u16) << 7 | if promote { PROMOTION } else { 0 },
        Move::Drop { role, .. } => (KINDS[role as usize] as u16) << 7 | DROP,
    };
    origin | mv.to().index() as u16
}

pub fn from_move16(word: u16) -> Option<Move> {
    let to = Square::from_index((word & 0x7f) as u8)?;
    let origin = (word >> 7 & 0x7f) as u8;
    Some(if word & DROP == 0 {
        Move::Board { from: Square::from_index(origin)?, to, promote: word & PROMOTION != 0 }
    } else {
        Move::Drop {
            role: Role::HAND.into_iter().find(|&role| KINDS[role as usize] == usize::from(origin))?,
            to,
        }
    })
}

fn read_moves(bytes: &[u8], size: usize, entry: &mut BookPosition) -> Option<()> {
    for fields in bytes.chunks_exact(size) {
        let mv = from_move16(number(&fields[..2]) as u16)?;
        // "None" and "resign" are written as moves that stay on their square.
        if mv.origin() != Some(mv.to()) {
            entry.moves.push(BookMove {
                score: Some(Score::from_cp(entry.position.turn(), (number(&fields[2..4]) as i16).into())),
                depth: (size == MOVE).then(|| number(&fields[4..]) as u32),
                ..BookMove::new(mv)
            });
        }
    }
    Some(())
}

impl Layout for Ybb {
    type Key = [u8; 32];

    /// No position packs to all ones.
    fn key(position: &Position) -> [u8; 32] {
        key(position).unwrap_or([0xff; 32])
    }

    fn check(source: &BookSource) -> Result<(), Flaw> {
        Header::read(source).map(drop)
    }

    fn scan(
        source: &BookSource,
        from: u64,
        chunk: usize,
        mut visit: impl FnMut(u64, &[u8; 32]) -> bool,
    ) -> Result<(), Flaw> {
        Header::read(source)?.rows(source, from, chunk, |offset, row| Ok(visit(offset, &key_of(row))))
    }

    fn read(source: &BookSource, offset: u64, entry: &mut BookPosition) -> Result<(), Flaw> {
        let header = Header::read(source)?;
        header.rows(source, offset, ROW, |_, row| {
            let (start, length) = header.place(row);
            let mut moves = Vec::new();
            source.append(start, length, &mut moves)?;
            header.fill(row, &moves, entry).map(|()| false)
        })
    }
}

pub(crate) fn key(position: &Position) -> Option<[u8; 32]> {
    packed::pack(position, &packed::YANEURAOU)
}

pub(crate) fn read_all(source: &BookSource, visit: Visit) -> Result<(), Flaw> {
    let header = Header::read(source)?;
    let mut moves = Vec::new();
    let mut moves_at = 0;
    header.rows(source, 0, 1 << 18, |offset, row| {
        let (start, length) = header.place(row);
        if start < moves_at || start.saturating_add(length as u64) > moves_at + moves.len() as u64 {
            moves.clear();
            moves_at = start;
            source.append(start, length.max(1 << 14), &mut moves)?;
        }
        let mut entry = BookPosition::new(packed::unpack(&key_of(row)).ok_or(NOT_A_BOOK)?);
        header.fill(row, &moves[(start - moves_at) as usize..], &mut entry)?;
        visit(entry, offset as f32 / header.moves_start as f32).map(|()| true)
    })
}

pub(crate) fn header(positions: u64) -> Vec<u8> {
    [&MAGIC[..], &positions.to_le_bytes(), &HAS_DEPTHS.to_le_bytes()].concat()
}

/// Writes the ply, in two bytes, and then the moves.
pub(crate) fn encode(entry: &BookPosition, out: &mut Vec<u8>) {
    let short = |number: u32| u16::try_from(number).unwrap_or(u16::MAX).to_le_bytes();
    out.extend(short(entry.ply.unwrap_or(1)));
    for listed in &entry.moves {
        let score = listed.centipawns(entry.position.turn()).unwrap_or(0).clamp((-MATE).into(), MATE.into());
        out.extend(move16(listed.mv).to_le_bytes());
        out.extend((score as i16).to_le_bytes());
        out.extend(short(listed.depth.unwrap_or(0)));
    }
}

pub(crate) fn decode(body: &[u8], entry: &mut BookPosition) {
    entry.ply = Some(number(&body[..2]) as u32);
    read_moves(&body[2..], MOVE, entry);
}
