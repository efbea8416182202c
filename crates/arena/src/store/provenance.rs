//! Hashes of the engines' files, and whether the files still have them.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use data_encoding::HEXLOWER;
use komadai_runtime::engine::lock;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Manifest;
use super::inputs::{Input, PROGRAM, recorded};
use crate::Error;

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
pub fn list_files(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            list_files(&entry.path(), files)?;
        } else if entry.path().is_file() {
            files.push(entry.path());
        }
    }
    Ok(())
}

/// The files below `folder` in sorted order, each with its path from there.
fn named_files(folder: &Path) -> Option<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    list_files(folder, &mut files).ok()?;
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

/// The files of an engine in a manifest that have changed, beyond those that ShogiArena checks too.
fn changed_inputs(engine: &Value, digests: &Digests) -> Vec<Value> {
    let mut failures = Vec::new();
    for (label, Input { path, files }) in recorded(engine) {
        if label == PROGRAM || engine["bytes_hash"]["path_options"][&label].is_string() {
            continue;
        }
        let present = digests.listing(Path::new(&path));
        for name in differing(&files, &present) {
            failures.push(json!({
                "engine": engine["name"],
                "path": listed(Path::new(&path), name).display().to_string(),
                "reason": "input_sha256_mismatch",
                "expected": files.get(name),
                "actual": present.get(name),
                "option": label,
            }));
        }
    }
    failures
}

/// The changed files among those that ShogiArena checks: the program and the path options.
fn mismatches(engine: &Value, digests: &Digests) -> Vec<Value> {
    let paths = &engine["resolved_paths"];
    let hashes = &engine["bytes_hash"];
    let options = hashes["path_options"].as_object().into_iter().flatten();
    let options = options.map(|(option, hash)| (Some(option), &paths["path_options"][option], hash));
    let files = [(None, &paths["engine_path"], &hashes["engine_binary_sha256"])].into_iter().chain(options);
    let check = |(option, path, expected): (Option<&String>, &Value, &Value)| {
        let expected = expected.as_str()?;
        let actual = path.as_str().and_then(|path| digests.of_path(Path::new(path)));
        let reason =
            if option.is_some() { "path_option_sha256_mismatch" } else { "engine_binary_sha256_mismatch" };
        let mut failure = json!({ "engine": engine["name"], "path": path, "reason": reason, "expected": expected, "actual": actual });
        if let Some(option) = option {
            failure["option"] = json!(option);
        }
        (actual.as_deref() != Some(expected)).then_some(failure)
    };
    files.filter_map(check).collect()
}

/// The report of `results verify-provenance`. Its `unverified` names the engines that have no hash.
pub fn verify_provenance(folder: &Path) -> Result<Value, Error> {
    let manifest = Manifest::read(folder)?;
    let mut failures = Vec::new();
    let mut unverified = Vec::new();
    let digests = Digests::default();
    match manifest.0["engines"].as_array() {
        _ if !manifest.is_sealed() => {
            failures.push(json!({ "path": "manifest.status", "reason": "manifest_not_sealed" }))
        }
        None => failures.push(json!({ "path": "manifest.engines", "reason": "missing" })),
        Some(engines) => {
            for (index, engine) in engines.iter().enumerate() {
                if !engine.is_object() {
                    failures.push(
                        json!({ "path": format!("manifest.engines[{index}]"), "reason": "not_object" }),
                    );
                } else if engine["bytes_hash"]["engine_binary_sha256"].is_null()
                    && recorded(engine).is_empty()
                {
                    unverified.push(&engine["name"]);
                }
                failures.extend(mismatches(engine, &digests));
                failures.extend(changed_inputs(engine, &digests));
            }
        }
    }
    Ok(json!({
        "schema_version": 1,
        "run_dir": folder.display().to_string(),
        "ok": failures.is_empty(),
        "failures": failures,
        "unverified": unverified,
    }))
}
