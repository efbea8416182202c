//! Reading, changing and deleting one game.

use komadai_core::record::Record;
use komadai_core::review;
use rusqlite::{Connection, OptionalExtension, params};

use super::catalogue::{DELETED, GONE, PRESENT, summary_in};
use super::file::Library;
use super::index::{self, Visit};
use super::likenesses::Likenesses;
use super::packed::{Line, unpack};
use super::prepared::{Likeness, Prepared};
use super::reconcile::reconciled;
use crate::error::{Fault, LibraryError};
use crate::facts::MoveFacts;
use crate::summary::{GameId, Summary};

/// Shows `read` the row that `query` has for the game, if any.
fn row_of<T>(
    sql: &Connection,
    query: &str,
    id: GameId,
    read: impl FnOnce(&rusqlite::Row) -> Result<T, Fault>,
) -> Result<Option<T>, Fault> {
    sql.prepare_cached(query)?.query_row([id.0], |row| Ok(read(row))).optional()?.transpose()
}

pub(super) fn summary(sql: &Connection, id: GameId) -> Result<Option<Summary>, Fault> {
    Ok(row_of(sql, "SELECT id, state, summary FROM games WHERE id = ?", id, summary_in)?.flatten())
}

pub(crate) fn line(sql: &Connection, id: GameId) -> Result<Line, Fault> {
    let read = |row: &rusqlite::Row| Ok(postcard::from_bytes(row.get_ref(0)?.as_blob()?)?);
    row_of(sql, "SELECT line FROM records WHERE game = ?", id, read)?.ok_or(Fault::NoSuchGame(id.0))
}

pub(crate) fn record(sql: &Connection, id: GameId) -> Result<Record, Fault> {
    let read = |row: &rusqlite::Row| {
        unpack(&postcard::from_bytes(row.get_ref(0)?.as_blob()?)?, row.get_ref(1)?.as_blob()?)
    };
    row_of(sql, "SELECT line, rest FROM records WHERE game = ?", id, read)?.ok_or(Fault::NoSuchGame(id.0))
}

pub(crate) fn facts(sql: &Connection, id: GameId) -> Result<Vec<MoveFacts>, Fault> {
    let read = |row: &rusqlite::Row| Ok(postcard::from_bytes(row.get_ref(0)?.as_blob()?)?);
    Ok(row_of(sql, "SELECT facts FROM reviews WHERE game = ?", id, read)?.unwrap_or_default())
}

/// The number for the changes of this transaction.
pub(super) fn next_revision(sql: &Connection) -> Result<i64, Fault> {
    Ok(sql.query_row("SELECT coalesce(max(revision), 0) + 1 FROM games", [], |row| row.get(0))?)
}

/// Stores all of `game` but its summary, its hashes and its visits.
pub(super) fn write_body(sql: &Connection, id: GameId, game: &Prepared) -> Result<(), Fault> {
    sql.prepare_cached("REPLACE INTO records VALUES (?, ?, ?)")?.execute(params![
        id.0,
        game.packed_line,
        game.rest
    ])?;
    if !game.comments.is_empty() {
        sql.prepare_cached("REPLACE INTO comments VALUES (?, ?)")?.execute(params![id.0, game.comments])?;
    }
    if let Some(facts) = &game.facts {
        sql.prepare_cached("REPLACE INTO reviews VALUES (?, ?)")?.execute(params![id.0, facts])?;
    }
    Ok(())
}

/// Puts `record` in the game's place. If its main line is another, that is returned with the one it had, and the
/// caller must index it.
pub(super) fn rewrite(
    sql: &Connection,
    likenesses: &mut Likenesses,
    id: GameId,
    record: &Record,
) -> Result<Option<(Line, Vec<Visit>)>, Fault> {
    let old = line(sql, id)?;
    let game = Prepared::new(record);
    let old_meeting = summary(sql, id)?.as_ref().and_then(Likeness::meeting_of);
    if old != game.line || old_meeting != game.likeness.meeting {
        for hash in game.likeness.of_content() {
            likenesses.remember(hash, id);
        }
    }
    sql.prepare_cached("UPDATE games SET revision = ?, summary = ? WHERE id = ?")?.execute(params![
        next_revision(sql)?,
        game.packed_summary,
        id.0
    ])?;
    sql.prepare_cached("DELETE FROM comments WHERE game = ?")?.execute([id.0])?;
    sql.prepare_cached("DELETE FROM reviews WHERE game = ?")?.execute([id.0])?;
    write_body(sql, id, &game)?;
    let visits = game.visits.into_iter().map(|visit| visit.of(id)).collect();
    Ok((old != game.line).then_some((old, visits)))
}

/// Adds to `record` what only `other` has. One game has room for one review.
pub(super) fn merge(record: &mut Record, mut other: Record) {
    if review::is_reviewed(record) {
        review::clear(&mut other);
    }
    // With another start there is nothing that could be joined.
    let _ = record.merge(&other);
}

impl Library {
    /// Those of `games` that the library has, deleted or not.
    pub fn summaries(&self, games: &[GameId]) -> Result<Vec<Summary>, LibraryError> {
        self.reading(|sql| games.iter().filter_map(|&id| summary(sql, id).transpose()).collect())
    }

    pub fn record(&self, id: GameId) -> Result<Record, LibraryError> {
        self.reading(|sql| record(sql, id))
    }

    /// Lets `change` edit the game as it is now, and returns what is stored.
    pub fn update(&mut self, id: GameId, change: impl FnOnce(&mut Record)) -> Result<Record, LibraryError> {
        self.writing(|sql| {
            let stored = record(sql, id)?;
            let mut changed = stored.clone();
            change(&mut changed);
            let mut likenesses = Likenesses::default();
            if changed != stored
                && let Some((old, visits)) = rewrite(sql, &mut likenesses, id, &changed)?
            {
                index::remove(sql, id, &old)?;
                index::insert(sql, visits)?;
            }
            likenesses.save(sql)?;
            Ok(changed)
        })
    }

    /// Stores `edited`, which was `opened` before its edits. What another window or a review has changed since is kept.
    pub fn save(&mut self, id: GameId, opened: &Record, edited: &Record) -> Result<Record, LibraryError> {
        self.update(id, |stored| *stored = reconciled(opened, edited, stored))
    }

    /// Deletes games, or brings deleted ones back.
    pub fn set_deleted(&mut self, games: &[GameId], is_deleted: bool) -> Result<(), LibraryError> {
        let (from, to) = if is_deleted { (PRESENT, DELETED) } else { (DELETED, PRESENT) };
        self.writing(|sql| {
            let revision = next_revision(sql)?;
            let mut change =
                sql.prepare("UPDATE games SET revision = ?, state = ? WHERE id = ? AND state = ?")?;
            for id in games {
                change.execute(params![revision, to, id.0, from])?;
            }
            Ok(())
        })
    }

    /// Removes for good those of `games` that are deleted.
    pub fn purge(&mut self, games: &[GameId]) -> Result<(), LibraryError> {
        self.writing(|sql| {
            let revision = next_revision(sql)?;
            let mut forget = sql.prepare(
                "UPDATE games SET revision = ?, state = ?, summary = NULL WHERE id = ? AND state = ?",
            )?;
            for id in games {
                if forget.execute(params![revision, GONE, id.0, DELETED])? > 0 {
                    for table in ["records", "comments", "reviews", "to_review", "problems"] {
                        sql.prepare_cached(&format!("DELETE FROM {table} WHERE game = ?"))?
                            .execute([id.0])?;
                    }
                }
            }
            Ok(())
        })
    }
}
