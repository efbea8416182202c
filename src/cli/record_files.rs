//! What a command says of the records that it is given.

use indicatif::ProgressBar;

pub use crate::service::record_files::{Folder, RecordFile, find, identity};
use crate::tr;

impl RecordFile {
    /// Tells of something wrong with this file on standard error.
    pub fn report(&self, progress: &ProgressBar, message: &str) {
        progress.suspend(|| super::remark(format_args!("{}: {message}", self.path.display())));
    }
}

/// Fails if any of `files` has.
pub fn verdict(failed: usize, files: &[RecordFile]) -> anyhow::Result<()> {
    anyhow::ensure!(failed == 0, tr!("files-failed", failed = failed, count = files.len()));
    Ok(())
}

/// A bar on standard error, shown on a terminal when there are many files.
pub fn progress(files: &[RecordFile]) -> ProgressBar {
    if files.len() > 20 { ProgressBar::new(files.len() as u64) } else { ProgressBar::hidden() }
}
