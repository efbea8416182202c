//! A book that is being edited, with undo.
//!
//! ```
//! use komadai_books::{BookMove, Document, Edit};
//! use komadai_core::shogi::Position;
//!
//! let start = Position::start();
//! let mut document = Document::default();
//! let edit = Edit::Add { position: start, ply: Some(1), moves: vec![BookMove::new("7g7f".parse()?)] };
//! document.apply(edit.prepare(document.book())?);
//! assert_eq!(document.book().moves(&start)?.len(), 1);
//! document.undo();
//! assert!(!document.is_changed());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::sync::Arc;

use komadai_core::record::Record;
use komadai_core::shogi::{Move, Position};

use crate::book::Book;
use crate::build::Selection;
use crate::entry::{BookMove, BookPosition};
use crate::error::BookError;
use crate::turned;

#[derive(Clone, Debug)]
pub enum Edit {
    /// A move that is there already takes the new score, if there is one, and keeps the rest.
    Add {
        position: Position,
        ply: Option<u32>,
        moves: Vec<BookMove>,
    },
    /// Each move that is chosen is counted once more.
    AddRecord(Box<Record>, Selection),
    /// Adds the moves of a line that are missing.
    AddLine {
        start: Position,
        ply: u32,
        moves: Vec<Move>,
    },
    Replace(Position, BookMove),
    Remove(Position, Move),
    /// Moves a move to this place in the list.
    Reorder(Position, Move, usize),
    Rank(Position),
    Comment(Position, String),
}

/// The positions that an edit changes, as they were and as they become.
#[derive(Clone, Debug, Default)]
pub struct Change {
    before: Vec<Arc<BookPosition>>,
    after: Vec<Arc<BookPosition>>,
}

/// A book and what has been done to it so far.
struct Draft {
    book: Book,
    change: Change,
}

impl Draft {
    /// A position that the book holds turned round stays so.
    fn revise(
        &mut self,
        position: &Position,
        revise: impl FnOnce(&mut BookPosition),
    ) -> Result<(), BookError> {
        let before = self.book.locate(position)?;
        let turn = |entry| if before.position == *position { entry } else { turned::entry(entry) };
        let mut entry = turn(before.clone());
        revise(&mut entry);
        let after = Arc::new(turn(entry));
        if *after != before {
            self.book.put([after.clone()]);
            self.change.before.push(Arc::new(before));
            self.change.after.push(after);
        }
        Ok(())
    }
}

impl BookPosition {
    /// Takes in what an engine has just found.
    pub(crate) fn update(&mut self, moves: Vec<BookMove>) {
        for found in moves {
            let own = self.entry(found.mv);
            if found.score.is_some() {
                own.score = found.score;
                own.depth = found.depth;
                own.reply = found.reply;
            }
        }
    }
}

impl Edit {
    /// Works out what it changes. That may read the disk.
    pub fn prepare(self, book: &Book) -> Result<Change, BookError> {
        let mut draft = Draft { book: book.clone(), change: Change::default() };
        match self {
            Self::Add { position, ply, moves } => draft.revise(&position, |entry| {
                entry.meet_at(ply);
                entry.update(moves);
            })?,
            Self::AddRecord(record, selection) => {
                let mut moves = Vec::new();
                selection.moves(&record, |position, ply, listed| moves.push((*position, ply, listed)));
                for (position, ply, listed) in moves {
                    draft.revise(&position, |entry| {
                        entry.meet_at(Some(ply));
                        entry.add(listed);
                    })?;
                }
            }
            Self::AddLine { mut start, ply, moves } => {
                for (ply, mv) in (ply..).zip(moves) {
                    let Ok(next) = start.checked(mv) else { break };
                    draft.revise(&start, |entry| {
                        entry.meet_at(Some(ply));
                        entry.entry(mv);
                    })?;
                    start = next;
                }
            }
            Self::Replace(position, listed) => draft.revise(&position, |entry| {
                let own = entry.entry(listed.mv);
                *own = BookMove { legal: own.legal, share: own.share, ..listed };
            })?,
            Self::Remove(position, mv) => {
                draft.revise(&position, |entry| entry.moves.retain(|listed| listed.mv != mv))?
            }
            Self::Reorder(position, mv, to) => draft.revise(&position, |entry| {
                if let Some(from) = entry.moves.iter().position(|listed| listed.mv == mv) {
                    let listed = entry.moves.remove(from);
                    entry.moves.insert(to.min(entry.moves.len()), listed);
                }
            })?,
            Self::Rank(position) => draft.revise(&position, BookPosition::rank)?,
            Self::Comment(position, comment) => draft.revise(&position, |entry| entry.comment = comment)?,
        }
        Ok(draft.change)
    }
}

impl Change {
    pub fn is_empty(&self) -> bool {
        self.after.is_empty()
    }
}

#[derive(Default)]
pub struct Document {
    book: Book,
    /// Each with the number of the state that it leads to.
    done: Vec<(u64, Change)>,
    undone: Vec<(u64, Change)>,
    latest_state: u64,
    saved_state: u64,
    is_recovered: bool,
}

impl Document {
    /// A book that comes with edits counts as changed.
    pub fn new(book: Book) -> Self {
        let is_recovered = book.edits().next().is_some();
        Self { book, is_recovered, ..Self::default() }
    }

    pub fn book(&self) -> &Book {
        &self.book
    }

    /// A number for the book as it is now. Undoing goes back to an earlier one.
    pub fn state(&self) -> u64 {
        self.done.last().map_or(0, |(state, _)| *state)
    }

    pub fn is_changed(&self) -> bool {
        self.is_recovered || self.state() != self.saved_state
    }

    pub fn apply(&mut self, change: Change) {
        if !change.is_empty() {
            self.book.put(change.after.iter().cloned());
            self.latest_state += 1;
            self.done.push((self.latest_state, change));
            self.undone.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some((state, change)) = self.done.pop() {
            self.book.put(change.before.iter().rev().cloned());
            self.undone.push((state, change));
        }
    }

    pub fn redo(&mut self) {
        if let Some((state, change)) = self.undone.pop() {
            self.book.put(change.after.iter().cloned());
            self.done.push((state, change));
        }
    }

    /// Notes that `written`, which was the book in `state`, is now the file of `saved`. Later edits and undo remain.
    pub fn note_saved(&mut self, state: u64, written: &Book, saved: Book) {
        self.book = self.book.rebased(written, saved);
        self.saved_state = state;
        self.is_recovered = false;
    }
}
