//! A book that is being grown: what to search next, and the keeping of what is found.
//!
//! Each result goes at once to a journal beside the book, and from there into the book now and then. The journal of a
//! run that was killed is taken up by the next.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use komadai_core::shogi::History;

use crate::book::Book;
use crate::entry::{BookMove, BookPosition};
use crate::error::{BookError, Flaw};
use crate::format::Format;
use crate::graph::Graph;
use crate::leaves::{self, Leaf};
use crate::progress::{Progress, Span, UNWATCHED};
use crate::solve::solve;
use crate::writer::Size;

const SAVE_EVERY: Duration = Duration::from_secs(30);

/// A large book is saved less often, so that this takes at most one part in so many of the time.
const SAVING_SHARE: u32 = 20;

pub struct Growth {
    path: PathBuf,
    book: Book,
    root: History,
    /// Its lock keeps a second run from the book.
    journal: File,
    /// The keys of the positions that have been handed out.
    taken: HashSet<u128>,
    next_save: Instant,
}

fn journal_path(book: &Path) -> PathBuf {
    book.with_added_extension("growing")
}

fn take_search(entry: &mut BookPosition, ply: Option<u32>, moves: Vec<BookMove>) {
    let mover = entry.position.turn();
    entry.meet_at(ply);
    entry.update(moves);
    entry.moves.sort_by_key(|listed| std::cmp::Reverse(listed.centipawns(mover)));
}

impl Growth {
    /// The book need not exist yet.
    pub fn begin(path: &Path, root: History) -> Result<Self, BookError> {
        Format::with_scores(path)?;
        let mut book = if path.exists() { Book::open(path)? } else { Book::default() };
        let unwritable = |error| Flaw::writing(error).at(path);
        let mut journal = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(journal_path(path))
            .map_err(unwritable)?;
        if let Err(TryLockError::WouldBlock) = journal.try_lock() {
            return Err(Flaw::BeingGrown.at(path));
        }
        let mut lines = Vec::new();
        journal.read_to_end(&mut lines).map_err(unwritable)?;
        // A line may have been cut short.
        let found = lines
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice::<BookPosition>(line).ok());
        // The book may have been edited since, so only the scores are taken.
        for found in found {
            let mut entry = book.stored(&found.position)?;
            take_search(&mut entry, found.ply, found.moves);
            book.put([Arc::new(entry)]);
        }
        Ok(Self {
            path: path.to_owned(),
            book,
            root,
            journal,
            taken: HashSet::new(),
            next_save: Instant::now() + SAVE_EVERY,
        })
    }

    /// From `least` to `most` positions, if there are so many. Choosing reads the whole book, so a larger book gives more.
    pub fn choose(&mut self, least: usize, most: usize, progress: Progress) -> Result<Vec<Leaf>, BookError> {
        let graph = Graph::of(&self.book, &Span::whole(progress)).map_err(|flaw| flaw.at(&self.path))?;
        let count = (graph.nodes.len() / 16).max(least).min(most);
        Ok(leaves::choose(&graph, &solve(&graph), &self.root, count, &mut self.taken))
    }

    /// Keeps the `moves` that a search of `leaf` has found.
    pub fn keep(&mut self, leaf: &Leaf, moves: Vec<BookMove>) -> Result<(), BookError> {
        let position = leaf.history.position();
        let mut entry = self.book.entry(position)?;
        take_search(&mut entry, Some(leaf.history.moves().len() as u32 + 1), moves);
        if self.book.locate(position)?.position != *position {
            entry = crate::turned::entry(entry);
        }
        let noted = self.note(&entry);
        self.book.put([Arc::new(entry)]);
        noted.map_err(|error| Flaw::writing(error).at(&journal_path(&self.path)))?;
        if Instant::now() >= self.next_save {
            self.save()?;
        }
        Ok(())
    }

    fn note(&mut self, entry: &BookPosition) -> io::Result<()> {
        self.journal.write_all(format!("\n{}", serde_json::to_string(entry)?).as_bytes())?;
        self.journal.sync_data()
    }

    fn save(&mut self) -> Result<Size, BookError> {
        let began = Instant::now();
        let (saved, size) = self.book.save(&self.path, UNWATCHED)?;
        self.book = saved;
        self.journal
            .set_len(0)
            .and_then(|()| self.journal.rewind())
            .map_err(|error| Flaw::writing(error).at(&self.path))?;
        self.next_save = Instant::now() + SAVE_EVERY.max(began.elapsed() * SAVING_SHARE);
        Ok(size)
    }

    /// Saves the book, unless there is none and nothing was found. If saving fails, the journal stays.
    pub fn finish(&mut self) -> Result<Size, BookError> {
        let is_nothing = self.book.format().is_none() && self.book.edits().next().is_none();
        let size = if is_nothing { Size::default() } else { self.save()? };
        // One that stays is empty.
        let _ = fs::remove_file(journal_path(&self.path));
        Ok(size)
    }
}
