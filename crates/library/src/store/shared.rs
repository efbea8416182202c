//! A library for a program with several threads. Nothing is opened until it is needed.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::file::Library;
use crate::error::LibraryError;

#[derive(Clone)]
pub struct SharedLibrary(Arc<Shared>);

struct Shared {
    path: PathBuf,
    is_sound: Arc<OnceLock<bool>>,
    /// The one connection that holds every game's summary.
    searcher: Mutex<Option<Library>>,
    changes: AtomicU64,
}

impl SharedLibrary {
    pub fn at(path: PathBuf) -> Self {
        let (is_sound, searcher, changes) = Default::default();
        Self(Arc::new(Shared { path, is_sound, searcher, changes }))
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// A connection of the caller's own, which keeps no search waiting.
    pub fn connect(&self) -> Result<Library, LibraryError> {
        Ok(Library::open(&self.0.path)?.sharing_check(self.0.is_sound.clone()))
    }

    /// Searches take turns.
    pub fn search<T>(
        &self,
        work: impl FnOnce(&mut Library) -> Result<T, LibraryError>,
    ) -> Result<T, LibraryError> {
        let mut searcher = self.0.searcher.lock().unwrap_or_else(PoisonError::into_inner);
        match &mut *searcher {
            Some(library) => work(library),
            None => work(searcher.insert(self.connect()?)),
        }
    }

    pub fn change<T>(
        &self,
        work: impl FnOnce(&mut Library) -> Result<T, LibraryError>,
    ) -> Result<T, LibraryError> {
        let result = work(&mut self.connect()?);
        self.note_change();
        result
    }

    pub fn note_change(&self) {
        self.0.changes.fetch_add(1, Ordering::Relaxed);
    }

    /// What was found while this was lower may be out of date.
    pub fn changes(&self) -> u64 {
        self.0.changes.load(Ordering::Relaxed)
    }
}
