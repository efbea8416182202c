//! Opens a library, and keeps any but a sound one of our version from being written to.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use komadai_core::files::explain;
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::catalogue::Catalogue;
use crate::error::{Fault, LibraryError};

/// `KMDL`, which tells a library from any other database.
const APPLICATION: i32 = 0x4b4d_444c;
const VERSION: i32 = 1;
/// How long another program may hold the library.
const PATIENCE: Duration = Duration::from_secs(60);

/// One connection, for one thread.
pub struct Library {
    connection: Connection,
    path: PathBuf,
    /// Whether the whole file is sound. It is found out before the first change, once for all threads.
    is_sound: Arc<OnceLock<bool>>,
    catalogue: Catalogue,
}

/// The application, the version, and the number of tables and indexes.
fn marks(connection: &Connection) -> rusqlite::Result<(i32, i32, i64)> {
    connection.query_row(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )
}

fn create(connection: &mut Connection) -> rusqlite::Result<()> {
    // SQLite does not wait for another program here, which is making the same change.
    match connection.pragma_update(None, "journal_mode", "wal") {
        Err(error) if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) => return Err(error),
        _ => {}
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if marks(&transaction)? == (0, 0, 0) {
        transaction.execute_batch(include_str!("schema.sql"))?;
        transaction.pragma_update(None, "application_id", APPLICATION)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
    }
    transaction.commit()
}

fn connect(path: &Path) -> rusqlite::Result<(Connection, i32, i32)> {
    let mut connection =
        Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI)?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(48);
    // Closing would write what a crashed program has left in the log.
    connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    if marks(&connection)? == (0, 0, 0) {
        create(&mut connection)?;
    }
    connection.execute_batch("PRAGMA cache_size = -32768; PRAGMA journal_size_limit = 33554432")?;
    let (application, version, _) = marks(&connection)?;
    Ok((connection, application, version))
}

impl Library {
    /// Opens the library at `path`, or makes one there.
    pub fn open(path: &Path) -> Result<Self, LibraryError> {
        let unusable = |error| LibraryError::Unusable(path.to_owned(), explain(&error));
        if path.is_dir() {
            return Err(unusable(std::io::ErrorKind::IsADirectory.into()));
        }
        // A relative name such as `:memory:` would mean something else to SQLite.
        let whole = std::path::absolute(path).map_err(unusable)?;
        whole.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(unusable)?;
        let path = path.to_owned();
        match connect(&whole).map_err(|error| Fault::from(error).in_file(&path))? {
            (connection, APPLICATION, VERSION) => {
                connection
                    .set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)
                    .map_err(|error| Fault::from(error).in_file(&path))?;
                Ok(Self { connection, path, is_sound: Arc::default(), catalogue: Catalogue::default() })
            }
            (_, APPLICATION, VERSION..) => Err(LibraryError::Newer(path)),
            _ => Err(LibraryError::NotALibrary(path)),
        }
    }

    pub(super) fn sharing_check(self, is_sound: Arc<OnceLock<bool>>) -> Self {
        Self { is_sound, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A number that differs once another connection has changed anything.
    pub fn outside_changes(&self) -> Result<i64, LibraryError> {
        self.reading(|sql| Ok(sql.pragma_query_value(None, "data_version", |row| row.get(0))?))
    }

    /// Runs `work` on the library as it is at one moment.
    pub(crate) fn reading<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, LibraryError> {
        let read = || work(&*self.connection.unchecked_transaction()?);
        read().map_err(|fault| fault.in_file(&self.path))
    }

    /// The same, with every game's summary.
    pub(crate) fn searching<T>(
        &mut self,
        work: impl FnOnce(&Connection, &Catalogue) -> Result<T, Fault>,
    ) -> Result<T, LibraryError> {
        let mut catalogue = std::mem::take(&mut self.catalogue);
        let result = self.reading(|sql| {
            catalogue.catch_up(sql)?;
            work(sql, &catalogue)
        });
        self.catalogue = catalogue;
        result
    }

    /// Makes all the changes of `work`, or none.
    pub(crate) fn writing<T>(
        &mut self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, LibraryError> {
        if self.is_sound.get().is_none() {
            let verdict: String =
                self.reading(|sql| Ok(sql.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?))?;
            self.is_sound.get_or_init(|| verdict == "ok");
        }
        if self.is_sound.get() == Some(&false) {
            return Err(LibraryError::Damaged(self.path.clone()));
        }
        let write = |connection: &mut Connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // A later Komadai may have taken the file over since it was opened.
            if transaction.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0))? != VERSION {
                return Ok(None);
            }
            let result = work(&transaction)?;
            transaction.commit()?;
            Ok(Some(result))
        };
        let written = write(&mut self.connection).map_err(|fault: Fault| fault.in_file(&self.path))?;
        written.ok_or_else(|| LibraryError::Newer(self.path.clone()))
    }
}

#[cfg(test)]
mod tests {
    use komadai_core::record::{NodeId, Record};

    use super::*;
    use crate::Filter;

    #[test]
    fn a_full_disk_refuses_the_change_and_keeps_the_rest() {
        let folder = tempfile::tempdir().unwrap();
        let mut library = Library::open(&folder.path().join("library.db")).unwrap();
        let id = library.add(&[Record::default()]).unwrap()[0].id();
        // It cannot be set below the present size.
        library.connection.pragma_update(None, "max_page_count", 1).unwrap();
        let mut large = Record::default();
        large[NodeId::ROOT].notes_mut().comment = (0..50_000).map(|number| format!("{number} ")).collect();

        let full = LibraryError::DiskFull(library.path.clone());
        assert_eq!(library.save(id, &Record::default(), &large), Err(full.clone()));
        large.headers.set("開始日時", "2027/01/02");
        assert_eq!(library.add(&[large]), Err(full));

        let mut library = Library::open(&library.path).unwrap();
        assert_eq!(library.select(&Filter::default()).unwrap().len(), 1);
        assert_eq!(library.record(id).unwrap(), Record::default());
    }
}
