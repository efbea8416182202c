//! Openings taken from the beginnings of games, or from the lines of a book.

use std::collections::HashSet;
use std::path::Path;

use komadai_books::{Book, Choice};
use komadai_core::record::{Ending, NodeId, Record};
use komadai_core::shogi::{History, Move, Position};
use komadai_core::{files, tr};

use super::openings::Opening;
use super::rules::GameRules;
use crate::Error;

/// The most positions that a book may have at one ply.
const WIDEST: usize = 200_000;

impl Opening {
    /// The first `plies` of the main line of each game in a file or a folder, each position once.
    pub fn from_records(path: &Path, plies: u32, rules: &GameRules) -> Result<Vec<Self>, Error> {
        let mut openings = Vec::new();
        let mut seen = HashSet::new();
        let mut games = 0;
        for input in files::find(&[path.to_owned()], None) {
            let reading = input.open().map_err(|cause| Error::at(input.path.display(), cause))?;
            for (number, record) in (1..).zip(&reading.games) {
                games += 1;
                let place = || tr!("opening-record-place", path = input.path.display(), number = number);
                let Some(end) = end_of_opening(record, plies as usize, reading.damage.is_empty()) else {
                    continue;
                };
                let game = record.history_at(end).map_err(|cause| Error::at(place(), cause))?;
                if seen.insert(*game.position()) {
                    let opening = Self::after(&game, record.moves_before, games, rules);
                    openings.push(opening.map_err(|cause| Error::at(place(), cause))?);
                }
            }
        }
        unless_empty(openings, path)
    }

    /// Each position that the book's sound moves reach in `plies` from the even start, or at which they end sooner.
    pub fn from_book(path: &Path, plies: u32, rules: &GameRules) -> Result<Vec<Self>, Error> {
        let book = Book::open(path).map_err(|error| Error(error.to_string()))?;
        let mut seen = HashSet::from([Position::start()]);
        let mut ended: Vec<Vec<Move>> = Vec::new();
        let mut open = vec![(Position::start(), Vec::new())];
        for ply in 1..=plies {
            let mut next = Vec::new();
            for (position, line) in open {
                let moves = book.moves(&position).map_err(|error| Error(error.to_string()))?;
                let sound = Choice::Sound.candidates(&moves, position.turn());
                for entry in &sound {
                    let after = position.after(entry.mv);
                    if seen.insert(after) {
                        next.push((after, [&line[..], &[entry.mv]].concat()));
                    }
                }
                if sound.is_empty() && !line.is_empty() {
                    ended.push(line);
                }
                if next.len() > WIDEST {
                    return Err(Error::at(
                        path.display(),
                        tr!("opening-book-too-wide", most = WIDEST, plies = ply),
                    ));
                }
            }
            open = next;
        }
        let mut openings = Vec::new();
        for line in ended.into_iter().chain(open.into_iter().map(|(_, line)| line)) {
            let game =
                History::default().followed_by(line).map_err(|cause| Error::at(path.display(), cause))?;
            if !game.position().is_mated() {
                let opening = Self::after(&game, 0, openings.len() + 1, rules);
                openings.push(opening.map_err(|cause| Error::at(path.display(), cause))?);
            }
        }
        unless_empty(openings, path)
    }
}

/// The node after `plies` moves. A shorter record is an opening as it stands, provided that it `is_whole` and is
/// not of a game that was decided or drawn by then.
fn end_of_opening(record: &Record, plies: usize, is_whole: bool) -> Option<NodeId> {
    let moves: Vec<_> =
        record.line_from(NodeId::ROOT).filter(|&node| record[node].step().mv().is_some()).collect();
    let is_open = record.ending().is_none_or(|ending| *ending == Ending::Interrupt);
    let end = moves[..plies.min(moves.len())].last().copied().unwrap_or(NodeId::ROOT);
    (moves.len() > plies || is_whole && is_open).then_some(end)
}

fn unless_empty(openings: Vec<Opening>, path: &Path) -> Result<Vec<Opening>, Error> {
    if openings.is_empty() { Err(Error::at(path.display(), tr!("opening-none"))) } else { Ok(openings) }
}
