//! A record with its history of edits.
//!
//! ```
//! use komadai_core::record::{Editor, NodeId, Record, Step};
//!
//! let mut editor = Editor::new(Record::default());
//! let mv = "7g7f".parse()?;
//! editor.edit(|record| record.add(NodeId::ROOT, Step::Move(mv)));
//! editor.undo();
//! assert!(editor.is_saved() && editor.can_redo());
//! # Ok::<(), komadai_core::shogi::ParseMoveError>(())
//! ```

use std::collections::VecDeque;

use super::{NodeId, Record};

/// The oldest steps are forgotten beyond this many, or beyond this much memory.
const MAX_STEPS: usize = 1000;
const MAX_BYTES: usize = 64 << 20;

/// Something that is typed into. Changes to one field in a row are undone together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Comment(NodeId),
    Bookmark(NodeId),
    Header(String),
    /// The findings, which come one at a time, of the review that began at this revision.
    Review(Revision),
}

/// Names one state of a record. It changes with every edit, and comes back when the edit is undone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Revision(u64);

/// The state on the other side of an edit.
#[derive(Clone, Debug)]
struct Snapshot {
    record: Record,
    revision: Revision,
    /// The node that the edit concerned.
    place: NodeId,
    bytes: usize,
}

#[derive(Clone, Debug)]
pub struct Editor {
    record: Record,
    revision: Revision,
    saved: Option<Revision>,
    edits: u64,
    typing: Option<Field>,
    undo: VecDeque<Snapshot>,
    redo: Vec<Snapshot>,
}

impl Editor {
    /// Starts from a record that is on disk as it is.
    pub fn new(record: Record) -> Self {
        Self { saved: Some(Revision::default()), ..Self::unsaved(record) }
    }

    pub fn unsaved(record: Record) -> Self {
        let revision = Revision::default();
        Self {
            record,
            revision,
            saved: None,
            edits: 0,
            typing: None,
            undo: VecDeque::new(),
            redo: Vec::new(),
        }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Makes any change, as one step to undo. It is no step if nothing changes.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> T {
        self.apply(None, change)
    }

    /// As [`Editor::edit`], but one step with the changes to `field` just before it.
    pub fn type_in<T>(&mut self, field: Field, change: impl FnOnce(&mut Record) -> T) -> T {
        self.apply(Some(field), change)
    }

    fn apply<T>(&mut self, field: Option<Field>, change: impl FnOnce(&mut Record) -> T) -> T {
        let before = self.record.clone();
        let result = change(&mut self.record);
        self.record.keep_ids_of(&before);
        let changed: Vec<_> = before.changes_in(&self.record).collect();
        if changed.is_empty()
            && before.headers == self.record.headers
            && before.start() == self.record.start()
        {
            return result;
        }
        if field.is_none() || field != self.typing {
            let notes =
                changed.iter().filter(|&&node| before.has(node)).map(|&node| before[node].notes().bytes());
            let bytes = before.bytes_beside(&self.record) + notes.sum::<usize>();
            let is_new = |node: &&NodeId| !before.has(**node);
            let place = changed.iter().find(is_new).or(changed.first()).copied().unwrap_or(NodeId::ROOT);
            self.remember(Snapshot { record: before, revision: self.revision, place, bytes });
        }
        self.edits += 1;
        self.revision = Revision(self.edits);
        self.typing = field;
        self.redo.clear();
        result
    }

    fn remember(&mut self, snapshot: Snapshot) {
        self.undo.push_back(snapshot);
        let mut bytes: usize = self.undo.iter().map(|snapshot| snapshot.bytes).sum();
        while self.undo.len() > MAX_STEPS || bytes > MAX_BYTES && self.undo.len() > 1 {
            bytes -= self.undo.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    /// Changes places with `other`, and gives an attached node near the edit.
    fn swap(&mut self, other: &mut Snapshot) -> NodeId {
        other.record.keep_ids_of(&self.record);
        std::mem::swap(&mut self.record, &mut other.record);
        std::mem::swap(&mut self.revision, &mut other.revision);
        self.typing = None;
        let record = &self.record;
        let is_held = |node| {
            record[node].parent().is_none_or(|parent| record.children(parent).any(|child| child == node))
        };
        record
            .path_to(other.place)
            .into_iter()
            .take_while(|&node| is_held(node))
            .last()
            .unwrap_or(NodeId::ROOT)
    }

    /// Takes back the last edit, if there is one, and gives an attached node near it.
    pub fn undo(&mut self) -> Option<NodeId> {
        let mut snapshot = self.undo.pop_back()?;
        let place = self.swap(&mut snapshot);
        self.redo.push(snapshot);
        Some(place)
    }

    pub fn redo(&mut self) -> Option<NodeId> {
        let mut snapshot = self.redo.pop()?;
        let place = self.swap(&mut snapshot);
        self.undo.push_back(snapshot);
        Some(place)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Notes that `revision` is on disk. Edits may have come while it was being written.
    pub fn mark_saved(&mut self, revision: Revision) {
        // Undo must be able to come back to the saved text.
        self.saved = Some(revision);
        self.typing = None;
    }

    pub fn is_saved(&self) -> bool {
        self.saved == Some(self.revision)
    }
}
