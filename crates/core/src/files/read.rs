//! Reads a record from the disk, refusing one that is too large before loading it.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::explain;
use crate::record::{self, MAX_BYTES, ReadError, Reading};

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
