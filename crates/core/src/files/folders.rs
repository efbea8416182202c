//! What is in a folder, and below it.

use std::io;
use std::path::{Path, PathBuf};

/// A folder that a [`walk`] could not read. The walk goes on without it.
#[derive(Debug)]
pub struct WalkError {
    pub folder: PathBuf,
    pub cause: io::Error,
}

/// The files and folders that are directly in `folder`, sorted.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        paths.push(entry?.path());
    }
    paths.sort();
    Ok(paths)
}

/// What is directly in `folder`, with whether each is a folder. The first name comes last.
fn stacked(folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
    let mut entries = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        entries.push((entry.path(), entry.file_type().is_ok_and(|kind| kind.is_dir())));
    }
    entries.sort_unstable_by(|(a, _), (b, _)| b.as_os_str().cmp(a.as_os_str()));
    Ok(entries)
}

/// The files in `root`, and in those folders below it that it `enters`, sorted. A folder is read only when its files
/// are asked for. A link counts as a file, whatever it leads to, so there is no loop.
pub fn walk<F: FnMut(&Path) -> bool>(
    root: &Path,
    mut enters: F,
) -> impl Iterator<Item = Result<PathBuf, WalkError>> + use<F> {
    let root = root.to_owned();
    let mut waiting = vec![(root.clone(), true)];
    std::iter::from_fn(move || {
        loop {
            let (path, is_folder) = waiting.pop()?;
            if !is_folder {
                return Some(Ok(path));
            }
            if path == root || enters(&path) {
                match stacked(&path) {
                    Ok(entries) => waiting.extend(entries),
                    Err(cause) => return Some(Err(WalkError { folder: path, cause })),
                }
            }
        }
    })
}

/// Whether its name begins with a dot, as that of the `._NAME` which macOS leaves beside a file does.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::write_copy;

    #[test]
    fn a_walk_finds_the_files_of_the_folders_that_it_enters() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        for name in ["b.kif", "a/deep/c.kif", ".git/d.kif"] {
            write_copy(&root.join(name), b"").unwrap();
        }

        let found: Vec<_> = walk(root, |folder| !is_hidden(folder)).map(Result::unwrap).collect();

        assert_eq!(found, [root.join("a/deep/c.kif"), root.join("b.kif")]);
        assert_eq!(list(root).unwrap(), [".git", "a", "b.kif"].map(|name| root.join(name)));
    }

    #[test]
    fn a_walk_names_the_folder_that_it_cannot_read() {
        let folder = tempfile::tempdir().unwrap();
        let missing = folder.path().join("missing");

        let errors: Vec<_> = walk(&missing, |_| true).map(|found| found.unwrap_err().folder).collect();

        assert_eq!(errors, [missing]);
    }
}
