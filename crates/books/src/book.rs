//! An open book: a file that stays on disk if it is large, and the positions that have been changed since.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, mpsc};
use std::time::SystemTime;
use std::{fmt, thread};

use komadai_core::shogi::{History, Move, Position};
use komadai_core::{builtin, files};

use crate::choice::Choice;
use crate::entry::{BookMove, BookPosition};
use crate::error::{BookError, Flaw};
use crate::format::apery::{self, Apery};
use crate::format::shogigui::States;
use crate::format::sorted::Sorted;
use crate::format::yaneuraou::{self, YaneuraOu};
use crate::format::ybb::{self, Ybb};
use crate::format::{Format, Visit};
use crate::{reconcile, turned};

/// It never changes: an edit makes another. Its copies share the file, and are equal to one another.
#[derive(Clone, Default)]
pub struct Book {
    path: PathBuf,
    modified: Option<SystemTime>,
    pub(crate) base: Arc<Base>,
    /// Each takes the place of what the file has for its position.
    edits: Arc<HashMap<Position, Arc<BookPosition>>>,
    choice: Choice,
}

#[derive(Default)]
pub(crate) enum Base {
    #[default]
    Empty,
    Db(Sorted<YaneuraOu>),
    Ybb(Sorted<Ybb>),
    Apery(Sorted<Apery>),
    ShogiGui(States),
}

static BUILT_IN: LazyLock<Book> = LazyLock::new(|| {
    let mut entries = HashMap::new();
    for line in builtin::OPENINGS.lines().filter_map(|line| line.parse::<History>().ok()) {
        let mut position = *line.start();
        for (ply, &mv) in (1..).zip(line.moves()) {
            let entry = entries.entry(position).or_insert_with(|| BookPosition::new(position));
            entry.meet_at(Some(ply));
            entry.add(BookMove { count: Some(1), ..BookMove::new(mv) });
            entry.rank();
            position.apply(mv);
        }
    }
    let mut book = Book::default();
    book.put(entries.into_values().map(Arc::new));
    book
});

impl Book {
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let modified = files::modified(path);
        let base = match Format::of(path)? {
            Format::Db => Sorted::open(path).map(Base::Db),
            Format::Ybb => Sorted::open(path).map(Base::Ybb),
            Format::Apery => Sorted::open(path).map(Base::Apery),
            Format::ShogiGui => States::open(path).map(Base::ShogiGui),
        };
        let base = Arc::new(base.map_err(|flaw| flaw.at(path))?);
        Ok(Self { path: path.to_owned(), modified, base, ..Self::default() })
    }

    /// The standard openings that ship, each counted once.
    pub fn built_in() -> Self {
        BUILT_IN.clone()
    }

    /// Empty for a book that has no file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn format(&self) -> Option<Format> {
        Format::of(&self.path).ok()
    }

    pub fn choice(&self) -> Choice {
        self.choice
    }

    pub fn with_choice(self, choice: Choice) -> Self {
        Self { choice, ..self }
    }

    /// The positions that differ from the file's.
    pub fn edits(&self) -> impl Iterator<Item = &Arc<BookPosition>> {
        self.edits.values()
    }

    pub fn put(&mut self, entries: impl IntoIterator<Item = Arc<BookPosition>>) {
        Arc::make_mut(&mut self.edits).extend(entries.into_iter().map(|entry| (entry.position, entry)));
    }

    /// The edits that were made after `earlier`, over the file to which that was `saved`.
    pub fn rebased(&self, earlier: &Self, mut saved: Self) -> Self {
        let is_saved = |entry: &Arc<BookPosition>| {
            earlier.edits.get(&entry.position).is_some_and(|old| Arc::ptr_eq(old, entry))
        };
        saved.put(self.edits().filter(|entry| !is_saved(entry)).cloned());
        saved
    }

    /// Whether its file has been written since it was opened.
    pub fn is_stale(&self) -> bool {
        files::modified(&self.path).is_some_and(|now| Some(now) != self.modified)
    }

    /// The same edits over the file as it is now, if another program has written it.
    pub fn refreshed(&self) -> Result<Self, BookError> {
        if !self.is_stale() {
            return Ok(self.clone());
        }
        let mut fresh = Self::open(&self.path)?.with_choice(self.choice);
        for edited in self.edits() {
            let now = fresh.filed(&edited.position)?;
            // A large file that was overwritten in place no longer tells what it had.
            let was = self.filed(&edited.position).unwrap_or_else(|_| now.clone());
            let joined = reconcile::position(&was, edited, &now);
            if joined != now {
                fresh.put([Arc::new(joined)]);
            }
        }
        Ok(fresh)
    }

    /// Reads a large book through once, to learn whether it is sorted. Otherwise the first look-up does
    /// so, and reports any error.
    pub fn survey(&self) {
        let _ = self.stored(&Position::start());
    }

    /// What the book has for `position`, with the moves in its order. If it has none, the turned twin's, turned back.
    pub fn entry(&self, position: &Position) -> Result<BookPosition, BookError> {
        let mut entry = self.locate(position)?;
        if entry.position != *position {
            entry = turned::entry(entry);
        }
        entry.annotate();
        Ok(entry)
    }

    pub fn moves(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        Ok(self.entry(position)?.moves)
    }

    /// A move to play, by the book's rule of choice.
    pub fn choose(&self, position: &Position, random: &mut fastrand::Rng) -> Result<Option<Move>, BookError> {
        Ok(self.choice.choose(&self.moves(position)?, position.turn(), random))
    }

    /// The entry that answers for `position`, as it is stored: its own, or its twin's.
    pub(crate) fn locate(&self, position: &Position) -> Result<BookPosition, BookError> {
        let own = self.stored(position)?;
        if !own.moves.is_empty() {
            return Ok(own);
        }
        let twin = self.stored(&turned::position(position))?;
        Ok(if twin.moves.is_empty() { own } else { twin })
    }

    pub(crate) fn stored(&self, position: &Position) -> Result<BookPosition, BookError> {
        self.edits
            .get(position)
            .map_or_else(|| self.filed(position), |edited| Ok(BookPosition::clone(edited)))
    }

    /// What the file has, whatever the edits say.
    fn filed(&self, position: &Position) -> Result<BookPosition, BookError> {
        let entry = match &*self.base {
            Base::Empty => Ok(BookPosition::new(*position)),
            Base::Db(book) => book.entry(position),
            Base::Ybb(book) => book.entry(position),
            Base::Apery(book) => book.entry(position),
            Base::ShogiGui(states) => Ok(states.entry(position)),
        };
        let mut entry = entry.map_err(|flaw| flaw.at(&self.path))?;
        entry.drop_repeats();
        Ok(entry)
    }

    /// Shows `visit` every position, while another thread reads on. Returns how many of the file's could not be named.
    pub(crate) fn read_all(&self, visit: Visit) -> Result<u64, Flaw> {
        const BATCH: usize = 512;
        let (sender, batches) = mpsc::sync_channel(4);
        let read = move || {
            let mut batch = Vec::with_capacity(BATCH);
            let unreached = self.read_file(&mut |mut entry, share| {
                if !self.edits.contains_key(&entry.position) {
                    entry.drop_repeats();
                    batch.push((entry, share));
                }
                if batch.len() == BATCH {
                    let full = std::mem::replace(&mut batch, Vec::with_capacity(BATCH));
                    sender.send(full).map_err(|_| Flaw::Cancelled)?;
                }
                Ok(())
            })?;
            sender.send(batch).map_err(|_| Flaw::Cancelled)?;
            Ok::<_, Flaw>(unreached)
        };
        let unreached = thread::scope(|scope| {
            let reader = scope.spawn(read);
            for (entry, share) in batches.into_iter().flatten() {
                visit(entry, share)?;
            }
            reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        self.read_edits(visit)?;
        Ok(unreached)
    }

    pub(crate) fn read_edits(&self, visit: Visit) -> Result<(), Flaw> {
        self.edits().try_for_each(|entry| visit(BookPosition::clone(entry), 1.0))
    }

    fn read_file(&self, visit: Visit) -> Result<u64, Flaw> {
        match &*self.base {
            Base::Empty => Ok(0),
            Base::Db(book) => yaneuraou::read_all(&book.source, visit).map(|()| 0),
            Base::Ybb(book) => ybb::read_all(&book.source, visit).map(|()| 0),
            Base::Apery(book) => apery::read_all(book, visit),
            Base::ShogiGui(states) => states.read_all(visit),
        }
    }

    /// Every position, all in memory at once.
    pub fn positions(&self) -> Result<Vec<BookPosition>, BookError> {
        let mut all = Vec::new();
        let read = self.read_all(&mut |entry, _| {
            all.extend(Some(entry).filter(|entry| !entry.is_empty()));
            Ok(())
        });
        read.map(|_| all).map_err(|flaw| flaw.at(&self.path))
    }
}

impl PartialEq for Book {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.base, &other.base)
            && Arc::ptr_eq(&self.edits, &other.edits)
            && self.choice == other.choice
    }
}

impl Eq for Book {}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Book").field(&self.path).finish()
    }
}
