//! The value of every node of a book's graph, by retrograde analysis.
//!
//! The moves that leave the book are taken in order of the size of their scores, the largest first. A node is won at the
//! first move that wins, and lost at the last move that loses, and its value then passes to its parents. So each link is
//! followed once, whatever the cycles. What is never won or lost is a repetition, and is worth 0.

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};

use crate::entry::MATE;
use crate::graph::{Edge, Graph};

/// The depth of a line that never leaves the book.
const ENDLESS: u16 = 9999;

/// For the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    pub score: i16,
    /// The plies to the move that leaves the book.
    pub depth: u16,
}

impl Value {
    fn for_parent(self) -> Self {
        Self { score: -self.score, depth: (self.depth + 1).min(ENDLESS) }
    }
}

/// A node from which no score can be reached has none.
pub(crate) struct Values(pub Vec<Option<Value>>);

impl Values {
    /// What the rest of the book makes of `edge`, or else its own score.
    pub fn of(&self, edge: &Edge) -> Option<Value> {
        let linked = edge.to.and_then(|to| self.0[to as usize]);
        linked.map(Value::for_parent).or(edge.score.map(|score| Value { score, depth: 0 }))
    }
}

/// For each node, those that link to it, once for each link.
struct Parents {
    starts: Vec<u32>,
    nodes: Vec<u32>,
}

fn children(graph: &Graph, node: u32) -> impl Iterator<Item = u32> {
    graph.nodes[node as usize].edges.iter().filter_map(|edge| edge.to)
}

impl Parents {
    fn new(graph: &Graph) -> Self {
        let all = 0..graph.nodes.len() as u32;
        let mut starts = vec![0; graph.nodes.len() + 1];
        for child in all.clone().flat_map(|node| children(graph, node)) {
            starts[child as usize] += 1;
        }
        for at in 1..starts.len() {
            starts[at] += starts[at - 1];
        }
        let mut nodes = vec![0; starts[graph.nodes.len()] as usize];
        for node in all {
            for child in children(graph, node) {
                starts[child as usize] -= 1;
                nodes[starts[child as usize] as usize] = node;
            }
        }
        Self { starts, nodes }
    }

    fn of(&self, node: u32) -> &[u32] {
        &self.nodes[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

struct Solver<'a> {
    graph: &'a Graph,
    parents: Parents,
    /// Whether a score can be reached from the node.
    is_scored: Vec<bool>,
    values: Vec<Option<Value>>,
    /// How many of the node's moves are not yet known to lose. All that leave the book count as one.
    open_moves: Vec<u16>,
    /// The depth of the node's latest move that was found to lose.
    last_depths: Vec<u16>,
    /// Nodes, each with the value of one of its moves.
    queue: VecDeque<(u32, Value)>,
}

impl Solver<'_> {
    fn settle(&mut self, node: u32, value: Value) {
        self.values[node as usize] = Some(value);
        self.queue.extend(self.parents.of(node).iter().map(|&parent| (parent, value.for_parent())));
    }

    fn propagate(&mut self) {
        while let Some((node, value)) = self.queue.pop_front() {
            let at = node as usize;
            if self.values[at].is_none() {
                self.open_moves[at] -= 1;
                self.last_depths[at] = value.depth;
                if value.score >= 0 || self.open_moves[at] == 0 {
                    self.settle(node, value);
                }
            }
        }
    }

    fn is_open(&self, node: u32) -> bool {
        self.is_scored[node as usize] && self.values[node as usize].is_none()
    }

    /// How many checks `node` has after which the other side can return to one of `checkers`.
    fn checks_into(&self, node: u32, checkers: &HashSet<u32>) -> usize {
        let goes_on = |&checked: &u32| {
            self.graph.nodes[checked as usize].is_in_check
                && self.is_open(checked)
                && children(self.graph, checked).any(|next| checkers.contains(&next))
        };
        children(self.graph, node).filter(goes_on).count()
    }

    /// The largest part of `checkers` in which `is_enough` holds of each node and its checks into that part.
    fn closed_part(
        &self,
        mut checkers: HashSet<u32>,
        is_enough: impl Fn(u32, usize) -> bool,
    ) -> HashSet<u32> {
        loop {
            let stays =
                |&node: &u32| self.is_open(node) && is_enough(node, self.checks_into(node, &checkers));
            let kept: HashSet<_> = checkers.iter().copied().filter(stays).collect();
            if kept.len() == checkers.len() {
                return kept;
            }
            checkers = kept;
        }
    }

    /// A side whose only moves that do not lose `size` are checks without end has lost that much: it may not repeat.
    fn settle_perpetual_checks(&mut self, candidates: &mut HashSet<u32>, size: i16) {
        while !candidates.is_empty() {
            candidates.retain(|&node| self.is_open(node));
            let has_only_checks = |node: u32, checks| usize::from(self.open_moves[node as usize]) == checks;
            let mut cornered = Vec::from_iter(self.closed_part(candidates.clone(), has_only_checks));
            if cornered.is_empty() {
                return;
            }
            cornered.sort_by_key(|&node| (self.last_depths[node as usize], node));
            for node in cornered {
                self.settle(node, Value { score: -size, depth: self.last_depths[node as usize] });
            }
            self.propagate();
        }
    }
}

fn scored_nodes(graph: &Graph, parents: &Parents) -> Vec<bool> {
    let mut is_scored: Vec<_> = graph.nodes.iter().map(|node| node.has_scores()).collect();
    let reaches_one = |&node: &u32| {
        !is_scored[node as usize] && children(graph, node).any(|child| is_scored[child as usize])
    };
    let mut found: Vec<_> = (0..graph.nodes.len() as u32).filter(reaches_one).collect();
    while let Some(node) = found.pop() {
        if !std::mem::replace(&mut is_scored[node as usize], true) {
            found.extend(parents.of(node));
        }
    }
    is_scored
}

pub(crate) fn solve(graph: &Graph) -> Values {
    let parents = Parents::new(graph);
    let is_scored = scored_nodes(graph, &parents);
    let mut exits = Vec::new();
    let mut open_moves = Vec::with_capacity(graph.nodes.len());
    let mut checkers = HashSet::new();
    for (number, node) in (0u32..).zip(&graph.nodes) {
        let is_link = |edge: &&Edge| edge.to.is_some_and(|to| is_scored[to as usize]);
        let best_exit = node.edges.iter().filter(|edge| !is_link(edge)).filter_map(|edge| edge.score).max();
        exits.extend(best_exit.map(|score| (number, score)));
        open_moves.push(node.edges.iter().filter(is_link).count() as u16 + u16::from(best_exit.is_some()));
        if node.is_in_check {
            checkers.extend(parents.of(number));
        }
    }
    exits.sort_unstable_by_key(|&(node, score)| (Reverse(score.abs()), node));
    let count = graph.nodes.len();
    let mut solver = Solver {
        graph,
        parents,
        is_scored,
        values: vec![None; count],
        open_moves,
        last_depths: vec![ENDLESS; count],
        queue: VecDeque::new(),
    };
    let mut checkers = solver.closed_part(checkers, |_, checks| checks > 0);
    solver.settle_perpetual_checks(&mut checkers, MATE as i16);
    for level in exits.chunk_by(|a, b| a.1.abs() == b.1.abs()) {
        solver.queue.extend(level.iter().map(|&(node, score)| (node, Value { score, depth: 0 })));
        solver.propagate();
        solver.settle_perpetual_checks(&mut checkers, level[0].1.abs());
    }
    let repetition = Value { score: 0, depth: ENDLESS };
    Values(
        solver
            .values
            .into_iter()
            .zip(solver.is_scored)
            .map(|(value, is_scored)| value.or(is_scored.then_some(repetition)))
            .collect(),
    )
}
