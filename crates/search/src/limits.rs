//! What ends a search: the limits of `go`, a share of the clock, and `stop`.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use komadai_core::shogi::{ByColor, Color, Move};

/// The first limit to be reached ends the search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// Each side's main time, without the increment for the coming move.
    pub time: ByColor<Option<Duration>>,
    pub increment: ByColor<Option<Duration>>,
    pub byoyomi: Option<Duration>,
    pub movetime: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// The moves to choose from; all, if none of these is legal.
    pub only: Vec<Move>,
}

/// How long to think about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// No iteration starts after this, if the best move is steady.
    pub usual: Duration,
    pub most: Duration,
}

impl Allowance {
    pub fn exactly(time: Duration) -> Self {
        Self { usual: time, most: time }
    }

    pub fn min(self, other: Self) -> Self {
        Self { usual: self.usual.min(other.usual), most: self.most.min(other.most) }
    }
}

impl Limits {
    /// For a search that is given no limit at all.
    const DEFAULT_TIME: Duration = Duration::from_secs(2);

    pub(super) fn has_clock(&self, turn: Color) -> bool {
        self.time[turn].or(self.increment[turn]).or(self.byoyomi).is_some()
    }

    fn share_of_clock(&self, turn: Color) -> Allowance {
        let [main, increment, byoyomi] =
            [self.time[turn], self.increment[turn], self.byoyomi].map(Option::unwrap_or_default);
        // Kept back for the pipes, and for a busy system that leaves the engine waiting.
        let margin = |time: Duration| (Duration::from_millis(60) + time / 20).min(Duration::from_millis(300));
        if !byoyomi.is_zero() {
            // Byoyomi cannot be saved up, so all of it that is safe is used.
            let safe = (main + byoyomi).saturating_sub(margin(byoyomi)).max(byoyomi / 4);
            let usual = if main.is_zero() { safe } else { main / 50 + byoyomi * 2 / 3 };
            return Allowance { usual, most: main / 8 + byoyomi }.min(Allowance::exactly(safe));
        }
        // With no increment, the reserve must also pay for passing all the remaining moves to and fro.
        let reserve = if increment.is_zero() { Duration::from_millis(500) } else { margin(increment) * 2 };
        let spare = main.saturating_sub(reserve);
        let safe = (main + increment).saturating_sub(margin(increment)).max(increment / 4);
        // Some GUIs credit the increment only after the move, so a part of it is always left.
        let share = Allowance { usual: spare / 60 + increment / 2, most: spare / 10 + increment * 3 / 4 };
        share.min(Allowance::exactly(safe))
    }

    /// The time for `turn`'s move, if time limits it.
    pub(super) fn allowance(&self, turn: Color) -> Option<Allowance> {
        let clock = self.has_clock(turn).then(|| self.share_of_clock(turn));
        let unlimited = clock.is_none() && self.nodes.is_none() && self.depth.is_none();
        let fixed = self.movetime.or(unlimited.then_some(Self::DEFAULT_TIME)).map(Allowance::exactly);
        clock.into_iter().chain(fixed).reduce(Allowance::min)
    }
}

/// How the thread that reads commands steers a running search.
#[derive(Default)]
pub struct Signals {
    stopped: AtomicBool,
    /// Unset while pondering and under `go infinite`.
    clock: OnceLock<(Instant, Option<Allowance>)>,
}

impl Signals {
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Release);
    }

    pub fn start_clock(&self, since: Instant, allowance: Option<Allowance>) {
        self.clock.get_or_init(|| (since, allowance));
    }

    /// Whether `bestmove` may be sent.
    pub fn wants_answer(&self) -> bool {
        self.stopped.load(Ordering::Acquire) || self.clock.get().is_some()
    }

    fn has_spent(&self, part: impl FnOnce(Allowance) -> Duration) -> bool {
        matches!(self.clock.get(), Some(&(since, Some(allowance))) if since.elapsed() >= part(allowance))
    }

    pub fn must_stop(&self) -> bool {
        self.stopped.load(Ordering::Acquire) || self.has_spent(|allowance| allowance.most)
    }

    /// Whether to begin no further iteration. A search that is `unsettled` gets twice the usual time.
    pub fn should_stop(&self, unsettled: bool) -> bool {
        self.must_stop() || self.has_spent(|allowance| allowance.usual * (1 + u32::from(unsettled)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn most(main: u64, increment: u64, byoyomi: u64) -> u64 {
        let [main, increment, byoyomi] = [main, increment, byoyomi].map(Duration::from_millis).map(Some);
        let time = ByColor::from_fn(|_| main);
        let increment = ByColor::from_fn(|_| increment);
        let limits = Limits { time, increment, byoyomi, ..Limits::default() };
        limits.allowance(Color::Black).unwrap().most.as_millis() as u64
    }

    #[test]
    fn every_clock_leaves_a_margin() {
        let times = [0, 1, 10, 100, 300, 1000, 10_000, 3_600_000];
        for (main, extra) in times.into_iter().flat_map(|main| times.map(|extra| (main, extra))) {
            let margin = ((main + extra) / 2).min(60);
            assert!(most(main, extra, 0) + margin <= main + extra, "{main} + {extra}");
            assert!(most(main, 0, extra) + margin <= main + extra, "{main}, then {extra}");
        }
    }

    #[test]
    fn most_of_a_long_byoyomi_is_used() {
        assert_eq!(most(0, 0, 10_000), 9_700);
    }

    #[test]
    fn sudden_death_lasts_a_long_game_with_a_millisecond_lost_on_each_move() {
        let left = (0..256).try_fold(1000u64, |left, _| left.checked_sub(most(left, 0, 0) + 1));
        assert!(left.is_some());
    }
}
