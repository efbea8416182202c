//! Keeps Windows and macOS from going to sleep while engines work. The screen may still turn off.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, Thread};
use std::time::Duration;

/// Longer than an engine, or a server's connection, stays silent at work.
const QUIET: Duration = Duration::from_secs(300);

static HAS_WORKED: AtomicBool = AtomicBool::new(false);

/// Keeps the computer awake for some minutes more. It is cheap enough to call for every line.
pub fn stay_awake() {
    static KEEPER: OnceLock<Option<Thread>> = OnceLock::new();
    if cfg!(any(windows, target_os = "macos")) && !HAS_WORKED.swap(true, Ordering::Relaxed) {
        // On Windows the request belongs to the thread that makes it.
        let start = || Some(thread::Builder::new().name("awake".into()).spawn(keep).ok()?.thread().clone());
        if let Some(keeper) = KEEPER.get_or_init(start) {
            keeper.unpark();
        }
    }
}

fn keep() {
    loop {
        thread::park();
        // A system that refuses sleeps as it would have.
        #[cfg(any(windows, target_os = "macos"))]
        let _request = keepawake::Builder::default().idle(true).reason("A shogi engine is at work").create();
        while HAS_WORKED.swap(false, Ordering::Relaxed) {
            thread::sleep(QUIET);
        }
    }
}
