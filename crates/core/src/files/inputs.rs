//! Finds and opens the records that a job is given.

use std::io;
use std::path::{Path, PathBuf, is_separator};

use super::{WalkError, explain, identity, is_hidden, read_record, read_record_from, walk};
use crate::record::{Format, Reading};
use crate::tr;

/// A file to read, or `-` for standard input.
#[derive(Clone)]
pub struct InputFile {
    pub path: PathBuf,
    /// Its path below the folder in which it was found, or else its name.
    name: PathBuf,
    /// Why a folder gave no files.
    trouble: Option<String>,
}

impl InputFile {
    pub fn open(&self) -> Result<Reading, String> {
        if let Some(trouble) = &self.trouble {
            return Err(trouble.clone());
        }
        let is_stdin = self.path == Path::new("-");
        let reading = if is_stdin { read_record_from(io::stdin(), 0) } else { read_record(&self.path) };
        reading.map_err(|error| error.to_string())
    }

    /// The path of its result in `folder`, with no extension. Only one of several games has a `number`.
    pub fn stem_in(&self, folder: &Path, number: Option<usize>) -> PathBuf {
        let mut stem = folder.join(self.name.with_extension("")).into_os_string();
        if let Some(number) = number {
            stem.push(format!("-{number}"));
        }
        stem.into()
    }
}

/// The files below `root` that are named as records, sorted. Hidden ones and links to folders are passed over.
fn search(root: &Path, passed_over: Option<PathBuf>) -> impl Iterator<Item = InputFile> {
    let name_of = move |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
    let is_wanted = move |path: &Path| {
        !is_hidden(path)
            && passed_over.as_ref().is_none_or(|other| !other.as_os_str().eq_ignore_ascii_case(name_of(path)))
    };
    walk(root, is_wanted.clone()).filter_map(move |file| match file {
        Ok(path) if is_wanted(&path) && Format::from_path(&path).is_some() => {
            Some(InputFile { name: name_of(&path), path, trouble: None })
        }
        Ok(_) => None,
        Err(WalkError { folder, cause }) => {
            Some(InputFile { name: name_of(&folder), path: folder, trouble: Some(explain(&cause)) })
        }
    })
}

/// The files that `paths` name, and the records in the folders that they name. The job's own `output` is not
/// among those.
pub fn find(paths: &[PathBuf], output: Option<&Path>) -> Vec<InputFile> {
    find_lazily(paths, output.map(identity)).collect()
}

/// As [`find`], for more files than memory should hold. `output` is an [`identity`].
pub fn find_lazily(paths: &[PathBuf], output: Option<PathBuf>) -> impl Iterator<Item = InputFile> {
    paths.iter().flat_map(move |path| {
        let inside = output.as_ref().and_then(|output| output.strip_prefix(identity(path)).ok());
        let is_folder = path.is_dir();
        let mut below = is_folder.then(|| search(path, inside.map(Path::to_owned))).into_iter().flatten();
        let first = below.next().unwrap_or_else(|| InputFile {
            path: path.clone(),
            name: path.file_name().filter(|&name| name != "-").unwrap_or("record".as_ref()).into(),
            trouble: is_folder.then(|| tr!("files-none-in-folder")),
        });
        std::iter::once(first).chain(below)
    })
}

/// Whether `out` names a folder. For many games, a new path with no record's extension does.
pub fn is_folder_for_results(out: &Path, is_many: bool) -> bool {
    out.is_dir()
        || out.to_string_lossy().ends_with(is_separator)
        || is_many && !out.exists() && Format::from_path(out).is_none()
}
