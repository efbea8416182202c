//! The hashes by which a repeated game is found.
//!
//! Each change appends one row of them, and a search goes through all rows at once for a whole batch. In a B-tree, a
//! batch's hashes would fall on every page, and an import would write the whole tree again for each batch.

use std::collections::BTreeSet;

use rusqlite::Connection;
use rustc_hash::FxHashMap;

use super::prepared::Prepared;
use crate::error::Fault;
use crate::summary::GameId;

/// A hash, and a game's id.
const PAIR_BYTES: usize = 12;

/// What the library has under the hashes of some games.
#[derive(Default)]
pub(super) struct Likenesses {
    games: FxHashMap<i64, BTreeSet<GameId>>,
    unsaved: Vec<u8>,
}

impl Likenesses {
    pub fn of(sql: &Connection, games: &[Prepared]) -> Result<Self, Fault> {
        let hashes = games.iter().flat_map(|game| game.likeness.of_content().chain([game.likeness.exact]));
        let mut games: FxHashMap<_, _> = hashes.map(|hash| (hash, BTreeSet::new())).collect();
        let mut all = sql.prepare_cached("SELECT pairs FROM likenesses")?;
        let mut rows = all.query([])?;
        while let Some(row) = rows.next()? {
            for &[hash @ .., a, b, c, d] in row.get_ref(0)?.as_blob()?.as_chunks::<PAIR_BYTES>().0 {
                if let Some(alike) = games.get_mut(&i64::from_le_bytes(hash)) {
                    alike.insert(GameId(u32::from_le_bytes([a, b, c, d])));
                }
            }
        }
        Ok(Self { games, unsaved: Vec::new() })
    }

    /// The latest first.
    pub fn games(&self, hash: i64) -> impl Iterator<Item = GameId> {
        self.games.get(&hash).into_iter().flatten().rev().copied()
    }

    pub fn remember(&mut self, hash: i64, id: GameId) {
        if self.games.entry(hash).or_default().insert(id) {
            self.unsaved.extend(hash.to_le_bytes());
            self.unsaved.extend(id.0.to_le_bytes());
        }
    }

    pub fn save(self, sql: &Connection) -> Result<(), Fault> {
        if !self.unsaved.is_empty() {
            sql.prepare_cached("INSERT INTO likenesses VALUES (?)")?.execute([self.unsaved])?;
        }
        Ok(())
    }
}
