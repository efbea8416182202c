//! A folder for one installation's files. What a killed program has left goes when the next begins.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use crate::files::{self, FileLock};

const PREFIX: &str = ".installing-";
const LOCK: &str = ".lock";

pub struct Scratch {
    /// It is let go first, since Windows deletes no folder with an open file.
    _lock: FileLock,
    folder: TempDir,
}

impl Scratch {
    /// In `parent`, so that a finished file has only to be renamed.
    pub fn new(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        // No other program sees the folder before it is locked.
        let _turn = FileLock::wait(&parent.join(LOCK))?;
        for old in files::list(parent)? {
            let is_scratch = old.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX));
            if is_scratch && !FileLock::is_held(&old.join(LOCK)).unwrap_or(false) {
                // One that stays is tried again.
                let _ = fs::remove_dir_all(old);
            }
        }
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        Ok(Self { _lock: FileLock::wait(&folder.path().join(LOCK))?, folder })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}
