//! One engine's results against another, and the Elo difference that they show.

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};

use super::{ELO_PER_LOG_ODDS, Z_95};

/// A game's result for the tested engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Loss,
    Draw,
    Win,
}

/// Counts of results from the tested engine's side, the worst first. A figure is `None` where it is
/// undefined: with no games, with no variance, or where it would be infinite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sample {
    /// Losses, draws and wins (trinomial).
    Games([u64; 3]),
    /// Pairs of games from one opening that scored 0, ½, 1, 1½ and 2 (pentanomial).
    Pairs([u64; 5]),
}

/// A 95% interval. An end is `None` where the interval is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Interval {
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Interval {
    /// Half its width.
    pub fn margin(self) -> Option<f64> {
        Some((self.high? - self.low?) / 2.0)
    }
}

/// The score of each of `bins` bins, from 0 to 1.
pub(super) fn bin_scores(bins: usize) -> impl Iterator<Item = f64> + Clone {
    (0..bins).map(move |bin| bin as f64 / (bins - 1) as f64)
}

/// The mean and the variance of the score, where each bin has the given weight.
pub(super) fn moments(weights: &[f64]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let bins = bin_scores(weights.len()).zip(weights);
    let mean = bins.clone().map(|(score, weight)| score * weight).sum::<f64>() / total;
    (mean, bins.map(|(score, weight)| (score - mean).powi(2) * weight).sum::<f64>() / total)
}

fn finite(number: f64) -> Option<f64> {
    number.is_finite().then_some(number)
}

fn elo_of(score: f64) -> Option<f64> {
    finite(ELO_PER_LOG_ODDS * (score / (1.0 - score)).ln())
}

fn normal_cdf(deviations: f64) -> f64 {
    libm::erfc(-deviations / SQRT_2) / 2.0
}

/// Within how many standard deviations of its mean a normal variable lies with the chance `confidence`.
fn deviations_holding(confidence: f64) -> f64 {
    let mut low = 0.0f64;
    let mut high = 10.0;
    for _ in 0..64 {
        let middle = low.midpoint(high);
        if 2.0 * normal_cdf(-middle) > 1.0 - confidence { low = middle } else { high = middle }
    }
    low
}

impl Sample {
    pub fn games(wins: u64, draws: u64, losses: u64) -> Self {
        Self::Games([losses, draws, wins])
    }

    pub fn counts(&self) -> &[u64] {
        match self {
            Self::Games(counts) => counts,
            Self::Pairs(counts) => counts,
        }
    }

    fn size(&self) -> f64 {
        self.counts().iter().map(|&count| count as f64).sum()
    }

    fn moments(&self) -> (f64, f64) {
        moments(&self.counts().iter().map(|&count| count as f64).collect::<Vec<_>>())
    }

    /// The normalized Elo of a score that is one standard deviation above a half.
    pub(super) fn normalized_unit(&self) -> f64 {
        2.0 * ELO_PER_LOG_ODDS / if matches!(self, Self::Pairs(_)) { SQRT_2 } else { 1.0 }
    }

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> Option<f64> {
        finite(self.moments().0)
    }

    /// Of the score of one game, or of one pair.
    pub fn variance(&self) -> Option<f64> {
        finite(self.moments().1)
    }

    /// By how many standard deviations of one game, or pair, the score is above a half.
    fn lead(&self) -> Option<f64> {
        finite((self.score()? - 0.5) / self.variance()?.sqrt())
    }

    /// The logistic Elo difference.
    pub fn elo(&self) -> Option<f64> {
        elo_of(self.score()?)
    }

    /// Wald's interval for the score, in Elo. Games that all ended alike give none: it would have no width.
    pub fn elo_interval(&self) -> Interval {
        let (score, variance) = self.moments();
        if variance == 0.0 {
            return Interval::default();
        }
        let margin = Z_95 * (variance / self.size()).sqrt();
        Interval { low: elo_of(score - margin), high: elo_of(score + margin) }
    }

    /// Wilson's interval for the score, which stays meaningful when one side wins every game.
    pub fn score_interval(&self) -> Interval {
        self.score_interval_at(0.95)
    }

    /// The same at another `confidence`, between 0 and 1.
    pub fn score_interval_at(&self, confidence: f64) -> Interval {
        let score = self.moments().0;
        let spread = deviations_holding(confidence).powi(2) / self.size();
        let margin = (spread * (score * (1.0 - score) + spread / 4.0)).sqrt();
        let end = |margin: f64| finite(((score + spread / 2.0 + margin) / (1.0 + spread)).clamp(0.0, 1.0));
        Interval { low: end(-margin), high: end(margin) }
    }

    /// Van den Bergh's normalized Elo, which does not depend on how often games are drawn.
    pub fn normalized_elo(&self) -> Option<f64> {
        Some(self.lead()? * self.normalized_unit())
    }

    /// Half the width of the normalized Elo's 95% interval.
    pub fn normalized_elo_margin(&self) -> Option<f64> {
        self.lead().map(|_| Z_95 * self.normalized_unit() / self.size().sqrt())
    }

    /// The likelihood of superiority: the chance that the tested engine is the stronger.
    pub fn los(&self) -> Option<f64> {
        Some(normal_cdf(self.lead()? * self.size().sqrt()))
    }

    /// The same from wins and losses alone, which is defined for a clean sweep too. Not for pairs.
    pub fn los_of_decisive_games(&self) -> Option<f64> {
        let Self::Games(counts) = self else { return None };
        let [losses, _, wins] = counts.map(|count| count as f64);
        finite((wins - losses) / (wins + losses).sqrt()).map(normal_cdf)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_to_one_is_191_elo_either_way() {
        assert_eq!(Sample::games(70, 10, 20).elo().map(f64::round), Some(191.0));
        assert_eq!(Sample::games(20, 10, 70).elo().map(f64::round), Some(-191.0));
    }

    #[test]
    fn an_even_match_of_100_games_is_within_69_elo() {
        let even = Sample::games(50, 0, 50);
        assert_eq!((even.elo_interval().margin().map(f64::round), even.los()), (Some(69.0), Some(0.5)));
    }

    #[test]
    fn a_clean_sweep_has_no_elo_but_bounds_the_score() {
        let sweep = Sample::games(100, 0, 0);
        assert_eq!((sweep.elo(), sweep.elo_interval(), sweep.los()), (None, Interval::default(), None));
        assert!(sweep.score_interval().low > Some(0.96) && sweep.los_of_decisive_games() > Some(0.999));
    }

    #[test]
    fn draws_alone_have_no_interval() {
        for drawn in [Sample::games(0, 7, 0), Sample::Pairs([0, 0, 7, 0, 0])] {
            assert_eq!((drawn.elo(), drawn.elo_interval()), (Some(0.0), Interval::default()));
        }
    }

    #[test]
    fn nothing_is_known_without_games() {
        let none = Sample::Pairs([0; 5]);
        assert_eq!([none.score(), none.elo(), none.normalized_elo(), none.score_interval().low], [None; 4]);
    }

    #[test]
    fn pairs_that_cancel_out_narrow_the_interval() {
        let paired = Sample::Pairs([0, 1, 8, 0, 1]);
        let single = Sample::games(10, 1, 9);
        assert_eq!(paired.score(), single.score());
        assert!(paired.elo_interval().margin() < single.elo_interval().margin());
    }
}
