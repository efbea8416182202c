//! The one way in which a record is written, and the rule for the file that has its name.
//!
//! A file may be replaced by one that holds all that it does. Otherwise a name that Komadai derives gives way
//! to the next, and a name that the user typed is written once the old file is set aside.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{FileError, atomic, numbered, safe_name, write_atomically, write_copy};
use crate::record::{self, Format, MAX_BYTES, Record};
use crate::{review, tr};

/// Who chose the name of a file.
#[derive(Clone, Copy)]
pub enum SaveName<'a> {
    Typed(&'a Path),
    /// A name that a database refers to, and so must be as it is. It counts as typed, but the disk is not waited for,
    /// since the database can make the file again.
    Listed(&'a Path),
    /// The record was read from this file, or last written to it, and what it lacks now was taken out on purpose.
    /// If the file has been `modified` since, it is as if the name were typed. So it is if another engine's review
    /// has taken the place of the file's, which nobody takes out on purpose.
    Own {
        path: &'a Path,
        modified: Option<SystemTime>,
    },
    /// The first name from `stem` that is free or has the same games, unless it `is_reserved`.
    Derived {
        stem: &'a Path,
        is_reserved: &'a dyn Fn(&Path) -> bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub path: PathBuf,
    pub modified: Option<SystemTime>,
    /// Where the file that had this name is kept.
    pub set_aside: Option<PathBuf>,
}

impl<'a> SaveName<'a> {
    pub fn derived(stem: &'a Path) -> Self {
        Self::Derived { stem, is_reserved: &|_| false }
    }

    /// A name from `stem` that no file has.
    pub fn unused(stem: &'a Path) -> Self {
        Self::Derived { stem, is_reserved: &Path::exists }
    }
}

impl Saved {
    fn at(path: &Path, set_aside: Option<PathBuf>) -> Self {
        Self { path: path.to_owned(), modified: modified(path), set_aside }
    }

    /// What the user must be told of the file that was replaced.
    pub fn notice(&self) -> Option<String> {
        let copy = self.set_aside.as_ref()?;
        Some(tr!("file-set-aside", path = self.path.display(), copy = copy.display()))
    }
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

/// Writes `games` to one file, which `format` must allow. Files are set aside in the folder `aside`.
pub fn save(games: &[Record], format: Format, name: SaveName, aside: &Path) -> Result<Saved, FileError> {
    let (SaveName::Typed(path)
    | SaveName::Listed(path)
    | SaveName::Own { path, .. }
    | SaveName::Derived { stem: path, .. }) = name;
    let Some(bytes) = record::encode_all(games, format) else {
        let cause = tr!("file-holds-one-game", count = games.len(), format = format.label());
        return Err(FileError::Write { path: path.to_owned(), cause });
    };
    let is_edited = match name {
        SaveName::Typed(_) | SaveName::Listed(_) => false,
        SaveName::Own { modified: then, .. } => then.is_some() && then == modified(path),
        SaveName::Derived { stem, is_reserved } => return save_as_derived(&bytes, format, stem, is_reserved),
    };
    let keeps_review = |old: &[u8]| {
        !games.iter().any(review::is_reviewed) || holds(&bytes, old, |new, old| !review::overrules(new, old))
    };
    let successor = match content(path) {
        Content::None => Some(bytes.clone()),
        Content::Bytes(old) if is_edited && keeps_review(&old) || holds(&bytes, &old, Record::holds) => {
            record::with_asides(&bytes, format, &old)
        }
        Content::Bytes(_) | Content::Unknown => None,
    };
    let copy = if successor.is_some() { None } else { Some(set_aside(path, aside)?) };
    let write = if matches!(name, SaveName::Listed(_)) { write_copy } else { write_atomically };
    write(path, &successor.unwrap_or(bytes))?;
    Ok(Saved::at(path, copy))
}

fn save_as_derived(
    bytes: &[u8],
    format: Format,
    stem: &Path,
    is_reserved: &dyn Fn(&Path) -> bool,
) -> Result<Saved, FileError> {
    let mut copy = 0;
    loop {
        copy += 1;
        let path = numbered(stem, copy, format.extension());
        if is_reserved(&path) {
            continue;
        }
        if !path.exists() && atomic::create(&path, bytes)? {
            return Ok(Saved::at(&path, None));
        }
        if let Content::Bytes(old) = content(&path)
            && holds(bytes, &old, |new, old| new.is_same_game(old) && new.holds(old))
            && let Some(successor) = record::with_asides(bytes, format, &old)
        {
            if successor != old {
                write_atomically(&path, &successor)?;
            }
            return Ok(Saved::at(&path, None));
        }
    }
}

/// Has `write` replace a file that is no record, under a name that the user typed. Unless that changes nothing,
/// the old file is set aside.
pub fn write_typed<E: ToString>(
    path: &Path,
    aside: &Path,
    write: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<Saved, String> {
    let old = content(path);
    let mut copy = if old == Content::None {
        None
    } else {
        Some(set_aside(path, aside).map_err(|error| error.to_string())?)
    };
    let written = write(path);
    if let Some(needless) =
        copy.take_if(|_| written.is_err() || old != Content::Unknown && content(path) == old)
    {
        // One that stays does no harm.
        let _ = fs::remove_file(needless);
    }
    written.map(|()| Saved::at(path, copy)).map_err(|error| error.to_string())
}

/// Copies a file that is about to be replaced into the folder `aside`, and gives the copy's path.
pub fn set_aside(path: &Path, aside: &Path) -> Result<PathBuf, FileError> {
    atomic::check_writable(path)?;
    let mut old = File::open(path).map_err(FileError::reading(path))?;
    let [stem, extension] =
        [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    let stem = aside.join(format!("{}_{}", jiff::Zoned::now().strftime("%Y%m%d_%H%M%S"), safe_name(&stem)));
    fs::create_dir_all(aside).map_err(FileError::writing(aside))?;
    let mut number = 0;
    let (copy, mut file) = loop {
        number += 1;
        let copy = numbered(&stem, number, &extension);
        match File::create_new(&copy) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => break (copy, created.map_err(FileError::writing(aside))?),
        }
    };
    let mut write = || {
        file.set_permissions(old.metadata()?.permissions())?;
        io::copy(&mut old, &mut file)?;
        file.sync_data()
    };
    if let Err(error) = write() {
        // The old file stays where it is, and half a copy would only mislead.
        let _ = fs::remove_file(&copy);
        return Err(FileError::writing(&copy)(error));
    }
    Ok(copy)
}

#[derive(PartialEq)]
enum Content {
    /// There is no file, or an empty one, or a device.
    None,
    Bytes(Vec<u8>),
    Unknown,
}

fn content(path: &Path) -> Content {
    match fs::metadata(path) {
        Ok(file) if file.is_file() && file.len() > MAX_BYTES as u64 => Content::Unknown,
        Ok(file) if file.is_file() && file.len() > 0 => {
            fs::read(path).map_or(Content::Unknown, Content::Bytes)
        }
        _ => Content::None,
    }
}

/// Whether each game of the `old` file is `covered` by the one in its place in the `new`.
fn holds(new: &[u8], old: &[u8], covered: impl Fn(&Record, &Record) -> bool) -> bool {
    if new == old {
        return true;
    }
    let (Ok(new), Ok(old)) = (record::read(new), record::read(old)) else { return false };
    old.damage.is_empty()
        && old.games.len() <= new.games.len()
        && new.games.iter().zip(&old.games).all(|(new, old)| covered(new, old))
}
