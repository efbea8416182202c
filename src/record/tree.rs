//! The tree of moves. It lies flat in one vector, so that no depth of nesting can overflow the stack.
//!
//! ```
//! use komadai::record::{NodeId, Record, Step};
//!
//! let mut record = Record::default();
//! let main = record.add(NodeId::ROOT, Step::Move("7g7f".parse()?));
//! let other = record.add(NodeId::ROOT, Step::Move("2g2f".parse()?));
//! assert!(record.children(NodeId::ROOT).eq([main, other]));
//! # Ok::<(), komadai::shogi::ParseMoveError>(())
//! ```

use std::iter::successors;
use std::ops::{Index, IndexMut};
use std::time::Duration;

use super::{Ending, Headers, Notes};
use crate::shogi::{History, Move, Position, PositionError};

/// Names a node for as long as its record lives, whatever is edited around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

impl NodeId {
    pub const ROOT: Self = Self(0);
}

/// What leads to a node from its parent.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    notes: Option<Box<Notes>>,
    ply: u32,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

impl Node {
    fn new(step: Step, ply: u32, parent: Option<NodeId>) -> Self {
        Self { step, time: None, notes: None, ply, parent, first_child: None, next_sibling: None }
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

    pub fn notes(&self) -> &Notes {
        static NONE: Notes =
            Notes { comment: String::new(), bookmark: None, evaluations: Vec::new(), marks: Vec::new() };
        self.notes.as_deref().unwrap_or(&NONE)
    }

    pub fn notes_mut(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    pub headers: Headers,
    start: Position,
    nodes: Vec<Node>,
}

impl Record {
    pub fn new(start: Position) -> Self {
        Self { headers: Headers::default(), start, nodes: vec![Node::new(Step::Start, 0, None)] }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The continuations of `node`, the main one first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self[node].first_child, |&child| self[child].next_sibling)
    }

    /// Adds `step` as the last continuation of `parent`, even if it has the same one already.
    pub fn push(&mut self, parent: NodeId, step: Step) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node::new(step, self[parent].ply + 1, Some(parent)));
        match self.children(parent).last() {
            Some(last) => self[last].next_sibling = Some(id),
            None => self[parent].first_child = Some(id),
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
        for (at, &child) in children.iter().enumerate() {
            self[child].next_sibling = children.get(at + 1).copied();
        }
    }

    /// `node` and its main continuation to the end.
    pub fn line_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(node), |&node| self[node].first_child)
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
        self.moves_to(node).for_each(|mv| position.apply(mv));
        position
    }

    /// The game up to `node`, unless it starts from an impossible position or holds an illegal move.
    pub fn history_at(&self, node: NodeId) -> Result<History, PositionError> {
        History::with_moves(self.start, self.moves_to(node))
    }
}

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
        &self.nodes[id.0 as usize]
    }
}

impl IndexMut<NodeId> for Record {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }
}
