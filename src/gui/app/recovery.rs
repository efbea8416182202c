//! Copies of the open tabs, from which they come back after a crash.
//!
//! Each window keeps a folder under `recovery/` with a file for each tab, and holds a lock in it while it
//! runs. A folder whose lock is free was left by a window that did not close properly.

use std::collections::HashMap;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::kept::KeptTab;
use super::tabs::Tabs;
use crate::config::Home;
use crate::files::{self, FileError, FileLock, explain, write_atomically};
use crate::gui::crash;
use crate::gui::page::Page;
use crate::gui::shell::{Shell, TabId};
use crate::gui::stored::{Stamp, TabCopy};
use crate::record::{self, Format};
use crate::tr;

/// Changes are written at once, and then at most this often.
const PAUSE: Duration = Duration::from_millis(300);
/// After a failure, such as a full disk, they are tried again this often.
const RETRY: Duration = Duration::from_secs(3);
const LOCK: &str = "lock";
/// Left by a window that panicked, so that the next one can say where the log is.
const PANICKED: &str = "panicked";

pub enum RecoveryAction {
    Found(Vec<LeftWindow>),
    Written(Result<(), String>),
}

/// The folder of a window that did not close properly.
pub struct LeftWindow {
    folder: PathBuf,
    lock: FileLock,
    has_panicked: bool,
    copies: Vec<LeftCopy>,
}

struct LeftCopy {
    path: PathBuf,
    contents: Result<KeptTab, String>,
}

pub struct Recovery {
    folder: PathBuf,
    lock: Arc<OnceLock<FileLock>>,
    written: HashMap<TabId, Stamp>,
    /// When the next round may start; none while one is on its way to the disk.
    next: Option<Instant>,
    has_failed: bool,
}

impl Recovery {
    pub(super) fn new(home: &Home) -> Self {
        let folder = home.data.join("recovery").join(format!("{:016x}", fastrand::u64(..)));
        Self {
            folder,
            lock: Arc::default(),
            written: HashMap::new(),
            next: Some(Instant::now()),
            has_failed: false,
        }
    }

    fn path(&self, TabId(number): TabId) -> PathBuf {
        self.folder.join(format!("{number:08}.ron"))
    }

    pub fn look_for_copies(shell: &mut Shell) {
        let home = shell.home.clone();
        let find = move || {
            let folders = files::list(&home.data.join("recovery")).unwrap_or_default();
            folders.into_iter().filter_map(|folder| LeftWindow::read(folder, &home)).collect()
        };
        shell.on_disk(find, |shell, windows| shell.push(RecoveryAction::Found(windows)));
    }

    pub fn carry_out(&mut self, action: RecoveryAction, tabs: &mut Tabs, shell: &mut Shell) {
        match action {
            RecoveryAction::Found(windows) => {
                for window in windows {
                    self.restore(window, tabs, shell);
                }
            }
            RecoveryAction::Written(result) => {
                self.next = Some(Instant::now() + if result.is_ok() { PAUSE } else { RETRY });
                if let Err(error) = &result
                    && !self.has_failed
                {
                    shell.toasts.error(tr!("recovery-failed", error = error));
                }
                self.has_failed = result.is_err();
            }
        }
    }

    fn restore(&mut self, window: LeftWindow, tabs: &mut Tabs, shell: &mut Shell) {
        let LeftWindow { folder, lock, has_panicked, copies } = window;
        if has_panicked {
            shell.toasts.error(tr!("crashed-before", log = crash::log_path(&shell.home).display()));
        }
        let mut taken = Vec::new();
        for LeftCopy { path, contents } in copies {
            match contents.map(KeptTab::into_page) {
                Ok(Ok(page)) => {
                    tabs.open(page);
                    shell.toasts.tell(tr!("recovered"));
                    taken.push((path, self.path(tabs.active().id)));
                }
                Ok(Err(error)) => {
                    shell.toasts.tell(tr!("tab-not-reopened", error = error));
                    shell.on_disk(|| fs::remove_file(path), |_, _| {});
                }
                Err(error) => {
                    shell.toasts.error(tr!("recovery-unreadable", path = path.display(), error = error))
                }
            }
        }
        // Drawing one of them may have been the fault.
        if has_panicked && !tabs.active().page.is_blank() {
            tabs.push(Page::default());
        }
        // Moved, not written again and deleted: a full disk or another crash then loses nothing.
        self.in_folder(shell, move || {
            for (old, new) in taken {
                fs::rename(old, new).map_err(|error| explain(&error))?;
            }
            drop(lock);
            clear(&folder);
            Ok(())
        });
    }

    /// Runs `work` on the disk's thread once this window's folder is there and locked.
    fn in_folder(&mut self, shell: &mut Shell, work: impl FnOnce() -> Result<(), String> + Send + 'static) {
        let folder = self.folder.clone();
        let lock = self.lock.clone();
        let work = move || {
            if lock.get().is_none() {
                let taken = fs::create_dir_all(&folder).and_then(|()| locked(&folder));
                let _ = lock.set(taken.map_err(|error| FileError::writing(&folder)(error).to_string())?);
            }
            work()
        };
        self.next = None;
        shell.on_disk(work, |shell, result| shell.push(RecoveryAction::Written(result)));
    }

    pub fn keep(&mut self, tabs: &Tabs, shell: &mut Shell) {
        let Some(next) = self.next else { return };
        let now = stamps(tabs);
        if now == self.written && (now.is_empty() || !self.has_failed) {
            return;
        }
        if let Some(wait) = next.checked_duration_since(Instant::now()) {
            return shell.ctx.request_repaint_after(wait + Duration::from_millis(20));
        }
        for &closed in self.written.keys().filter(|id| !now.contains_key(id)) {
            let path = self.path(closed);
            shell.on_disk(|| fs::remove_file(path), |_, _| {});
        }
        self.write_copies(now, tabs, shell);
    }

    /// Writes the tabs whose stamps have changed to `now`.
    fn write_copies(&mut self, now: HashMap<TabId, Stamp>, tabs: &Tabs, shell: &mut Shell) {
        let mut changed = Vec::new();
        for tab in tabs.all() {
            if now
                .get(&tab.id)
                .is_some_and(|stamp| self.has_failed || self.written.get(&tab.id) != Some(stamp))
            {
                changed.push((self.path(tab.id), tab.page.copy()));
            }
        }
        self.written = now;
        self.in_folder(shell, move || {
            for (path, (copy, record)) in changed {
                let copy = TabCopy { record: record::write(&record, Format::EXACT), ..copy };
                let text = ron::to_string(&copy).map_err(|error| error.to_string())?;
                write_atomically(&path, text.as_bytes()).map_err(|error| error.to_string())?;
            }
            Ok(())
        });
    }

    /// Writes the latest changes after a panic. No copy is removed: a tab that was being drawn may look empty.
    pub fn rescue(&mut self, tabs: &Tabs, shell: &mut Shell) {
        // A second panic that left this would end the program before its games were saved.
        let _ = catch_unwind(AssertUnwindSafe(|| self.write_copies(stamps(tabs), tabs, shell)));
        let mark = self.folder.join(PANICKED);
        self.in_folder(shell, move || fs::write(mark, "").map_err(|error| explain(&error)));
    }

    /// As a rule the user has answered for every tab, and nothing is to come back. But a system may end the
    /// program with no time for questions, as macOS's Quit does.
    pub fn leave(&mut self, tabs: &Tabs, shell: &mut Shell) {
        if tabs.all().iter().any(|tab| tab.page.has_unsaved_work()) {
            return self.write_copies(stamps(tabs), tabs, shell);
        }
        let folder = self.folder.clone();
        shell.on_disk(move || fs::remove_dir_all(folder), |_, _| {});
    }
}

impl LeftWindow {
    /// None if the window is still running.
    fn read(folder: PathBuf, home: &Home) -> Option<Self> {
        let lock = locked(&folder).ok()?;
        let mut copies = Vec::new();
        for path in files::list(&folder).unwrap_or_default() {
            if path.extension().is_some_and(|found| found == "ron") {
                copies.push(LeftCopy { contents: read_copy(&path, home), path });
            }
        }
        let has_panicked = fs::remove_file(folder.join(PANICKED)).is_ok();
        Some(Self { folder, lock, has_panicked, copies })
    }
}

fn stamps(tabs: &Tabs) -> HashMap<TabId, Stamp> {
    tabs.all().iter().filter_map(|tab| Some((tab.id, tab.page.stamp()?))).collect()
}

fn locked(folder: &Path) -> std::io::Result<FileLock> {
    FileLock::try_take(&folder.join(LOCK))?.ok_or(std::io::ErrorKind::WouldBlock.into())
}

fn read_copy(path: &Path, home: &Home) -> Result<KeptTab, String> {
    let text = fs::read_to_string(path).map_err(|error| explain(&error))?;
    let copy: TabCopy = ron::from_str(&text).map_err(|error| error.to_string())?;
    if copy.version > TabCopy::VERSION {
        return Err(tr!("recovery-newer"));
    }
    let reading = record::read_text(&copy.record).map_err(|error| error.to_string())?;
    Ok(KeptTab::read(copy, reading.games.into_iter().next().unwrap_or_default(), home))
}

/// Removes a window's folder, unless a copy is still in it.
fn clear(folder: &Path) {
    files::remove_leftovers(folder);
    let _ = fs::remove_file(folder.join(LOCK));
    let _ = fs::remove_dir(folder);
}
