//! Fingerprints the engine's source.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

/// A run with the built-in engine is resumed only by a program that was built from the same of these.
const ENGINE: [&str; 2] = ["src", "../../assets/openings.txt"];

fn hash_source(path: &Path, hasher: &mut DefaultHasher) -> std::io::Result<()> {
    if path.is_file() {
        std::fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let mut entries = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| hash_source(entry, hasher))
}

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for source in ENGINE {
        println!("cargo::rerun-if-changed={source}");
        hash_source(Path::new(source), &mut hasher)?;
    }
    println!("cargo::rustc-env=KOMADAI_ENGINE_SOURCE={:016x}", hasher.finish());
    Ok(())
}
