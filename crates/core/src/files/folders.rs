//! What is in a folder, and below it.

use std::fs::ReadDir;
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

/// The files in `root`, and in those folders below it that it `enters`, in no order and only as they are asked
/// for. A link counts as a file, whatever it leads to, so there is no loop.
pub fn walk<F: FnMut(&Path) -> bool>(
    root: &Path,
    enters: F,
) -> impl Iterator<Item = Result<PathBuf, WalkError>> + use<F> {
    Walk { waiting: vec![root.to_owned()], open: None, enters }
}

/// Whether its name begins with a dot, as that of the `._NAME` which macOS leaves beside a file does.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

struct Walk<F> {
    waiting: Vec<PathBuf>,
    open: Option<(PathBuf, ReadDir)>,
    enters: F,
}

impl<F: FnMut(&Path) -> bool> Iterator for Walk<F> {
    type Item = Result<PathBuf, WalkError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Some((_, entries)) = &mut self.open else {
                let folder = self.waiting.pop()?;
                match folder.read_dir() {
                    Ok(entries) => self.open = Some((folder, entries)),
                    Err(cause) => return Some(Err(WalkError { folder, cause })),
                }
                continue;
            };
            match entries.next() {
                Some(Ok(entry)) if entry.file_type().is_ok_and(|kind| kind.is_dir()) => {
                    let folder = entry.path();
                    if (self.enters)(&folder) {
                        self.waiting.push(folder);
                    }
                }
                Some(Ok(entry)) => return Some(Ok(entry.path())),
                Some(Err(cause)) => {
                    let (folder, _) = self.open.take()?;
                    return Some(Err(WalkError { folder, cause }));
                }
                None => self.open = None,
            }
        }
    }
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

        let mut found: Vec<_> = walk(root, |folder| !is_hidden(folder)).map(Result::unwrap).collect();
        found.sort();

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
