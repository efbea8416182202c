//! Work on a thread of its own, which would hold up the disk thread or the clocks.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crossbeam_channel::Receiver;

use super::Service;
use crate::book::{Book, BookError, BookMove};
use crate::shogi::Position;

/// Dropping it cancels the work.
pub struct Job<T> {
    result: Receiver<T>,
    cancelled: Arc<AtomicBool>,
}

impl<T> Job<T> {
    /// The result, once, when it is there.
    pub fn take(&self) -> Option<T> {
        self.result.try_recv().ok()
    }

    /// The result, if it comes within `time`.
    pub fn wait(&self, time: Duration) -> Option<T> {
        self.result.recv_timeout(time).ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Service {
    /// Ample for the longest mate, even in a debug build.
    const STACK_BYTES: usize = 16 << 20;

    /// Runs `work`, which is given a way to ask whether it has been cancelled.
    pub(super) fn job<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static,
    ) -> Job<T> {
        let (sender, result) = crossbeam_channel::bounded(1);
        let job = Job { result, cancelled: Arc::default() };
        let cancelled = job.cancelled.clone();
        let link = self.link.clone();
        let run = move || {
            if sender.send(work(&|| cancelled.load(Ordering::Relaxed))).is_ok() {
                link.changed();
            }
        };
        thread::Builder::new()
            .stack_size(Self::STACK_BYTES)
            .spawn(run)
            .expect("the system has a thread to spare");
        job
    }

    /// The book can be used at once. A large one is surveyed meanwhile.
    pub fn open_book(&self, path: PathBuf) -> Job<Result<Book, BookError>> {
        self.job(move |_| {
            let book = Book::open(&path)?;
            let copy = book.clone();
            thread::spawn(move || copy.survey());
            Ok(book)
        })
    }

    pub fn book_moves(&self, book: &Book, position: Position) -> Job<Result<Vec<BookMove>, BookError>> {
        let book = book.clone();
        self.job(move |_| book.moves(&position))
    }
}
