//! A thread that adds the games of watched folders, and notices what other programs do to the library.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, TryRecvError};

use crate::gui::shell::Shell;
use crate::library::{Imported, Library, LibraryError, SharedLibrary, WatchedFolder};

const GLANCE: Duration = Duration::from_secs(1);
/// The least time between two looks through the folders. Large ones get a fiftieth of the time at most.
const BETWEEN_SCANS: Duration = Duration::from_secs(5);

/// Dropping it ends the thread.
pub struct Watcher {
    /// The folder in which games are saved as they are played.
    pub played_here: PathBuf,
    nudges: Sender<()>,
    pub news: Receiver<Result<Imported, LibraryError>>,
}

struct Watch {
    shared: SharedLibrary,
    played_here: PathBuf,
    nudges: Receiver<()>,
    news: Sender<Result<Imported, LibraryError>>,
    ctx: egui::Context,
}

impl Watcher {
    pub fn start(played_here: PathBuf, shell: &Shell) -> Self {
        let (nudges, nudged) = crossbeam_channel::bounded(1);
        let (sender, news) = crossbeam_channel::unbounded();
        let watch = Watch {
            shared: shell.library.clone(),
            played_here: played_here.clone(),
            nudges: nudged,
            news: sender,
            ctx: shell.ctx.clone(),
        };
        // A library that cannot be opened says so wherever it is shown.
        drop(
            shell
                .service
                .in_background(move || watch.shared.connect().and_then(|library| watch.run(library))),
        );
        Self { played_here, nudges, news }
    }

    /// Has the folders looked through now.
    pub fn nudge(&self) {
        let _ = self.nudges.try_send(());
    }
}

impl Watch {
    fn run(&self, mut library: Library) -> Result<(), LibraryError> {
        let mut seen = library.outside_changes()?;
        let mut next_scan = Instant::now();
        let mut last_error = None;
        loop {
            if Instant::now() >= next_scan {
                let began = Instant::now();
                match self.scan(&mut library) {
                    Ok(imported) if imported == Imported::default() => {}
                    Err(error) if last_error.replace(error.clone()).as_ref() == Some(&error) => {}
                    news => {
                        let _ = self.news.send(news);
                        self.changed();
                    }
                }
                next_scan =
                    Instant::now() + BETWEEN_SCANS.max(began.elapsed() * 50).min(Duration::from_secs(120));
            }
            match self.nudges.recv_timeout(GLANCE) {
                Ok(()) => next_scan = Instant::now(),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            let now = library.outside_changes()?;
            if std::mem::replace(&mut seen, now) != now {
                self.changed();
            }
        }
    }

    fn changed(&self) {
        self.shared.note_change();
        self.ctx.request_repaint();
    }

    fn scan(&self, library: &mut Library) -> Result<Imported, LibraryError> {
        let chosen = library
            .watched_folders()?
            .into_iter()
            .map(|path| WatchedFolder { path, takes_only_ended: false });
        let folders: Vec<_> = chosen
            .chain([WatchedFolder { path: self.played_here.clone(), takes_only_ended: true }])
            .collect();
        let mut imported = Imported::default();
        library.import_watched(&folders, &mut imported, &|_| match self.nudges.try_recv() {
            Err(TryRecvError::Disconnected) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        })?;
        Ok(imported)
    }
}
