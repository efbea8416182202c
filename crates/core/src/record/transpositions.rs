//! The positions that a record reaches more than once, by another order of moves or by a repetition.

use std::collections::HashMap;

use super::{NodeId, Record, Step, visit};

/// Only this many moves of a record are looked at, so that an edit to a huge one takes no longer.
const MOST_MOVES: usize = 30_000;

#[derive(Default)]
pub struct Transpositions {
    groups: Vec<Vec<NodeId>>,
    group_of: HashMap<NodeId, usize>,
}

impl Transpositions {
    pub fn of(record: &Record) -> Self {
        let moves = visit::all_lines(record)
            .take(MOST_MOVES)
            .filter(|visit| matches!(record[visit.node].step(), Step::Move(_)));
        let mut keyed = vec![(record.start().key(), NodeId::ROOT)];
        keyed.extend(moves.map(|visit| (visit.after(record).key(), visit.node)));
        keyed.sort_by_key(|&(key, _)| key);

        let mut found = Self::default();
        for same in keyed.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
            let nodes: Vec<_> = same.iter().map(|&(_, node)| node).collect();
            found.group_of.extend(nodes.iter().map(|&node| (node, found.groups.len())));
            found.groups.push(nodes);
        }
        found
    }

    /// All the nodes with the position of `node`, itself among them, the main line's first. None if it is alone.
    pub fn group(&self, node: NodeId) -> &[NodeId] {
        self.group_of.get(&node).map_or(&[], |&group| &self.groups[group])
    }

    pub fn has(&self, node: NodeId) -> bool {
        self.group_of.contains_key(&node)
    }

    /// The node after `node` in its group, and after the last the first.
    pub fn next(&self, node: NodeId) -> Option<NodeId> {
        let group = self.group(node);
        let place = group.iter().position(|&other| other == node)?;
        Some(group[(place + 1) % group.len()])
    }
}
