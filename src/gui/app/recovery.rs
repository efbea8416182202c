//! Copies of the open tabs, from which they come back after a crash.
//!
//! Each window keeps a folder under `recovery/` with a file for each tab, and holds a lock in it while it
//! runs. A folder whose lock is free was left by a window that did not close properly.

use std::collections::HashMap;
use std::fs::{self, File};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::App;
use crate::config::Home;
use crate::files::{self, FileError, explain, write_atomically};
use crate::gui::crash;
use crate::gui::panels::PositionEditor;
use crate::gui::state::{RecordFile, Tab, TabId};
use crate::record::{self, Editor, Format, NodeId, Record, Revision};
use crate::shogi::{Color, Position};
use crate::tr;

const VERSION: u32 = 1;
/// Changes are written at once, and then at most this often.
const PAUSE: Duration = Duration::from_millis(300);
/// After a failure, such as a full disk, they are tried again this often.
const RETRY: Duration = Duration::from_secs(3);
const LOCK: &str = "lock";
/// Left by a window that panicked, so that the next one can say where the log is.
const PANICKED: &str = "panicked";

#[derive(Serialize, Deserialize)]
struct Copy {
    version: u32,
    is_saved: bool,
    file: Option<RecordFile>,
    source: Option<String>,
    near: Color,
    /// Which continuation leads on to the cursor, at each ply.
    turnings: Vec<usize>,
    position_editor: Option<Position>,
    /// The folder of the tournament that the tab showed.
    run: Option<PathBuf>,
    record: String,
}

/// A tab is written again when this differs.
type Stamp = (Revision, bool, Option<RecordFile>, Option<Position>, Option<PathBuf>);

pub(super) struct Recovery {
    folder: PathBuf,
    lock: Arc<OnceLock<File>>,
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
}

fn stamp(tab: &Tab) -> Stamp {
    let document = &tab.document;
    (
        document.revision(),
        document.is_saved(),
        document.file.clone(),
        tab.position_editor.as_ref().map(PositionEditor::position),
        run_of(tab),
    )
}

fn run_of(tab: &Tab) -> Option<PathBuf> {
    tab.contest.as_ref()?.snapshot()?.folder.clone()
}

/// All but the text of the record, which takes time and is left to the disk's thread.
fn copy_of(tab: &Tab) -> (Copy, Record) {
    let document = &tab.document;
    let record = tab.document.record();
    let turning = |pair: &[(NodeId, u64)]| record.children(pair[0].0).position(|child| child == pair[1].0);
    let copy = Copy {
        version: VERSION,
        is_saved: document.is_saved(),
        file: document.file.clone(),
        source: tab.source.clone(),
        near: tab.near,
        turnings: document.line()[..=document.ply()].windows(2).filter_map(turning).collect(),
        position_editor: tab.position_editor.as_ref().map(PositionEditor::position),
        run: run_of(tab),
        record: String::new(),
    };
    (copy, record.clone())
}

fn read_copy(path: &Path) -> Result<(Copy, Record), String> {
    let text = fs::read_to_string(path).map_err(|error| explain(&error))?;
    let copy: Copy = ron::from_str(&text).map_err(|error| error.to_string())?;
    if copy.version > VERSION {
        return Err(tr!("recovery-newer"));
    }
    let reading = record::read_text(&copy.record).map_err(|error| error.to_string())?;
    Ok((copy, reading.games.into_iter().next().unwrap_or_default()))
}

fn tab_of(copy: Copy, record: Record) -> Tab {
    let cursor =
        copy.turnings.iter().try_fold(NodeId::ROOT, |node, &turning| record.children(node).nth(turning));
    let mut tab = Tab::new(if copy.is_saved { Editor::new(record) } else { Editor::unsaved(record) });
    tab.document.go_to(cursor.unwrap_or(NodeId::ROOT));
    tab.document.file = copy.file;
    // As an edit, so that closing the tab asks.
    let edited = |position| {
        let mut editor = PositionEditor::new(Position::start());
        editor.set(position);
        editor
    };
    Tab { source: copy.source, near: copy.near, position_editor: copy.position_editor.map(edited), ..tab }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn locked(folder: &Path) -> std::io::Result<File> {
    let lock = File::create(folder.join(LOCK))?;
    lock.try_lock()?;
    Ok(lock)
}

/// Removes a window's folder, unless a copy is still in it.
fn clear(folder: &Path) {
    files::remove_leftovers(folder);
    let _ = fs::remove_file(folder.join(LOCK));
    let _ = fs::remove_dir(folder);
}

impl App {
    pub(super) fn recover(&mut self) {
        let all = self.home.data.join("recovery");
        let find = move || {
            let left = entries(&all).into_iter().filter_map(|folder| Some((locked(&folder).ok()?, folder)));
            let read = |(lock, folder): (File, PathBuf)| {
                let copies = entries(&folder)
                    .into_iter()
                    .filter(|path| path.extension().is_some_and(|found| found == "ron"));
                let panicked = fs::remove_file(folder.join(PANICKED)).is_ok();
                (copies.map(|path| (read_copy(&path), path)).collect::<Vec<_>>(), panicked, folder, lock)
            };
            left.map(read).collect::<Vec<_>>()
        };
        self.on_disk(find, |app, windows| {
            for (copies, panicked, folder, lock) in windows {
                if panicked {
                    app.toasts.error(tr!("crashed-before", log = crash::log_path(&app.home).display()));
                }
                let mut taken = Vec::new();
                for (copy, path) in copies {
                    match copy {
                        Ok((Copy { run: Some(run), .. }, _)) => {
                            app.open_run(run);
                            app.on_disk(|| fs::remove_file(path), |_, _| {});
                        }
                        Ok((copy, record)) => {
                            app.add_tab(tab_of(copy, record));
                            app.toasts.tell(tr!("recovered"));
                            taken.push((path, app.recovery.path(app.tab().id)));
                        }
                        Err(error) => {
                            app.toasts.error(tr!("recovery-unreadable", path = path.display(), error = error))
                        }
                    }
                }
                // Drawing one of them may have been the fault.
                if panicked && !app.tab().is_blank() {
                    app.push_tab(Tab::default());
                }
                // Moved, not written again and deleted: a full disk or another crash then loses nothing.
                app.in_recovery_folder(move || {
                    taken
                        .into_iter()
                        .try_for_each(|(old, new)| fs::rename(old, new))
                        .map_err(|error| explain(&error))?;
                    drop(lock);
                    clear(&folder);
                    Ok(())
                });
            }
        });
    }

    /// Runs `job` on the disk's thread once this window's folder is there and locked.
    fn in_recovery_folder(&mut self, job: impl FnOnce() -> Result<(), String> + Send + 'static) {
        let folder = self.recovery.folder.clone();
        let lock = self.recovery.lock.clone();
        let job = move || {
            if lock.get().is_none() {
                let taken = fs::create_dir_all(&folder).and_then(|()| locked(&folder));
                let _ = lock.set(taken.map_err(|error| FileError::writing(&folder)(error).to_string())?);
            }
            job()
        };
        self.recovery.next = None;
        self.on_disk(job, |app, result| {
            app.recovery.next = Some(Instant::now() + if result.is_ok() { PAUSE } else { RETRY });
            if let Err(error) = &result
                && !app.recovery.has_failed
            {
                app.toasts.error(tr!("recovery-failed", error = error));
            }
            app.recovery.has_failed = result.is_err();
        });
    }

    fn stamps(&self) -> HashMap<TabId, Stamp> {
        let is_worth_it = |tab: &&Tab| !tab.is_blank() && tab.contest.is_some() == run_of(tab).is_some();
        self.tabs.iter().filter(is_worth_it).map(|tab| (tab.id, stamp(tab))).collect()
    }

    pub(super) fn keep_recovery(&mut self) {
        let Some(next) = self.recovery.next else { return };
        let now = self.stamps();
        if now == self.recovery.written && (now.is_empty() || !self.recovery.has_failed) {
            return;
        }
        if let Some(wait) = next.checked_duration_since(Instant::now()) {
            return self.ctx.request_repaint_after(wait + Duration::from_millis(20));
        }
        let closed = self.recovery.written.keys().filter(|id| !now.contains_key(id));
        let closed: Vec<_> = closed.map(|&id| self.recovery.path(id)).collect();
        self.on_disk(move || closed.iter().for_each(|path| _ = fs::remove_file(path)), |_, ()| {});
        self.write_copies(now);
    }

    /// Writes the tabs whose stamps have changed to `now`.
    fn write_copies(&mut self, now: HashMap<TabId, Stamp>) {
        let recovery = &self.recovery;
        let changed = self.tabs.iter().filter(|tab| {
            now.get(&tab.id)
                .is_some_and(|stamp| recovery.has_failed || recovery.written.get(&tab.id) != Some(stamp))
        });
        let changed: Vec<_> = changed.map(|tab| (recovery.path(tab.id), copy_of(tab))).collect();
        self.recovery.written = now;
        self.in_recovery_folder(move || {
            for (path, (copy, record)) in changed {
                let copy = Copy { record: record::write(&record, Format::EXACT), ..copy };
                let text = ron::to_string(&copy).map_err(|error| error.to_string())?;
                write_atomically(&path, text.as_bytes()).map_err(|error| error.to_string())?;
            }
            Ok(())
        });
    }

    /// Writes the latest changes after a panic. No copy is removed: a tab that was being drawn may look empty.
    pub(super) fn rescue(&mut self) {
        // A second panic that left this would end the program before its games were saved.
        let _ = catch_unwind(AssertUnwindSafe(|| self.write_copies(self.stamps())));
        let mark = self.recovery.folder.join(PANICKED);
        self.in_recovery_folder(move || fs::write(mark, "").map_err(|error| explain(&error)));
    }

    /// As a rule the user has answered for every tab, and nothing is to come back. But a system may end the
    /// program with no time for questions, as macOS's Quit does.
    pub(super) fn leave_recovery(&mut self) {
        let is_unsaved = |tab: &Tab| {
            !tab.document.is_saved() || tab.position_editor.as_ref().is_some_and(PositionEditor::can_undo)
        };
        if self.tabs.iter().any(is_unsaved) {
            return self.write_copies(self.stamps());
        }
        let folder = self.recovery.folder.clone();
        self.on_disk(move || fs::remove_dir_all(folder), |_, _| {});
    }
}
