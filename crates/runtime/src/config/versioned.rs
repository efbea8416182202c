//! RON that says which version of its format it is in, so that an older file can be migrated and a newer one
//! is left alone.

use std::path::Path;

use komadai_core::files::{FileError, write_atomically};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

#[derive(Deserialize)]
struct Version {
    version: u32,
}

/// A file in an earlier version of its format.
#[derive(Clone, Copy)]
pub struct OlderFile<'a> {
    pub version: u32,
    text: &'a str,
}

/// Why versioned RON is not read.
#[derive(Debug)]
pub enum Unreadable {
    Damaged(String),
    Newer(u32),
}

impl OlderFile<'_> {
    /// The data as a `T`, which has the shape that the format had then.
    pub fn read<T: DeserializeOwned>(self) -> Result<T, Unreadable> {
        match ron::from_str::<Versioned<T>>(self.text) {
            Ok(file) => Ok(file.data),
            Err(error) => Err(Unreadable::Damaged(error.to_string())),
        }
    }
}

/// Reads `text`, whose format is at version `current`. Any earlier one goes through `migrate`.
pub(super) fn from_ron<'a, T: DeserializeOwned>(
    text: &'a str,
    current: u32,
    migrate: impl FnOnce(OlderFile<'a>) -> Result<T, Unreadable>,
) -> Result<T, Unreadable> {
    // Nearly every file is current, and is parsed only once.
    let version = match ron::from_str::<Versioned<T>>(text) {
        Ok(file) if file.version == current => return Ok(file.data),
        Ok(file) => file.version,
        Err(error) => match ron::from_str::<Version>(text) {
            Ok(Version { version }) if version != current => version,
            _ => return Err(Unreadable::Damaged(error.to_string())),
        },
    };
    if version > current { Err(Unreadable::Newer(version)) } else { migrate(OlderFile { version, text }) }
}

pub(super) fn write_ron(path: &Path, data: &impl Serialize, version: u32) -> Result<(), FileError> {
    let layout = ron::ser::PrettyConfig::new().depth_limit(6);
    let text = ron::ser::to_string_pretty(&Versioned { version, data }, layout)
        .map_err(|error| FileError::Write { path: path.to_owned(), cause: error.to_string() })?;
    write_atomically(path, (text + "\n").as_bytes())
}
