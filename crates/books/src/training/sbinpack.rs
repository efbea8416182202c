//! Version 2 of sbinpack. A game is a chunk of chains: a position, and then each move as its place among the legal
//! ones with the change in the score.

use komadai_core::record::Ending;
use komadai_core::shogi::{Color, Move, Position, Square};

use super::{Game, Sample};
use crate::format::packed::{YANEURAOU, pack};
use crate::format::ybb::move16;

const MAGIC: &[u8; 4] = b"SBN2";

/// The number has ten bits.
const LAST_NUMBER: u32 = 1023;

/// A move with no score breaks the chain.
pub(super) fn encode(game: &Game, samples: &[Sample], out: &mut Vec<u8>) -> usize {
    let mut body = Vec::new();
    let mut count = 0;
    let runs = samples.chunk_by(|before, after| after.number - before.number == 1);
    for chain in runs.flat_map(|run| run.chunks(u16::MAX.into())) {
        let Some(stem) = pack(&chain[0].position, &YANEURAOU) else { continue };
        body.extend(stem);
        // The stem's own score, from which the first change is counted.
        body.extend(0i16.to_le_bytes());
        body.extend(move16(chain[0].mv).to_le_bytes());
        body.extend((result(game) << 10 | chain[0].number.min(LAST_NUMBER) as u16).to_le_bytes());
        // The length of its metadata.
        body.push(0);
        body.extend((chain.len() as u16).to_le_bytes());
        let mut before = 0;
        for (sample, sign) in chain.iter().zip([1, -1].into_iter().cycle()) {
            let score = sign * i32::from(sample.score);
            let change = score - std::mem::replace(&mut before, score);
            put_varint(place(&sample.position, sample.mv), &mut body);
            put_varint((change << 1 ^ change >> 31).cast_unsigned(), &mut body);
        }
        count += chain.len();
    }
    if count > 0 {
        out.extend(MAGIC);
        out.extend((body.len() as u32).to_le_bytes());
        out.extend(body);
    }
    count
}

fn put_varint(number: u32, out: &mut Vec<u8>) {
    prost::encoding::encode_varint(number.into(), out);
}

/// rsshogi's `GameResult`: who won in the low two bits, and how in the others.
fn result(game: &Game) -> u16 {
    let how = match (game.winner, &game.ending) {
        (None, Ending::Repetition) => 0,
        (None, Ending::MaxMoves) | (Some(_), Ending::EnteringKing) => 1,
        (None, Ending::Impasse) | (Some(_), Ending::DefaultWin | Ending::DefaultLoss) => 2,
        (None, _) | (Some(_), Ending::FoulWin | Ending::FoulLoss) => 3,
        (Some(_), Ending::Timeout) => 4,
        (Some(_), Ending::Try) => 5,
        (Some(_), _) => 0,
    };
    how << 2 | game.winner.map_or(2, |winner| winner.pick(0, 1))
}

/// How many legal moves come before `mv` in the format's order.
fn place(position: &Position, mv: Move) -> u32 {
    let own = order(position, mv);
    position.legal_moves().filter(|&other| order(position, other) < own).count() as u32
}

/// Quiet moves come first, then promotions, captures and drops; among those by piece, destination and origin.
fn order(position: &Position, mv: Move) -> u32 {
    let turn = position.turn();
    let (kind, role, from) = match mv {
        Move::Board { from, to, promote } => {
            let role = position.piece_at(from).map_or(0, |piece| piece.role as u8);
            (
                u8::from(position.piece_at(to).is_some()) << 1 | u8::from(promote),
                role,
                square_order(from, turn),
            )
        }
        Move::Drop { role, .. } => (4, role as u8, 0),
    };
    u32::from_be_bytes([kind, role, square_order(mv.to(), turn), from])
}

/// As the mover sees the board: the far ranks first, and in each the files from the middle outwards.
fn square_order(square: Square, turn: Color) -> u8 {
    const FILES: [u8; 9] = [7, 5, 3, 1, 0, 2, 4, 6, 8];
    let file = turn.pick(square.file(), 10 - square.file());
    square.rank_for(turn) * 9 + FILES[usize::from(file - 1)]
}
