//! The sequential probability ratio test: play until the games show which of two Elo differences fits.
//!
//! The ratio is the exact generalized one, between the likeliest distributions of results that have each
//! hypothesis's Elo. Its usual normal approximation divides by the variance, and so fails on lopsided scores.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::ELO_PER_LOG_ODDS;
use super::sample::{Sample, bin_scores, moments};
use crate::tr;

/// Which kind of Elo the hypotheses are in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    #[default]
    Logistic,
    Normalized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Continue,
    AcceptH0,
    AcceptH1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SprtError {
    Hypotheses,
    ErrorRates,
}

impl fmt::Display for SprtError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Hypotheses => {
                tr!("sprt-hypotheses", most = Sprt::MOST_ELO, normalized = Sprt::MOST_NORMALIZED)
            }
            Self::ErrorRates => tr!("sprt-error-rates"),
        })
    }
}

/// A test of H0, that the tested engine is `elo0` stronger, against H1, that it is `elo1` stronger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    hypotheses: [f64; 2],
    alpha: f64,
    beta: f64,
    scale: Scale,
}

/// The distribution nearest to `observed` under which `offsets` average zero.
fn likeliest(observed: &[f64], offsets: &[f64]) -> Vec<f64> {
    let tilted =
        |tilt: f64| observed.iter().zip(offsets).map(move |(share, offset)| share / (1.0 + tilt * offset));
    // Between these tilts every probability is positive, and the average falls steadily through zero.
    let mut low = -1.0 / offsets.iter().copied().fold(f64::MIN, f64::max);
    let mut high = -1.0 / offsets.iter().copied().fold(f64::MAX, f64::min);
    for _ in 0..64 {
        let middle = low.midpoint(high);
        let average: f64 = tilted(middle).zip(offsets).map(|(share, offset)| share * offset).sum();
        if average > 0.0 { low = middle } else { high = middle }
    }
    tilted(low.midpoint(high)).collect()
}

/// The distribution nearest to `observed` whose mean is `lead` standard deviations above a half. The
/// condition is not linear, so its tangent is solved again and again.
fn likeliest_with_lead(observed: &[f64], lead: f64) -> Vec<f64> {
    let bins = observed.len();
    (0..20).fold(vec![1.0 / bins as f64; bins], |guess, _| {
        let (mean, variance) = moments(&guess);
        let offset =
            |score: f64| score - 0.5 - lead * (variance + (score - mean).powi(2)) / (2.0 * variance.sqrt());
        likeliest(observed, &bin_scores(bins).map(offset).collect::<Vec<_>>())
    })
}

impl Sprt {
    const MOST_ELO: f64 = 1000.0;
    const MOST_NORMALIZED: f64 = 100.0;
    /// What an empty bin counts as, so that no result is taken for impossible.
    const EMPTY_BIN: f64 = 0.001;

    /// `alpha` is the chance of accepting H1 wrongly, and `beta` that of accepting H0 wrongly.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64, scale: Scale) -> Result<Self, SprtError> {
        let most = if scale == Scale::Logistic { Self::MOST_ELO } else { Self::MOST_NORMALIZED };
        match (-most <= elo0 && elo0 < elo1 && elo1 <= most, alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0)
        {
            (false, _) => Err(SprtError::Hypotheses),
            (_, false) => Err(SprtError::ErrorRates),
            _ => Ok(Self { hypotheses: [elo0, elo1], alpha, beta, scale }),
        }
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, sample: &Sample) -> f64 {
        if sample.score().is_none() {
            return 0.0;
        }
        let counts: Vec<_> =
            sample.counts().iter().map(|&count| (count as f64).max(Self::EMPTY_BIN)).collect();
        let total: f64 = counts.iter().sum();
        let observed: Vec<_> = counts.iter().map(|count| count / total).collect();
        let [h0, h1] = self.hypotheses.map(|elo| match self.scale {
            Scale::Logistic => {
                let expected = 1.0 / (1.0 + (-elo / ELO_PER_LOG_ODDS).exp());
                likeliest(
                    &observed,
                    &bin_scores(counts.len()).map(|score| score - expected).collect::<Vec<_>>(),
                )
            }
            Scale::Normalized => likeliest_with_lead(&observed, elo / sample.normalized_unit()),
        });
        (0..counts.len()).map(|bin| counts[bin] * (h1[bin] / h0[bin]).ln()).sum()
    }

    /// What a log-likelihood ratio of `llr` decides.
    pub fn decide(&self, llr: f64) -> Decision {
        let (lower, upper) = self.bounds();
        match llr {
            llr if llr >= upper => Decision::AcceptH1,
            llr if llr <= lower => Decision::AcceptH0,
            _ => Decision::Continue,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn test(elo1: f64, scale: Scale) -> Sprt {
        Sprt::new(0.0, elo1, 0.05, 0.05, scale).unwrap()
    }

    fn decision(test: Sprt, sample: &Sample) -> Decision {
        test.decide(test.llr(sample))
    }

    #[test]
    fn a_clean_sweep_decides_but_not_at_once() {
        for test in [Scale::Logistic, Scale::Normalized].map(|scale| test(5.0, scale)) {
            assert_eq!(decision(test, &Sample::games(3, 0, 0)), Decision::Continue);
            assert_eq!(decision(test, &Sample::games(210, 0, 0)), Decision::AcceptH1);
            assert_eq!(decision(test, &Sample::games(0, 0, 210)), Decision::AcceptH0);
            assert_eq!(decision(test, &Sample::Pairs([0, 0, 0, 0, 210])), Decision::AcceptH1);
        }
    }

    #[test]
    fn without_draws_the_ratio_is_the_binomial_one() {
        let expected: f64 = 1.0 / (1.0 + 10f64.powf(-20.0 / 400.0));
        let binomial = 60.0 * (expected / 0.5).ln() + 40.0 * ((1.0 - expected) / 0.5).ln();
        assert!((test(20.0, Scale::Logistic).llr(&Sample::games(60, 0, 40)) - binomial).abs() < 1e-3);
    }

    #[test]
    fn equal_engines_pass_about_as_seldom_as_alpha_says() {
        let test = test(80.0, Scale::Logistic);
        let mut random = fastrand::Rng::with_seed(1);
        let mut passes = || {
            let mut counts = [0; 3];
            loop {
                for _ in 0..4 {
                    counts[[0, 0, 0, 0, 1, 2, 2, 2, 2][random.usize(..9)]] += 1;
                }
                match decision(test, &Sample::Games(counts)) {
                    Decision::Continue => {}
                    decision => return decision == Decision::AcceptH1,
                }
            }
        };
        let passed = (0..400).filter(|_| passes()).count();
        assert!((5..=30).contains(&passed), "{passed} of 400");
    }

    #[test]
    fn the_ratio_is_a_number_at_the_limits() {
        let samples =
            [[0, 0, 1], [0, 1, 0], [1, 0, 0], [0, 0, 9_000_000], [0, 9_000_000, 0]].map(Sample::Games);
        for (most, scale) in [(Sprt::MOST_ELO, Scale::Logistic), (Sprt::MOST_NORMALIZED, Scale::Normalized)] {
            let test = Sprt::new(-most, most, 0.05, 0.05, scale).unwrap();
            for sample in
                samples.into_iter().chain([Sample::Pairs([0, 0, 0, 500, 0]), Sample::Pairs([0, 0, 9, 0, 0])])
            {
                let llr = test.llr(&sample);
                let lead = sample.score().unwrap() - 0.5;
                assert!(
                    if lead == 0.0 { llr.abs() < 1.0 } else { llr * lead > 0.0 },
                    "{llr} for {sample:?}, {scale:?}"
                );
            }
        }
    }

    #[test]
    fn senseless_parameters_are_refused() {
        for (elo0, elo1) in [(5.0, 5.0), (f64::NAN, 5.0), (0.0, 1e9)] {
            assert_eq!(Sprt::new(elo0, elo1, 0.05, 0.05, Scale::Logistic), Err(SprtError::Hypotheses));
        }
        for (alpha, beta) in [(0.0, 0.05), (0.5, 0.5), (0.05, f64::NAN)] {
            assert_eq!(Sprt::new(0.0, 5.0, alpha, beta, Scale::Logistic), Err(SprtError::ErrorRates));
        }
    }
}
