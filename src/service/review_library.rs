//! The games of a library as a review's queue, and their findings stored in place.

use std::collections::VecDeque;

use crate::library::{GameId, Library, LibraryError, SharedLibrary};
use crate::record::{NodeId, Record};
use crate::review::{Findings, Reviewer};
use crate::tr;

pub(super) struct LibraryQueue {
    library: Library,
    /// Each with the positions that the progress counts for it.
    waiting: VecDeque<(GameId, usize)>,
}

pub(super) struct LibraryGame {
    pub id: GameId,
    /// As it was when its review began.
    record: Record,
    pub findings: Vec<Findings>,
}

impl LibraryQueue {
    pub fn new(library: &SharedLibrary, games: &[GameId]) -> Result<Self, LibraryError> {
        let library = library.connect()?;
        let waiting =
            library.summaries(games)?.iter().map(|game| (game.id, game.plies as usize + 1)).collect();
        Ok(Self { library, waiting })
    }

    pub fn position_count(&self) -> usize {
        self.waiting.iter().map(|(_, count)| count).sum()
    }

    /// The next game that can be reviewed. One that cannot is reported, and waits no longer.
    pub fn next(&mut self, report: &dyn Fn(String)) -> Option<(Record, LibraryGame, usize)> {
        let mut counted = 0;
        loop {
            let (id, count) = self.waiting.pop_front()?;
            counted += count;
            let record = self.library.record(id).map_err(|error| error.to_string());
            let checked = |record: Record| match Reviewer::position_count(&record) {
                Ok(_) => Ok(record),
                Err(error) => Err(error.to_string()),
            };
            match record.and_then(checked) {
                Ok(record) => {
                    return Some((record.clone(), LibraryGame { id, record, findings: Vec::new() }, counted));
                }
                Err(cause) => report(tr!("library-cannot-review", id = id, cause = cause)),
            }
            if let Err(error) = self.library.set_to_review(&[id], false) {
                report(error.to_string());
            }
        }
    }

    /// Gives the findings to the game as it is now, which the user may have annotated meanwhile.
    pub fn save(&mut self, game: &LibraryGame, is_done: bool) -> Result<(), LibraryError> {
        let main_line = |record: &Record| {
            Vec::from_iter(record.line_from(NodeId::ROOT).map(|node| (node, record[node].step().clone())))
        };
        let mut has_same_moves = true;
        self.library.update(game.id, |stored| {
            has_same_moves =
                stored.start() == game.record.start() && main_line(stored) == main_line(&game.record);
            for findings in game.findings.iter().filter(|_| has_same_moves) {
                findings.apply(stored);
            }
        })?;
        self.library
            .set_to_review(Vec::from_iter((is_done && has_same_moves).then_some(game.id)).as_slice(), false)
    }
}
