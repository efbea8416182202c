//! Fingerprints the built-in engine, and gives the programs for Windows their icon and version information.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

const ICON: &str = "icons/komadai.ico";

/// A run with the built-in engine is resumed only by a program that was built from the same of these.
const ENGINE: [&str; 2] = ["src/search", "assets/openings.txt"];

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

    println!("cargo::rerun-if-changed={ICON}");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    winresource::WindowsResource::new()
        .set_icon(ICON)
        .set("ProductName", "Komadai")
        // The task manager and "Open with" show this as the program's name.
        .set("FileDescription", "Komadai")
        .set("LegalCopyright", "Copyright (c) 2027 The Komadai authors")
        .compile()
}
