//! Finds and opens the records that a command is given.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use crate::record::{self, Format, MAX_BYTES, ReadError, Reading};
use crate::tr;

/// A file to read, or `-` for standard input.
pub struct RecordFile {
    pub path: PathBuf,
    /// Its path below the folder in which it was found, or else its name.
    pub name: PathBuf,
    /// Why a folder gave no files.
    trouble: Option<String>,
}

impl RecordFile {
    fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    fn bytes(&self) -> io::Result<Option<Vec<u8>>> {
        let (source, length): (Box<dyn Read>, _) = if self.is_stdin() {
            (Box::new(io::stdin()), 0)
        } else {
            let file = File::open(&self.path)?;
            let length = file.metadata()?.len();
            (Box::new(file), length)
        };
        if length > MAX_BYTES as u64 {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(length as usize + 1);
        source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    pub fn open(&self) -> Result<Reading, String> {
        self.trouble.clone().map_or(Ok(()), Err)?;
        let bytes = self.bytes().map_err(|error| error.to_string())?;
        bytes
            .map_or(Err(ReadError::TooLarge), |bytes| record::read(&bytes))
            .map_err(|error| error.to_string())
    }

    /// Tells of something wrong with this file on standard error.
    pub fn report(&self, progress: &ProgressBar, message: &str) {
        progress.suspend(|| super::remark(format_args!("{}: {message}", self.path.display())));
    }
}

/// Adds the files below `folder` that are named as records. Hidden ones and links to folders are passed over.
fn search(folder: &Path, name: &Path, found: &mut Vec<RecordFile>) {
    let mut entries = match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Ok(entries) => entries,
        Err(error) => {
            return found.push(RecordFile {
                path: folder.into(),
                name: name.into(),
                trouble: Some(error.to_string()),
            });
        }
    };
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let (path, name) = (entry.path(), name.join(entry.file_name()));
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            search(&path, &name, found);
        } else if Format::from_path(&path).is_some() {
            found.push(RecordFile { path, name, trouble: None });
        }
    }
}

/// The files that `paths` name, and the records in the folders that they name.
pub fn find(paths: &[PathBuf]) -> Vec<RecordFile> {
    let mut found = Vec::new();
    for path in paths {
        let (before, is_folder) = (found.len(), path.is_dir());
        if is_folder {
            search(path, Path::new(""), &mut found);
        }
        if found.len() == before {
            let name = path.file_name().filter(|&name| name != "-").unwrap_or("record".as_ref()).into();
            found.push(RecordFile {
                path: path.clone(),
                name,
                trouble: is_folder.then(|| tr!("files-none-in-folder")),
            });
        }
    }
    found
}

/// Fails if any of `files` has.
pub fn verdict(failed: usize, files: &[RecordFile]) -> anyhow::Result<()> {
    anyhow::ensure!(failed == 0, tr!("files-failed", failed = failed, count = files.len()));
    Ok(())
}

/// A bar on standard error, shown on a terminal when there are many files.
pub fn progress(files: &[RecordFile]) -> ProgressBar {
    if files.len() > 20 { ProgressBar::new(files.len() as u64) } else { ProgressBar::hidden() }
}
