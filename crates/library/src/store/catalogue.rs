//! Every game's summary in memory, kept up to date with the file.

use std::sync::Arc;

use komadai_core::shogi::ByColor;
use rusqlite::Connection;

use crate::error::Fault;
use crate::summary::{GameId, Moment, Outcome, Summary};

pub(super) const PRESENT: u8 = 0;
pub(super) const DELETED: u8 = 1;
pub(super) const GONE: u8 = 2;

#[derive(Default)]
pub(crate) struct Catalogue {
    /// By id.
    games: Vec<Option<Listing>>,
    revision: i64,
}

/// A summary, and beside it what most searches ask of it. Following the pointer takes longer than all else in a search.
#[derive(Clone)]
pub(crate) struct Listing {
    pub summary: Arc<Summary>,
    pub id: GameId,
    pub is_deleted: bool,
    pub outcome: Outcome,
    pub began: Option<Moment>,
    /// Their keys.
    pub players: ByColor<i64>,
}

impl Listing {
    fn of(summary: Summary) -> Self {
        let Summary { id, is_deleted, outcome, began, .. } = summary;
        let players = ByColor::from_fn(|color| summary.players[color].key());
        Self { summary: Arc::new(summary), id, is_deleted, outcome, began, players }
    }

    /// As [`Summary::chronology`].
    pub fn chronology(&self) -> (Option<Moment>, GameId) {
        (self.began, self.id)
    }
}

/// The summary in a row that begins with `id, state, summary`, unless the game is gone for good.
pub(super) fn summary_in(row: &rusqlite::Row) -> Result<Option<Summary>, Fault> {
    let Some(bytes) = row.get_ref(2)?.as_blob_or_null()? else { return Ok(None) };
    let (id, is_deleted) = (GameId(row.get(0)?), row.get::<_, u8>(1)? == DELETED);
    Ok(Some(Summary { id, is_deleted, ..postcard::from_bytes(bytes)? }))
}

impl Catalogue {
    pub fn catch_up(&mut self, sql: &Connection) -> Result<(), Fault> {
        let mut changed = sql.prepare_cached(if self.revision == 0 {
            "SELECT id, state, summary, revision FROM games NOT INDEXED WHERE revision > ?"
        } else {
            "SELECT id, state, summary, revision FROM games INDEXED BY games_by_revision WHERE revision > ?"
        })?;
        let mut rows = changed.query([self.revision])?;
        let mut revision = self.revision;
        while let Some(row) = rows.next()? {
            let id = row.get::<_, u32>(0)? as usize;
            // Ids are given in turn and rows never go, so a far larger one is damage, and not worth the memory.
            if id > self.games.len() + (1 << 24) {
                return Err(Fault::Damaged);
            }
            if self.games.len() <= id {
                self.games.resize(id + 1, None);
            }
            self.games[id] = summary_in(row)?.map(Listing::of);
            revision = revision.max(row.get(3)?);
        }
        self.revision = revision;
        Ok(())
    }

    pub fn get(&self, id: GameId) -> Option<&Listing> {
        self.games.get(id.0 as usize)?.as_ref()
    }

    /// In the order in which they were added, the deleted ones too.
    pub fn iter(&self) -> impl Iterator<Item = &Listing> {
        self.games.iter().flatten()
    }
}
