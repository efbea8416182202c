//! Adds games, and knows those that the library has already.

use std::collections::HashMap;

use komadai_core::record::{NodeId, Record};
use rusqlite::{Connection, params};

use super::catalogue::PRESENT;
use super::file::Library;
use super::games::{self, merge, next_revision, rewrite, write_body};
use super::index::{self, Visit};
use super::likenesses::Likenesses;
use super::packed::unpack;
use super::prepared::Prepared;
use crate::error::{Fault, LibraryError};
use crate::summary::{GameId, Outcome, Summary};

/// A game is compared with so many of the latest that have its moves. Engines repeat games by the thousand.
const MOST_COMPARED: usize = 32;
/// The same for games that have its players and time.
const MOST_MEETINGS: usize = 2;

/// What became of a game that was given to the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Added(GameId),
    /// Its notes have been merged into that game's.
    Known(GameId),
    /// The user has deleted it, and it stays deleted.
    Deleted(GameId),
}

/// Games that are stored together, or not at all.
#[derive(Default)]
pub(crate) struct Batch {
    games: Vec<Prepared>,
    bytes: usize,
    /// The hashes of the watched files that these complete.
    pub watched_files: Vec<i64>,
}

/// The games of a batch whose visits and hashes are still to be indexed.
#[derive(Default)]
struct Unindexed {
    likenesses: Likenesses,
    /// By place in the batch.
    added: Vec<Option<GameId>>,
    lengthened: HashMap<GameId, Vec<Visit>>,
}

impl Arrival {
    pub fn id(self) -> GameId {
        let (Self::Added(id) | Self::Known(id) | Self::Deleted(id)) = self;
        id
    }

    fn repeat_of(known: &Summary) -> Self {
        if known.is_deleted { Self::Deleted(known.id) } else { Self::Known(known.id) }
    }
}

impl Batch {
    pub fn push(&mut self, game: Prepared) {
        self.bytes += game.bytes();
        self.games.push(game);
    }

    pub fn is_full(&self) -> bool {
        self.bytes >= 24 << 20
    }
}

/// The first game that `is_meant`, among the first `most` of `alike`.
fn find(
    sql: &Connection,
    alike: impl Iterator<Item = GameId>,
    most: usize,
    is_meant: impl Fn(&Summary) -> Result<bool, Fault>,
) -> Result<Option<Summary>, Fault> {
    for id in alike.take(most) {
        if let Some(summary) = games::summary(sql, id)?
            && is_meant(&summary)?
        {
            return Ok(Some(summary));
        }
    }
    Ok(None)
}

/// The stored game of which `game` is another copy, or an earlier or later state.
fn twin(sql: &Connection, likenesses: &Likenesses, game: &Prepared) -> Result<Option<Summary>, Fault> {
    let has_same_moves =
        |known: &Summary| Ok(known.may_be(&game.summary) && games::line(sql, known.id)? == game.line);
    let is_continued = |known: &Summary| {
        let is_open = |shorter: &Summary, longer: &Summary| {
            shorter.outcome == Outcome::Unknown && shorter.plies < longer.plies
        };
        Ok(is_open(known, &game.summary) && game.line.starts_with(&games::line(sql, known.id)?)
            || is_open(&game.summary, known) && games::line(sql, known.id)?.starts_with(&game.line))
    };
    match (
        find(sql, likenesses.games(game.likeness.moves), MOST_COMPARED, has_same_moves)?,
        game.likeness.meeting,
    ) {
        (None, Some(meeting)) => find(sql, likenesses.games(meeting), MOST_MEETINGS, is_continued),
        (found, _) => Ok(found),
    }
}

/// One record of two of the same game. It ends as the one that knows more does.
fn joined(mut stored: Record, known: &Summary, mut incoming: Record, summary: &Summary) -> Record {
    let completeness = |record: &Record, summary: &Summary| {
        (summary.plies, summary.outcome != Outcome::Unknown, record.ending().is_some())
    };
    let is_incoming_richer = completeness(&incoming, summary) > completeness(&stored, known);
    let (richer, poorer) =
        if is_incoming_richer { (&incoming, &mut stored) } else { (&stored, &mut incoming) };
    let end = poorer.end_of_main_line();
    if poorer.ending().is_some_and(|ending| Some(ending) != richer.ending()) && poorer[end].notes().is_empty()
    {
        poorer.delete(end);
    }
    let main_line: Vec<_> =
        richer.line_from(NodeId::ROOT).skip(1).map(|node| richer[node].step().clone()).collect();
    merge(&mut stored, incoming);
    let end = main_line.into_iter().fold(NodeId::ROOT, |node, step| stored.add(node, step));
    stored.promote_to_main_line(end);
    stored
}

impl Unindexed {
    fn add(&mut self, sql: &Connection, game: &Prepared, revision: i64) -> Result<Arrival, Fault> {
        if let Some(known) =
            find(sql, self.likenesses.games(game.likeness.exact), MOST_COMPARED, |_| Ok(true))?
        {
            return Ok(Arrival::repeat_of(&known));
        }
        if let Some(known) = twin(sql, &self.likenesses, game)? {
            self.likenesses.remember(game.likeness.exact, known.id);
            self.merge(sql, &known, game)?;
            return Ok(Arrival::repeat_of(&known));
        }
        sql.prepare_cached("INSERT INTO games (revision, state, summary) VALUES (?, ?, ?)")?
            .execute(params![revision, PRESENT, game.packed_summary])?;
        let id = GameId(sql.last_insert_rowid() as u32);
        write_body(sql, id, game)?;
        for hash in game.likeness.of_content().chain([game.likeness.exact]) {
            self.likenesses.remember(hash, id);
        }
        Ok(Arrival::Added(id))
    }

    fn merge(&mut self, sql: &Connection, known: &Summary, game: &Prepared) -> Result<(), Fault> {
        let stored = games::record(sql, known.id)?;
        let record = joined(stored.clone(), known, unpack(&game.line, &game.rest)?, &game.summary);
        if record != stored
            && let Some((old, visits)) = rewrite(sql, &mut self.likenesses, known.id, &record)?
        {
            index::remove(sql, known.id, &old)?;
            if let Some(added) = self.added.iter_mut().find(|added| **added == Some(known.id)) {
                *added = None;
            }
            self.lengthened.insert(known.id, visits);
        }
        Ok(())
    }
}

impl Library {
    pub fn add(&mut self, records: &[Record]) -> Result<Vec<Arrival>, LibraryError> {
        let mut batch = Batch::default();
        for record in records {
            batch.push(Prepared::new(record));
        }
        self.store(batch)
    }

    pub(crate) fn store(
        &mut self,
        Batch { mut games, watched_files, .. }: Batch,
    ) -> Result<Vec<Arrival>, LibraryError> {
        if games.is_empty() && watched_files.is_empty() {
            return Ok(Vec::new());
        }
        // They are sorted before the library is locked, which gives other programs their turn.
        let mut visits = Vec::with_capacity(games.iter().map(|game| game.visits.len()).sum());
        for (game, place) in games.iter_mut().zip(0..) {
            visits.extend(std::mem::take(&mut game.visits).into_iter().map(|visit| visit.of(GameId(place))));
        }
        // By game too, so that a search goes through the catalogue as it lies in memory.
        visits.sort_unstable_by_key(|visit| (visit.key, visit.game));
        self.writing(|sql| {
            let revision = next_revision(sql)?;
            let mut unindexed =
                Unindexed { likenesses: Likenesses::of(sql, &games)?, ..Unindexed::default() };
            let mut arrivals = Vec::with_capacity(games.len());
            for game in &games {
                let arrival = unindexed.add(sql, game, revision)?;
                unindexed.added.push(matches!(arrival, Arrival::Added(_)).then_some(arrival.id()));
                arrivals.push(arrival);
            }
            visits.retain_mut(|visit| {
                unindexed.added[visit.game.0 as usize].map(|id| visit.game = id).is_some()
            });
            if !unindexed.lengthened.is_empty() {
                visits.extend(unindexed.lengthened.into_values().flatten());
                visits.sort_by_key(|visit| visit.key);
            }
            index::insert(sql, visits)?;
            unindexed.likenesses.save(sql)?;
            for hash in watched_files {
                sql.prepare_cached("INSERT OR IGNORE INTO watched_files VALUES (?)")?.execute([hash])?;
            }
            Ok(arrivals)
        })
    }
}
