//! The one play loop. A human game, a watched game and a tournament game differ only in who sits in the
//! two seats, and in who is listening.
//!
//! The [`GameLoop`] has the position, the clocks and the referee. It tells a [`Seat`] when it is to move, hears
//! its [`SeatEvent`]s, and tells a [`GameListener`] what came of them.

mod commands;
mod engine_seat;
mod event;
mod game_loop;
mod human_seat;
mod seat;
mod state;
mod supervision;
mod take_back;
#[cfg(test)]
mod tests;

pub use engine_seat::EngineSeat;
pub use event::{GameCommand, GameEvent, GameListener, timestamp};
pub use game_loop::GameLoop;
pub use human_seat::HumanSeat;
pub use seat::{HumanAction, Seat, SeatEvent, SeatMove};
pub use state::GameState;
pub use supervision::{Overtime, Supervision};
pub use take_back::take_back_plies;

pub use crate::engine::{Watchdog, WatchdogReport};
