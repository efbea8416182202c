//! Names that Komadai makes up for files.

use std::path::{Path, PathBuf};

/// `stem.extension` for copy 1, then `stem (2).extension` and so on. A dot in `stem` is part of the name.
pub fn numbered(stem: &Path, copy: usize, extension: &str) -> PathBuf {
    let mut path = stem.as_os_str().to_owned();
    if copy > 1 {
        path.push(format!(" ({copy})"));
    }
    if !extension.is_empty() {
        path.push(format!(".{extension}"));
    }
    path.into()
}

/// `text` with none of the characters that some file system forbids, and not too long for any.
pub fn safe_name(text: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    text[..text.floor_char_boundary(200)].replace(is_forbidden, "_")
}

/// What tells one file from another, also where the file system ignores case or the file is yet to be made.
pub fn identity(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |known: &Path| Some(known.canonicalize().ok()?.join(absolute.strip_prefix(known).ok()?));
    let resolved: PathBuf =
        absolute.ancestors().find_map(resolve).as_ref().unwrap_or(&absolute).components().collect();
    if cfg!(any(windows, target_os = "macos")) {
        resolved.to_string_lossy().to_lowercase().into()
    } else {
        resolved
    }
}
