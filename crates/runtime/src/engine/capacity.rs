//! How many engines one program can run at once.

use std::io;

use tokio::runtime::{Builder, Runtime};

/// Three pipes, the guardian's, a handle on each of the two processes, a timer, and one to spare while it starts.
const FILES_OF_AN_ENGINE: u64 = 8;
const OTHER_FILES: u64 = 96;

/// More than a tournament can ask for, councils aside.
const MOST_ENGINES: u64 = 4096;

/// Raises the limit of open files as far as is allowed, and tells how many engines fit in it.
pub fn most_engines() -> usize {
    let wanted = MOST_ENGINES * FILES_OF_AN_ENGINE + OTHER_FILES;
    let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
    (files.saturating_sub(OTHER_FILES) / FILES_OF_AN_ENGINE) as usize
}

/// A runtime for engines to run on.
pub fn runtime() -> io::Result<Runtime> {
    Builder::new_current_thread()
        .enable_all()
        // A short interval keeps the times of arrival true while other engines flood their pipes.
        .event_interval(8)
        // On Windows each of an engine's pipes keeps a thread waiting.
        .max_blocking_threads(512 + 3 * most_engines())
        .build()
}
