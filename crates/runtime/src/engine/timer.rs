//! A timer for the deadlines that are pending all the time that engines play.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use tokio::time::{Sleep, sleep};

use super::seldom::Seldom;

/// Its deadline may change with each poll. A later one, as each move brings, costs nothing until the old one passes.
#[derive(Default)]
pub struct Timer {
    /// Made at the first poll, which is on a runtime.
    alarm: Option<Seldom<Alarm>>,
    /// None once the alarm has rung.
    set_for: Option<Instant>,
}

enum Alarm {
    /// While one of tokio's own timers is pending, Linux starts and cancels another in each wait for an engine's line.
    #[cfg(target_os = "linux")]
    File(linux::TimerFile),
    Tokio(Pin<Box<Sleep>>),
}

impl Timer {
    pub async fn sleep(&mut self, time: Duration) {
        let due = Instant::now() + time;
        poll_fn(|cx| self.poll(cx, due)).await;
    }

    /// Ready once it is `due`.
    pub fn poll(&mut self, cx: &mut Context<'_>, due: Instant) -> Poll<()> {
        let alarm = self.alarm.get_or_insert_with(|| Seldom::new(Alarm::new()));
        loop {
            if self.set_for.is_none_or(|set_for| due < set_for) {
                alarm.source().set(due);
                self.set_for = Some(due);
            }
            ready!(alarm.poll(cx, Alarm::poll));
            self.set_for = None;
            if due <= Instant::now() {
                return Poll::Ready(());
            }
        }
    }
}

impl Alarm {
    fn new() -> Self {
        // A deadline must hold even when the program has run out of files.
        #[cfg(target_os = "linux")]
        if let Ok(file) = linux::TimerFile::new() {
            return Self::File(file);
        }
        Self::Tokio(Box::pin(sleep(Duration::MAX)))
    }

    fn set(&mut self, due: Instant) {
        match self {
            #[cfg(target_os = "linux")]
            Self::File(file) => {
                if file.set(due).is_err() {
                    *self = Self::Tokio(Box::pin(tokio::time::sleep_until(due.into())));
                }
            }
            Self::Tokio(sleep) => sleep.as_mut().reset(due.into()),
        }
    }

    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        match self {
            #[cfg(target_os = "linux")]
            Self::File(file) => file.poll(cx),
            Self::Tokio(sleep) => sleep.as_mut().poll(cx),
        }
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io;
    use std::task::{Context, Poll};
    use std::time::{Duration, Instant};

    use rustix::time::{
        Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, Timespec, timerfd_create,
        timerfd_settime,
    };
    use tokio::net::unix::pipe::Receiver;

    /// A timerfd. To tokio it is a pipe, since `AsyncFd` cannot be made in safe code.
    pub struct TimerFile(Receiver);

    impl TimerFile {
        pub fn new() -> io::Result<Self> {
            let file = timerfd_create(TimerfdClockId::Monotonic, TimerfdFlags::CLOEXEC)?;
            Receiver::from_owned_fd_unchecked(file).map(Self)
        }

        pub fn set(&self, due: Instant) -> io::Result<()> {
            // No time at all would switch it off.
            let left = due.saturating_duration_since(Instant::now()).max(Duration::from_nanos(1));
            let it_value = left.try_into().map_err(io::Error::other)?;
            let time = Itimerspec { it_value, it_interval: Timespec::default() };
            timerfd_settime(&self.0, TimerfdTimerFlags::empty(), &time)?;
            Ok(())
        }

        /// It is never read, since setting it empties it.
        pub fn poll(&self, cx: &mut Context<'_>) -> Poll<()> {
            // It fails only when the runtime is ending.
            let Poll::Ready(Ok(())) = self.0.poll_read_ready(cx) else { return Poll::Pending };
            // `WouldBlock` tells tokio to wait for the next time.
            let _ = self.0.try_io::<()>(|| Err(io::ErrorKind::WouldBlock.into()));
            Poll::Ready(())
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::timeout;

    use super::*;

    const SHORT: Duration = Duration::from_millis(20);
    const LONG: Duration = Duration::from_secs(3600);

    /// One of this system's kind, and one of tokio's.
    fn timers() -> [Timer; 2] {
        let alarm = Alarm::Tokio(Box::pin(sleep(Duration::MAX)));
        [Timer::default(), Timer { alarm: Some(Seldom::new(alarm)), set_for: None }]
    }

    #[tokio::test]
    async fn a_deadline_that_moves_either_way_rings_at_its_last_time() {
        for mut timer in timers() {
            for first in [LONG, SHORT / 4] {
                let start = Instant::now();
                let _ = poll_fn(|cx| Poll::Ready(timer.poll(cx, start + first))).await;

                timeout(LONG / 100, poll_fn(|cx| timer.poll(cx, start + SHORT))).await.unwrap();

                assert!(start.elapsed() >= SHORT);
            }
        }
    }

    #[tokio::test]
    async fn a_deadline_that_has_passed_rings_each_time_that_it_is_asked() {
        let past = Instant::now();
        for mut timer in timers() {
            for _ in 0..3 {
                timeout(LONG / 100, poll_fn(|cx| timer.poll(cx, past))).await.unwrap();
            }
            assert!(timeout(SHORT, timer.sleep(LONG)).await.is_err());
        }
    }
}
