//! Brings in files, folders and archives. All cores read them, and the caller's thread stores them, in order.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{mem, thread};

use crossbeam_channel::{Receiver, Sender};
use komadai_core::files::{self, InputFile, explain};
use komadai_core::record::{Format, Record};
use komadai_core::tr;
use komadai_fetch::{Unpacking, is_archive};
use serde::Serialize;

use crate::digest::digest;
use crate::error::LibraryError;
use crate::store::{Arrival, Batch, Library, Prepared};

/// What is read is stored at least so often.
const LONGEST_BATCH: Duration = Duration::from_secs(3);
/// How many games the readers may be ahead, all together.
const AHEAD: usize = 8192;
/// A year of floodgate has some 150,000 games in 2 GB.
const MOST_ARCHIVE_BYTES: u64 = 32 << 30;
const MOST_ARCHIVE_FILES: usize = 2_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Imported {
    pub added: usize,
    pub duplicates: usize,
    /// Those of the duplicates that the user has deleted.
    pub deleted: usize,
    pub failed: Vec<Failure>,
    #[serde(skip)]
    pub was_cancelled: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failure {
    pub file: String,
    pub error: String,
}

/// In files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImportProgress {
    pub done: usize,
    pub total: usize,
}

/// It cancels the import by breaking. What has been read by then is kept.
pub type ImportWatcher<'a> = &'a dyn Fn(ImportProgress) -> ControlFlow<()>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WatchedFolder {
    pub path: PathBuf,
    /// For a folder in which games are saved move by move.
    pub takes_only_ended: bool,
}

struct Source {
    file: InputFile,
    /// What marks it as read, if it is watched.
    stamp: Option<i64>,
    takes_only_ended: bool,
}

enum Read {
    Game(Box<Prepared>),
    EndOfFile(Box<Source>, Option<String>),
}

impl Imported {
    pub fn count(&mut self, arrivals: &[Arrival]) {
        for arrival in arrivals {
            self.added += usize::from(matches!(arrival, Arrival::Added(_)));
            self.duplicates += usize::from(!matches!(arrival, Arrival::Added(_)));
            self.deleted += usize::from(matches!(arrival, Arrival::Deleted(_)));
        }
    }

    /// One sentence or a few, for the user.
    pub fn report(&self) -> String {
        let mut sentences = vec![tr!("library-added", count = self.added)];
        let known = self.duplicates - self.deleted;
        sentences.extend((known > 0).then(|| tr!("library-known", count = known)));
        sentences.extend((self.deleted > 0).then(|| tr!("library-known-deleted", count = self.deleted)));
        sentences.extend((!self.failed.is_empty()).then(|| tr!("library-failed", count = self.failed.len())));
        sentences.join(" ")
    }
}

impl Source {
    fn once(file: InputFile) -> Self {
        Self { file, stamp: None, takes_only_ended: false }
    }

    /// Sends its sound games. A game that is cut short would count in the statistics as another.
    fn read(self, out: &Sender<Read>) -> Option<()> {
        let failure = match self.file.open() {
            Ok(reading) => {
                let mut is_damaged = vec![false; reading.games.len()];
                for damage in &reading.damage {
                    if let Some(is_damaged) = is_damaged.get_mut(damage.game) {
                        *is_damaged = true;
                    }
                }
                let is_wanted = |record: &Record| !self.takes_only_ended || record.ending().is_some();
                for (record, is_damaged) in reading.games.into_iter().zip(is_damaged) {
                    if !is_damaged && is_wanted(&record) {
                        out.send(Read::Game(Box::new(Prepared::new(&record)))).ok()?;
                    }
                }
                reading.damage.first().map(ToString::to_string)
            }
            Err(error) => Some(error),
        };
        out.send(Read::EndOfFile(Box::new(self), failure)).ok()
    }
}

/// Deals `sources` out in turn to a reader for each core. The threads end when the receivers are dropped.
fn start_readers<'scope>(
    scope: &'scope thread::Scope<'scope, '_>,
    sources: impl Iterator<Item = Source> + Send + 'scope,
    total: usize,
) -> Vec<Receiver<Read>> {
    let readers = thread::available_parallelism().map_or(1, usize::from).min(total.max(1));
    let start_reader = |_| {
        let (inbox, dealt) = crossbeam_channel::bounded::<Source>(AHEAD / readers);
        let (sender, receiver) = crossbeam_channel::bounded(AHEAD / readers);
        scope.spawn(move || dealt.into_iter().try_for_each(|source| source.read(&sender)));
        (inbox, receiver)
    };
    let (inboxes, receivers): (Vec<_>, _) = (0..readers).map(start_reader).unzip();
    scope
        .spawn(move || sources.zip(inboxes.iter().cycle()).all(|(source, inbox)| inbox.send(source).is_ok()));
    receivers
}

fn stamp(path: &Path) -> Option<i64> {
    let file = path.metadata().ok().filter(|file| file.is_file())?;
    let time = file.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    Some(digest(&[
        path.as_os_str().as_encoded_bytes(),
        &file.len().to_le_bytes(),
        &time.as_nanos().to_le_bytes(),
    ]))
}

impl Library {
    /// Adds the games of `paths`: records, folders of them, and zip or 7z archives. `imported` holds what has been
    /// stored, even after an error.
    pub fn import(
        &mut self,
        paths: &[PathBuf],
        imported: &mut Imported,
        watcher: ImportWatcher,
    ) -> Result<(), LibraryError> {
        let is_named_as_record = |path: &Path| Format::from_path(path).is_some();
        let (archives, plain): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| !is_named_as_record(path) && is_archive(path));
        self.import_files(&plain, &Path::to_owned, imported, watcher)?;
        for archive in archives {
            if !imported.was_cancelled {
                self.import_archive(&archive, imported, watcher)?;
            }
        }
        Ok(())
    }

    fn import_archive(
        &mut self,
        archive: &Path,
        imported: &mut Imported,
        watcher: ImportWatcher,
    ) -> Result<(), LibraryError> {
        let unpack = || {
            let scratch =
                tempfile::Builder::new().prefix("komadai").tempdir().map_err(|error| explain(&error))?;
            let wants = |path: &Path| Format::from_path(path).is_some() && !files::is_hidden(path);
            Unpacking { wants: &wants, most_bytes: MOST_ARCHIVE_BYTES, most_files: MOST_ARCHIVE_FILES }
                .unpack(archive, scratch.path(), &|_| watcher(ImportProgress::default()))
                .map_err(|error| error.to_string())?;
            Ok(scratch)
        };
        match unpack() {
            Ok(scratch) => {
                let name = |path: &Path| {
                    archive.iter().chain(path.strip_prefix(scratch.path()).unwrap_or(path)).collect()
                };
                return self.import_files(&[scratch.path().to_owned()], &name, imported, watcher);
            }
            Err(_) if watcher(ImportProgress::default()).is_break() => imported.was_cancelled = true,
            Err(error) => imported.failed.push(Failure { file: archive.display().to_string(), error }),
        }
        Ok(())
    }

    pub fn watched_folders(&self) -> Result<Vec<PathBuf>, LibraryError> {
        self.setting("watched")
    }

    pub fn set_watched(&mut self, folder: &Path, is_watched: bool) -> Result<(), LibraryError> {
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        self.change_setting("watched", |folders: &mut Vec<PathBuf>| {
            folders.retain(|known| *known != folder);
            folders.extend(is_watched.then_some(folder));
        })
    }

    /// Adds the games of those files in `folders` that are new or changed since they were last read.
    pub fn import_watched(
        &mut self,
        folders: &[WatchedFolder],
        imported: &mut Imported,
        watcher: ImportWatcher,
    ) -> Result<(), LibraryError> {
        let mut sources = Vec::new();
        for &WatchedFolder { ref path, takes_only_ended } in folders {
            let found = files::find_lazily(std::slice::from_ref(path), None);
            self.reading(|sql| {
                let mut is_read = sql.prepare_cached("SELECT 1 FROM watched_files WHERE hash = ?")?;
                for file in found {
                    if let Some(stamp) = stamp(&file.path)
                        && !is_read.exists([stamp])?
                    {
                        sources.push(Source { file, stamp: Some(stamp), takes_only_ended });
                    }
                }
                Ok(())
            })?;
        }
        self.import_sources(sources.len(), sources.into_iter(), &Path::to_owned, imported, watcher)
    }

    fn import_files(
        &mut self,
        paths: &[PathBuf],
        name: &dyn Fn(&Path) -> PathBuf,
        imported: &mut Imported,
        watcher: ImportWatcher,
    ) -> Result<(), LibraryError> {
        let sources = || files::find_lazily(paths, None).map(Source::once);
        self.import_sources(sources().count(), sources(), name, imported, watcher)
    }

    /// `name` gives the path by which the user knows a file.
    fn import_sources(
        &mut self,
        total: usize,
        sources: impl Iterator<Item = Source> + Send,
        name: &dyn Fn(&Path) -> PathBuf,
        imported: &mut Imported,
        watcher: ImportWatcher,
    ) -> Result<(), LibraryError> {
        thread::scope(|scope| {
            let readers = start_readers(scope, sources, total);
            let mut batch = Batch::default();
            let mut stored_at = Instant::now();
            let mut progress = ImportProgress { done: 0, total };
            imported.was_cancelled = total > 0 && watcher(progress).is_break();
            while !imported.was_cancelled
                && let Ok(read) = readers[progress.done % readers.len()].recv()
            {
                match read {
                    Read::Game(game) => batch.push(*game),
                    Read::EndOfFile(source, failure) => {
                        let file = || name(&source.file.path).display().to_string();
                        imported.failed.extend(failure.map(|error| Failure { file: file(), error }));
                        batch.watched_files.extend(source.stamp);
                        progress.done += 1;
                        imported.was_cancelled = progress.done < total && watcher(progress).is_break();
                    }
                }
                if batch.is_full() || stored_at.elapsed() > LONGEST_BATCH {
                    imported.count(&self.store(mem::take(&mut batch))?);
                    stored_at = Instant::now();
                    imported.was_cancelled |= watcher(progress).is_break();
                }
            }
            imported.count(&self.store(batch)?);
            Ok(())
        })
    }
}
