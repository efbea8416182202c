//! What a tournament adds to a game: adjudication, and a watchdog that decides whose fault a timeout is.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Watchdog;
use crate::game::{Adjudicator, Outcome, TimeoutOrigin};
use crate::shogi::{ByColor, Color};

pub struct Supervision {
    pub adjudicator: Adjudicator,
    pub watchdog: Arc<Watchdog>,
    pub overtime: ByColor<Overtime>,
}

/// How late an engine's move may be, in place of the rules' grace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overtime {
    LosesAfter(Duration),
    DrawsAfter(Duration),
}

impl Overtime {
    pub(super) fn grace(self) -> Duration {
        let (Self::LosesAfter(grace) | Self::DrawsAfter(grace)) = self;
        grace
    }
}

impl Supervision {
    fn stalled(&self, during: Duration) -> Option<Duration> {
        self.watchdog.stalled(Instant::now().checked_sub(during)?)
    }

    /// The time to charge for a move that took `elapsed`: our own stalls are left out.
    pub(super) fn charge(&self, elapsed: Duration) -> Duration {
        match elapsed < Watchdog::THRESHOLD {
            true => elapsed,
            false => elapsed.saturating_sub(self.stalled(elapsed).unwrap_or_default()),
        }
    }

    /// `side` has used `elapsed` where it had `limit`. If it has `answered`, we may have been slow to read.
    pub(super) fn timeout(&self, side: Color, elapsed: Duration, limit: Duration, answered: bool) -> Outcome {
        let overrun = elapsed.saturating_sub(limit);
        let deadline = Instant::now().checked_sub(overrun).filter(|_| answered);
        let stalled = self.stalled(elapsed).map(|stalled| {
            stalled + deadline.map_or(Duration::ZERO, |deadline| self.watchdog.hiccup(deadline))
        });
        match (TimeoutOrigin::of(overrun, stalled), self.overtime[side]) {
            (TimeoutOrigin::EngineDeadline, Overtime::DrawsAfter(_)) => Outcome::tolerated_silence(side),
            (origin, _) => Outcome::timeout_from(side, origin),
        }
    }

    /// The outcome after `side` has let `stop` go unanswered, unless it simply loses.
    pub(super) fn silence(&self, side: Color, is_timed: bool) -> Option<Outcome> {
        if self.stalled(crate::usi::STOP_WAIT) != Some(Duration::ZERO) {
            return Some(Outcome::timeout_from(side, TimeoutOrigin::Unknown));
        }
        match self.overtime[side] {
            Overtime::DrawsAfter(_) => Some(Outcome::tolerated_silence(side)),
            Overtime::LosesAfter(_) => {
                (!is_timed).then(|| Outcome::timeout_from(side, TimeoutOrigin::Transport))
            }
        }
    }
}
