//! The lines and scores that a review takes from a finished search, or from the rules.

use crate::record::{Evaluation, Source};
use crate::shogi::{History, Position, Repetition, Score};
use crate::usi::{Answer, PvLine, Thinking};

/// A game that is won, though not by mate.
const WON: i32 = 30_000;

/// The score of a position in which the game is over.
pub(super) fn final_score(game: &History) -> Option<Score> {
    match game.repetition() {
        _ if game.position().is_mated() => {
            Some(Score::Mate { winner: !game.position().turn(), plies: Some(0) })
        }
        Some(Repetition::Draw) => Some(Score::Cp(0)),
        Some(Repetition::PerpetualCheck { loser }) => Some(Score::from_cp(loser, -WON)),
        None => None,
    }
}

pub(super) fn bare(score: Score) -> Evaluation {
    Evaluation::new(Source::Analysis, score)
}

/// Some engines give a mate only as a huge score, with the line that leads to it.
fn score_of(line: &PvLine, start: &Position) -> Option<Score> {
    let Some(Score::Cp(..=-10_000 | 10_000..)) = line.score else { return line.score };
    let end = line.moves.iter().fold(*start, |position, &mv| position.after(mv));
    let mate = Score::Mate { winner: !end.turn(), plies: Some(line.moves.len() as u32) };
    end.is_mated().then_some(mate).or(line.score)
}

/// The lines of a finished search, the one with the engine's move first.
pub fn lines_of(answer: &Answer, thinking: &Thinking) -> Vec<Evaluation> {
    let scored = thinking.lines.iter().filter_map(|line| {
        Some(Evaluation {
            depth: line.depth,
            nodes: line.nodes,
            line: line.moves.clone(),
            ..bare(score_of(line, &thinking.position)?)
        })
    });
    let mut lines = scored.collect::<Vec<_>>();
    let turn = thinking.position.turn();
    match *answer {
        Answer::Move { mv, .. } => match lines.iter().position(|line| line.line.first() == Some(&mv)) {
            Some(at) => lines[..=at].rotate_right(1),
            None => {
                if let Some(best) = lines.first_mut() {
                    best.line = vec![mv];
                }
            }
        },
        Answer::Win => lines = vec![bare(Score::from_cp(turn, WON))],
        Answer::Resign if lines.is_empty() => lines.push(bare(Score::from_cp(turn, -WON))),
        _ => {}
    }
    lines
}
