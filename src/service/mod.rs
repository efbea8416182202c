//! The background thread, on which every engine and game runs. The window and the command line both reach
//! them through a [`Service`].
//!
//! No method waits for a process or a file. Rare things come as [`Event`]s and are never dropped; frequent
//! ones are read from handles, which always hold the latest value.

mod analysis;
mod best;
mod books;
mod books_grow;
mod disk;
mod event;
mod examination;
mod findings;
mod games;
mod host;
mod mates;
mod networks;
mod openings;
mod option_names;
mod pool_work;
mod probe;
mod problems;
mod review;
mod review_batch;
mod review_files;
mod review_library;
mod review_method;
mod saving;
mod servers;
mod suites;
mod task;
mod tournaments;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};
use tokio::sync::mpsc;

pub use self::analysis::{Analyser, Found, Query, Search};
pub use self::best::with_earlier;
pub use self::books::{LeftGame, RepertoireReport, Replies};
pub use self::books_grow::Doubt;
use self::disk::Disk;

pub use self::event::Event;
pub use self::examination::Examination;
pub use self::findings::{Finding, Findings, Fingerprint, FoundScore};
pub use self::games::{Game, GameId, GameSetup, SeatSetup};
pub use self::host::run_if_hosted;
pub use self::mates::mate_result;
pub use self::networks::Installation;
pub use self::openings::{MadeOpenings, OpeningRecipe};
pub use self::pool_work::PoolWork;
pub use self::probe::Probe;
pub use self::review::{Review, ReviewEvent, ReviewId, ReviewSetup};
pub use self::saving::GameFiles;
pub use self::servers::{ServerEvent, Visit, VisitId};
pub use self::suites::{SuiteRun, SuiteSetup};
pub use self::task::Task;
pub use self::tournaments::Tournament;
use crate::config::{ConfigError, Home};
use crate::engine::{EngineContext, EngineNotice, Timer, Transcript};
use crate::files::FileError;

/// The least time between two calls of the waker.
const FRAME: Duration = Duration::from_millis(66);

#[derive(Clone, Debug)]
pub struct ServiceOptions {
    pub home: Home,
    /// The program that holds the built-in engine, if it is not the running one.
    pub host: Option<PathBuf>,
    /// A file for every line to and from every engine.
    pub log: Option<PathBuf>,
}

/// Dropping it interrupts the games, saves their records and ends the engines.
pub struct Service {
    home: Home,
    link: Link,
    events: Receiver<Event>,
    runtime: tokio::runtime::Handle,
    /// Each task holds a copy, and the thread ends when the last is dropped.
    running: Option<mpsc::Sender<()>>,
    threads: Option<(JoinHandle<()>, JoinHandle<()>)>,
    /// Its thread starts when it is first needed.
    findings: OnceLock<(Findings, JoinHandle<()>)>,
}

/// A task's way back to the service's user.
#[derive(Clone)]
struct Link {
    context: Arc<EngineContext>,
    events: Sender<Event>,
    disk: Disk,
    runtime: tokio::runtime::Handle,
    waker: Arc<dyn Fn() + Send + Sync>,
}

impl ServiceOptions {
    pub fn new(home: Home) -> Self {
        Self { home, host: None, log: None }
    }
}

impl Link {
    fn send(&self, event: Event) {
        // With no receiver the service is gone, and nobody is left to tell.
        let _ = self.events.send(event);
        self.changed();
    }

    fn changed(&self) {
        self.context.changes.report();
    }
}

impl Service {
    /// `waker` is called when there is something new to see: at once for the answer to a human's move and
    /// for a position's first lines, and otherwise at most 15 times a second.
    pub fn start(
        options: ServiceOptions,
        waker: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, ConfigError> {
        crate::engine::set_builtin_source(crate::search::SOURCE);
        let no_thread = |error: std::io::Error| ConfigError::NoThread { cause: error.to_string() };
        let (sender, events) = crossbeam_channel::unbounded();
        let notices = sender.clone();
        let mut context = EngineContext::new(move |handle, notice| {
            let _ = notices.send(match notice {
                EngineNotice::Overdue(message) => Event::Overdue { engine: handle.id(), message },
                EngineNotice::Warning(warning) => Event::Warning { engine: handle.id(), warning },
            });
        });
        context.host = options.host;
        context.transcript = options.log.as_deref().map(Transcript::create).transpose()?;
        let (disk, disk_thread) = Disk::start("disk").map_err(no_thread)?;
        let runtime = crate::engine::runtime().map_err(no_thread)?;
        let handle = runtime.handle().clone();
        let link = Link {
            context: Arc::new(context),
            events: sender,
            disk,
            runtime: handle.clone(),
            waker: Arc::new(waker),
        };
        let (running, mut tasks) = mpsc::channel(1);
        runtime.spawn(wake(link.clone()));
        let engines = thread::Builder::new().name("engines".into()).spawn(move || {
            runtime.block_on(tasks.recv());
            runtime.shutdown_background();
        });
        let threads = Some((engines.map_err(no_thread)?, disk_thread));
        Ok(Self {
            home: options.home,
            link,
            events,
            runtime: handle,
            running: Some(running),
            threads,
            findings: OnceLock::new(),
        })
    }

    pub fn events(&self) -> &Receiver<Event> {
        &self.events
    }

    /// Calls `interrupted` each time the user presses Ctrl+C, or the system asks the program to end.
    pub fn on_interrupt(&self, interrupted: impl Fn() + Send + 'static) -> std::io::Result<()> {
        let _inside = self.runtime.enter();
        #[cfg(unix)]
        let (mut first, mut second) = {
            use tokio::signal::unix::{SignalKind, signal};
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
        };
        #[cfg(windows)]
        let (mut first, mut second) =
            (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_break()?);
        self.runtime.spawn(async move {
            while tokio::select! { signal = first.recv() => signal, signal = second.recv() => signal }
                .is_some()
            {
                interrupted();
            }
        });
        Ok(())
    }

    /// Runs `task`, which must end soon after the service begins to close.
    fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        let running = self.running.clone();
        self.runtime.spawn(async move {
            task.await;
            drop(running);
        });
    }

    /// Does what dropping it does, and tells whether the log was written in full.
    pub fn shut_down(&mut self) -> Result<(), FileError> {
        let Some((engines, disk)) = self.threads.take() else { return Ok(()) };
        self.link.context.close();
        self.running = None;
        // A thread that has panicked has said so already.
        let _ = engines.join();
        self.link.disk.finish();
        let _ = disk.join();
        if let Some((findings, thread)) = self.findings.take() {
            findings.finish(thread);
        }
        self.link.context.transcript.as_ref().map_or(Ok(()), Transcript::finish)
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.shut_down();
    }
}

async fn wake(link: Link) {
    let mut timer = Timer::default();
    loop {
        link.context.changes.next().await;
        (link.waker)();
        timer.sleep(FRAME).await;
    }
}
