//! Reads a record or a text from the disk, refusing one that is too large before all of it is loaded.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::{FileError, explain};
use crate::record::{self, MAX_BYTES, ReadError, Reading};
use crate::text;

/// The largest text that is read. The settings of a hundred engines take about one megabyte.
pub const LARGEST_TEXT_MB: u64 = 32;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{}", explain(.0))]
    Io(#[from] io::Error),
    #[error(transparent)]
    Record(#[from] ReadError),
}

pub fn read_record(path: &Path) -> Result<Reading, OpenError> {
    // Windows says of a folder only that access is denied.
    let file = File::open(path)
        .map_err(|error| if path.is_dir() { ErrorKind::IsADirectory.into() } else { error })?;
    let length = file.metadata()?.len();
    read_record_from(file, length)
}

/// `length` is what the source is expected to hold, or 0 if that is unknown.
pub fn read_record_from(source: impl Read, length: u64) -> Result<Reading, OpenError> {
    if length > MAX_BYTES as u64 {
        return Err(ReadError::TooLarge.into());
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(record::read(&bytes)?)
}

/// A file of settings, in whichever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let most = LARGEST_TEXT_MB << 20;
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(FileError::reading(path))?;
    file.take(most + 1).read_to_end(&mut bytes).map_err(FileError::reading(path))?;
    if bytes.len() as u64 > most {
        return Err(FileError::TooLarge { path: path.to_owned(), most_mb: LARGEST_TEXT_MB });
    }
    Ok(text::decode(&bytes).0.into_owned())
}
