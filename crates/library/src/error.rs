//! What can keep a library from being read or written.

use std::path::{Path, PathBuf};

use komadai_core::tr;
use rusqlite::ErrorCode;

use self::LibraryError::*;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LibraryError {
    #[error("{}", tr!("library-not-one", path = .0.display()))]
    NotALibrary(PathBuf),
    #[error("{}", tr!("library-newer", path = .0.display()))]
    Newer(PathBuf),
    #[error("{}", tr!("library-damaged", path = .0.display()))]
    Damaged(PathBuf),
    #[error("{}", tr!("library-disk-full", path = .0.display()))]
    DiskFull(PathBuf),
    #[error("{}", tr!("library-busy", path = .0.display()))]
    Busy(PathBuf),
    #[error("{}", tr!("library-unusable", path = .0.display(), cause = .1))]
    Unusable(PathBuf, String),
    #[error("{}", tr!("library-no-such-game", id = .0))]
    NoSuchGame(u32),
}

/// A [`LibraryError`] that does not know its file yet.
#[derive(Debug)]
pub(crate) enum Fault {
    Sql(rusqlite::Error),
    Damaged,
    NoSuchGame(u32),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sql(error)
    }
}

impl From<postcard::Error> for Fault {
    fn from(_: postcard::Error) -> Self {
        Self::Damaged
    }
}

impl From<rusqlite::types::FromSqlError> for Fault {
    fn from(_: rusqlite::types::FromSqlError) -> Self {
        Self::Damaged
    }
}

impl Fault {
    pub fn in_file(self, path: &Path) -> LibraryError {
        let path = path.to_owned();
        match self {
            Self::Damaged => Damaged(path),
            Self::NoSuchGame(id) => NoSuchGame(id),
            Self::Sql(error) => match error.sqlite_error_code() {
                Some(ErrorCode::NotADatabase) => NotALibrary(path),
                Some(ErrorCode::DatabaseCorrupt) => Damaged(path),
                Some(ErrorCode::DiskFull) => DiskFull(path),
                Some(ErrorCode::DatabaseBusy) => Busy(path),
                _ => Unusable(path, error.to_string()),
            },
        }
    }
}
