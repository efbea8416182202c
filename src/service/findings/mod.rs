//! What engines have found, kept by position from one run to the next.
//!
//! One thread has the file, and takes its jobs in order. The file only saves time, so no trouble with it stops anything.

mod fingerprint;
mod past;
mod recorder;
mod store;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

pub use self::fingerprint::Fingerprint;
pub(super) use self::past::Past;
pub(super) use self::recorder::Recorder;
use self::store::Store;
use super::disk::Disk;
use super::{Link, Service, Task};
use crate::config::Launch;
use crate::engine::lock;
use crate::record::{NodeId, Record};
use crate::shogi::Score;
use crate::usi::Thinking;

const FILE: &str = "analysis.db";

/// The deepest search of one position by one engine.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub fingerprint: Fingerprint,
    /// With its profile or its network.
    pub engine: String,
    pub found: jiff::Timestamp,
    /// Its first line has a move, a depth and an exact score.
    pub thinking: Arc<Thinking>,
}

/// The best line's score and depth in the position with this key.
pub struct FoundScore {
    pub key: u64,
    pub score: Score,
    pub depth: u32,
}

#[derive(Clone)]
pub struct Findings {
    thread: Disk,
    store: Arc<Mutex<Store>>,
    revision: Arc<AtomicU64>,
    /// Apart from the store, whose lock is held while the disk is waited for.
    trouble: Arc<Mutex<Option<String>>>,
    link: Link,
}

impl Service {
    pub fn findings(&self) -> &Findings {
        let start = || {
            let (thread, handle) = Disk::start("findings").expect("the system has a thread to spare");
            let store = Arc::new(Mutex::new(Store::at(self.home.data.join(FILE))));
            (
                Findings {
                    thread,
                    store,
                    revision: Arc::default(),
                    trouble: Arc::default(),
                    link: self.link.clone(),
                },
                handle,
            )
        };
        &self.findings.get_or_init(start).0
    }
}

impl Findings {
    /// Waits until all that has been found is written.
    pub(super) fn finish(self, thread: JoinHandle<()>) {
        self.thread.finish();
        // A thread that has panicked has said so already.
        let _ = thread.join();
    }

    /// Changes whenever this program has changed what is kept.
    pub fn revision(&self) -> u64 {
        self.revision.load(Ordering::Relaxed)
    }

    /// What has gone wrong with the file since this was last asked.
    pub fn take_trouble(&self) -> Option<String> {
        lock(&self.trouble).take()
    }

    /// `job` tells whether the user is waiting to see its result.
    fn run(&self, job: impl FnOnce(&mut Store) -> bool + Send + 'static) {
        let Self { store, trouble, link, .. } = self.clone();
        self.thread.run(move || {
            let mut store = lock(&store);
            let has_news = job(&mut store) || store.trouble.is_some();
            if let Some(text) = store.trouble.take() {
                *lock(&trouble) = Some(text);
            }
            if has_news {
                (link.waker)();
            }
        });
    }

    fn ask<T: Send + 'static>(&self, question: impl FnOnce(&mut Store) -> T + Send + 'static) -> Task<T> {
        let (promise, task) = Task::promised();
        self.run(move |store| !promise.is_cancelled() && promise.fulfil(question(store)));
        task
    }

    fn change(&self, change: impl FnOnce(&mut Store) + Send + 'static) {
        let Self { revision, link, .. } = self.clone();
        self.run(move |store| {
            change(store);
            revision.fetch_add(1, Ordering::Relaxed);
            link.changed();
            false
        });
    }

    /// What holds for the position at `node`, given the moves that led there; the latest first.
    pub fn recall(&self, record: Record, node: NodeId) -> Task<Vec<Finding>> {
        self.ask(move |store| {
            let mut findings = store.findings(&record.position_at(node));
            if !findings.is_empty() {
                let past = record.history_at(node).ok().map(|history| Past::of(&history));
                findings
                    .retain(|finding| past.as_ref().is_some_and(|past| !past.bears_on(&finding.thinking)));
            }
            findings
        })
    }

    /// One engine's scores for those of these positions that it has searched.
    pub fn scores(&self, engine: Fingerprint, keys: Vec<u64>) -> Task<Vec<FoundScore>> {
        self.ask(move |store| store.scores(engine, &keys))
    }

    /// The fingerprint that `launch` would have if it were started now.
    pub fn fingerprint(&self, launch: Launch) -> Task<Fingerprint> {
        self.ask(move |_| Fingerprint::of(&launch))
    }

    /// Engines that are running now add nothing afterwards.
    pub fn forget(&self) {
        let now = std::time::Instant::now();
        self.change(move |store| store.forget(now));
    }
}
