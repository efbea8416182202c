//! Notices when this program itself stood still, so that no player is charged for it.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::{Timer, lock};

const BEAT: Duration = Duration::from_millis(25);

/// A beat this late may have delayed the reading of a move.
const HICCUP: Duration = Duration::from_millis(5);

const MOST_STALLS: usize = 1024;

/// The stalls of one thread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lag {
    pub events: u64,
    pub longest: Duration,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WatchdogReport {
    /// Of the thread that runs the games.
    pub games: Lag,
    /// Of a thread that only sleeps, and so stalls with the whole program or machine.
    pub idle: Lag,
    /// Stalls that were forgotten while a game may have needed them.
    pub dropped: u64,
}

pub struct Watchdog {
    log: Mutex<StallLog>,
    stall: Notify,
}

/// Tells one timekeeper of each stall once.
pub(crate) struct Stalls {
    watchdog: Arc<Watchdog>,
    told_until: Instant,
    /// No stall can have ended before then, so the watchdog is not asked.
    next_look: Instant,
}

struct StallLog {
    beaten: Instant,
    stalls: VecDeque<Range<Instant>>,
    hiccup: Range<Instant>,
    /// The end of the last stall that was forgotten.
    forgotten: Option<Instant>,
    report: WatchdogReport,
}

impl Lag {
    fn note(&mut self, lag: Duration) {
        self.events += u64::from(lag >= Watchdog::THRESHOLD);
        self.longest = self.longest.max(lag);
    }
}

impl StallLog {
    fn new(now: Instant) -> Self {
        Self {
            beaten: now,
            stalls: VecDeque::new(),
            hiccup: now..now,
            forgotten: None,
            report: WatchdogReport::default(),
        }
    }

    /// Tells whether a stall has ended.
    fn beat(&mut self, now: Instant) -> bool {
        let now = now.max(self.beaten);
        let gap = std::mem::replace(&mut self.beaten, now)..now;
        let lag = (now - gap.start).saturating_sub(BEAT);
        self.report.games.note(lag);
        if lag >= Watchdog::THRESHOLD {
            if self.stalls.len() == MOST_STALLS {
                self.forgotten = self.stalls.pop_front().map(|stall| stall.end);
            }
            self.stalls.push_back(gap);
        } else if lag >= HICCUP {
            self.hiccup = gap;
        }
        lag >= Watchdog::THRESHOLD
    }

    fn stalled(&mut self, since: Instant) -> Option<Duration> {
        if self.forgotten > Some(since) {
            self.report.dropped += 1;
            return None;
        }
        let overlapping = self.stalls.iter().rev().take_while(|stall| stall.end > since);
        Some(overlapping.map(|stall| stall.end - stall.start.max(since)).sum())
    }
}

impl Watchdog {
    /// A lag of this length is a stall.
    pub const THRESHOLD: Duration = Duration::from_millis(200);

    /// Watches the tokio runtime that it is called on, until it is dropped.
    pub fn start() -> Arc<Self> {
        let watchdog =
            Arc::new(Self { log: Mutex::new(StallLog::new(Instant::now())), stall: Notify::new() });
        let for_task = Arc::downgrade(&watchdog);
        let for_thread = Arc::downgrade(&watchdog);
        tokio::spawn(async move {
            let mut timer = Timer::default();
            while for_task.upgrade().map(|watchdog| watchdog.beat(Instant::now())).is_some() {
                timer.sleep(BEAT).await;
            }
        });
        // Its figures are only reported, so games can do without it.
        let _ = thread::Builder::new().name("watchdog".into()).spawn(move || {
            loop {
                let due = Instant::now() + BEAT * 4;
                thread::sleep(BEAT * 4);
                let Some(watchdog) = for_thread.upgrade() else { break };
                lock(&watchdog.log).report.idle.note(due.elapsed());
            }
        });
        watchdog
    }

    fn beat(&self, now: Instant) {
        if lock(&self.log).beat(now) {
            self.stall.notify_waiters();
        }
    }

    /// Waits for the end of the next stall.
    pub async fn next_stall(&self) {
        self.stall.notified().await;
    }

    /// How long we have stalled in the time `since`, unless that is no longer known.
    pub fn stalled(&self, since: Instant) -> Option<Duration> {
        self.stalled_between(since, Instant::now())
    }

    fn stalled_between(&self, since: Instant, now: Instant) -> Option<Duration> {
        // After a stall a game may run before the heartbeat does.
        self.beat(now);
        lock(&self.log).stalled(since)
    }

    /// The length of a lag, too short to be a stall, that has ended `since`.
    pub fn hiccup(&self, since: Instant) -> Duration {
        let hiccup = lock(&self.log).hiccup.clone();
        if hiccup.end > since { hiccup.end - hiccup.start } else { Duration::ZERO }
    }

    pub fn report(&self) -> WatchdogReport {
        lock(&self.log).report
    }
}

impl Stalls {
    pub fn new(watchdog: Arc<Watchdog>) -> Self {
        let now = Instant::now();
        Self { watchdog, told_until: now, next_look: now }
    }

    /// How long we have stalled between the last call and `now`, if at all.
    pub fn take(&mut self, now: Instant) -> Option<Duration> {
        if now < self.next_look {
            return None;
        }
        self.next_look = now + Duration::from_millis(1);
        let since = std::mem::replace(&mut self.told_until, now);
        self.watchdog.stalled_between(since, now).filter(|stall| !stall.is_zero())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stall_counts_for_its_overlap_even_before_the_next_beat() {
        let start = Instant::now();
        let watchdog = Watchdog { log: Mutex::new(StallLog::new(start)), stall: Notify::new() };
        let at = |ms| start + Duration::from_millis(ms);
        for beat in 1..=4 {
            watchdog.beat(at(beat * 25));
        }
        assert_eq!(watchdog.stalled_between(start, at(110)), Some(Duration::ZERO));
        assert_eq!(watchdog.stalled_between(start, at(1110)), Some(Duration::from_secs(1)));
        assert_eq!(watchdog.stalled_between(at(1010), at(1120)), Some(Duration::from_millis(100)));

        for second in 2..2000 {
            watchdog.beat(at(second * 1000));
        }
        assert_eq!(watchdog.stalled_between(start, at(1_999_010)), None);
    }
}
