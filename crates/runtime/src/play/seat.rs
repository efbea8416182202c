//! One side of a game, whoever plays it.

use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use komadai_core::game::Outcome;
use komadai_core::record::Evaluation;
use komadai_core::shogi::{Color, Move};
use komadai_core::usi::SearchStats;

use super::GameState;
use crate::engine::Watchdog;

/// All that the play loop knows of a player. No method waits: an answer is returned if it is there, and
/// otherwise comes from [`Seat::poll`].
///
/// A seat times its own moves and may end the game, so one that stands for a server, or wraps another seat and
/// holds its move back until the server has timed it, is the authority on both.
pub trait Seat: Send {
    fn name(&self) -> String;

    /// Whether the user plays here, through [`Seat::act`].
    fn is_human(&self) -> bool {
        false
    }

    /// Whether the loop watches this side's flag. Otherwise the seat says when its time is up.
    fn is_timed_by_loop(&self) -> bool {
        false
    }

    /// Whether it alone ends the game, as a server does. Such a game cannot be paused or taken back.
    fn is_referee(&self) -> bool {
        false
    }

    /// How the game ends if the user leaves it now, where that is more than an interruption.
    fn forfeit(&self, _color: Color, _game: &GameState) -> Option<Outcome> {
        None
    }

    /// Gets ready for a game, and answers [`SeatEvent::Ready`]. The stalls that `watchdog` sees are nobody's time.
    fn prepare(&mut self, _watchdog: &Arc<Watchdog>) -> Option<SeatEvent> {
        Some(SeatEvent::Ready)
    }

    /// It is this side's turn. No clock runs until the seat answers [`SeatEvent::StartClock`].
    fn take_turn(&mut self, _game: &GameState) -> Option<SeatEvent> {
        Some(SeatEvent::StartClock)
    }

    /// Its next searches must leave `time` on the clock.
    fn spare(&mut self, _time: Duration) {}

    /// Begins afresh after a failure, and answers [`SeatEvent::Ready`].
    fn restart(&mut self) {}

    /// The move that it would play if it had to now.
    fn best_so_far(&self, _game: &GameState) -> Option<Move> {
        None
    }

    /// This side's clock has started.
    fn think(&mut self, _game: &GameState, _now: Instant) {}

    /// The user, who sits here and is on move, has done this.
    fn act(&mut self, _action: HumanAction, _game: &GameState, _now: Instant) -> Option<SeatEvent> {
        None
    }

    /// The user wants this side's move at once.
    fn hurry(&mut self, _now: Instant) {}

    /// This side's move has been played, and the opponent is on move.
    fn moved(&mut self, _game: &GameState) {}

    /// The game is paused, or moves are taken back: what the seat was working on is not wanted.
    fn halt(&mut self, _now: Instant) {}

    /// A game that had begun has ended. `color` is this side.
    fn game_over(&mut self, _color: Color, _game: &GameState, _outcome: &Outcome) {}

    /// Asked all the time, on either side's turn. `color` is this side.
    fn poll(&mut self, _color: Color, _game: &GameState, _cx: &mut Context<'_>) -> Poll<SeatEvent> {
        Poll::Pending
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HumanAction {
    Move(Move),
    Resign,
    Declare,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SeatEvent {
    Ready,
    /// The loop starts this side's clock, or lets it run on, and calls [`Seat::think`].
    StartClock,
    Moved(SeatMove),
    /// The loop decides whose fault it is. If the player `has_answered`, we may have been slow to read.
    OutOfTime {
        has_answered: bool,
    },
    /// Something went wrong that the game can bear, and the user is told.
    Problem(String),
    Ended(Outcome),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatMove {
    pub mv: Move,
    /// What the clock is charged.
    pub time: Duration,
    pub evaluation: Option<Evaluation>,
    /// Only for a move that comes from a search.
    pub search: Option<SearchStats>,
}

impl SeatMove {
    /// A move with nothing known of how it was found.
    pub fn new(mv: Move, time: Duration) -> Self {
        Self { mv, time, evaluation: None, search: None }
    }
}
