//! Quick games of the engine against itself. Each is written as lines of `SFEN;score`, then its result,
//! both from Black's side, and then a blank line.

use std::io::{self, Write};

use komadai::builtin::Style;
use komadai::search::{Answer, Limits, Searcher, Settings};
use komadai::shogi::{Color, History, Score};

const NODES: u64 = 4000;
const MOST_PLIES: usize = 260;
/// A lead that ends a game.
const HOPELESS: i32 = 2500;

/// Plays game number `seed`, and gives its quiet positions with their scores, and Black's result.
fn play(seed: u64, searcher: &mut Searcher) -> (Vec<(String, i32)>, f64) {
    let mut game = History::default();
    let mut samples = Vec::new();
    let varied_plies = 8 + seed as usize % 24;
    while game.moves().len() < MOST_PLIES && game.repetition().is_none() {
        // A weak level opens, so that the games differ and show what bad shapes cost.
        let style = if game.moves().len() < varied_plies { Style::Level(4) } else { Style::Full };
        searcher.configure(Settings { style, seed, ..Settings::default() });
        let position = *game.position();
        let mut score = None;
        let limits = Limits {
            nodes: Some(if style == Style::Full { NODES } else { NODES / 10 }),
            ..Limits::default()
        };
        let answer =
            searcher.search(&game, &limits, |report| score = report.lines.first().map(|line| line.score));
        let winner = match (answer, score) {
            (Answer::Play { mv, .. }, Some(Score::Cp(cp))) if cp.abs() < HOPELESS => {
                if style == Style::Full
                    && !position.in_check()
                    && position.piece_at(mv.to()).is_none()
                    && !mv.promotes()
                {
                    samples.push((position.sfen(), cp));
                }
                game.play(mv).expect("the engine plays legal moves");
                continue;
            }
            (_, Some(score)) => Color::ALL[usize::from(score.win_rate(Color::White) > 0.5)],
            (Answer::Declare, None) => position.turn(),
            (_, None) => !position.turn(),
        };
        return (samples, winner.pick(1.0, 0.0));
    }
    (samples, 0.5)
}

pub fn write(seeds: std::ops::Range<u64>, out: &mut impl Write) -> io::Result<()> {
    let mut searcher = Searcher::new(Settings::default());
    for seed in seeds {
        let (samples, result) = play(seed, &mut searcher);
        samples.iter().try_for_each(|(sfen, score)| writeln!(out, "{sfen};{score}"))?;
        writeln!(out, "{result}\n")?;
    }
    Ok(())
}
