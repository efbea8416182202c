//! Whole games on other machines.
//!
//! `ssh` or `srun` starts a worker on each remote instance. It plays the games that it is sent as the runner
//! plays its own, so the clocks run beside the engines, and tells their events. The runner hears those as if
//! the game were its own, and stores the game once it is whole. A game whose worker is lost is simply due again.
//!
//! A game between two instances is refereed by the runner. A worker then only starts the engine, and relays its lines.

mod cache;
mod connection;
mod game;
mod upload;
mod wire;
mod worker;
mod workers;

pub use self::worker::serve_as_worker;
pub use self::workers::Workers;
