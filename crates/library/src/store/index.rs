//! The index of positions: which games reach each, and what was played there.
//!
//! A row for each of a game's 120 positions would take ten times as long to write as the game takes to read. So the
//! visits of many games are sorted together into a segment, and stored as buckets by the first bits of their keys.
//! A search reads one bucket of each segment. Small segments are merged, so that there are few.

use komadai_core::shogi::Move;
use rusqlite::{Connection, OptionalExtension, params};

use super::packed::{Line, pack_move, unpack_move};
use crate::error::Fault;
use crate::summary::GameId;

const VISIT_BYTES: usize = 13;
/// The last byte of a key is not kept. Among a million games, one search in 600 million then meets another position.
const KEPT: u64 = !0xff;
/// So many visits fill a few pages, and waste little of the last.
const BUCKET: usize = 1024;
/// A segment of this size is never merged again.
const LARGE: usize = 1 << 19;
const NO_MOVE: [u8; 2] = [255; 2];

/// The first time that a game reaches a position.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(super) key: u64,
    pub game: GameId,
    next: [u8; 2],
}

#[derive(Clone, Copy)]
struct Segment {
    id: i64,
    size: usize,
    /// How many of a key's first bits choose its bucket.
    bits: u32,
}

impl Visit {
    pub(super) fn all(line: &Line) -> Vec<Self> {
        let mut visits = Vec::with_capacity(128);
        line.find(|_, position, next| {
            visits.push(Self {
                key: position.key() & KEPT,
                game: GameId(0),
                next: next.map_or(NO_MOVE, pack_move),
            });
            None::<()>
        });
        visits.sort_by_key(|visit| visit.key);
        visits.dedup_by_key(|visit| visit.key);
        visits
    }

    pub(super) fn of(self, game: GameId) -> Self {
        Self { game, ..self }
    }

    /// The move that was played, unless the game ends here.
    pub fn next(&self) -> Option<Move> {
        unpack_move(self.next)
    }

    /// The same for visits that go on alike.
    pub fn branch(&self) -> u16 {
        u16::from_le_bytes(self.next)
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.key.to_le_bytes()[1..]);
        bytes.extend_from_slice(&self.game.0.to_le_bytes());
        bytes.extend_from_slice(&self.next);
    }

    fn read(bytes: &[u8; VISIT_BYTES]) -> Self {
        let [.., a, b, c, d, origin, target] = *bytes;
        let mut key = [0; 8];
        key[1..].copy_from_slice(&bytes[..7]);
        Self {
            key: u64::from_le_bytes(key),
            game: GameId(u32::from_le_bytes([a, b, c, d])),
            next: [origin, target],
        }
    }
}

impl Segment {
    /// The oldest first.
    fn all(sql: &Connection) -> Result<Vec<Self>, Fault> {
        let mut all = sql.prepare_cached("SELECT id, size, bits FROM segments ORDER BY id")?;
        let segment = |row: &rusqlite::Row| {
            Ok(Self {
                id: row.get(0)?,
                size: row.get::<_, u32>(1)? as usize,
                bits: row.get::<_, u32>(2)?.min(32),
            })
        };
        Ok(all.query_map([], segment)?.collect::<Result<_, _>>()?)
    }

    fn bucket(&self, key: u64) -> i64 {
        self.id << 32 | (key >> 32 >> (32 - self.bits)) as i64
    }

    /// Shows `read` the bucket in which `key` belongs, if that holds anything.
    fn read<T>(
        &self,
        sql: &Connection,
        key: u64,
        read: impl FnOnce(&[[u8; VISIT_BYTES]]) -> T,
    ) -> Result<Option<T>, Fault> {
        let mut bucket = sql.prepare_cached("SELECT visits FROM buckets WHERE id = ?")?;
        let read = |row: &rusqlite::Row| Ok(read(row.get_ref(0)?.as_blob()?.as_chunks().0));
        Ok(bucket.query_row([self.bucket(key)], read).optional()?)
    }

    /// Moves all of its visits out of the file.
    fn drain(&self, sql: &Connection, visits: &mut Vec<Visit>) -> Result<(), Fault> {
        let mut buckets =
            sql.prepare_cached("DELETE FROM buckets WHERE id BETWEEN ? AND ? RETURNING visits")?;
        let mut rows = buckets.query([self.bucket(0), self.bucket(u64::MAX)])?;
        while let Some(row) = rows.next()? {
            visits.extend(row.get_ref(0)?.as_blob()?.as_chunks().0.iter().map(Visit::read));
        }
        sql.execute("DELETE FROM segments WHERE id = ?", [self.id])?;
        Ok(())
    }
}

/// `visits` are sorted by their keys.
pub(super) fn insert(sql: &Connection, mut visits: Vec<Visit>) -> Result<(), Fault> {
    if visits.is_empty() {
        return Ok(());
    }
    let before = visits.len();
    for small in Segment::all(sql)?.into_iter().rev().filter(|segment| segment.size < LARGE) {
        if visits.len() >= LARGE || small.size > 2 * visits.len() {
            break;
        }
        small.drain(sql, &mut visits)?;
    }
    if visits.len() > before {
        // This sort is quick on runs that are sorted already.
        visits.sort_by_key(|visit| visit.key);
    }
    let bits = (visits.len() / BUCKET).max(1).ilog2();
    sql.execute("INSERT INTO segments (size, bits) VALUES (?, ?)", [visits.len() as u32, bits])?;
    let segment = Segment { id: sql.last_insert_rowid(), size: visits.len(), bits };
    let mut insert = sql.prepare_cached("INSERT INTO buckets VALUES (?, ?)")?;
    let mut bytes = Vec::new();
    for bucket in visits.chunk_by(|a, b| segment.bucket(a.key) == segment.bucket(b.key)) {
        bytes.clear();
        for visit in bucket {
            visit.write(&mut bytes);
        }
        insert.execute(params![segment.bucket(bucket[0].key), bytes])?;
    }
    Ok(())
}

/// Takes out the visits of `game`, whose main line was `line`. They are all in one segment.
pub(super) fn remove(sql: &Connection, game: GameId, line: &Line) -> Result<(), Fault> {
    let mut visits = Visit::all(line);
    let Some(first) = visits.first().map(|visit| visit.key) else { return Ok(()) };
    let is_its = |bytes: &[u8; VISIT_BYTES]| Visit::read(bytes).game == game;
    for segment in Segment::all(sql)?.into_iter().rev() {
        if segment.read(sql, first, |bucket| bucket.iter().any(is_its))? != Some(true) {
            continue;
        }
        visits.dedup_by_key(|visit| segment.bucket(visit.key));
        for Visit { key, .. } in visits {
            let others = |bucket: &[_]| Vec::from_iter(bucket.iter().copied().filter(|bytes| !is_its(bytes)));
            let others = segment.read(sql, key, others)?.unwrap_or_default();
            sql.prepare_cached("UPDATE buckets SET visits = ? WHERE id = ?")?
                .execute(params![others.as_flattened(), segment.bucket(key)])?;
        }
        break;
    }
    Ok(())
}

/// Shows `each` every game's first visit to the position with `key`. Some may be of games that are gone.
pub(crate) fn visits(sql: &Connection, key: u64, mut each: impl FnMut(Visit)) -> Result<(), Fault> {
    let key = key & KEPT;
    for segment in Segment::all(sql)? {
        segment.read(sql, key, |bucket| {
            let first = bucket.partition_point(|bytes| Visit::read(bytes).key < key);
            for visit in bucket[first..].iter().map(Visit::read).take_while(|visit| visit.key == key) {
                each(visit);
            }
        })?;
    }
    Ok(())
}
