//! Downloads and archives: bytes from outside, within limits, with progress and a way to cancel.
//!
//! ```no_run
//! use std::ops::ControlFlow;
//!
//! let mut record = Vec::new();
//! let download = komadai_fetch::Download::new("https://example.org/game.kif", 1 << 20);
//! download.write_to(&mut record, &|_| ControlFlow::Continue(()))?;
//! # Ok::<(), komadai_fetch::DownloadError>(())
//! ```

mod archive;
mod download;
mod progress;

pub use archive::{ArchiveError, Unpacking, is_archive};
pub use download::{Download, DownloadError};
pub use progress::{Progress, Watcher};

pub static MESSAGES: komadai_core::i18n::Catalogue =
    komadai_core::catalogue!("../../..", "fetch", ["fetch"], &[&komadai_core::MESSAGES]);
