//! The service as a command uses it: with a progress line, warnings on stderr, and Ctrl+C.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use crossbeam_channel::{Receiver, select};
use indicatif::{HumanDuration, ProgressBar};

use super::remark;
use crate::config::Home;
use crate::engine::{EngineHandle, EngineState, Transcript};
use crate::files::{self, Saved};
use crate::pool::Progress;
use crate::service::{Event, PoolWork, Service, ServiceOptions, Task};
use crate::tr;

pub(super) const TICK: Duration = Duration::from_millis(100);

pub(super) struct Runner {
    pub service: Service,
    pub progress: ProgressBar,
    interrupts: Receiver<()>,
    warned: RefCell<HashSet<String>>,
}

// On Windows an event is larger, and few are ever waiting.
#[allow(clippy::large_enum_variant)]
pub(super) enum News {
    Event(Event),
    Interrupt,
    /// A tenth of a second has passed.
    Tick,
}

impl Runner {
    /// As [`Runner::start`], with a `log` that must be none of the files that the command `uses`.
    pub fn with_log<'a>(
        home: &Home,
        log: Option<&Path>,
        uses: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self> {
        if let Some(log) = log {
            let identity = files::identity(log);
            ensure!(
                uses.into_iter().all(|used| files::identity(used) != identity),
                tr!("file-is-not-a-log", path = log.display())
            );
            if Transcript::would_destroy(log) {
                let set_aside = Some(files::set_aside(log, &home.replaced())?);
                remark(
                    Saved { path: log.to_owned(), modified: None, set_aside }.notice().unwrap_or_default(),
                );
            }
        }
        Self::start(home, log.map(Path::to_owned))
    }

    pub fn start(home: &Home, log: Option<std::path::PathBuf>) -> Result<Self> {
        let service = Service::start(ServiceOptions { log, ..ServiceOptions::new(home.clone()) }, || {})?;
        let (interrupt, interrupts) = crossbeam_channel::unbounded();
        service.on_interrupt(move || interrupt.send(()).unwrap_or_default())?;
        Ok(Self {
            service,
            progress: ProgressBar::new_spinner().with_message(tr!("cli-starting")),
            interrupts,
            warned: RefCell::default(),
        })
    }

    /// The next news. Warnings are printed, and none of `engines` is waited for past a timeout.
    pub fn next(&self, engines: &[&EngineHandle]) -> News {
        self.next_within(TICK, engines)
    }

    /// Deals with all the news so far, as [`Runner::next`] does. Returns whether the user has interrupted.
    pub fn catch_up(&self, engines: &[&EngineHandle]) -> bool {
        loop {
            if matches!(self.next_within(Duration::ZERO, engines), News::Interrupt) {
                return true;
            }
            if self.service.events().is_empty() {
                return false;
            }
        }
    }

    fn next_within(&self, time: Duration, engines: &[&EngineHandle]) -> News {
        let event = select! {
            recv(self.service.events()) -> event => event.ok(),
            recv(self.interrupts) -> _ => return News::Interrupt,
            default(time) => None,
        };
        self.progress.tick();
        match event {
            // The copies of an engine all have the same warnings.
            Some(Event::Warning { warning, .. }) => {
                let is_new = self.warned.borrow_mut().insert(warning.to_string());
                if is_new {
                    self.warn(warning);
                }
            }
            Some(Event::Overdue { engine, message }) => {
                for engine in engines.iter().filter(|handle| handle.id() == engine) {
                    if engine.state() == EngineState::Searching {
                        self.warn(tr!("cli-told-to-stop", message = message));
                    }
                    engine.give_up();
                }
            }
            Some(event) => return News::Event(event),
            None => {}
        }
        News::Tick
    }

    /// The result of `task`, on which `engines` are at work. Ctrl+C ends the wait.
    pub fn wait<T>(&self, task: &mut Task<T>, engines: &[&EngineHandle]) -> Result<T> {
        loop {
            let result = task.wait(TICK);
            let is_interrupted = self.catch_up(engines);
            if let Some(result) = result {
                return Ok(result);
            }
            ensure!(!is_interrupted, tr!("cli-interrupted"));
        }
    }

    /// The result of `work`, whose progress is given to `show`. Ctrl+C stops the work.
    pub fn finish<T>(&self, work: &mut PoolWork<T>, show: impl Fn(Progress)) -> Result<T, String> {
        let engines = work.engines().to_vec();
        let engines: Vec<_> = engines.iter().collect();
        loop {
            let result = work.result.wait(TICK);
            if self.catch_up(&engines) {
                work.stop();
            }
            if let Some(result) = result {
                self.progress.finish_and_clear();
                return result;
            }
            show(work.progress());
        }
    }

    /// For work on the command's own thread.
    pub fn is_interrupted(&self) -> bool {
        !self.interrupts.is_empty()
    }

    /// Puts a pool's progress on the line, once the time that is left is known.
    pub fn show(&self, Progress { done, total, left, .. }: Progress) {
        if let Some(left) = left {
            let left = format!("{:#}", HumanDuration(left));
            self.progress.set_message(tr!("review-progress", done = done, total = total, left = left));
        }
    }

    pub fn warn(&self, warning: impl std::fmt::Display) {
        self.progress.suspend(|| remark(tr!("cli-warning", warning = warning)));
    }

    /// Says how many of `engine`'s lines were out of place, if any were.
    pub fn report_anomalies(&self, engine: &EngineHandle) {
        if let Some(first) = engine.anomalies().first() {
            let name = engine.name();
            let count = engine.anomaly_count();
            self.warn(tr!(
                "cli-anomalies",
                engine = name,
                count = count,
                kind = first.kind,
                line = first.line
            ));
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.progress.finish_and_clear();
    }
}
