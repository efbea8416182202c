//! The one play loop. A human game, a watched game and a tournament game differ only in who sits in the
//! two seats, and in who is listening.

mod event;
mod game_loop;
mod supervision;

pub use event::timestamp;
pub use event::{GameCommand, GameEvent, GameListener};
pub use game_loop::{GameLoop, Player};
pub use supervision::{Overtime, Supervision};

pub use crate::engine::{Watchdog, WatchdogReport};
