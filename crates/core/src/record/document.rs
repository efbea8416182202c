//! An open record, with its undo history, its file, and the user's place in it.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::SystemTime;

use super::{Editor, Ending, Field, Format, Mark, NodeId, Record, Revision, Step, Transpositions};
use crate::shogi::notation::{Marks, Notation};
use crate::shogi::{Move, Position};
use crate::tr;

/// A position is remembered at every this many plies, so that finding any takes a few dozen moves at most.
const SNAPSHOT_PLIES: usize = 32;

/// The file that Save writes to.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct RecordFile {
    pub path: PathBuf,
    pub format: Format,
    /// When it was last read or written, to notice another program's changes.
    pub modified: Option<SystemTime>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Plays moves from the cursor, as a variation if they are new.
    Play(Vec<Move>),
    /// Plays moves from an earlier node.
    Branch(NodeId, Vec<Move>),
    /// Adds lines from a node, as one step to undo, and leaves the cursor where it is.
    AddLines(NodeId, Vec<Vec<Move>>),
    /// Adds the lines of this text that a node's comment lacks.
    AddComment(NodeId, String),
    End(Ending),
    ToggleMark(Mark),
    ClearMarks,
    Comment(String),
    Bookmark(Option<String>),
    Header(String, Option<String>),
    Promote(NodeId),
    MakeMain(NodeId),
    MoveUp(NodeId),
    MoveDown(NodeId),
    Delete(NodeId),
    CutAfter(NodeId),
    Undo,
    Redo,
}

impl Edit {
    /// Whether it could move or remove the line that a game is being played on.
    pub fn reshapes(&self) -> bool {
        !matches!(
            self,
            Self::Play(_)
                | Self::Branch(..)
                | Self::AddLines(..)
                | Self::AddComment(..)
                | Self::ToggleMark(_)
                | Self::ClearMarks
                | Self::Comment(_)
                | Self::Bookmark(_)
                | Self::Header(..)
        )
    }
}

pub struct Document {
    editor: Editor,
    pub file: Option<RecordFile>,
    /// The line on show, from the root to a leaf, with the key of each position.
    line: Vec<(NodeId, u64)>,
    ply: usize,
    snapshots: RefCell<HashMap<NodeId, Position>>,
    shape: u64,
    /// Found when they are first asked for after a change of shape.
    transpositions: OnceCell<Transpositions>,
}

impl Default for Document {
    fn default() -> Self {
        Self::new(Editor::new(Record::default()))
    }
}

impl Document {
    pub fn new(editor: Editor) -> Self {
        let mut document = Self {
            editor,
            file: None,
            line: Vec::new(),
            ply: 0,
            snapshots: RefCell::default(),
            shape: 0,
            transpositions: OnceCell::new(),
        };
        document.go_to(NodeId::ROOT);
        document
    }

    /// Shows another record in this one's place.
    pub fn replace(&mut self, editor: Editor) {
        *self = Self { shape: self.shape + 1, ..Self::new(editor) };
    }

    pub fn record(&self) -> &Record {
        self.editor.record()
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    pub fn is_saved(&self) -> bool {
        self.editor.is_saved()
    }

    pub fn revision(&self) -> Revision {
        self.editor.revision()
    }

    pub fn mark_saved(&mut self, revision: Revision) {
        self.editor.mark_saved(revision);
    }

    /// Counts it as unsaved work from now on, at the price of its undo history.
    pub fn mark_unsaved(&mut self) {
        self.editor = Editor::unsaved(self.record().clone());
    }

    /// Changes whenever the tree may have; typing leaves it alone.
    pub fn shape(&self) -> u64 {
        self.shape
    }

    fn note_new_shape(&mut self) {
        self.shape += 1;
        self.transpositions.take();
    }

    pub fn transpositions(&self) -> &Transpositions {
        self.transpositions.get_or_init(|| Transpositions::of(self.record()))
    }

    pub fn line(&self) -> &[(NodeId, u64)] {
        &self.line
    }

    pub fn ply(&self) -> usize {
        self.ply
    }

    pub fn cursor(&self) -> NodeId {
        self.line[self.ply].0
    }

    pub fn position(&self) -> Position {
        self.position_at(self.cursor())
    }

    pub fn position_at(&self, node: NodeId) -> Position {
        let record = self.record();
        let mut snapshots = self.snapshots.borrow_mut();
        let mut position = *record.start();
        let climb = std::iter::successors(Some(node), |&node| record[node].parent());
        let unknown: Vec<_> =
            climb.take_while(|node| snapshots.get(node).map(|&known| position = known).is_none()).collect();
        for node in unknown.into_iter().rev() {
            if let Some(mv) = record[node].step().mv() {
                position.apply(mv);
            }
            if record[node].ply().is_multiple_of(SNAPSHOT_PLIES) {
                snapshots.insert(node, position);
            }
        }
        position
    }

    /// The last move on the way to `node`, which may be an ending.
    pub fn last_move_at(&self, node: NodeId) -> Option<Move> {
        let node = &self.record()[node];
        node.step().mv().or_else(|| self.record()[node.parent()?].step().mv())
    }

    pub fn last_move(&self) -> Option<Move> {
        self.last_move_at(self.cursor())
    }

    /// The move or ending of `node`, as the user reads it.
    pub fn label(&self, node: NodeId, notation: Notation) -> String {
        match (self.record()[node].step(), self.record()[node].parent()) {
            (Step::End(ending), _) => ending.name(),
            (&Step::Move(mv) | &Step::Foul(mv), Some(parent)) => {
                let previous = self.last_move_at(parent).map(Move::to);
                notation.line(&self.position_at(parent), &[mv], previous, Marks::Pieces)
            }
            _ => tr!("start-position"),
        }
    }

    /// Shows `node`. If it is on the line on show, that line stays.
    pub fn go_to(&mut self, node: NodeId) {
        let ply = self.record()[node].ply();
        if self.line.get(ply).is_none_or(|&(shown, _)| shown != node) {
            self.show_line_through(node);
        }
        self.ply = ply;
    }

    fn show_line_through(&mut self, node: NodeId) {
        let record = self.editor.record();
        let mut position = *record.start();
        let nodes = record.path_to(node).into_iter().chain(record.line_from(node).skip(1));
        let keyed = nodes.map(|node| {
            if let Some(mv) = record[node].step().mv() {
                position.apply(mv);
            }
            (node, position.key())
        });
        self.line = keyed.collect();
    }

    /// Moves along the line on show, stopping at its ends.
    pub fn step(&mut self, plies: isize) {
        self.ply = self.ply.saturating_add_signed(plies).min(self.line.len() - 1);
    }

    /// The alternatives to the move at the cursor, itself among them.
    pub fn siblings(&self) -> Vec<NodeId> {
        let parent = self.record()[self.cursor()].parent();
        parent.map(|parent| self.record().children(parent).collect()).unwrap_or_default()
    }

    /// Changes to an earlier or later alternative, at the nearest branch at or before the cursor.
    pub fn change_variation(&mut self, by: isize) {
        let record = self.record();
        let other = self.line[..=self.ply].windows(2).rev().find_map(|pair| {
            let siblings: Vec<_> = record.children(pair[0].0).collect();
            let at = siblings.iter().position(|&node| node == pair[1].0).filter(|_| siblings.len() > 1)?;
            Some(siblings[(at as isize + by).rem_euclid(siblings.len() as isize) as usize])
        });
        if let Some(node) = other {
            self.go_to(node);
        }
    }

    /// Makes any change to the record as one undo step, and keeps the user's place if it still exists.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> T {
        self.change_as(None, change)
    }

    /// As [`Document::change`], in one undo step with the changes to `field` just before it.
    pub fn change_as<T>(&mut self, field: Option<Field>, change: impl FnOnce(&mut Record) -> T) -> T {
        let result = match field {
            Some(field) => self.editor.type_in(field, change),
            None => self.editor.edit(change),
        };
        self.note_new_shape();
        let record = self.editor.record();
        let still_linked =
            |pair: &&[(NodeId, u64)]| record.children(pair[0].0).any(|child| child == pair[1].0);
        let kept = self.line.windows(2).take_while(still_linked).count();
        self.ply = self.ply.min(kept);
        self.show_line_through(self.line[kept].0);
        result
    }

    /// The node that a new move follows: the cursor, unless the game has ended there.
    pub fn playable_node(&self) -> NodeId {
        let record = self.record();
        let playable = |&node: &NodeId| matches!(record[node].step(), Step::Start | Step::Move(_));
        self.line[..=self.ply].iter().rev().map(|&(node, _)| node).find(playable).unwrap_or(NodeId::ROOT)
    }

    /// Whether the cursor is on a foul, or on the ending after one. No move can follow there.
    pub fn is_after_foul(&self) -> bool {
        let mut latest = self.line[..=self.ply].iter().rev().take(2);
        latest.any(|&(node, _)| matches!(self.record()[node].step(), Step::Foul(_)))
    }

    fn add(&mut self, from: NodeId, steps: impl IntoIterator<Item = Step>) {
        let end = self.change(|record| steps.into_iter().fold(from, |node, step| record.add(node, step)));
        self.go_to(end);
    }

    pub fn apply(&mut self, edit: Edit) {
        let cursor = self.cursor();
        match edit {
            Edit::Play(moves) => self.add(self.playable_node(), moves.into_iter().map(Step::Move)),
            Edit::Branch(node, moves) => self.add(node, moves.into_iter().map(Step::Move)),
            Edit::AddLines(from, lines) => self.change(|record| {
                for moves in lines {
                    moves.into_iter().fold(from, |node, mv| record.add(node, Step::Move(mv)));
                }
            }),
            Edit::AddComment(node, text) => self.editor.edit(|record| {
                for line in text.lines() {
                    record[node].notes_mut().add_comment(line);
                }
            }),
            Edit::End(ending) => self.add(self.playable_node(), [Step::End(ending)]),
            Edit::ToggleMark(mark) => self.editor.edit(|record| {
                let marks = &mut record[cursor].notes_mut().marks;
                if marks.contains(&mark) { marks.retain(|&other| other != mark) } else { marks.push(mark) }
            }),
            Edit::ClearMarks => self.editor.edit(|record| record[cursor].notes_mut().marks.clear()),
            Edit::Comment(text) => {
                self.editor
                    .type_in(Field::Comment(cursor), |record| record[cursor].notes_mut().comment = text);
            }
            Edit::Bookmark(name) => {
                self.editor
                    .type_in(Field::Bookmark(cursor), |record| record[cursor].notes_mut().bookmark = name);
            }
            Edit::Header(key, value) => {
                self.editor.type_in(Field::Header(key.clone()), |record| match value {
                    Some(value) => record.headers.set(&key, value),
                    None => record.headers.remove(&key),
                })
            }
            Edit::Promote(node) => _ = self.change(|record| record.promote(node)),
            Edit::MakeMain(node) => _ = self.change(|record| record.promote_to_main_line(node)),
            Edit::MoveUp(node) => _ = self.change(|record| record.move_up(node)),
            Edit::MoveDown(node) => _ = self.change(|record| record.move_down(node)),
            Edit::Delete(node) => _ = self.change(|record| record.delete(node)),
            Edit::CutAfter(node) => _ = self.change(|record| record.cut_after(node)),
            Edit::Undo | Edit::Redo => {
                if let Some(node) = if edit == Edit::Undo { self.editor.undo() } else { self.editor.redo() } {
                    // The nodes that an undo takes away may come back as others.
                    self.snapshots.get_mut().clear();
                    self.line.clear();
                    self.note_new_shape();
                    self.go_to(node);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(document: &mut Document, moves: &str) {
        document.apply(Edit::Play(moves.split(' ').map(|mv| mv.parse().unwrap()).collect()));
    }

    fn after(moves: &str) -> Document {
        let mut document = Document::default();
        play(&mut document, moves);
        document
    }

    /// The line on show, with the cursor's move in brackets.
    fn shown(document: &Document) -> String {
        let mut words = Vec::new();
        for &(node, _) in document.line() {
            if let Some(mv) = document.record()[node].step().mv() {
                words.push(if node == document.cursor() { format!("[{mv}]") } else { mv.to_string() });
            }
        }
        words.join(" ")
    }

    #[test]
    fn steps_stop_at_the_ends_of_the_line() {
        let mut document = after("7g7f 3c3d");
        document.step(isize::MIN);
        assert_eq!(document.position(), Position::start());
        document.step(isize::MAX);
        assert_eq!(shown(&document), "7g7f [3c3d]");
    }

    #[test]
    fn a_new_move_is_a_variation_whose_line_stays_on_show() {
        let mut document = after("7g7f 3c3d 2g2f");
        document.step(-2);
        play(&mut document, "8c8d 6g6f");
        document.go_to(document.line()[1].0);
        assert_eq!(shown(&document), "[7g7f] 8c8d 6g6f");

        document.step(2);
        document.change_variation(1);
        assert_eq!(shown(&document), "7g7f [3c3d] 2g2f");
    }

    #[test]
    fn deleting_the_cursors_move_steps_back_and_undo_restores_it() {
        let mut document = after("7g7f 3c3d 2g2f");
        document.mark_saved(document.revision());
        document.apply(Edit::Delete(document.line()[2].0));
        assert_eq!((shown(&document).as_str(), document.is_saved()), ("[7g7f]", false));

        document.apply(Edit::Undo);
        document.step(isize::MAX);
        assert_eq!((shown(&document).as_str(), document.is_saved()), ("7g7f 3c3d [2g2f]", true));
    }

    #[test]
    fn a_move_at_an_ending_takes_the_endings_place_on_show() {
        let mut document = after("7g7f");
        document.apply(Edit::End(Ending::Resign));
        assert_eq!(document.last_move(), "7g7f".parse().ok());
        play(&mut document, "3c3d");
        assert_eq!((shown(&document).as_str(), document.siblings().len()), ("7g7f [3c3d]", 2));
    }

    #[test]
    fn typing_a_comment_is_one_undo_step_and_leaves_the_shape_alone() {
        let mut document = after("7g7f");
        let shape = document.shape();
        for text in ["角", "角道"] {
            document.apply(Edit::Comment(text.into()));
        }
        assert_eq!(document.shape(), shape);
        document.apply(Edit::Undo);
        assert_eq!(document.record().move_count(), 1);
        assert_eq!(document.record()[document.line()[1].0].notes().comment, "");
    }

    #[test]
    fn positions_are_right_after_an_undo_has_freed_their_nodes() {
        let mut document = after(&["2h3h 8b7b 3h2h 7b8b"; 10].join(" "));
        assert_eq!(document.position(), document.record().position_at(document.cursor()));
        document.apply(Edit::Undo);
        play(&mut document, &format!("7g7f 3c3d {}", ["2h4h 8b6b 4h2h 6b8b"; 10].join(" ")));
        for &(node, key) in document.line() {
            assert_eq!(document.position_at(node).key(), key);
        }
    }
}
