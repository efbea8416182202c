//! Names that Komadai makes up for files.

use std::io::{self, ErrorKind};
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

/// The first of `name(1)`, `name(2)` and so on that is not taken.
pub fn free_name<T>(name: impl Fn(usize) -> T, is_taken: impl Fn(&T) -> bool) -> T {
    (1..).map(name).find(|name| !is_taken(name)).expect("there are more numbers than names")
}

/// Has `create` make the first of `path(1)`, `path(2)` and so on that is not there. Since `create` fails on one
/// that is, as `File::create_new` and `fs::create_dir` do, two programs never get the same.
pub fn create_free<T>(
    path: impl Fn(usize) -> PathBuf,
    create: impl Fn(&Path) -> io::Result<T>,
) -> io::Result<(PathBuf, T)> {
    let mut number = 1;
    loop {
        let path = path(number);
        match create(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return Ok((path, created?)),
        }
    }
}

/// `text` with none of the characters that some file system forbids, and not too long for any.
pub fn safe_name(text: &str) -> String {
    let is_forbidden = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    text[..text.floor_char_boundary(200)].replace(is_forbidden, "_")
}

/// The first `longest` characters of `text`, with `_` for each that a shell might not take as it is.
pub fn plain_name(text: &str, longest: usize) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    text.chars().take(longest).map(plain).collect()
}

/// The words of `text` joined by `-`, for one part of a name whose parts are joined by `_`.
pub fn slug(text: &str, longest: usize) -> String {
    let words: Vec<_> =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(longest).collect()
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

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_name_that_is_taken_gives_way_to_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let path = |number| numbered(&folder.path().join("run"), number, "");

        for name in ["run", "run (2)"] {
            let (made, ()) = create_free(path, |path| fs::create_dir(path)).unwrap();
            assert_eq!(made, folder.path().join(name));
        }

        assert_eq!(free_name(path, |path| path.exists()), folder.path().join("run (3)"));
    }

    #[test]
    fn no_name_leads_out_of_its_folder() {
        let text = "../水匠 5:b_c";
        assert_eq!(safe_name(text), ".._水匠 5_b_c");
        assert_eq!(plain_name(text, 9), "___水匠_5_b");
        assert_eq!(slug(text, 24), "水匠-5-b-c");
    }
}
