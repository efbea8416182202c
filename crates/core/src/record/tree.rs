//! The tree of moves. It lies flat, so that no depth of nesting can overflow the stack, and in shared
//! blocks, so that a copy for undo or for saving costs little.
//!
//! ```
//! use komadai_core::record::{NodeId, Record, Step};
//!
//! let mut record = Record::default();
//! let main = record.add(NodeId::ROOT, Step::Move("7g7f".parse()?));
//! let other = record.add(NodeId::ROOT, Step::Move("2g2f".parse()?));
//! assert!(record.children(NodeId::ROOT).eq([main, other]));
//! # Ok::<(), komadai_core::shogi::ParseMoveError>(())
//! ```

use std::iter::successors;
use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::time::Duration;

use super::{Ending, Headers, Notes};
use crate::shogi::{Color, History, Move, Position, PositionError, Side};

/// Names a node for as long as its record lives, whatever is edited around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

impl NodeId {
    pub const ROOT: Self = Self(0);
}

/// What leads to a node from its parent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Start,
    Move(Move),
    /// An illegal move, which lost the game. Only an ending follows it.
    Foul(Move),
    End(Ending),
}

impl Step {
    /// The move on the board, legal or not.
    pub fn mv(&self) -> Option<Move> {
        match *self {
            Self::Move(mv) | Self::Foul(mv) => Some(mv),
            Self::Start | Self::End(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    step: Step,
    /// How long the player took over this step.
    pub time: Option<Duration>,
    notes: Option<Arc<Notes>>,
    ply: u32,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

impl Node {
    fn new(step: Step, ply: u32, parent: Option<NodeId>) -> Self {
        Self {
            step,
            time: None,
            notes: None,
            ply,
            parent,
            first_child: None,
            last_child: None,
            next_sibling: None,
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        let links = |node: &Self| [node.parent, node.first_child, node.next_sibling];
        (&self.step, self.time, links(self), self.notes())
            == (&other.step, other.time, links(other), other.notes())
    }

    pub fn step(&self) -> &Step {
        &self.step
    }

    /// The number of steps from the start.
    pub fn ply(&self) -> usize {
        self.ply as usize
    }

    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The main continuation.
    pub fn next(&self) -> Option<NodeId> {
        self.first_child
    }

    /// The next of its parent's continuations.
    pub fn alternative(&self) -> Option<NodeId> {
        self.next_sibling
    }

    pub fn notes(&self) -> &Notes {
        static NONE: Notes = Notes {
            comment: String::new(),
            bookmark: None,
            evaluations: Vec::new(),
            marks: Vec::new(),
            originals: Vec::new(),
        };
        self.notes.as_deref().unwrap_or(&NONE)
    }

    pub fn notes_mut(&mut self) -> &mut Notes {
        Arc::make_mut(self.notes.get_or_insert_default())
    }
}

/// The nodes in a block.
const BLOCK: usize = 64;

#[derive(Clone, Debug)]
pub struct Record {
    pub headers: Headers,
    /// How many moves led to the start position. The moves are numbered on from there.
    pub moves_before: u32,
    start: Position,
    blocks: Vec<Arc<Vec<Node>>>,
}

impl Record {
    pub fn new(start: Position) -> Self {
        Self {
            headers: Headers::default(),
            moves_before: 0,
            start,
            blocks: vec![Arc::new(vec![Node::new(Step::Start, 0, None)])],
        }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    /// `color` as this game calls it. A diagram from a handicap game says so only in its headers.
    pub fn side(&self, color: Color) -> Side {
        let as_handicap = Side { color, is_handicap: true };
        if self.headers.player_key(color) == as_handicap.header() {
            as_handicap
        } else {
            Side::of(color, &self.start)
        }
    }

    /// The name of `color`'s player, or else of the side.
    pub fn player_name(&self, color: Color) -> String {
        self.headers.player(color).map_or_else(|| self.side(color).name(), str::to_owned)
    }

    /// The number that people know the step at `ply` by.
    pub fn number(&self, ply: usize) -> u64 {
        u64::from(self.moves_before) + ply as u64
    }

    /// The continuations of `node`, the main one first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self[node].first_child, |&child| self[child].next_sibling)
    }

    /// How many nodes were ever added, attached or not.
    pub(super) fn stored(&self) -> usize {
        (self.blocks.len() - 1) * BLOCK + self.blocks.last().map_or(0, |block| block.len())
    }

    pub(super) fn has(&self, node: NodeId) -> bool {
        (node.0 as usize) < self.stored()
    }

    fn store(&mut self, node: Node) -> NodeId {
        let id = NodeId(self.stored() as u32);
        match self.blocks.last_mut().filter(|block| block.len() < BLOCK) {
            Some(block) => Arc::make_mut(block).push(node),
            None => {
                let mut block = Vec::with_capacity(BLOCK);
                block.push(node);
                self.blocks.push(Arc::new(block));
            }
        }
        id
    }

    /// Takes on, unattached, the nodes that were added to a later copy, so that their ids stay valid.
    pub(super) fn keep_ids_of(&mut self, later: &Self) {
        while self.stored() < later.stored() && !self.stored().is_multiple_of(BLOCK) {
            self.store(later[NodeId(self.stored() as u32)].clone());
        }
        self.blocks.extend(later.blocks.iter().skip(self.blocks.len()).cloned());
    }

    /// The nodes that differ in an edited copy, or that it alone has.
    pub(super) fn changes_in<'a>(&'a self, edited: &'a Self) -> impl Iterator<Item = NodeId> + 'a {
        edited.blocks.iter().enumerate().flat_map(move |(at, new)| {
            let old = self.blocks.get(at);
            let unshared = if old.is_some_and(|old| Arc::ptr_eq(old, new)) { 0 } else { new.len() };
            (0..unshared)
                .filter(move |&slot| {
                    old.and_then(|old| old.get(slot)).is_none_or(|old| !old.is_same(&new[slot]))
                })
                .map(move |slot| NodeId((at * BLOCK + slot) as u32))
        })
    }

    /// About how many bytes this record keeps alive that `other` does not share, notes aside.
    pub(super) fn bytes_beside(&self, other: &Self) -> usize {
        let shared = self.blocks.iter().zip(&other.blocks).filter(|(a, b)| Arc::ptr_eq(a, b)).count();
        self.blocks.len() * size_of::<usize>() + (self.blocks.len() - shared) * BLOCK * size_of::<Node>()
    }

    /// Puts another ending in the place of the one at `node`.
    pub(super) fn correct_ending(&mut self, node: NodeId, ending: Ending) {
        self[node].step = Step::End(ending);
    }

    /// Takes back the last continuation of a node, whose predecessor among them is `elder`.
    pub(super) fn pop(&mut self, parent: NodeId, elder: Option<NodeId>) {
        self[parent].last_child = elder;
        match elder {
            Some(elder) => self[elder].next_sibling = None,
            None => self[parent].first_child = None,
        }
    }

    pub(super) fn last_child(&self, parent: NodeId) -> Option<NodeId> {
        self[parent].last_child
    }

    /// Adds `step` as the last continuation of `parent`, even if it has the same one already.
    pub fn push(&mut self, parent: NodeId, step: Step) -> NodeId {
        let id = self.store(Node::new(step, self[parent].ply + 1, Some(parent)));
        let parent = &mut self[parent];
        match parent.last_child.replace(id) {
            Some(last) => self[last].next_sibling = Some(id),
            None => parent.first_child = Some(id),
        }
        id
    }

    /// The continuation of `parent` by `step`, which is added last if it is new.
    pub fn add(&mut self, parent: NodeId, step: Step) -> NodeId {
        let known = self.children(parent).find(|&child| self[child].step == step);
        known.unwrap_or_else(|| self.push(parent, step))
    }

    /// Makes `children`, which are some of `parent`'s, its only continuations, in that order.
    pub fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        self[parent].first_child = children.first().copied();
        self[parent].last_child = children.last().copied();
        for (at, &child) in children.iter().enumerate() {
            self[child].next_sibling = children.get(at + 1).copied();
        }
    }

    /// `node` and its main continuation to the end.
    pub fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(node), |&node| self[node].first_child)
    }

    /// Every attached node, each before its continuations.
    pub fn walk(&self) -> impl Iterator<Item = NodeId> + '_ {
        let mut pending = Vec::new();
        successors(Some(NodeId::ROOT), move |&node| {
            pending.extend(self[node].next_sibling);
            self[node].first_child.or_else(|| pending.pop())
        })
    }

    /// The moves on the board in the whole tree.
    pub fn move_count(&self) -> usize {
        self.walk().filter(|&node| self[node].step.mv().is_some()).count()
    }

    pub fn end_of_main_line(&self) -> NodeId {
        self.line_from(NodeId::ROOT).last().unwrap_or(NodeId::ROOT)
    }

    /// How the main line ends.
    pub fn ending(&self) -> Option<&Ending> {
        match &self[self.end_of_main_line()].step {
            Step::End(ending) => Some(ending),
            _ => None,
        }
    }

    /// Who has won at `node`. Whoever played an illegal move lost, whichever word follows it.
    pub fn winner_at(&self, node: NodeId) -> Option<Color> {
        let mover = if self[node].ply % 2 == 1 { self.start.turn() } else { !self.start.turn() };
        match &self[node].step {
            Step::Foul(_) => Some(!mover),
            Step::End(_) if matches!(self[self[node].parent?].step, Step::Foul(_)) => Some(mover),
            Step::End(ending) => ending.winner(mover),
            Step::Start | Step::Move(_) => None,
        }
    }

    /// The nodes from the root to `node`, both included.
    pub fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = successors(Some(node), |&node| self[node].parent).collect();
        path.reverse();
        path
    }

    fn moves_to(&self, node: NodeId) -> impl Iterator<Item = Move> + '_ {
        self.path_to(node).into_iter().filter_map(|node| self[node].step.mv())
    }

    pub fn position_at(&self, node: NodeId) -> Position {
        let mut position = self.start;
        for mv in self.moves_to(node) {
            position.apply(mv);
        }
        position
    }

    /// The game up to `node`, unless it starts from an impossible position or holds an illegal move.
    pub fn history_at(&self, node: NodeId) -> Result<History, PositionError> {
        History::with_moves(self.start, self.moves_to(node))
    }
}

/// Records are equal if their attached trees are, however their nodes are numbered.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        fn content(record: &Record) -> impl Iterator<Item = (u32, &Step, Option<Duration>, &Notes)> {
            record.walk().map(|id| &record[id]).map(|node| (node.ply, &node.step, node.time, node.notes()))
        }
        (self.start, self.moves_before, &self.headers) == (other.start, other.moves_before, &other.headers)
            && content(self).eq(content(other))
    }
}

impl Eq for Record {}

impl Default for Record {
    fn default() -> Self {
        Self::new(Position::start())
    }
}

impl From<&History> for Record {
    fn from(history: &History) -> Self {
        let mut record = Self::new(*history.start());
        history.moves().iter().fold(NodeId::ROOT, |node, &mv| record.push(node, Step::Move(mv)));
        record
    }
}

impl Index<NodeId> for Record {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.blocks[id.0 as usize / BLOCK][id.0 as usize % BLOCK]
    }
}

impl IndexMut<NodeId> for Record {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut Arc::make_mut(&mut self.blocks[id.0 as usize / BLOCK])[id.0 as usize % BLOCK]
    }
}
