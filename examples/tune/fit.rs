//! Fits the weights to games: logistic regression by Adam, held near `prior.in` where the games say little.

use std::fmt::Write;

use komadai::search::features;
use komadai::search::weights::{COUNT, FREEDOM, GUARD, SIEGE, STANDING, TERMS, Term, UNIT};
use komadai::shogi::{Position, Score};

static PRIOR: [i16; COUNT] = include!("prior.in");

/// How much the rest of the game counts, beside the score of a position's own search. The result alone
/// would blame the opening for every blunder of the endgame.
const HINDSIGHT: f32 = 0.7;
const STEPS: i32 = 200;
const SCALE: f32 = Score::WIN_RATE_SCALE as f32;

/// What it costs to move a weight by a centipawn, beside the error in one position. A piece stays on its
/// square for much of a game, so many positions say no more about that square than one does.
fn stiffness(term: Term) -> f32 {
    match term {
        FREEDOM | STANDING | GUARD | SIEGE => 1e-2,
        _ => 3e-4,
    }
}

pub struct Sample {
    features: Vec<(u16, i16)>,
    /// The win rate of the side to move.
    target: f32,
}

impl Sample {
    /// Reads one game as `games::write` gives it.
    pub fn of_game(text: &str) -> Option<Vec<Self>> {
        let mut lines = text.lines().rev();
        let mut black: f32 = lines.next()?.parse().ok()?;
        let sample = |line: &str| {
            let (sfen, score) = line.split_once(';')?;
            let position = Position::from_sfen(sfen).ok()?;
            black = HINDSIGHT * black + (1.0 - HINDSIGHT) * win_rate(score.parse().ok()?);
            Some(Self { features: features(&position), target: position.turn().pick(black, 1.0 - black) })
        };
        lines.map(sample).collect()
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
    let prior = PRIOR.map(|weight| f32::from(weight) / UNIT as f32);
    let stiffness: Vec<_> =
        TERMS.into_iter().flat_map(|term| vec![stiffness(term); term.rows * term.columns]).collect();
    let mut weights = prior;
    let mut momentum = [0.0; COUNT];
    let mut spread = [0.0; COUNT];
    // A weight that counts many times over must move in smaller steps, and is held more firmly.
    let mut sizes = [1.0f32; COUNT];
    let mut uses = [1.0f32; COUNT];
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
            for &(weight, amount) in sample.features.iter() {
                gradient[usize::from(weight)] += error * f32::from(amount);
            }
        }
        let rate = 3.0 * (1.0 - step as f32 / STEPS as f32);
        for at in 0..COUNT {
            let size = sizes[at] / uses[at];
            let slope = gradient[at] + stiffness[at] * size * size * (weights[at] - prior[at]);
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
