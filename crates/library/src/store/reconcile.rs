//! Joins two records that were changed apart from the same one, such as an open tab and what a review has stored.

use std::collections::{HashMap, HashSet};

use komadai_core::record::{Evaluation, NodeId, Record, Step};
use komadai_core::review;

/// For each node of `record` that `other` has too, its node there.
fn twins(record: &Record, other: &Record) -> HashMap<NodeId, NodeId> {
    let mut twins = HashMap::new();
    let mut pending = vec![(NodeId::ROOT, NodeId::ROOT)];
    while let Some((ours, theirs)) = pending.pop() {
        twins.insert(ours, theirs);
        pending.extend(record.children(ours).filter_map(|child| {
            Some((child, other.children(theirs).find(|&twin| other[twin].step() == record[child].step())?))
        }));
    }
    twins
}

fn main_line(record: &Record) -> Vec<Step> {
    record.line_from(NodeId::ROOT).skip(1).map(|node| record[node].step().clone()).collect()
}

fn unreviewed(record: &Record) -> Record {
    let mut plain = record.clone();
    review::clear(&mut plain);
    plain
}

fn findings(record: &Record) -> Vec<&Evaluation> {
    let plain = unreviewed(record);
    let all = record.line_from(NodeId::ROOT).flat_map(|node| {
        let others = &plain[node].notes().evaluations;
        record[node].notes().evaluations.iter().filter(|evaluation| !others.contains(evaluation))
    });
    all.collect()
}

/// The moves and notes that a person has added to `base`, and the nodes that lead to them.
fn worked_on(record: &Record, base: &Record) -> HashSet<NodeId> {
    let plain = unreviewed(record);
    let in_base = twins(&plain, base);
    let is_new = |node: &NodeId| {
        in_base.get(node).is_none_or(|&twin| {
            let (now, then) = (plain[*node].notes(), base[twin].notes());
            (&now.comment, &now.bookmark, &now.marks) != (&then.comment, &then.bookmark, &then.marks)
        })
    };
    let mut nodes = HashSet::new();
    for node in plain.walk().filter(is_new) {
        let mut next = Some(node);
        while let Some(node) = next.filter(|&node| nodes.insert(node)) {
            next = plain[node].parent();
        }
    }
    nodes
}

fn follow<T: Clone + PartialEq>(value: &mut T, base: &T, other: &T) {
    if value == base {
        value.clone_from(other);
    }
}

/// `record`, with `other`'s changes and deletions wherever it is itself still as `base` was.
fn following(record: &Record, base: &Record, other: &Record) -> Record {
    let mut result = record.clone();
    for (key, value) in base.headers.iter().filter(|&(key, value)| record.headers.get(key) == Some(value)) {
        match other.headers.get(key) {
            Some(changed) if changed != value => result.headers.set(key, changed),
            Some(_) => {}
            None => result.headers.remove(key),
        }
    }
    follow(&mut result.moves_before, &base.moves_before, &other.moves_before);
    let (in_base, in_other, kept) = (twins(record, base), twins(record, other), worked_on(record, base));
    for node in record.walk() {
        match (in_base.get(&node), in_other.get(&node)) {
            (Some(&then), Some(&theirs)) => {
                follow(&mut result[node].time, &base[then].time, &other[theirs].time);
                let (then, theirs) = (base[then].notes(), other[theirs].notes());
                if then != theirs {
                    let notes = result[node].notes_mut();
                    follow(&mut notes.comment, &then.comment, &theirs.comment);
                    follow(&mut notes.bookmark, &then.bookmark, &theirs.bookmark);
                    follow(&mut notes.marks, &then.marks, &theirs.marks);
                    follow(&mut notes.evaluations, &then.evaluations, &theirs.evaluations);
                    follow(&mut notes.originals, &then.originals, &theirs.originals);
                }
            }
            (Some(_), None) if !kept.contains(&node) => _ = result.delete(node),
            _ => {}
        }
    }
    result
}

/// What only one of them has changed is as that one has it. Where both have, both are kept, and `ours` comes first.
pub(super) fn reconciled(base: &Record, ours: &Record, theirs: &Record) -> Record {
    if theirs == base || theirs.start() != ours.start() {
        return ours.clone();
    }
    let blank = Record::new(*ours.start());
    let base = if base.start() == ours.start() { base } else { &blank };
    let mut joined = following(ours, base, theirs);
    let mut more = following(theirs, base, ours);
    // One game has room for one review.
    if review::is_reviewed(ours) && findings(ours) != findings(base) {
        review::clear(&mut more);
    }
    // Their starts are the same.
    let _ = joined.merge(&more);
    if main_line(ours) == main_line(base) {
        let end = main_line(&more).into_iter().fold(NodeId::ROOT, |node, step| joined.add(node, step));
        joined.promote_to_main_line(end);
    }
    joined
}
