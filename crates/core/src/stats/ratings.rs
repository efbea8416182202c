//! Ratings for any number of engines, by the Bradley–Terry–Davidson model.
//!
//! With `d` the difference in Black's favour, the first move included, Black's win, a draw and White's win
//! have odds of 10^(d/800) : ν : 10^(−d/800). A weak prior keeps the ratings finite where an engine has won
//! or lost every game, or has played none.

use serde::Serialize;

use super::{ELO_PER_LOG_ODDS, Tally, Z_95};

/// The games that one engine played as Black against another. Engines are numbered from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairing {
    pub black: usize,
    pub white: usize,
    pub black_wins: u64,
    pub draws: u64,
    pub white_wins: u64,
}

impl Pairing {
    /// `tally` is Black's.
    pub fn of(black: usize, white: usize, tally: Tally) -> Self {
        Self { black, white, black_wins: tally.wins, draws: tally.draws, white_wins: tally.losses }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub standard_error: f64,
}

impl Estimate {
    /// Half the width of its 95% interval.
    pub fn margin(self) -> f64 {
        Z_95 * self.standard_error
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ratings {
    /// Each engine's Elo above the average of all.
    pub elo: Vec<Estimate>,
    /// What playing Black is worth, in Elo.
    pub first_move: Estimate,
    /// Davidson's ν: equal sides draw ν / (2 + ν) of their games.
    pub draw_odds: Estimate,
}

type Matrix = Vec<Vec<f64>>;

/// Inverts a positive definite matrix by Gauss–Jordan elimination, which then needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut row[pivot], 1.0);
        for cell in row.iter_mut() {
            *cell /= divisor;
        }
        for other in matrix.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[pivot]);
            for (cell, above) in other.iter_mut().zip(&row) {
                *cell -= factor * above;
            }
        }
        matrix[pivot] = row;
    }
    matrix
}

/// The parameters are in natural log odds: each engine's strength, then the first move's, then ln ν.
struct Model<'a> {
    engines: usize,
    pairings: &'a [Pairing],
}

impl Model<'_> {
    /// The mean and the standard deviation of a parameter before any game.
    fn prior(&self, parameter: usize) -> (f64, f64) {
        match parameter.checked_sub(self.engines) {
            None => (0.0, 1500.0 / ELO_PER_LOG_ODDS),
            Some(0) => (0.0, 200.0 / ELO_PER_LOG_ODDS),
            Some(_) => (-2.0, 3.0),
        }
    }

    /// The gradient of the log posterior, and the covariance that its curvature implies.
    fn slope(&self, parameters: &[f64]) -> (Vec<f64>, Matrix) {
        let first_move = self.engines;
        let draw = self.engines + 1;
        let size = parameters.len();
        let mut gradient = vec![0.0; size];
        let mut curvature = vec![vec![0.0; size]; size];
        for (index, value) in parameters.iter().enumerate() {
            let (mean, deviation) = self.prior(index);
            // `powi` rounds otherwise when it is optimised, and every build should print the same figures.
            curvature[index][index] = 1.0 / (deviation * deviation);
            gradient[index] = (mean - value) * curvature[index][index];
        }
        for pairing in self.pairings {
            let [won, drawn, lost] =
                [pairing.black_wins, pairing.draws, pairing.white_wins].map(|count| count as f64);
            let games = won + drawn + lost;
            let terms = [(pairing.black, 0.5), (pairing.white, -0.5), (first_move, 0.5)];
            let lead: f64 = terms.iter().map(|&(index, weight)| weight * parameters[index]).sum();
            let odds = [lead, parameters[draw], -lead].map(f64::exp);
            let [wins, draws, losses] = odds.map(|share| share / odds.iter().sum::<f64>());
            let edge = wins - losses;
            gradient[draw] += drawn - games * draws;
            curvature[draw][draw] += games * draws * (1.0 - draws);
            for (index, weight) in terms {
                gradient[index] += weight * (won - lost - games * edge);
                curvature[index][draw] -= games * weight * edge * draws;
                curvature[draw][index] = curvature[index][draw];
                for (other, other_weight) in terms {
                    curvature[index][other] += games * weight * other_weight * (wins + losses - edge * edge);
                }
            }
        }
        (gradient, inverse(curvature))
    }

    /// The likeliest parameters and their covariance, by Newton's method with steps short enough to be safe.
    fn solve(&self) -> (Vec<f64>, Matrix) {
        let mut parameters: Vec<_> = (0..self.engines + 2).map(|index| self.prior(index).0).collect();
        for _ in 0..200 {
            let (gradient, covariance) = self.slope(&parameters);
            let step: Vec<f64> =
                covariance.iter().map(|row| row.iter().zip(&gradient).map(|(a, b)| a * b).sum()).collect();
            let length = step.iter().fold(0.0, |longest, change| change.abs().max(longest));
            for (value, change) in parameters.iter_mut().zip(step) {
                *value += change / length.max(1.0);
            }
            if length < 1e-8 {
                break;
            }
        }
        let covariance = self.slope(&parameters).1;
        (parameters, covariance)
    }
}

impl Ratings {
    /// Rates the first `engines` engines, and any others that `pairings` name.
    pub fn fit(engines: usize, pairings: &[Pairing]) -> Self {
        Self::fit_above(engines, pairings, None)
    }

    /// Each engine's Elo above `anchor`, or else above the average, where a draw is half a win and half a loss.
    /// A difference then stands for a score however many games are drawn, as a match's Elo does.
    pub fn of_scores(engines: usize, pairings: &[Pairing], anchor: Option<usize>) -> Vec<Estimate> {
        let in_half_points = |pairing: &Pairing| Pairing {
            black_wins: 2 * pairing.black_wins + pairing.draws,
            white_wins: 2 * pairing.white_wins + pairing.draws,
            draws: 0,
            ..*pairing
        };
        let doubled: Vec<_> = pairings.iter().map(in_half_points).collect();
        let decisive: u64 = pairings.iter().map(|pairing| pairing.black_wins + pairing.white_wins).sum();
        let draws: u64 = pairings.iter().map(|pairing| pairing.draws).sum();
        // Each game has been counted twice, and a draw adds nothing to the variance of a score near a half.
        let widening = (2.0 * (decisive + 1) as f64 / (decisive + draws + 1) as f64).sqrt();
        let mut ratings = Self::fit_above(engines, &doubled, anchor).elo;
        for rating in &mut ratings {
            rating.standard_error *= widening;
        }
        ratings
    }

    fn fit_above(engines: usize, pairings: &[Pairing], anchor: Option<usize>) -> Self {
        let engines =
            pairings.iter().map(|pairing| pairing.black.max(pairing.white) + 1).fold(engines, usize::max);
        let (parameters, covariance) = Model { engines, pairings }.solve();
        let in_elo = |value: f64, variance: f64| Estimate {
            value: value * ELO_PER_LOG_ODDS,
            standard_error: variance.max(0.0).sqrt() * ELO_PER_LOG_ODDS,
        };
        // Games tell only differences, so the uncertainty that all the engines share is taken out.
        let base = |values: &[f64]| match anchor {
            Some(anchor) => values[anchor],
            None => values[..engines].iter().sum::<f64>() / engines as f64,
        };
        let with_base: Vec<_> = covariance.iter().map(|row| base(row)).collect();
        let rating = |engine: usize| {
            let variance = covariance[engine][engine] - 2.0 * with_base[engine] + base(&with_base);
            in_elo(parameters[engine] - base(&parameters), variance)
        };
        let draw = engines + 1;
        let odds = parameters[engines + 1].exp();
        Self {
            elo: (0..engines).map(rating).collect(),
            first_move: in_elo(parameters[engines], covariance[engines][engines]),
            draw_odds: Estimate { value: odds, standard_error: odds * covariance[draw][draw].sqrt() },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Sample;

    /// The same score for `first` with either side.
    fn both_ways(first: usize, second: usize, wins: u64, losses: u64) -> [Pairing; 2] {
        [(first, second, wins, losses), (second, first, losses, wins)].map(
            |(black, white, black_wins, white_wins)| Pairing {
                black,
                white,
                black_wins,
                draws: 0,
                white_wins,
            },
        )
    }

    #[test]
    fn the_model_is_recovered_from_the_results_that_it_predicts() {
        let truth = [250.0, 40.0, -90.0, -200.0];
        let pairing = |black: usize, white: usize| {
            let odds = 10f64.powf((truth[black] - truth[white] + 30.0) / 800.0);
            let [black_wins, draws, white_wins] =
                [odds, 0.2, 1.0 / odds].map(|share| (1e5 * share / (odds + 0.2 + 1.0 / odds)).round() as u64);
            Pairing { black, white, black_wins, draws, white_wins }
        };
        let gauntlet: Vec<_> = (1..4).flat_map(|other| [pairing(0, other), pairing(other, 0)]).collect();
        let ratings = Ratings::fit(4, &gauntlet);
        assert!(
            ratings.elo.iter().zip(truth).all(|(elo, truth)| (elo.value - truth).abs() < 0.1),
            "{ratings:?}"
        );
        assert!(
            (ratings.first_move.value - 30.0).abs() < 0.1 && (ratings.draw_odds.value - 0.2).abs() < 1e-3
        );
    }

    #[test]
    fn two_engines_are_rated_as_their_match_says() {
        let ratings = Ratings::fit(2, &both_ways(0, 1, 300, 200));
        let sample = Sample::games(600, 0, 400);
        assert!((2.0 * ratings.elo[0].value - sample.elo().unwrap()).abs() < 0.1);
        assert!((2.0 * ratings.elo[0].margin() - sample.elo_interval().margin().unwrap()).abs() < 0.1);
    }

    #[test]
    fn a_chain_of_matches_with_draws_adds_up_from_its_anchor() {
        let mut pairings = [both_ways(0, 1, 250, 150), both_ways(1, 2, 250, 150)].concat();
        for pairing in &mut pairings {
            pairing.draws = 100;
        }
        let sample = Sample::games(500, 200, 300);
        let [elo, margin] = [sample.elo(), sample.elo_interval().margin()].map(Option::unwrap);

        let ratings = Ratings::of_scores(3, &pairings, Some(2));

        for (rating, steps) in ratings.iter().zip([2.0f64, 1.0, 0.0]) {
            assert!((rating.value - steps * elo).abs() < 0.2, "{ratings:?}");
            assert!((rating.margin() - steps.sqrt() * margin).abs() < 0.3, "{ratings:?}");
        }
    }

    #[test]
    fn sweeps_and_missing_games_give_finite_ratings_with_wide_margins() {
        let ratings = Ratings::fit(4, &[both_ways(0, 1, 50, 0), both_ways(1, 2, 50, 0)].concat());
        assert!(
            ratings.elo[..3].is_sorted_by(|upper, lower| upper.value > lower.value + 400.0),
            "{ratings:?}"
        );
        assert!(
            ratings.elo.iter().all(|elo| elo.value.abs() < 2000.0 && elo.margin() > 300.0),
            "{ratings:?}"
        );
        assert_eq!(Ratings::fit(0, &[]).elo, []);
    }
}
