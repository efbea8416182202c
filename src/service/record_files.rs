//! Finds and opens the records that a job is given, and names its results.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf, is_separator};

use crate::config::{read_record, read_record_from};
use crate::record::{Format, Reading};
use crate::tr;

/// A file to read, or `-` for standard input.
#[derive(Clone)]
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

    pub fn open(&self) -> Result<Reading, String> {
        self.trouble.clone().map_or(Ok(()), Err)?;
        let reading =
            if self.is_stdin() { read_record_from(io::stdin(), 0) } else { read_record(&self.path) };
        reading.map_err(|error| error.to_string())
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

/// A folder of results, in which no two get the same name and none replaces another's source.
pub struct Folder {
    path: PathBuf,
    taken: HashSet<String>,
}

/// What tells one file from another, also where the file system ignores case.
pub fn identity(path: &Path) -> String {
    path.canonicalize().as_deref().unwrap_or(path).to_string_lossy().to_lowercase()
}

impl Folder {
    fn new(path: &Path, sources: &[RecordFile]) -> Self {
        Self { path: path.to_owned(), taken: sources.iter().map(|file| identity(&file.path)).collect() }
    }

    /// The folder that `out` names, if it does. For many games, a new path with no record's extension does.
    pub fn named(out: &Path, sources: &[RecordFile], is_many: bool) -> Option<Self> {
        let is_folder = out.is_dir()
            || out.to_string_lossy().ends_with(is_separator)
            || is_many && !out.exists() && Format::from_path(out).is_none();
        is_folder.then(|| Self::new(out, sources))
    }

    /// Notes that a result has been written to `path`.
    pub fn take(&mut self, path: &Path) {
        self.taken.insert(identity(path));
    }

    /// The path for game `number` of `file`, which has none if it is the only one.
    pub fn place(&self, file: &RecordFile, number: Option<usize>, format: Format) -> PathBuf {
        let own = number.is_none().then(|| file.path.canonicalize().ok()).flatten();
        let mut stem = self.path.join(file.name.with_extension("")).into_os_string();
        stem.push(number.map(|number| format!("-{number}")).unwrap_or_default());
        let is_own = |path: &Path| own.is_some() && path.canonicalize().ok() == own;
        first_free(&stem, format, |path| is_own(path) || !self.taken.contains(&identity(path)))
    }
}

/// A path like `wanted`, but for `format`, that no file has.
pub fn vacant_place(wanted: &Path, format: Format) -> PathBuf {
    first_free(wanted.with_extension("").as_os_str(), format, |path| !path.exists())
}

fn first_free(stem: &OsStr, format: Format, is_free: impl Fn(&Path) -> bool) -> PathBuf {
    let mut copy = 1;
    loop {
        let mut path = stem.to_owned();
        path.push(if copy > 1 { format!(" ({copy}).") } else { ".".to_owned() } + format.extension());
        if is_free(path.as_ref()) {
            return path.into();
        }
        copy += 1;
    }
}
