//! How far a take-back (待った) goes.

use komadai_core::shogi::{ByColor, Color};

/// The plies to take back with `turn` to move, after `played` plies of the game; none if there are too few.
/// Against an engine, the human is to move again.
pub fn take_back_plies(is_human: ByColor<bool>, turn: Color, played: usize) -> Option<usize> {
    let plies = if is_human[turn] && !is_human[!turn] { 2 } else { 1 };
    (plies <= played).then_some(plies)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_human_takes_back_the_engines_reply_with_their_own_move() {
        let is_human = ByColor { black: true, white: false };
        assert_eq!(take_back_plies(is_human, Color::White, 1), Some(1));
        assert_eq!(take_back_plies(is_human, Color::Black, 2), Some(2));
    }

    #[test]
    fn an_engines_first_move_cannot_be_taken_back() {
        assert_eq!(take_back_plies(ByColor { black: false, white: true }, Color::White, 1), None);
    }

    #[test]
    fn two_humans_take_back_one_move() {
        let is_human = ByColor { black: true, white: true };
        assert_eq!(take_back_plies(is_human, Color::White, 1), Some(1));
        assert_eq!(take_back_plies(is_human, Color::Black, 0), None);
    }
}
