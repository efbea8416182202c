//! Hashes of files and folders.

use std::collections::{BTreeMap, HashMap};
use std::fs::{File, Metadata};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use data_encoding::HEXLOWER;
use komadai_runtime::engine::lock;
use sha2::{Digest, Sha256};

/// The hash of each file below a folder, by its path from there. A file lists itself under the empty name.
pub type Listing = BTreeMap<String, String>;

/// Reads each file once for as long as it stays untouched: engines share files, which may be gigabytes.
#[derive(Default)]
pub struct Digests(Mutex<HashMap<PathBuf, (Stamp, String)>>);

#[derive(Clone, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// A copy can keep the time of modification, but not this.
    #[cfg(unix)]
    changed: [i64; 2],
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            changed: [metadata.ctime(), metadata.ctime_nsec()],
        }
    }
}

pub fn hash_of(bytes: impl AsRef<[u8]>) -> String {
    HEXLOWER.encode(&Sha256::digest(bytes))
}

pub fn hash_file(path: &Path) -> io::Result<String> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hash = Sha256::new();
    while let bytes @ [_, ..] = file.fill_buf()? {
        hash.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(HEXLOWER.encode(&hash.finalize()))
}

/// Links to folders are not followed, so there is no loop.
pub fn list_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for found in komadai_core::files::walk(folder, |_| true) {
        let path = found.map_err(|error| error.cause)?;
        if path.is_file() {
            files.push(path);
        }
    }
    Ok(files)
}

/// The files below `folder` in sorted order, each with its path from there.
fn named_files(folder: &Path) -> Option<Vec<(String, PathBuf)>> {
    let mut files = list_files(folder).ok()?;
    files.sort();
    let named = |file: PathBuf| {
        let steps: Vec<_> =
            file.strip_prefix(folder).ok()?.iter().map(|step| step.to_string_lossy()).collect();
        Some((steps.join("/"), file))
    };
    files.into_iter().map(named).collect()
}

/// The file called `name` in the listing of `path`.
pub fn listed(path: &Path, name: &str) -> PathBuf {
    if name.is_empty() { path.to_owned() } else { path.join(name) }
}

/// The names that only one of the listings has, or that have other hashes.
pub fn differing<'a>(old: &'a Listing, new: &'a Listing) -> impl Iterator<Item = &'a String> {
    let added = new.keys().filter(|&name| !old.contains_key(name));
    old.keys().filter(|&name| old.get(name) != new.get(name)).chain(added)
}

impl Digests {
    /// None if it cannot be read.
    pub fn of_file(&self, path: &Path) -> Option<String> {
        let stamp = Stamp::of(&path.metadata().ok().filter(Metadata::is_file)?);
        if let Some((_, hash)) = lock(&self.0).get(path).filter(|(known, _)| *known == stamp) {
            return Some(hash.clone());
        }
        let hash = hash_file(path).ok()?;
        lock(&self.0).insert(path.to_owned(), (stamp, hash.clone()));
        Some(hash)
    }

    /// ShogiArena's hash: of a file, or of the names, sizes and hashes of the files below a folder.
    pub fn of_path(&self, path: &Path) -> Option<String> {
        if path.is_file() {
            return self.of_file(path);
        }
        let mut text = String::new();
        for (name, file) in named_files(path)? {
            text += &format!("{name}{}{}", file.metadata().ok()?.len(), self.of_file(&file)?);
        }
        Some(hash_of(text))
    }

    /// Empty if nothing is at `path`.
    pub fn listing(&self, path: &Path) -> Listing {
        let files = named_files(path).unwrap_or_else(|| vec![(String::new(), path.to_owned())]);
        files.into_iter().filter_map(|(name, file)| Some((name, self.of_file(&file)?))).collect()
    }
}
