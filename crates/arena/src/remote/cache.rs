//! A worker's files: checked against their hashes, and received if they are missing.
//!
//! Several workers may share one disk, so each file appears under its name in one step.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

use komadai_core::tr;

use super::wire::{RemoteFile, Setup};
use crate::Error;
use crate::hash::hash_file;

/// The files that must be sent. One that should be in place, and is not, is an error.
pub fn wanted(files: &[RemoteFile]) -> Result<Vec<usize>, Error> {
    let mut wanted = Vec::new();
    let mut seen = HashSet::new();
    for (index, file) in files.iter().enumerate() {
        let path = file.store.as_ref().unwrap_or(&file.path);
        if !seen.insert((path, &file.hash)) {
            continue;
        }
        match (hash_file(path), &file.store) {
            (Ok(hash), _) if hash == file.hash => {}
            (_, Some(_)) => wanted.push(index),
            (Ok(_), None) => return Err(Error(tr!("remote-file-differs", path = path.display()))),
            (Err(cause), None) => return Err(Error::reading(path)(cause)),
        }
    }
    Ok(wanted)
}

fn made_folder(file: &Path) -> io::Result<&Path> {
    let folder = file.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder).map(|()| folder)
}

fn store(file: &RemoteFile, path: &Path, input: &mut impl Read) -> io::Result<()> {
    let mut copy = tempfile::NamedTempFile::new_in(made_folder(path)?)?;
    io::copy(&mut input.take(file.size), &mut copy)?;
    if hash_file(copy.path())? != file.hash {
        return Err(io::Error::other(tr!("remote-file-damaged")));
    }
    #[cfg(unix)]
    copy.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(if file.is_executable {
        0o500
    } else {
        0o400
    }))?;
    Ok(copy.into_temp_path().persist(path)?)
}

fn link(stored: &Path, path: &Path) -> io::Result<()> {
    let folder = tempfile::tempdir_in(made_folder(path)?)?;
    let fresh = folder.path().join("link");
    fs::hard_link(stored, &fresh).and_then(|()| fs::rename(&fresh, path))
}

/// Reads the `wanted` files from `input`, and lays out every engine's folder.
pub fn receive(setup: &Setup, wanted: &[usize], input: &mut impl Read) -> Result<(), Error> {
    for file in wanted.iter().map(|&index| &setup.files[index]) {
        if let Some(path) = &file.store {
            store(file, path, input).map_err(Error::writing(path))?;
        }
    }
    for folder in &setup.folders {
        fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    }
    for RemoteFile { path, store, .. } in &setup.files {
        if let Some(stored) = store {
            link(stored, path).map_err(Error::writing(path))?;
        }
    }
    Ok(())
}
