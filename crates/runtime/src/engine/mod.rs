//! A child process driven by a [`Session`](komadai_core::usi::Session).
//!
//! An [`Engine`] belongs to the task that uses it, so a move crosses no channel. Other threads watch it,
//! and type to it, through its [`EngineHandle`].

mod capacity;
mod changes;
mod code_page;
mod console;
mod context;
mod council;
mod driver;
mod failure;
mod handle;
mod host;
mod lifecycle;
mod lines;
mod peer;
mod pinning;
mod pipe;
mod process;
mod raw;
mod relay;
mod requests;
mod ring;
mod seldom;
mod showing;
mod timer;
mod transcript;
mod tree;
mod watchdog;

pub use capacity::{most_engines, runtime};
pub use changes::Changes;
pub use console::{Channel, Console, ConsoleLine, Excerpt, Retention};
pub use context::{EngineContext, EngineNotice};
pub use driver::{Engine, EngineEvent};
pub use failure::EngineFailure;
pub use handle::{Anomaly, EngineHandle, EngineId, EngineState};
pub use host::{builtin_source, hosted_engine, set_builtin_source};
pub(crate) use raw::{RawEngine, RawOutput};
pub use relay::{Relay, RelayCall, Relayed, serve_relay};
pub(crate) use seldom::Seldom;
pub use timer::Timer;
pub use transcript::Transcript;
#[cfg(windows)]
pub use tree::CREATE_NO_WINDOW;
pub use tree::ProcessTree;
pub(crate) use watchdog::Stalls;
pub use watchdog::{Lag, Watchdog, WatchdogReport};

/// Locks `mutex`. What these locks guard is whole after each statement, so a panic elsewhere spoils nothing.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
