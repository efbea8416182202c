//! A result that another thread is working out.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

use super::Service;

/// Ample for the longest mate, even in a debug build.
const STACK_BYTES: usize = 16 << 20;

/// A result to come. The service's waker is called when it is there. Dropping the task cancels work that can
/// be cancelled.
pub struct Task<T> {
    result: OnceCell<T>,
    receiver: Receiver<T>,
    is_cancelled: Arc<AtomicBool>,
}

/// The worker's end of a [`Task`].
pub(super) struct Promise<T> {
    sender: Sender<T>,
    is_cancelled: Arc<AtomicBool>,
    /// The result, unless another takes its place. It is sent when the promise is dropped.
    result: Option<T>,
}

impl<T> Task<T> {
    pub(super) fn promised() -> (Promise<T>, Self) {
        let (sender, receiver) = crossbeam_channel::bounded(1);
        let is_cancelled = Arc::<AtomicBool>::default();
        let promise = Promise { sender, is_cancelled: is_cancelled.clone(), result: None };
        (promise, Self { result: OnceCell::new(), receiver, is_cancelled })
    }

    /// A task whose result is known already.
    pub fn done(result: T) -> Self {
        let (promise, task) = Self::promised();
        promise.fulfil(result);
        task
    }

    /// The result, if it is there. The task keeps it.
    pub fn get(&self) -> Option<&T> {
        match self.receiver.try_recv() {
            Ok(result) => Some(self.result.get_or_init(|| result)),
            Err(_) => self.result.get(),
        }
    }

    /// The result, once, when it is there.
    pub fn take(&mut self) -> Option<T> {
        self.result.take().or_else(|| self.receiver.try_recv().ok())
    }

    /// As [`Task::take`], if the result comes within `time`.
    pub fn wait(&mut self, time: Duration) -> Option<T> {
        self.result.take().or_else(|| self.receiver.recv_timeout(time).ok())
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T> Promise<T> {
    /// Gives the task `fallback` if this is dropped unfulfilled.
    pub fn or(mut self, fallback: T) -> Self {
        self.result = Some(fallback);
        self
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// Returns whether the result is still wanted.
    pub fn fulfil(mut self, result: T) -> bool {
        self.result = None;
        self.sender.send(result).is_ok()
    }
}

impl<T> Drop for Promise<T> {
    fn drop(&mut self) {
        if let Some(fallback) = self.result.take() {
            // The asker may have lost interest.
            let _ = self.sender.send(fallback);
        }
    }
}

impl Service {
    /// Runs `work` on the disk thread, after all that was given before it, whether or not the task is kept.
    pub fn on_disk<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        let (work, task) = self.waking_at_once(work);
        self.link.disk.run(work);
        task
    }

    /// Runs `work`, which would hold up the saving of files, on a thread of its own.
    pub fn in_background<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        let (work, task) = self.waking_at_once(work);
        spawn_thread(work);
        task
    }

    /// Runs `work` on a thread of its own, and gives it a way to ask whether it has been cancelled.
    pub(super) fn task<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Task<T> {
        let (promise, task) = Task::promised();
        let link = self.link.clone();
        spawn_thread(move || {
            let result = work(&|| promise.is_cancelled());
            if promise.fulfil(result) {
                link.changed();
            }
        });
        task
    }

    /// For work that a user is waiting on.
    fn waking_at_once<T: Send, W: FnOnce() -> T + Send>(
        &self,
        work: W,
    ) -> (impl FnOnce() + Send + use<T, W>, Task<T>) {
        let (promise, task) = Task::promised();
        let waker = self.link.waker.clone();
        let work = move || {
            if promise.fulfil(work()) {
                waker();
            }
        };
        (work, task)
    }
}

pub(super) fn spawn_thread(work: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).expect("the system has a thread to spare");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_can_be_read_many_times_and_taken_once() {
        let (promise, mut task) = Task::promised();
        assert_eq!(task.get(), None);

        promise.or(0).fulfil(7);

        assert_eq!([task.get(), task.get()], [Some(&7); 2]);
        assert_eq!([task.take(), task.take()], [Some(7), None]);
    }

    #[test]
    fn a_dropped_promise_gives_its_fallback() {
        let (promise, mut task) = Task::promised();
        drop(promise.or("unasked"));
        assert_eq!(task.take(), Some("unasked"));
    }

    #[test]
    fn dropping_a_task_tells_the_worker() {
        let (promise, task) = Task::promised();
        assert!(!promise.is_cancelled());
        drop(task);
        assert!(promise.is_cancelled() && !promise.fulfil(()));
    }
}
