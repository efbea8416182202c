//! Playing one game on this machine: a [`GameSpec`](crate::game::GameSpec) goes into [`play_game`], and a
//! [`FinishedGame`](crate::game::FinishedGame) comes out. The director and a remote worker both play here.

mod game;
mod launcher;
mod loading;
mod process;
mod recorder;
mod reports;

pub use self::game::{Played, play_game};
pub use self::launcher::{Launcher, Warn};
pub use self::process::{EngineProcess, IdleEngines, Readiness};
pub use self::recorder::{Observer, Recorder};
pub use self::reports::quit_all;
