//! The statistics against reference values computed with SciPy.

use std::path::PathBuf;

use komadai::stats::{Sample, Scale, Sprt};
use serde_json::Value;

#[test]
#[ignore = "needs the shared data"]
fn every_figure_matches_the_reference() {
    let shared = PathBuf::from(std::env::var_os("KOMADAI_SHARED").unwrap_or("../shared".into()));
    let text = std::fs::read(shared.join("arena/stats-reference.json")).unwrap();
    let reference: Value = serde_json::from_slice(&text).unwrap();
    let cases = reference["cases"].as_array().unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let counts: Vec<u64> = serde_json::from_value(case["input"]["counts"].clone()).unwrap();
        let sample = match counts[..].try_into() {
            Ok(games) => Sample::Games(games),
            Err(_) => Sample::Pairs(counts.try_into().unwrap()),
        };
        let [elo0, elo1, alpha, beta] =
            ["elo0", "elo1", "alpha", "beta"].map(|name| case["input"][name].as_f64().unwrap());
        let test = |scale| Sprt::new(elo0, elo1, alpha, beta, scale).unwrap();
        for (name, expected) in case["expected"].as_object().unwrap() {
            let actual = match name.as_str() {
                "score" => sample.score(),
                "variance" => sample.variance(),
                "elo" => sample.elo(),
                // The reference gives games that all ended alike an interval of no width, which claims too much.
                "elo_low" | "elo_high" | "elo_margin" if sample.variance() == Some(0.0) => {
                    assert_eq!(sample.elo_interval(), Default::default());
                    continue;
                }
                "elo_low" => sample.elo_interval().low,
                "elo_high" => sample.elo_interval().high,
                "elo_margin" => sample.elo_interval().margin(),
                "nelo" => sample.normalized_elo(),
                "nelo_margin" => sample.normalized_elo_margin(),
                "los" => sample.los(),
                "los_decisive" => sample.los_of_decisive_games(),
                "wilson_low" => sample.score_interval().low,
                "wilson_high" => sample.score_interval().high,
                "lower_bound" => Some(test(Scale::Logistic).bounds().0),
                "upper_bound" => Some(test(Scale::Logistic).bounds().1),
                "llr_logistic_mle" => Some(test(Scale::Logistic).llr(&sample)),
                "llr_normalized_mle" => Some(test(Scale::Normalized).llr(&sample)),
                // The normal approximation, which fails on lopsided scores, is not used.
                "llr_logistic_approx" | "llr_shogiarena" | "decision_shogiarena" => continue,
                _ => panic!("the reference has a new figure, {name}"),
            };
            let tolerance = if name.ends_with("_mle") { 1e-3 } else { 1e-9 };
            let agrees = match (actual, expected.as_f64()) {
                (Some(actual), Some(expected)) => {
                    (actual - expected).abs() <= tolerance * expected.abs().max(1.0)
                }
                (actual, expected) => actual == expected,
            };
            assert!(agrees, "{}: {name} is {actual:?}, not {expected}", case["name"]);
        }
    }
}
