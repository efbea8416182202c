//! A small book of standard openings.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::shogi::{History, Move, Position};

/// A line of `startpos moves …` for each.
pub const OPENINGS: &str = include_str!("../../../../assets/openings.txt");

/// Each move stands once for each line that has it, so the usual moves are chosen most often.
static MOVES: LazyLock<HashMap<Position, Vec<Move>>> = LazyLock::new(|| {
    let mut moves: HashMap<_, Vec<_>> = HashMap::new();
    for line in OPENINGS.lines().filter_map(|line| line.parse::<History>().ok()) {
        let mut position = *line.start();
        for &mv in line.moves() {
            moves.entry(position).or_default().push(mv);
            position.apply(mv);
        }
    }
    moves
});

pub fn book_move(position: &Position, random: &mut fastrand::Rng) -> Option<Move> {
    random.choice(MOVES.get(position)?).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_through_the_book_is_legal_and_ends() {
        for seed in 0..50 {
            let mut game = History::default();
            let mut random = fastrand::Rng::with_seed(seed);
            while let Some(mv) = book_move(game.position(), &mut random) {
                game.play(mv).unwrap();
                assert!(game.moves().len() < 40);
            }
            assert!(game.moves().len() >= 6);
        }
    }
}
