//! Writes after which a file has its old bytes or its new ones, whatever happens half-way.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::{FileError, FileLock};

const PREFIX: &str = ".komadai-";
const SUFFIX: &str = ".tmp";
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// When the disk is waited for before a file gets its name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flush {
    Always,
    IfReplacing,
    Never,
}

/// Replaces the file at `path`, or creates it and its folder.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(path, filling(bytes), Flush::Always).map_err(FileError::writing(path))
}

/// As [`write_atomically`], for a file that can be made again. The disk is waited for only if an older file is
/// at stake, since that wait is nearly all the time that writing many small files takes.
pub fn write_copy(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(path, filling(bytes), Flush::IfReplacing).map_err(FileError::writing(path))
}

/// As [`write_atomically`], for more than memory holds: `fill` writes the new file.
pub fn write_streamed(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let mut fill = Some(fill);
    let fill_once = |file: &File| {
        // The lock tells another Komadai that this is no leftover. Some file systems have no locks.
        let _ = file.try_lock();
        fill.take().ok_or(ErrorKind::NotFound)?(file)?;
        file.sync_data()?;
        let _ = file.unlock();
        Ok(())
    };
    replace(path, fill_once, Flush::Never)
}

fn filling(bytes: &[u8]) -> impl FnMut(&File) -> io::Result<()> {
    move |mut file| file.write_all(bytes)
}

/// Writes a file unless its name is taken, and tells whether it did.
pub(super) fn create(path: &Path, bytes: &[u8]) -> Result<bool, FileError> {
    let put = |file: NamedTempFile| match file.persist_noclobber(path) {
        Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        persisted => persisted.map(|_| true).map_err(io::Error::from),
    };
    through_temporary(path, filling(bytes), put).map_err(FileError::writing(path))
}

/// Fails as writing `path` would, and leaves it as it is. For use before long work.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    let check = || match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Ok(()),
        Ok(old) if old.permissions().readonly() => Err(ErrorKind::PermissionDenied.into()),
        _ => through_temporary(path, filling(b"\n"), |_| Ok(())),
    };
    check().map_err(FileError::writing(path))
}

/// Fails as writing a new file in `folder` would.
pub fn check_writable_folder(folder: &Path) -> Result<(), FileError> {
    through_temporary(&folder.join("new"), filling(b"\n"), |_| Ok(())).map_err(FileError::writing(folder))
}

fn replace(path: &Path, mut fill: impl FnMut(&File) -> io::Result<()>, flush: Flush) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let path = match &old {
        None => path.to_owned(),
        // A device or a pipe is written to, not replaced.
        Some(old) if !old.is_file() => return fill(&File::create(path)?),
        // Renaming would get round the file's own protection.
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        // A link stays a link.
        Some(_) => fs::canonicalize(path)?,
    };
    through_temporary(&path, fill, |mut file| {
        if let Some(old) = &old {
            file.as_file().set_permissions(old.permissions())?;
        }
        if flush == Flush::Always || (flush == Flush::IfReplacing && old.is_some()) {
            file.as_file().sync_data()?;
        }
        rename_over(file.path(), &path)?;
        file.disable_cleanup(true);
        Ok(())
    })
}

/// On Windows `rename` replaces a file that is open, as tempfile's `persist` does not, unless the reader forbids
/// it. A virus scanner or OneDrive does that for a moment after each save.
fn rename_over(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION));
    let mut pause = Duration::from_millis(1);
    loop {
        match fs::rename(from, to) {
            Err(error) if cfg!(windows) && is_held(&error) && pause < LONGEST_PAUSE => thread::sleep(pause),
            result => return result,
        }
        pause *= 2;
    }
}

/// Has `put` give its name to a temporary file beside `path` that `fill` has written.
fn through_temporary<T>(
    path: &Path,
    mut fill: impl FnMut(&File) -> io::Result<()>,
    put: impl Fn(NamedTempFile) -> io::Result<T>,
) -> io::Result<T> {
    static TIDIED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    if !folder.is_dir() {
        fs::create_dir_all(folder).map_err(|error| {
            if error.kind() == ErrorKind::AlreadyExists { ErrorKind::NotADirectory.into() } else { error }
        })?;
    }
    {
        let mut tidied = TIDIED.lock().unwrap_or_else(PoisonError::into_inner);
        if tidied.insert(folder.to_owned()) {
            remove_leftovers(folder);
        }
    }
    let mut attempts_left = 10;
    loop {
        let file = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(folder, |path| File::create_new(path))?;
        // Not through `file`, whose errors name the temporary file.
        fill(file.as_file())?;
        attempts_left -= 1;
        match put(file) {
            // Another Komadai has just taken the file for a leftover.
            Err(error) if error.kind() == ErrorKind::NotFound && attempts_left > 0 => {}
            result => return result,
        }
    }
}

/// Removes the temporary files of writes that were killed. The first write to each folder does this.
pub fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
            && !FileLock::is_held(&entry.path()).unwrap_or(false)
        {
            // One that stays does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let names =
            fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn what_a_killed_write_left_goes_with_the_next() {
        let folder = tempfile::tempdir().unwrap();
        for name in [".komadai-a1B2c3.tmp", ".other.tmp"] {
            fs::write(folder.path().join(name), "half").unwrap();
        }

        write_atomically(&folder.path().join("a.kif"), b"whole").unwrap();

        assert_eq!(names(folder.path()), [".other.tmp", "a.kif"]);
    }

    #[test]
    fn a_file_that_a_scanner_holds_for_a_moment_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("将棋.kif");
        fs::write(&path, "old").unwrap();
        let mut options = File::options();
        // Others may read, and neither write nor delete.
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
        let held = options.read(true).open(&path).unwrap();
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(100));
            drop(held);
        });

        write_atomically(&path, b"new").unwrap();

        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(names(folder.path()), ["将棋.kif"]);
    }

    #[test]
    fn a_long_write_is_no_leftover_and_its_failure_leaves_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.db");
        let tidied_meanwhile = |mut file: &File| {
            remove_leftovers(folder.path());
            file.write_all(b"whole")
        };
        write_streamed(&path, tidied_meanwhile).unwrap();

        let full = |mut file: &File| file.write_all(b"half").and(Err(ErrorKind::StorageFull.into()));
        write_streamed(&path, full).unwrap_err();

        assert_eq!((fs::read(&path).unwrap(), names(folder.path())), (b"whole".into(), vec!["a.db".into()]));
    }

    #[test]
    fn a_check_leaves_nothing_and_names_what_is_in_the_way() {
        let folder = tempfile::tempdir().unwrap();
        check_writable(&folder.path().join("a.kif")).unwrap();
        assert_eq!(names(folder.path()), [""; 0]);

        fs::write(folder.path().join("file"), "").unwrap();
        let error = check_writable(&folder.path().join("file/a.kif")).unwrap_err();
        assert!(
            error.to_string().ends_with("a.kif cannot be written: a file stands where a folder is needed"),
            "{error}"
        );
    }
}
