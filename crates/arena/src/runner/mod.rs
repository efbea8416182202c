//! A tournament while it runs.
//!
//! The director, on the service's thread, starts each game here or on a worker, and hands the finished games to the
//! writer. That stores them on a thread of its own, and only then counts them in the snapshot.

mod breaker;
mod director;
mod lifecycle;
mod preparation;
mod run;
mod state;
mod writer;

pub use self::run::Run;
pub use self::state::RunState;
