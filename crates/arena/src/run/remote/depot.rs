//! A worker's files: checked against their hashes, and received if they are missing.
//!
//! Several workers may share one disk, so each file appears under its name in one step.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

use komadai_core::tr;

use super::wire::{Parcel, Setup};
use crate::Error;
use crate::store::hash_file;

/// The parcels that must be sent. One that should be in place, and is not, is an error.
pub fn wanted(parcels: &[Parcel]) -> Result<Vec<usize>, Error> {
    let mut wanted = Vec::new();
    let mut seen = HashSet::new();
    for (index, parcel) in parcels.iter().enumerate() {
        let path = parcel.store.as_ref().unwrap_or(&parcel.path);
        if !seen.insert((path, &parcel.hash)) {
            continue;
        }
        match (hash_file(path), &parcel.store) {
            (Ok(hash), _) if hash == parcel.hash => {}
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

fn store(parcel: &Parcel, path: &Path, input: &mut impl Read) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(made_folder(path)?)?;
    io::copy(&mut input.take(parcel.size), &mut file)?;
    if hash_file(file.path())? != parcel.hash {
        return Err(io::Error::other(tr!("remote-file-damaged")));
    }
    #[cfg(unix)]
    file.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(
        if parcel.is_executable { 0o500 } else { 0o400 },
    ))?;
    Ok(file.into_temp_path().persist(path)?)
}

fn link(stored: &Path, path: &Path) -> io::Result<()> {
    let folder = tempfile::tempdir_in(made_folder(path)?)?;
    let fresh = folder.path().join("link");
    fs::hard_link(stored, &fresh).and_then(|()| fs::rename(&fresh, path))
}

/// Reads the `wanted` parcels from `input`, and lays out every engine's folder.
pub fn receive(setup: &Setup, wanted: &[usize], input: &mut impl Read) -> Result<(), Error> {
    for parcel in wanted.iter().map(|&index| &setup.parcels[index]) {
        parcel.store.iter().try_for_each(|path| store(parcel, path, input).map_err(Error::writing(path)))?;
    }
    setup.folders.iter().try_for_each(|path| fs::create_dir_all(path).map_err(Error::writing(path)))?;
    setup.parcels.iter().try_for_each(|Parcel { path, store, .. }| {
        store.iter().try_for_each(|stored| link(stored, path).map_err(Error::writing(path)))
    })
}
