//! The rules of shogi, against known counts, an independent oracle, and a case for each rule.

mod fouls;
mod generation;
mod impasse;
mod repetition;
mod sfen;

use komadai::shogi::{History, Position, Square};

fn position(sfen: &str) -> Position {
    Position::from_sfen(sfen).unwrap()
}

fn game(text: &str) -> History {
    text.parse().unwrap()
}

fn square(name: &str) -> Square {
    Square::from_usi(name.as_bytes()[0], name.as_bytes()[1]).unwrap()
}
