//! Changes to the shape of the tree.

use std::collections::HashMap;
use std::iter::successors;

use super::{NodeId, Notes, Record, visit};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    #[error("{}", tr!("merge-other-start"))]
    OtherStart,
    /// The other record never reaches the position.
    #[error("{}", tr!("merge-not-reached"))]
    NotReached,
}

impl Record {
    /// `node` and those above it, each with its parent.
    fn upwards(&self, node: NodeId) -> impl Iterator<Item = (NodeId, NodeId)> + '_ {
        successors(Some(node), |&node| self[node].parent())
            .filter_map(|node| Some((node, self[node].parent()?)))
    }

    /// Whether `node` is still in the tree: neither it nor a node above it has been deleted.
    pub fn is_attached(&self, node: NodeId) -> bool {
        self.upwards(node).all(|(node, parent)| self.children(parent).any(|child| child == node))
    }

    pub fn is_on_main_line(&self, node: NodeId) -> bool {
        self.upwards(node).all(|(node, parent)| self[parent].next() == Some(node))
    }

    /// Moves `node` among its parent's continuations, to the place that `place` makes of its present one.
    fn reorder(
        &mut self,
        (node, parent): (NodeId, NodeId),
        place: impl FnOnce(usize) -> Option<usize>,
    ) -> bool {
        let mut children: Vec<_> = self.children(parent).collect();
        let Some(from) = children.iter().position(|&child| child == node) else { return false };
        let Some(to) = place(from).filter(|&to| to != from && to < children.len()) else { return false };
        children.remove(from);
        children.insert(to, node);
        self.set_children(parent, &children);
        true
    }

    /// The nodes at which the way to `node` leaves a main continuation, the nearest first.
    fn turnings(&self, node: NodeId) -> impl Iterator<Item = (NodeId, NodeId)> + '_ {
        self.upwards(node).filter(|&(node, parent)| self[parent].next() != Some(node))
    }

    /// Puts the variation that holds `node` in the place of the line that it branches from. Like the
    /// edits below, it tells whether anything changed.
    pub fn promote(&mut self, node: NodeId) -> bool {
        let turning = self.turnings(node).next();
        turning.is_some_and(|turning| self.reorder(turning, |_| Some(0)))
    }

    pub fn promote_to_main_line(&mut self, node: NodeId) -> bool {
        let turnings: Vec<_> = self.turnings(node).collect();
        turnings.into_iter().filter(|&turning| self.reorder(turning, |_| Some(0))).count() > 0
    }

    /// Swaps the line that holds `node` with a neighbour, at the nearest move that has alternatives.
    fn shift(&mut self, node: NodeId, by: isize) -> bool {
        let fork = self.upwards(node).find(|&(_, parent)| self.children(parent).nth(1).is_some());
        fork.is_some_and(|fork| self.reorder(fork, |place| place.checked_add_signed(by)))
    }

    pub fn move_up(&mut self, node: NodeId) -> bool {
        self.shift(node, -1)
    }

    pub fn move_down(&mut self, node: NodeId) -> bool {
        self.shift(node, 1)
    }

    /// Takes `node` and all that follows it out of the tree, and gives its parent.
    pub fn delete(&mut self, node: NodeId) -> Option<NodeId> {
        let parent = self[node].parent()?;
        let others: Vec<_> = self.children(parent).filter(|&child| child != node).collect();
        self.set_children(parent, &others);
        Some(parent)
    }

    /// Takes all that follows `node` out of the tree.
    pub fn cut_after(&mut self, node: NodeId) -> bool {
        self[node].next().inspect(|_| self.set_children(node, &[])).is_some()
    }

    /// Adds the lines, notes and headers of `other` that this record lacks. Its own stay first.
    pub fn merge(&mut self, other: &Self) -> Result<(), MergeError> {
        if self.start() != other.start() {
            return Err(MergeError::OtherStart);
        }
        for (key, value) in other.headers.iter() {
            if self.headers.get(key).is_none_or(str::is_empty) {
                self.headers.set(key, value);
            }
        }
        self.graft(NodeId::ROOT, other, NodeId::ROOT);
        Ok(())
    }

    /// Adds at `node` what follows its position in `other`, by whichever moves `other` first reaches that.
    pub fn merge_at(&mut self, node: NodeId, other: &Self) -> Result<(), MergeError> {
        let position = self.position_at(node);
        let reached = || visit::all_lines(other).find(|visit| visit.after(other) == position);
        let theirs = if *other.start() == position {
            NodeId::ROOT
        } else {
            reached().ok_or(MergeError::NotReached)?.node
        };
        self.graft(node, other, theirs);
        Ok(())
    }

    /// All that follows `node`, as a record that starts from its position and numbers its moves on.
    pub fn rest_from(&self, node: NodeId) -> Self {
        let mut rest = Self::new(self.position_at(node));
        rest.headers = self.headers.clone();
        rest.moves_before = self.number(self[node].ply()) as u32;
        rest.graft(NodeId::ROOT, self, node);
        rest
    }

    /// Adds below `top` what `other` has below `their_top`, which has the same position.
    fn graft(&mut self, top: NodeId, other: &Self, their_top: NodeId) {
        let mut pending = vec![(top, their_top)];
        while let Some((ours, theirs)) = pending.pop() {
            // The time at the top is that of a move before it.
            if ours != top && self[ours].time.is_none() && other[theirs].time.is_some() {
                self[ours].time = other[theirs].time;
            }
            if !other[theirs].notes().is_empty() && self[ours].notes() != other[theirs].notes() {
                self[ours].notes_mut().merge(other[theirs].notes());
            }
            let mut known = HashMap::new();
            for child in self.children(ours) {
                known.entry(self[child].step().clone()).or_insert(child);
            }
            let first = pending.len();
            for child in other.children(theirs) {
                let step = other[child].step();
                let twin = *known.entry(step.clone()).or_insert_with(|| self.push(ours, step.clone()));
                pending.push((twin, child));
            }
            pending[first..].reverse();
        }
    }
}

/// Adds `more` after `separator`, unless `text` has it already.
fn join(text: &mut String, separator: &str, more: &str) {
    let fenced = |text: &str| [separator, text, separator].concat();
    if text.is_empty() || fenced(more).contains(&fenced(text)) {
        more.clone_into(text);
    } else if !more.is_empty() && !fenced(text).contains(&fenced(more)) {
        text.extend([separator, more]);
    }
}

fn add_missing<T: Clone + PartialEq>(list: &mut Vec<T>, more: &[T]) {
    let missing: Vec<_> = more.iter().filter(|item| !list.contains(item)).cloned().collect();
    list.extend(missing);
}

impl Notes {
    /// Adds `line` to the comment, unless that has it already.
    pub(super) fn add_comment(&mut self, line: &str) {
        join(&mut self.comment, "\n", line);
    }

    fn merge(&mut self, other: &Self) {
        join(&mut self.comment, "\n", &other.comment);
        if let Some(name) = &other.bookmark {
            join(self.bookmark.get_or_insert_default(), " / ", name);
        }
        add_missing(&mut self.evaluations, &other.evaluations);
        add_missing(&mut self.marks, &other.marks);
        add_missing(&mut self.originals, &other.originals);
    }
}
