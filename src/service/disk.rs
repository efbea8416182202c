//! The thread that reads and writes files, so that a slow disk stops no clock and no frame.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::{self, JoinHandle};

use crossbeam_channel::Sender;

type Job = Box<dyn FnOnce() + Send>;

/// `None` ends the thread.
#[derive(Clone)]
pub(super) struct Disk(Sender<Option<Job>>);

impl Disk {
    pub fn start(name: &str) -> io::Result<(Self, JoinHandle<()>)> {
        let (jobs, queue) = crossbeam_channel::unbounded::<Option<Job>>();
        let thread = thread::Builder::new().name(name.into()).spawn(move || {
            while let Ok(Some(job)) = queue.recv() {
                // One job's panic must not cost the games their records.
                let _ = catch_unwind(AssertUnwindSafe(job));
            }
        })?;
        Ok((Self(jobs), thread))
    }

    pub fn run(&self, job: impl FnOnce() + Send + 'static) {
        // The thread ends only after all who could give it work.
        let _ = self.0.send(Some(Box::new(job)));
    }

    /// Ends the thread after the jobs that it has.
    pub fn finish(&self) {
        let _ = self.0.send(None);
    }
}
