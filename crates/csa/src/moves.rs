//! Moves as they go over the wire.

use komadai_core::record::Evaluation;
use komadai_core::shogi::notation::{role_of_csa_code, write_csa};
use komadai_core::shogi::{Move, Position, Score, Square};

/// What floodgate's players give for a mate.
const MATE_SCORE: i32 = 100_000;

/// The legal move that `text`, such as `+7776FU`, stands for.
pub(crate) fn read_move(position: &Position, text: &str) -> Option<Move> {
    let (&[side, a, b, c, d], code) = text.as_bytes().split_first_chunk()?;
    let square = |file: u8, rank: u8| Square::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'0'));
    let (role, to) = (role_of_csa_code(str::from_utf8(code).ok()?)?, square(c, d)?);
    let mv = match square(a, b) {
        Some(from) => Move::Board { from, to, promote: position.piece_at(from)?.role != role },
        None => Move::Drop { role, to },
    };
    (side == position.turn().pick(b'+', b'-') && position.is_legal(mv)).then_some(mv)
}

/// With its score from Sente's side and its line, if it has an `evaluation`.
pub(crate) fn write_move(position: &Position, mv: Move, evaluation: Option<&Evaluation>) -> String {
    let mut line = String::new();
    write_csa(&mut line, position, mv);
    let Some(Evaluation { score, line: expected, nodes, .. }) = evaluation else { return line };
    let score = match *score {
        Score::Cp(cp) => cp,
        Score::Mate { winner, .. } => winner.pick(MATE_SCORE, -MATE_SCORE),
    };
    line += &format!(",'* {score}");
    let mut position = position.after(mv);
    for &mv in expected.iter().take(32) {
        line.push(' ');
        write_csa(&mut line, &position, mv);
        position.apply(mv);
    }
    line + &nodes.map(|nodes| format!(" #{nodes}")).unwrap_or_default()
}
