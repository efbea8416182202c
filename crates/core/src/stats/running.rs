//! Elo's own ratings, which move with each game and so depend on the order of the games.

use super::Outcome;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunningElo {
    /// Every player's rating before its first game.
    pub initial: f64,
    /// The most that one game can move a rating.
    pub k_factor: f64,
}

impl Default for RunningElo {
    fn default() -> Self {
        Self { initial: 1500.0, k_factor: 16.0 }
    }
}

impl RunningElo {
    /// What a player with `rating` takes from its `opponent` by `outcome`.
    pub fn gain(&self, rating: f64, opponent: f64, outcome: Outcome) -> f64 {
        let expected = 1.0 / (1.0 + 10f64.powf((opponent - rating) / 400.0));
        self.k_factor * (f64::from(outcome as u8) / 2.0 - expected)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_between_equals_is_worth_half_of_k_and_a_favourite_loses_by_a_draw() {
        let elo = RunningElo::default();
        assert_eq!(elo.gain(1500.0, 1500.0, Outcome::Win), 8.0);
        // A lead of 400 expects ten points in eleven games.
        assert!((elo.gain(1900.0, 1500.0, Outcome::Draw) - 16.0 * (0.5 - 10.0 / 11.0)).abs() < 1e-9);
    }
}
