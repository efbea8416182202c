//! A run that is shown from its folder, where it may be going on, be resumed, or give way to another.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::Error;
use crate::compat::files::{Manifest, read_run};
use crate::results::{RunView, Snapshot};

pub struct ServedFolder {
    path: PathBuf,
    run: String,
    snapshot: Arc<Snapshot>,
    next_reading: Instant,
}

/// What tells a run from another in the same folder.
fn run_of(manifest: &Manifest) -> String {
    format!(
        "{} {}",
        manifest.created_at.as_deref().unwrap_or_default(),
        manifest.hashes.resume_hash.as_deref().unwrap_or_default()
    )
}

impl ServedFolder {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let began = Instant::now();
        let (snapshot, manifest) = read_run(path)?;
        // Reading a long run takes time, which its games need more.
        let next_reading = began + Duration::from_secs(2).max(began.elapsed() * 50);
        Ok(Self { path: path.to_owned(), run: run_of(&manifest), snapshot: Arc::new(snapshot), next_reading })
    }

    pub fn look(&mut self) -> Result<RunView, Error> {
        let manifest = self.snapshot.folder.as_deref().map(Manifest::read).transpose()?;
        let is_replaced = manifest.is_some_and(|manifest| run_of(&manifest) != self.run);
        if is_replaced || self.next_reading <= Instant::now() {
            *self = Self::read(&self.path)?;
        }
        Ok(RunView { run_id: self.run.clone(), snapshot: self.snapshot.clone(), live: Vec::new() })
    }
}
