//! Fits the weights to games: logistic regression by Adam, held near the present weights where the games
//! say little.

use std::fmt::Write;

use komadai::search::features;
use komadai::search::weights::{COUNT, TERMS, UNIT, WEIGHTS};
use komadai::shogi::{Position, Score};

/// How much a game's result counts, beside the score of the search.
const RESULT_SHARE: f32 = 0.25;
/// What it costs to move a weight by a centipawn, beside the error in one position.
const STIFFNESS: f32 = 1e-3;
const STEPS: i32 = 250;
const SCALE: f32 = Score::WIN_RATE_SCALE as f32;

pub struct Sample {
    features: Vec<(u16, i16)>,
    /// The win rate of the side to move.
    target: f32,
}

impl Sample {
    pub fn read(line: &str) -> Option<Self> {
        let mut fields = line.split(';');
        let position = Position::from_sfen(fields.next()?).ok()?;
        let (score, result) = (fields.next()?.parse::<f32>().ok()?, fields.next()?.parse::<f32>().ok()?);
        let black = RESULT_SHARE * result + (1.0 - RESULT_SHARE) * win_rate(score);
        Some(Self { features: features(&position), target: position.turn().pick(black, 1.0 - black) })
    }

    fn error(&self, weights: &[f32]) -> f32 {
        let terms =
            self.features.iter().map(|&(weight, amount)| weights[usize::from(weight)] * f32::from(amount));
        win_rate(terms.sum()) - self.target
    }
}

fn win_rate(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SCALE).exp())
}

/// The text of `weights.in`. The last tenth of the samples is kept out, to show whether the fit is real.
pub fn fit(samples: &[Sample]) -> String {
    let (training, unseen) = samples.split_at(samples.len() * 9 / 10);
    let prior = WEIGHTS.map(|weight| f32::from(weight) / UNIT as f32);
    let (mut weights, mut momentum, mut spread) = (prior, [0.0; COUNT], [0.0; COUNT]);
    // A weight that counts many times over must move in smaller steps, and is held more firmly.
    let (mut sizes, mut uses) = ([1.0f32; COUNT], [1.0f32; COUNT]);
    for &(weight, amount) in training.iter().flat_map(|sample| &sample.features) {
        sizes[usize::from(weight)] += f32::from(amount).abs();
        uses[usize::from(weight)] += 1.0;
    }
    for step in 0..=STEPS {
        if step % 50 == 0 {
            let squares: f32 = unseen.iter().map(|sample| sample.error(&weights).powi(2)).sum();
            eprintln!("step {step}: error {:.5} on unseen games", (squares / unseen.len() as f32).sqrt());
        }
        let mut gradient = [0.0; COUNT];
        for sample in training {
            let error = sample.error(&weights) / SCALE;
            sample
                .features
                .iter()
                .for_each(|&(weight, amount)| gradient[usize::from(weight)] += error * f32::from(amount));
        }
        let rate = 3.0 * (1.0 - step as f32 / STEPS as f32);
        for at in 0..COUNT {
            let size = sizes[at] / uses[at];
            let slope = gradient[at] + STIFFNESS * size * size * (weights[at] - prior[at]);
            momentum[at] = 0.9 * momentum[at] + 0.1 * slope;
            spread[at] = 0.99 * spread[at] + 0.01 * slope * slope;
            weights[at] -= rate / size * momentum[at] / (spread[at].sqrt() + 1e-9);
        }
    }
    text(&weights)
}

fn text(weights: &[f32]) -> String {
    let mut text = "// Written by `examples/tune`.\n[\n".to_owned();
    for term in TERMS {
        let _ = writeln!(text, "// {}", term.name);
        for row in weights[term.start..term.at(term.rows, 0)].chunks(term.columns) {
            text.extend(row.iter().map(|weight| format!("{:5},", (weight * UNIT as f32).round() as i16)));
            text.push('\n');
        }
    }
    text + "]\n"
}
