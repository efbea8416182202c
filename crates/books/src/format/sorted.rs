//! Searching a book that ought to be sorted, and may not be.
//!
//! A binary search finds all of a position's entries only in a file that is in order, so one pass over the
//! file comes first. If it is not in order, a second pass makes an index.

use std::fs::File;
use std::hash::{BuildHasher, Hash, RandomState};
use std::io::{self, Read, Seek, SeekFrom};
use std::marker::PhantomData;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::entry::BookPosition;
use crate::error::Flaw;
use komadai_core::shogi::Position;

/// A book up to this size is read into memory, and surveyed at once.
const SMALL: u64 = 16 << 20;

/// How a format lays out its entries, each of which has the key of a position.
pub(crate) trait Layout {
    type Key: Ord + Hash + Clone + Default;

    fn key(position: &Position) -> Self::Key;

    /// A small file's content, in the form that is searched.
    fn load(bytes: Vec<u8>) -> Vec<u8> {
        bytes
    }

    /// Refuses a file that is evidently something else.
    fn check(source: &BookSource) -> Result<(), Flaw>;

    /// Shows `visit` the offset and key of each entry that begins at `from` or later, until it says no.
    /// It reads `chunk` bytes at a time.
    fn scan(
        source: &BookSource,
        from: u64,
        chunk: usize,
        visit: impl FnMut(u64, &Self::Key) -> bool,
    ) -> Result<(), Flaw>;

    /// Adds to `entry` what stands at `offset`.
    fn read(source: &BookSource, offset: u64, entry: &mut BookPosition) -> Result<(), Flaw>;
}

pub(crate) enum BookSource {
    Memory(Vec<u8>),
    Disk { file: Mutex<File>, length: u64 },
}

impl BookSource {
    pub fn length(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Disk { length, .. } => *length,
        }
    }

    /// Appends `count` bytes from `offset` on, or as many as there are.
    pub fn append(&self, offset: u64, count: usize, to: &mut Vec<u8>) -> io::Result<usize> {
        to.reserve(count);
        match self {
            Self::Memory(bytes) => {
                bytes.get(offset as usize..).unwrap_or_default().take(count as u64).read_to_end(to)
            }
            Self::Disk { file, .. } => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(offset))?;
                (&*file).take(count as u64).read_to_end(to)
            }
        }
    }
}

/// The hash of each entry's key and its offset, in order; none for a book that needs no index.
type Index = Option<Vec<(u64, u64)>>;

pub(crate) struct Sorted<L> {
    pub source: BookSource,
    index: OnceLock<Result<Index, Flaw>>,
    hasher: RandomState,
    layout: PhantomData<L>,
}

impl<L: Layout> Sorted<L> {
    const GLANCE: usize = 2048;
    const SWEEP: usize = 256 << 10;

    pub fn open(path: &Path) -> Result<Self, Flaw> {
        let source = match std::fs::metadata(path)?.len() {
            ..=SMALL => BookSource::Memory(L::load(std::fs::read(path)?)),
            length => BookSource::Disk { file: Mutex::new(File::open(path)?), length },
        };
        L::check(&source)?;
        let book = Self { source, index: OnceLock::new(), hasher: RandomState::new(), layout: PhantomData };
        if matches!(book.source, BookSource::Memory(_)) {
            book.survey()?;
        }
        Ok(book)
    }

    pub fn survey(&self) -> Result<&Index, Flaw> {
        self.index.get_or_init(|| self.make_index()).as_ref().map_err(Flaw::clone)
    }

    fn make_index(&self) -> Result<Index, Flaw> {
        let mut last = L::Key::default();
        let mut is_sorted = true;
        L::scan(&self.source, 0, Self::SWEEP, |_, key| {
            is_sorted = last <= *key;
            last.clone_from(key);
            is_sorted
        })?;
        if is_sorted {
            return Ok(None);
        }
        let mut index = Vec::new();
        L::scan(&self.source, 0, Self::SWEEP, |offset, key| {
            index.push((self.hasher.hash_one(key), offset));
            true
        })?;
        index.sort_unstable();
        Ok(Some(index))
    }

    fn first_from(&self, offset: u64) -> Result<Option<(u64, L::Key)>, Flaw> {
        let mut first = None;
        L::scan(&self.source, offset, Self::GLANCE, |offset, key| {
            first = Some((offset, key.clone()));
            false
        })?;
        Ok(first)
    }

    /// The offsets of `wanted`'s entries in a sorted book.
    fn bisect(&self, wanted: &L::Key) -> Result<Vec<u64>, Flaw> {
        let mut low = 0;
        let mut high = self.source.length();
        while low < high {
            let middle = low.midpoint(high);
            match self.first_from(middle)? {
                Some((offset, key)) if key < *wanted => low = offset + 1,
                _ => high = middle,
            }
        }
        let mut offsets = Vec::new();
        L::scan(&self.source, low, Self::GLANCE, |offset, key| {
            if key == wanted {
                offsets.push(offset);
            }
            key == wanted
        })?;
        Ok(offsets)
    }

    fn find(&self, wanted: &L::Key) -> Result<Vec<u64>, Flaw> {
        let Some(index) = self.survey()? else { return self.bisect(wanted) };
        let hash = self.hasher.hash_one(wanted);
        let same = index[index.partition_point(|entry| entry.0 < hash)..].iter();
        Ok(same.take_while(|entry| entry.0 == hash).map(|entry| entry.1).collect())
    }

    pub fn entry(&self, position: &Position) -> Result<BookPosition, Flaw> {
        let mut entry = BookPosition::new(*position);
        for offset in self.find(&L::key(position))? {
            L::read(&self.source, offset, &mut entry)?;
        }
        Ok(entry)
    }
}
