//! Why a file cannot be read or written, in the user's language.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::tr;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("{}", tr!("file-unreadable", path = path.display(), cause = cause))]
    Read { path: PathBuf, cause: String },
    #[error("{}", tr!("file-unwritable", path = path.display(), cause = cause))]
    Write { path: PathBuf, cause: String },
    #[error("{}", tr!("file-too-large", path = path.display(), most = most_mb))]
    TooLarge { path: PathBuf, most_mb: u64 },
}

impl FileError {
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        |error| Self::Read { path: path.to_owned(), cause: explain(&error) }
    }

    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        |error| Self::Write { path: path.to_owned(), cause: explain(&error) }
    }
}

/// The cause of `error`, as the end of a sentence that has named the file.
pub fn explain(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => tr!("io-not-found"),
        ErrorKind::PermissionDenied => tr!("io-permission-denied"),
        ErrorKind::IsADirectory => tr!("io-is-a-folder"),
        ErrorKind::NotADirectory => tr!("io-not-a-folder"),
        ErrorKind::AlreadyExists => tr!("io-name-taken"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => tr!("io-disk-full"),
        ErrorKind::FileTooLarge => tr!("io-too-large"),
        ErrorKind::ReadOnlyFilesystem => tr!("io-read-only"),
        ErrorKind::InvalidFilename => tr!("io-bad-name"),
        ErrorKind::ResourceBusy | ErrorKind::ExecutableFileBusy => tr!("io-busy"),
        ErrorKind::UnexpectedEof => tr!("io-cut-short"),
        ErrorKind::OutOfMemory => tr!("io-no-memory"),
        _ if error.raw_os_error().is_some() => tr!("io-other", error = error),
        _ => error.to_string(),
    }
}
