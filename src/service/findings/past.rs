//! Whether the moves that led to a position may have shaped a search of it, by the rule of repetition.

use std::collections::HashSet;

use crate::shogi::{History, Position};
use crate::usi::{PvLine, Thinking};

pub struct Past {
    /// The keys of the positions before the present one.
    earlier: HashSet<u64>,
    /// The present position has stood before, or one move leads to a position that has.
    is_at_a_repetition: bool,
}

impl Past {
    pub fn of(history: &History) -> Self {
        let mut position = *history.start();
        let mut earlier = HashSet::new();
        for &mv in history.moves() {
            earlier.insert(position.key());
            position.apply(mv);
        }
        let is_at_a_repetition = earlier.contains(&position.key())
            || position.legal_moves().any(|mv| earlier.contains(&position.after(mv).key()));
        Self { earlier, is_at_a_repetition }
    }

    /// If so, `thinking` need not hold for the same position in another game, nor another game's here.
    pub fn bears_on(&self, thinking: &Thinking) -> bool {
        self.is_at_a_repetition || thinking.lines.iter().any(|line| self.is_met_by(thinking.position, line))
    }

    fn is_met_by(&self, mut position: Position, line: &PvLine) -> bool {
        let mut own = HashSet::from([position.key()]);
        for &mv in &line.moves {
            position.apply(mv);
            own.insert(position.key());
        }
        // YaneuraOu also ends a line where the board has stood before with other hands.
        let claims_repetition = line.note.as_ref().is_some_and(|note| note.starts_with("rep_"));
        let repeats_itself = own.len() <= line.moves.len();
        !own.is_disjoint(&self.earlier) || claims_repetition && !repeats_itself
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bears(game: &str, line: &str, note: Option<&str>) -> bool {
        let history: History = format!("startpos moves {game}").parse().unwrap();
        let moves = line.split(' ').map(|mv| mv.parse().unwrap()).collect();
        let lines = vec![PvLine { moves, note: note.map(Into::into), ..PvLine::default() }];
        Past::of(&history).bears_on(&Thinking { lines, ..Thinking::new(*history.position()) })
    }

    #[test]
    fn a_search_that_meets_the_games_earlier_positions_holds_for_that_game_alone() {
        assert!(!bears("2h3h 8b7b", "7g7f 3c3d", None));
        assert!(bears("2h3h 8b7b", "3h2h 7b8b", None), "the line returns to the start");
        assert!(bears("2h3h 8b7b 3h2h", "3c3d", None), "the engine may have avoided 7b8b");
        assert!(bears("2h3h 8b7b 3h2h 7b8b", "7g7f", None), "the position has stood before");
        assert!(bears("7g7f 3c3d", "2g2f", Some("rep_sup")));
        assert!(!bears("7g7f 3c3d", "2h3h 8b7b 3h2h 7b8b", Some("rep_draw")), "the line repeats itself");
    }
}
