//! A review in a record's notes. Its evaluations are told from others by a tag after their [`Signature`],
//! which other programs keep too.

use super::Signature;
use crate::record::{Evaluation, NodeId, Record, Step};

/// On the candidate lines from a position.
const CANDIDATE: &str = " [review]";
/// On the first move of a variation that a review has added.
const VARIATION: &str = " [review line]";

/// What a review has newly settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    pub(super) positions: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Finding {
    pub node: NodeId,
    /// The best first.
    pub lines: Vec<Evaluation>,
    /// Whether the move played from here was worse than the best line.
    pub shows_line: bool,
}

fn engine_of<'a>(evaluation: &'a Evaluation, tag: &str) -> Option<&'a str> {
    evaluation.engine.as_deref()?.strip_suffix(tag)
}

fn tagged(evaluation: &Evaluation, tag: &str) -> Evaluation {
    let engine = Some([evaluation.engine.as_deref().unwrap_or_default(), tag].concat());
    Evaluation { engine, ..evaluation.clone() }
}

fn with_tag<'a>(record: &'a Record, node: NodeId, tag: &'a str) -> impl Iterator<Item = &'a Evaluation> {
    record[node].notes().evaluations.iter().filter(move |evaluation| engine_of(evaluation, tag).is_some())
}

fn remove(record: &mut Record, node: NodeId, tag: &str) {
    if with_tag(record, node, tag).next().is_some() {
        record[node].notes_mut().evaluations.retain(|evaluation| engine_of(evaluation, tag).is_none());
    }
}

/// The review's lines from the position at `node`, the best first.
pub fn candidates(record: &Record, node: NodeId) -> Vec<&Evaluation> {
    with_tag(record, node, CANDIDATE).collect()
}

/// The same as a reviewer keeps them, with the signature in place of the engine's name.
pub(super) fn signed_lines(record: &Record, node: NodeId) -> Vec<Evaluation> {
    let untagged = |line: &Evaluation| Evaluation {
        engine: engine_of(line, CANDIDATE).map(str::to_owned),
        ..line.clone()
    };
    with_tag(record, node, CANDIDATE).map(untagged).collect()
}

pub(super) fn engine(candidate: &Evaluation) -> Option<String> {
    engine_of(candidate, CANDIDATE).map(|signed| Signature::parse(signed).engine)
}

/// Whether any position of the main line has been reviewed.
pub fn is_reviewed(record: &Record) -> bool {
    record.line_from(NodeId::ROOT).any(|node| with_tag(record, node, CANDIDATE).next().is_some())
}

/// Removes a review. Its variations stay as far as the user has annotated or continued them.
pub fn clear(record: &mut Record) {
    for node in record.walk().collect::<Vec<_>>() {
        clear_at(record, node);
    }
}

fn clear_at(record: &mut Record, node: NodeId) {
    remove(record, node, CANDIDATE);
    for first in record.children(node).collect::<Vec<_>>() {
        let Some(line) = with_tag(record, first, VARIATION).next().map(|added| added.line.clone()) else {
            continue;
        };
        remove(record, first, VARIATION);
        let mut nodes = vec![first];
        nodes.extend(line.iter().scan(first, |at, &mv| {
            *at = record.children(*at).find(|&child| record[child].step().mv() == Some(mv))?;
            Some(*at)
        }));
        // One that the user has put in the place of the game's move is theirs.
        while let Some(last) = nodes.pop().filter(|_| record[node].next() != Some(first)) {
            let notes = record[last].notes();
            let is_annotated =
                !notes.comment.is_empty() || notes.bookmark.is_some() || !notes.marks.is_empty();
            if is_annotated || record[last].next().is_some() {
                break;
            }
            record.delete(last);
        }
    }
}

fn add_variation(record: &mut Record, node: NodeId, best: &Evaluation) {
    let Some((&mv, rest)) = best.line.split_first() else { return };
    if record[node].next().is_none()
        || record.children(node).any(|child| record[child].step().mv() == Some(mv))
    {
        return;
    }
    let first = record.push(node, Step::Move(mv));
    record[first].notes_mut().evaluations.push(Evaluation { line: rest.to_vec(), ..tagged(best, VARIATION) });
    rest.iter().fold(first, |node, &mv| record.push(node, Step::Move(mv)));
}

impl Findings {
    /// `record` is the one under review, however it has been edited since. What an earlier review found at
    /// other positions stays.
    pub fn apply(&self, record: &mut Record) {
        for Finding { node, lines, shows_line } in &self.positions {
            clear_at(record, *node);
            record[*node]
                .notes_mut()
                .evaluations
                .splice(..0, lines.iter().map(|line| tagged(line, CANDIDATE)));
            if let Some(best) = lines.first().filter(|_| *shows_line) {
                add_variation(record, *node, best);
            }
        }
    }
}
