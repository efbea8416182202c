//! The one play loop. A human game, a watched game and a tournament game differ only in who sits in the
//! two seats, and in who is listening.

mod event;
mod supervision;
mod table;

pub use event::timestamp;
pub use event::{Command, GameEvent, Listener};
pub use supervision::{Overtime, Supervision};
pub use table::{Player, Table};

pub use crate::engine::{Watchdog, WatchdogReport};
