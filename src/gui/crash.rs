//! A panic on any thread is logged, and closes the window in good order.
//!
//! The window's own thread unwinds, whichever thread panicked. That drops the [`App`](super::App), which copies
//! its tabs aside, saves its games and ends its engines.

use std::backtrace::Backtrace;
use std::fs::{self, File};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::config::Home;
use crate::tr;

static HAS_PANICKED: AtomicBool = AtomicBool::new(false);
static WINDOW: OnceLock<egui::Context> = OnceLock::new();

pub fn log_path(home: &Home) -> PathBuf {
    home.data.join("crash.log")
}

/// Runs `window`. After a panic, the error is what to tell the user.
pub fn guard(home: &Home, window: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
    let log = log_path(home);
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        usual(panic);
        // The usual hook has told the console, and there is nobody else.
        let _ = append(&log, panic);
        HAS_PANICKED.store(true, Ordering::Release);
        // On a thread of its own, since this one may hold egui's lock.
        let _ = std::thread::Builder::new().spawn(|| WINDOW.get().map(egui::Context::request_repaint));
    }));
    panic::catch_unwind(AssertUnwindSafe(window))
        .unwrap_or_else(|_| Err(tr!("crashed", log = log_path(home).display())))
}

/// Has a panic on another thread wake this window.
pub fn watch_over(ctx: &egui::Context) {
    let _ = WINDOW.set(ctx.clone());
}

pub fn has_happened() -> bool {
    HAS_PANICKED.load(Ordering::Acquire)
}

/// Unwinds this thread if another has panicked.
pub fn follow() {
    if has_happened() {
        panic::resume_unwind(Box::new(()));
    }
}

fn append(log: &Path, panic: &PanicHookInfo) -> io::Result<()> {
    log.parent().map_or(Ok(()), fs::create_dir_all)?;
    let version = env!("CARGO_PKG_VERSION");
    let system = std::env::consts::OS;
    let entry = format!(
        "{} Komadai {version} on {system}, thread {}\n{panic}\n{}\n",
        jiff::Timestamp::now(),
        std::thread::current().name().unwrap_or("unnamed"),
        Backtrace::force_capture()
    );
    File::options().create(true).append(true).open(log)?.write_all(entry.as_bytes())
}
