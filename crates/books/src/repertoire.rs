//! A repertoire: a book read as one side's plan, with one move for that side and every reply that it has met.

use std::collections::{BinaryHeap, HashSet};

use komadai_core::shogi::{Color, History, Move, Position};

use crate::book::Book;
use crate::error::BookError;

/// A survey follows the likeliest lines until it has seen this many positions.
pub const MOST_POSITIONS: usize = 5000;

/// A position in which the repertoire has a move for its side.
#[derive(Clone, Debug)]
pub struct Turn {
    pub history: History,
    /// More than one is a choice that is still to be made.
    pub moves: Vec<Move>,
}

/// A reply to which the repertoire has no answer.
#[derive(Clone, Debug)]
pub struct Gap {
    /// It ends with the reply.
    pub history: History,
    /// The share of games that would come to it.
    pub likelihood: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// The likeliest first.
    pub turns: Vec<Turn>,
    /// The likeliest first.
    pub gaps: Vec<Gap>,
    /// Whether there was more than [`MOST_POSITIONS`].
    pub is_partial: bool,
}

/// Where a game left the repertoire.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Departure {
    /// The number of the move that left it.
    pub ply: usize,
    /// What the repertoire has instead, if the move was its own side's. Otherwise it has no answer to the move.
    pub planned: Vec<Move>,
}

fn playable(book: &Book, position: &Position) -> Result<Vec<Move>, BookError> {
    Ok(book.moves(position)?.iter().filter(|listed| listed.is_playable()).map(|listed| listed.mv).collect())
}

/// The other side's moves that the repertoire lists, or has an answer to.
fn known_replies(book: &Book, position: &Position) -> Result<Vec<Move>, BookError> {
    let mut replies: Vec<_> =
        book.moves(position)?.iter().filter(|listed| listed.legal).map(|listed| listed.mv).collect();
    for mv in position.legal_moves() {
        if !replies.contains(&mv) && !playable(book, &position.after(mv))?.is_empty() {
            replies.push(mv);
        }
    }
    Ok(replies)
}

/// Walks the repertoire from the even start. `played` says how often each move is played in a position.
pub fn survey(
    book: &Book,
    side: Color,
    mut played: impl FnMut(&Position) -> Result<Vec<(Move, u64)>, String>,
) -> Result<Survey, String> {
    /// The likelihood of a reply that the repertoire knows and nobody has played.
    const UNPLAYED: f64 = 0.001;
    let mut survey = Survey::default();
    let mut seen = HashSet::new();
    // The bits of positive numbers are in the order of the numbers.
    let mut queue = BinaryHeap::from([(1f64.to_bits(), Vec::new(), false)]);
    while let Some((bits, moves, is_played)) = queue.pop() {
        let likelihood = f64::from_bits(bits);
        let Ok(history) = History::with_moves(Position::start(), moves.iter().copied()) else { continue };
        let position = *history.position();
        if !seen.insert(position) {
            continue;
        }
        if seen.len() > MOST_POSITIONS {
            survey.is_partial = true;
            break;
        }
        let mut follow = |mv: Move, share: f64, is_played| {
            queue.push(((likelihood * share).to_bits(), [&moves[..], &[mv]].concat(), is_played))
        };
        if position.turn() == side {
            let own = playable(book, &position).map_err(|error| error.to_string())?;
            for &mv in &own {
                follow(mv, 1.0 / own.len() as f64, false);
            }
            if !own.is_empty() {
                survey.turns.push(Turn { history, moves: own });
            } else if is_played {
                survey.gaps.push(Gap { history, likelihood });
            }
        } else {
            let counts = played(&position)?;
            let total: u64 = counts.iter().map(|&(_, count)| count).sum();
            for &(mv, count) in counts.iter().filter(|&&(_, count)| count > 0) {
                follow(mv, count as f64 / total as f64, true);
            }
            for mv in known_replies(book, &position).map_err(|error| error.to_string())? {
                if !counts.iter().any(|&(other, count)| other == mv && count > 0) {
                    follow(mv, if total == 0 { 0.5 } else { UNPLAYED }, false);
                }
            }
        }
    }
    Ok(survey)
}

/// Where the game of `moves` from `start` first left the repertoire of `side`, unless it ended within it.
pub fn departure(
    book: &Book,
    side: Color,
    start: &Position,
    moves: &[Move],
) -> Result<Option<Departure>, BookError> {
    let mut position = *start;
    for (before, &mv) in moves.iter().enumerate() {
        if position.turn() == side {
            let planned = playable(book, &position)?;
            if planned.is_empty() {
                return Ok(Some(Departure { ply: before, planned }));
            }
            if !planned.contains(&mv) {
                return Ok(Some(Departure { ply: before + 1, planned }));
            }
        }
        position.apply(mv);
    }
    Ok(None)
}
