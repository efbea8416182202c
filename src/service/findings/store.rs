//! The file of findings: an SQLite database of bounded size, which several windows may have open.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use rusqlite::{Connection, ErrorCode, OptionalExtension, Row, TransactionBehavior, params};
use serde::{Deserialize, Serialize};

use super::{Finding, Fingerprint, FoundScore};
use crate::shogi::{Bound, Move, Position, Score};
use crate::tr;
use crate::usi::{PvLine, Thinking};

/// A file with a higher version is neither read nor changed.
const VERSION: i64 = 1;
const MOST_BYTES: i64 = 64 << 20;
const MOST_LINES: usize = 20;
const MOST_MOVES: usize = 256;
/// Of the engines that have searched one position, the latest are recalled.
const MOST_ENGINES: i64 = 64;

const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS findings (
        position INTEGER NOT NULL, fingerprint INTEGER NOT NULL, sfen TEXT NOT NULL, engine TEXT NOT NULL,
        depth INTEGER NOT NULL, line_count INTEGER NOT NULL, score TEXT NOT NULL, lines TEXT NOT NULL,
        found INTEGER NOT NULL, used INTEGER NOT NULL, PRIMARY KEY (position, fingerprint));
    CREATE INDEX IF NOT EXISTS by_use ON findings (used);";

pub struct Store {
    path: PathBuf,
    /// None until there is a file to read or something to write.
    connection: Option<Connection>,
    most_bytes: i64,
    /// Engines that began before this add nothing.
    forgotten: Option<Instant>,
    pub trouble: Option<String>,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Database(#[from] rusqlite::Error),
    #[error(transparent)]
    File(#[from] io::Error),
    #[error("{}", tr!("findings-newer"))]
    Newer,
}

#[derive(Serialize, Deserialize)]
struct StoredLine {
    score: Option<Score>,
    bound: Bound,
    depth: Option<u32>,
    moves: String,
}

impl StoredLine {
    fn of(line: &PvLine) -> Self {
        let moves: Vec<_> = line.moves.iter().take(MOST_MOVES).map(Move::to_string).collect();
        Self { score: line.score, bound: line.bound, depth: line.depth, moves: moves.join(" ") }
    }

    /// None if a move is not legal.
    fn checked(self, rank: u32, mut position: Position) -> Option<PvLine> {
        let Self { score, bound, depth, moves } = self;
        let play = |word: &str| word.parse().ok().filter(|&mv| position.play(mv).is_ok());
        let moves = moves.split(' ').take(MOST_MOVES).map(play).collect::<Option<_>>()?;
        Some(PvLine { rank, score, bound, depth, moves, ..PvLine::default() })
    }
}

fn open(path: &Path) -> Result<Connection, Fault> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(2))?;
    let version: i64 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version > VERSION {
        return Err(Fault::Newer);
    }
    // A step through a game then waits for no disk, and a power cut costs only the last searches.
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    connection.pragma_update(None, "journal_size_limit", 4 << 20)?;
    if version < VERSION {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        transaction.execute_batch(SCHEMA)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
        transaction.commit()?;
    }
    Ok(connection)
}

/// None for a row that makes no sense.
fn finding(row: &Row, position: &Position) -> Option<Finding> {
    let stored: Vec<StoredLine> = serde_json::from_str(&row.get::<_, String>("lines").ok()?).ok()?;
    let lines = (1..).zip(stored).take(MOST_LINES).map(|(rank, line)| line.checked(rank, *position));
    let lines = lines.collect::<Option<Vec<_>>>().filter(|lines| !lines.is_empty())?;
    Some(Finding {
        fingerprint: Fingerprint(row.get("fingerprint").ok()?),
        engine: row.get("engine").ok()?,
        found: jiff::Timestamp::from_millisecond(row.get("found").ok()?).ok()?,
        thinking: Thinking { lines, ..Thinking::new(*position) }.into(),
    })
}

fn bytes_in_use(connection: &Connection) -> rusqlite::Result<i64> {
    let number = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    Ok((number("page_count")? - number("freelist_count")?) * number("page_size")?)
}

impl Store {
    pub fn at(path: PathBuf) -> Self {
        Self { path, connection: None, most_bytes: MOST_BYTES, forgotten: None, trouble: None }
    }

    fn attempt<T>(&mut self, job: &impl Fn(&mut Connection) -> rusqlite::Result<T>) -> Result<T, Fault> {
        let connection = match self.connection.take() {
            Some(connection) => connection,
            None => open(&self.path)?,
        };
        Ok(job(self.connection.insert(connection))?)
    }

    /// Does `job`. If the file fails it, it is done on what takes the file's place.
    fn with<T: Default>(&mut self, job: impl Fn(&mut Connection) -> rusqlite::Result<T>) -> T {
        let fault = match self.attempt(&job) {
            Ok(result) => return result,
            Err(fault) => fault,
        };
        let code = if let Fault::Database(error) = &fault { error.sqlite_error_code() } else { None };
        match code {
            // Another window holds the file for now.
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => return T::default(),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) if self.set_aside().is_ok() => {}
            _ => {
                self.trouble = Some(tr!("findings-unusable", path = self.path.display(), cause = fault));
                self.connection =
                    Connection::open_in_memory().ok().filter(|it| it.execute_batch(SCHEMA).is_ok());
            }
        }
        self.attempt(&job).unwrap_or_default()
    }

    fn read<T: Default>(&mut self, job: impl Fn(&mut Connection) -> rusqlite::Result<T>) -> T {
        if self.connection.is_some() || self.path.exists() { self.with(job) } else { T::default() }
    }

    fn set_aside(&mut self) -> io::Result<()> {
        self.connection = None;
        let aside = self.path.with_extension("db.damaged");
        fs::rename(&self.path, &aside)?;
        for extension in ["db-wal", "db-shm"] {
            // They are there only if another window has the file open, or after a crash.
            let _ = fs::remove_file(self.path.with_extension(extension));
        }
        self.trouble = Some(tr!("findings-damaged", path = aside.display()));
        Ok(())
    }

    pub fn findings(&mut self, position: &Position) -> Vec<Finding> {
        self.read(|connection| {
            let mut select = connection.prepare(
                "SELECT * FROM findings WHERE position = ?1 AND sfen = ?2 ORDER BY found DESC LIMIT ?3",
            )?;
            let wanted = params![position.key() as i64, position.sfen(), MOST_ENGINES];
            select
                .query_map(wanted, |row| Ok(finding(row, position)))?
                .filter_map(Result::transpose)
                .collect()
        })
    }

    pub fn scores(&mut self, engine: Fingerprint, keys: &[u64]) -> Vec<FoundScore> {
        self.read(|connection| {
            let mut select = connection
                .prepare("SELECT score, depth FROM findings WHERE position = ?1 AND fingerprint = ?2")?;
            let found = |key, row: &Row| {
                let score = serde_json::from_str(&row.get::<_, String>(0).ok()?).ok()?;
                Some(FoundScore { key, score, depth: row.get(1).ok()? })
            };
            let mut scores = Vec::new();
            for &key in keys {
                let row = select.query_row([key as i64, engine.0], |row| Ok(found(key, row))).optional()?;
                scores.extend(row.flatten());
            }
            Ok(scores)
        })
    }

    /// Keeps `finding`, by an engine that `began` then, unless that engine has searched the position deeper.
    pub fn keep(&mut self, finding: &Finding, began: Instant) {
        let Thinking { position, lines, .. } = &*finding.thinking;
        let Some(best) = lines.first().filter(|_| self.forgotten.is_none_or(|time| time <= began)) else {
            return;
        };
        let lines: Vec<_> =
            lines.iter().filter(|line| !line.moves.is_empty()).take(MOST_LINES).map(StoredLine::of).collect();
        let (Ok(score), Ok(text)) = (serde_json::to_string(&best.score), serde_json::to_string(&lines))
        else {
            return;
        };
        let (key, engine, now) =
            (position.key() as i64, finding.fingerprint.0, finding.found.as_millisecond());
        let most_bytes = self.most_bytes;
        self.with(|connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            transaction.execute(
                "INSERT INTO findings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?9) ON CONFLICT DO UPDATE
                 SET sfen = ?3, engine = ?4, depth = ?5, line_count = ?6, score = ?7, lines = ?8, found = ?9
                 WHERE (?5, ?6) >= (depth, line_count) OR sfen != ?3",
                params![key, engine, position.sfen(), finding.engine, best.depth, lines.len() as i64, score, text, now],
            )?;
            transaction
                .execute("UPDATE findings SET used = ?3 WHERE position = ?1 AND fingerprint = ?2", [key, engine, now])?;
            if bytes_in_use(&transaction)? > most_bytes {
                transaction.execute(
                    "DELETE FROM findings WHERE rowid IN
                     (SELECT rowid FROM findings ORDER BY used LIMIT (SELECT count(*) / 20 + 1 FROM findings))",
                    [],
                )?;
            }
            transaction.commit()
        });
    }

    pub fn forget(&mut self, now: Instant) {
        self.forgotten = Some(now);
        self.read(|connection| {
            connection.execute_batch("DELETE FROM findings; VACUUM")?;
            connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_depth(depth: u32, engine: i64) -> Finding {
        let moves = vec!["7g7f".parse().unwrap(), "3c3d".parse().unwrap()];
        let best =
            PvLine { rank: 1, score: Some(Score::Cp(40)), depth: Some(depth), moves, ..PvLine::default() };
        Finding {
            fingerprint: Fingerprint(engine),
            engine: "Mock".into(),
            found: jiff::Timestamp::from_millisecond(engine).unwrap(),
            thinking: Thinking { lines: vec![best], ..Thinking::new(Position::start()) }.into(),
        }
    }

    fn empty() -> (tempfile::TempDir, Store) {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(folder.path().join("analysis.db"));
        (folder, store)
    }

    fn kept(store: &mut Store) -> Vec<Finding> {
        store.findings(&Position::start())
    }

    #[test]
    fn two_windows_keep_each_engines_deepest_search() {
        let (_folder, mut first) = empty();
        let mut second = Store::at(first.path.clone());
        assert!(kept(&mut second).is_empty() && !second.path.exists());

        first.keep(&at_depth(20, 1), Instant::now());
        second.keep(&at_depth(9, 1), Instant::now());
        second.keep(&at_depth(5, 2), Instant::now());
        first.keep(&at_depth(6, 2), Instant::now());

        for store in [&mut first, &mut second] {
            assert_eq!(kept(store), [at_depth(6, 2), at_depth(20, 1)]);
        }
        let scores = second.scores(Fingerprint(1), &[7, Position::start().key()]);
        assert!(matches!(scores[..], [FoundScore { score: Score::Cp(40), depth: 20, .. }]));
    }

    #[test]
    fn the_searches_longest_unused_make_room() {
        let (_folder, mut store) = empty();
        store.most_bytes = 64 << 10;
        for engine in 0..2000 {
            store.keep(&at_depth(9, engine), Instant::now());
        }
        let has = |store: &mut Store, engine| {
            !store.scores(Fingerprint(engine), &[Position::start().key()]).is_empty()
        };
        assert_eq!([0, 1900, 1999].map(|engine| has(&mut store, engine)), [false, true, true]);

        let path = store.path.clone();
        drop(store);
        assert!(fs::metadata(path).unwrap().len() < 96 << 10);
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_a_damaged_row_is_passed_over() {
        let (_folder, mut store) = empty();
        fs::write(&store.path, [7; 5000]).unwrap();

        store.keep(&at_depth(9, 1), Instant::now());
        assert_eq!(kept(&mut store), [at_depth(9, 1)]);
        assert!(store.trouble.take().is_some_and(|text| text.contains("analysis.db.damaged")));
        assert_eq!(fs::read(store.path.with_extension("db.damaged")).unwrap(), [7; 5000]);

        store.with(|connection| {
            connection.execute("UPDATE findings SET lines = replace(lines, '3c3d', '5e5d')", [])
        });
        assert_eq!(kept(&mut store), []);
    }

    #[test]
    fn a_newer_file_is_left_as_it_is() {
        let (_folder, mut store) = empty();
        Connection::open(&store.path).unwrap().pragma_update(None, "user_version", VERSION + 1).unwrap();
        let before = fs::read(&store.path).unwrap();

        store.keep(&at_depth(9, 1), Instant::now());
        assert_eq!(kept(&mut store), [at_depth(9, 1)]);
        store.forget(Instant::now());

        assert!(store.trouble.is_some() && fs::read(&store.path).unwrap() == before);
    }

    #[test]
    fn an_engine_that_ran_before_all_was_forgotten_adds_nothing() {
        let (_folder, mut store) = empty();
        let began = Instant::now();
        store.keep(&at_depth(9, 1), began);

        store.forget(began + Duration::from_secs(1));
        store.keep(&at_depth(10, 1), began);

        assert_eq!((kept(&mut store), store.trouble), (Vec::new(), None));
    }
}
