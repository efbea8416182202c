//! Hashes of the engines' files, and whether the files still have them.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use data_encoding::HEXLOWER;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Manifest;
use crate::tournament::Error;

pub fn hash_of(bytes: impl AsRef<[u8]>) -> String {
    HEXLOWER.encode(&Sha256::digest(bytes))
}

pub fn hash_file(path: &Path) -> io::Result<String> {
    let (mut file, mut hash) = (BufReader::with_capacity(1 << 16, File::open(path)?), Sha256::new());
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

/// Of a file, or of the names, sizes and hashes of the files below a folder. None if it cannot be read.
pub fn hash_path(path: &Path) -> Option<String> {
    if path.is_file() {
        return hash_file(path).ok();
    }
    let (mut files, mut listing) = (Vec::new(), String::new());
    list_files(path, &mut files).ok()?;
    files.sort();
    for file in files {
        let steps: Vec<_> = file.strip_prefix(path).ok()?.iter().map(|step| step.to_string_lossy()).collect();
        listing += &format!("{}{}{}", steps.join("/"), file.metadata().ok()?.len(), hash_file(&file).ok()?);
    }
    Some(hash_of(listing))
}

fn mismatches(engine: &Value) -> Vec<Value> {
    let (paths, hashes) = (&engine["resolved_paths"], &engine["bytes_hash"]);
    let options = hashes["path_options"].as_object().into_iter().flatten();
    let options = options.map(|(option, hash)| (Some(option), &paths["path_options"][option], hash));
    let files = [(None, &paths["engine_path"], &hashes["engine_binary_sha256"])].into_iter().chain(options);
    let check = |(option, path, expected): (Option<&String>, &Value, &Value)| {
        let (expected, actual) =
            (expected.as_str()?, path.as_str().and_then(|path| hash_path(Path::new(path))));
        let reason =
            if option.is_some() { "path_option_sha256_mismatch" } else { "engine_binary_sha256_mismatch" };
        let mut failure = json!({ "engine": engine["name"], "path": path, "reason": reason, "expected": expected, "actual": actual });
        option.into_iter().for_each(|option| failure["option"] = json!(option));
        (actual.as_deref() != Some(expected)).then_some(failure)
    };
    files.filter_map(check).collect()
}

/// The report of `results verify-provenance`. Its `unverified` names the engines that have no hash.
pub fn verify_provenance(folder: &Path) -> Result<Value, Error> {
    let manifest = Manifest::read(folder)?;
    let (mut failures, mut unverified) = (Vec::new(), Vec::new());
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
                    && engine["builtin"].is_null()
                {
                    unverified.push(&engine["name"]);
                }
                failures.extend(mismatches(engine));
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
