//! Distinct games of 120 plies, which meet in their first moves as real ones do.

use std::time::Duration;

use komadai::record::{Ending, NodeId, Record, Step};
use komadai::shogi::{Color, Move, Position, Role, Square};

pub const PLIES: usize = 120;
pub const ME: &str = "komadai_fan";
const MAIN_LINE: &str = "7g7f 3c3d 2g2f 4c4d 3i4h 8b4b 5i6h 5a6b 6h7h 6b7b 5g5f 7b8b 4i5h 7a7b 9g9f 9c9d";

/// Listing all legal moves would take far longer than all that is measured.
fn some_move(position: &Position, rng: &mut fastrand::Rng) -> Option<Move> {
    for _ in 0..200 {
        let square = Square::from_index(rng.u8(..81))?;
        let mv = match position.piece_at(square) {
            Some(piece) if piece.color == position.turn() => {
                rng.choice(Vec::from_iter(position.moves_from(square)))
            }
            None if rng.u8(..4) == 0 => rng.choice(Role::HAND).map(|role| Move::Drop { role, to: square }),
            _ => None,
        };
        if let Some(mv) = mv.filter(|&mv| position.is_legal(mv)) {
            return Some(mv);
        }
    }
    None
}

fn moves(rng: &mut fastrand::Rng) -> Option<Record> {
    let mut record = Record::default();
    let mut position = Position::start();
    let mut node = NodeId::ROOT;
    let known =
        MAIN_LINE.split(' ').take_while(|_| rng.u8(..5) > 0).flat_map(str::parse).collect::<Vec<Move>>();
    for ply in 0..PLIES {
        let mv = known.get(ply).copied().or_else(|| some_move(&position, rng))?;
        position.apply(mv);
        node = record.push(node, Step::Move(mv));
        record[node].time = Some(Duration::from_secs(rng.u64(..90)));
    }
    record.push(node, Step::End(if rng.bool() { Ending::Resign } else { Ending::EnteringKing }));
    Some(record)
}

/// Half of them are [`ME`]'s.
pub fn game(number: u64) -> Record {
    let rng = &mut fastrand::Rng::with_seed(number);
    let mut record = std::iter::repeat_with(|| moves(rng)).flatten().next().expect("it tries for ever");
    let began = jiff::Timestamp::from_second(1_500_000_000 + rng.i64(0..300_000_000)).unwrap();
    record.headers.set("開始日時", began.strftime("%Y/%m/%d %H:%M:%S").to_string());
    record.headers.set("棋戦", "将棋ウォーズ(10分)");
    let mine = rng.usize(..4);
    for color in Color::ALL {
        let name =
            if mine == color as usize { ME.to_owned() } else { format!("player_{}", rng.u32(..50_000)) };
        record.headers.set_player(color, format!("{name} {}級", rng.u8(1..=9)));
    }
    record
}
