//! Spares a task the polling of what is seldom ready.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

/// A source of events that is polled again only once it has woken its task.
///
/// A game's task wakes for every line of an engine, and then looks at half a dozen channels and timers. Each look at
/// one of tokio's takes a lock, or several atomic writes.
pub(crate) struct Seldom<S> {
    source: S,
    /// None if the source has not been left waiting.
    waiter: Option<Arc<Waiter>>,
}

struct Waiter {
    task: Waker,
    is_woken: AtomicBool,
}

impl Wake for Waiter {
    fn wake(self: Arc<Self>) {
        self.is_woken.store(true, Ordering::Release);
        self.task.wake_by_ref();
    }
}

impl<S> Seldom<S> {
    pub fn new(source: S) -> Self {
        Self { source, waiter: None }
    }

    /// The source, to be changed. It is then polled afresh.
    pub fn source(&mut self) -> &mut S {
        self.waiter = None;
        &mut self.source
    }

    #[inline]
    pub fn poll<T>(
        &mut self,
        cx: &mut Context<'_>,
        poll: impl FnOnce(&mut S, &mut Context<'_>) -> Poll<T>,
    ) -> Poll<T> {
        if let Some(waiter) = &self.waiter
            && !waiter.is_woken.load(Ordering::Acquire)
            && waiter.task.will_wake(cx.waker())
        {
            return Poll::Pending;
        }
        self.poll_source(cx, poll)
    }

    #[cold]
    fn poll_source<T>(
        &mut self,
        cx: &mut Context<'_>,
        poll: impl FnOnce(&mut S, &mut Context<'_>) -> Poll<T>,
    ) -> Poll<T> {
        let waiter = Arc::new(Waiter { task: cx.waker().clone(), is_woken: AtomicBool::new(false) });
        let polled = poll(&mut self.source, &mut Context::from_waker(&waiter.clone().into()));
        self.waiter = polled.is_pending().then_some(waiter);
        polled
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

    use super::*;

    fn task() -> Arc<Waiter> {
        Arc::new(Waiter { task: Waker::noop().clone(), is_woken: AtomicBool::new(false) })
    }

    /// What `task` gets, and whether the channel was asked.
    fn look(inbox: &mut Seldom<UnboundedReceiver<u8>>, task: &Arc<Waiter>) -> (Poll<Option<u8>>, bool) {
        let mut is_asked = false;
        let polled = inbox.poll(&mut Context::from_waker(&task.clone().into()), |inbox, cx| {
            is_asked = true;
            inbox.poll_recv(cx)
        });
        (polled, is_asked)
    }

    #[test]
    fn a_quiet_source_is_left_alone_and_none_of_its_events_is_missed() {
        let (sender, inbox) = unbounded_channel();
        let mut inbox = Seldom::new(inbox);
        let task = task();
        assert_eq!(look(&mut inbox, &task), (Poll::Pending, true));
        assert_eq!(look(&mut inbox, &task), (Poll::Pending, false));

        sender.send(1).unwrap();
        sender.send(2).unwrap();

        assert!(task.is_woken.load(Ordering::Acquire));
        assert_eq!(look(&mut inbox, &task).0, Poll::Ready(Some(1)));
        assert_eq!(look(&mut inbox, &task).0, Poll::Ready(Some(2)));
        assert_eq!(look(&mut inbox, &task), (Poll::Pending, true));
    }

    #[test]
    fn the_task_that_looked_last_is_woken() {
        let (sender, inbox) = unbounded_channel();
        let mut inbox = Seldom::new(inbox);
        let games = [task(), task()];
        for game in &games {
            assert_eq!(look(&mut inbox, game), (Poll::Pending, true));
        }

        sender.send(1).unwrap();

        assert_eq!(games.map(|game| game.is_woken.load(Ordering::Acquire)), [false, true]);
    }
}
