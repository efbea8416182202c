//! `results verify-provenance`: whether the engines' files still have the hashes in the manifest.

use std::path::Path;

use serde_json::{Value, json};

use super::manifest::{Input, Manifest, PROGRAM, recorded};
use crate::Error;
use crate::hash::{Digests, differing, listed};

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
    match &manifest.engines {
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
