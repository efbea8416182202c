//! Games on their way into the library, while the user goes on working.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::engine::lock;
use crate::gui::shell::Shell;
use crate::library::{ImportProgress, Imported, SharedLibrary, lishogi};
use crate::service::Task;
use crate::text::one_line;
use crate::tr;

const MOST_FAILURES_SHOWN: usize = 12;
const REDRAW: Duration = Duration::from_millis(100);

pub enum Source {
    Paths(Vec<PathBuf>),
    Lishogi(String),
}

#[derive(Default)]
struct Status {
    text: String,
    share: Option<f32>,
    is_cancelled: bool,
}

type Ended = (Imported, Result<(), String>);

#[derive(Default)]
pub struct Importing {
    waiting: VecDeque<Source>,
    running: Option<(Arc<Mutex<Status>>, Task<Ended>)>,
}

fn import(
    source: Source,
    shared: &SharedLibrary,
    report: &dyn Fn(String, Option<f32>) -> ControlFlow<()>,
) -> Ended {
    let mut imported = Imported::default();
    let ended = shared.connect().map_err(|error| error.to_string()).and_then(|mut library| match source {
        Source::Paths(paths) => {
            let watcher = |ImportProgress { done, total }| {
                let text = if done.is_multiple_of(64) {
                    tr!("library-adding", done = done, total = total)
                } else {
                    String::new()
                };
                report(text, (total > 0).then(|| done as f32 / total as f32))
            };
            library.import(&paths, &mut imported, &watcher).map_err(|error| error.to_string())
        }
        Source::Lishogi(name) => {
            let server = lishogi::server();
            let watcher = |progress: crate::fetch::Progress| {
                report(tr!("library-fetching", size = progress.done / 1000), None)
            };
            library.fetch_lishogi(&server, &name, &mut imported, &watcher).map_err(|error| error.to_string())
        }
    });
    shared.note_change();
    (imported, ended)
}

/// Says what has been added, and lists the files that could not be.
pub fn tell(imported: &Imported, shell: &mut Shell) {
    if imported.failed.is_empty() {
        return shell.toasts.tell(imported.report());
    }
    let shown = imported.failed.iter().take(MOST_FAILURES_SHOWN);
    let mut lines = vec![imported.report()];
    lines.extend(shown.map(|failure| one_line(&format!("{}: {}", failure.file, failure.error))));
    lines.extend((imported.failed.len() > MOST_FAILURES_SHOWN).then(|| "…".to_owned()));
    shell.ask(tr!("library-failed-title"), lines, Vec::new());
}

impl Importing {
    /// Files that are chosen or dropped together come one by one, and are reported together.
    pub fn add(&mut self, source: Source) {
        match (self.waiting.back_mut(), source) {
            (Some(Source::Paths(waiting)), Source::Paths(more)) => waiting.extend(more),
            (_, source) => self.waiting.push_back(source),
        }
    }

    pub fn cancel(&mut self) {
        self.waiting.clear();
        if let Some((status, _)) = &self.running {
            lock(status).is_cancelled = true;
        }
    }

    /// What is being done, and how much of it is done.
    pub fn status(&self) -> Option<(String, Option<f32>)> {
        let status = lock(&self.running.as_ref()?.0);
        Some((status.text.clone(), status.share))
    }

    pub fn tick(&mut self, shell: &mut Shell) {
        if let Some((imported, ended)) = self.running.as_mut().and_then(|(_, task)| task.take()) {
            self.running = None;
            if ended.is_ok() || imported != Imported::default() {
                tell(&imported, shell);
            }
            if let Err(error) = ended {
                shell.toasts.error(error);
            }
        }
        if self.running.is_none()
            && let Some(source) = self.waiting.pop_front()
        {
            let status = Arc::new(Mutex::new(Status { text: tr!("library-add"), ..Status::default() }));
            let (reported, ctx, shared) = (status.clone(), shell.ctx.clone(), shell.library.clone());
            let report = move |text: String, share| {
                let mut status = lock(&reported);
                if !text.is_empty() && text != status.text {
                    (status.text, status.share) = (text, share);
                    ctx.request_repaint_after(REDRAW);
                }
                if status.is_cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            self.running =
                Some((status, shell.service.in_background(move || import(source, &shared, &report))));
        }
    }
}

impl Drop for Importing {
    fn drop(&mut self) {
        self.cancel();
    }
}
