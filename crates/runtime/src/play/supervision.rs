//! What a tournament adds to a game: adjudication, and a watchdog that decides whose fault a timeout is.

use std::sync::Arc;
use std::time::{Duration, Instant};

use komadai_core::game::{Adjudicator, Outcome, TimeoutOrigin};
use komadai_core::shogi::{ByColor, Side};
use komadai_core::tr;

use crate::engine::Watchdog;

pub struct Supervision {
    pub adjudicator: Adjudicator,
    pub watchdog: Arc<Watchdog>,
    pub overtime: ByColor<Overtime>,
}

/// How late an engine's move may be, in place of the rules' grace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overtime {
    /// `longest_wait` bounds a search that has no clock.
    LosesAfter {
        grace: Duration,
        longest_wait: Duration,
    },
    DrawsAfter(Duration),
}

impl Overtime {
    pub fn grace(self) -> Duration {
        let (Self::LosesAfter { grace, .. } | Self::DrawsAfter(grace)) = self;
        grace
    }

    pub(super) fn longest_wait(self) -> Duration {
        let (Self::LosesAfter { longest_wait, .. } | Self::DrawsAfter(longest_wait)) = self;
        longest_wait
    }
}

impl Supervision {
    /// `side` is `overrun` late, stalls aside. If it has `answered`, we may have been slow to read.
    pub(super) fn timeout(&self, side: Side, overrun: Duration, answered: bool) -> Outcome {
        let deadline = Instant::now().checked_sub(overrun).filter(|_| answered);
        let hiccup = deadline.map_or(Duration::ZERO, |deadline| self.watchdog.hiccup(deadline));
        match (TimeoutOrigin::of(overrun, Some(hiccup)), self.overtime[side.color]) {
            (TimeoutOrigin::EngineDeadline, Overtime::DrawsAfter(_)) => Outcome::tolerated_silence(side),
            (origin, _) => Outcome::timeout_from(side, origin),
        }
    }

    /// `side` has no clock, and has not moved within the longest wait.
    pub(super) fn endless_search(&self, side: Side) -> Outcome {
        match self.overtime[side.color] {
            Overtime::DrawsAfter(_) => Outcome::tolerated_silence(side),
            Overtime::LosesAfter { longest_wait, .. } => Outcome {
                explanation: tr!(
                    "outcome-endless",
                    side = side.name(),
                    ms = longest_wait.as_millis().to_string()
                ),
                ..Outcome::timeout_from(side, TimeoutOrigin::Transport)
            },
        }
    }

    /// The outcome after `side` has let `stop` go unanswered, unless it simply loses.
    pub(super) fn silence(&self, side: Side, is_timed: bool) -> Option<Outcome> {
        match self.overtime[side.color] {
            Overtime::DrawsAfter(_) => Some(Outcome::tolerated_silence(side)),
            Overtime::LosesAfter { .. } => {
                (!is_timed).then(|| Outcome::timeout_from(side, TimeoutOrigin::Transport))
            }
        }
    }
}
