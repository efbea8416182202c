//! A review in a record's notes. Its evaluations are told from others by a tag after their [`Signature`],
//! which other programs keep too.

use std::borrow::Cow;

use super::verdict::is_mate_for;
use super::{Reason, ReasonKind, Signature};
use crate::record::{Evaluation, NodeId, Record, Step};
use crate::shogi::{Position, Score};

/// On the candidate lines from a position.
const CANDIDATE: &str = " [review]";
/// The same, where the move that leads to the position is left unjudged.
const CANDIDATE_ONLY: &str = " [review position]";
const CANDIDATES: &[&str] = &[CANDIDATE, CANDIDATE_ONLY];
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
    pub position: Position,
    /// The best first.
    pub lines: Vec<Evaluation>,
    /// Whether the move played from here was worse than the best line.
    pub shows_line: bool,
    /// Whether the move that leads here is judged.
    pub judges_move: bool,
    /// What is said of that move, as [`Reason::write`](super::Reason::write) gives it.
    pub reason: Option<String>,
}

fn engine_of<'a>(evaluation: &'a Evaluation, tags: &[&str]) -> Option<&'a str> {
    tags.iter().find_map(|tag| evaluation.engine.as_deref()?.strip_suffix(tag))
}

fn tagged(evaluation: &Evaluation, tag: &str) -> Evaluation {
    let engine = Some([evaluation.engine.as_deref().unwrap_or_default(), tag].concat());
    Evaluation { engine, reason: None, ..evaluation.clone() }
}

fn untagged(candidate: &Evaluation) -> Evaluation {
    Evaluation { engine: engine_of(candidate, CANDIDATES).map(str::to_owned), ..candidate.clone() }
}

fn with_tag<'a>(record: &'a Record, node: NodeId, tags: &'a [&str]) -> impl Iterator<Item = &'a Evaluation> {
    record[node].notes().evaluations.iter().filter(move |evaluation| engine_of(evaluation, tags).is_some())
}

fn remove(record: &mut Record, node: NodeId, tags: &[&str]) {
    if with_tag(record, node, tags).next().is_some() {
        record[node].notes_mut().evaluations.retain(|evaluation| engine_of(evaluation, tags).is_none());
    }
}

/// The review's lines from the position at `node`, the best first.
pub fn candidates(record: &Record, node: NodeId) -> Vec<&Evaluation> {
    with_tag(record, node, CANDIDATES).collect()
}

/// The lines by which the move played from `node`, in `position`, is judged. A mate that the solver has proved and
/// the engine has not seen comes first.
pub fn judging_lines<'a>(record: &'a Record, node: NodeId, position: &Position) -> Vec<Cow<'a, Evaluation>> {
    let mut lines: Vec<_> = with_tag(record, node, CANDIDATES).map(Cow::Borrowed).collect();
    if let Some(best) = lines.first().filter(|best| !is_mate_for(best.score, position.turn()))
        && let Some(played) = record[node].next()
        && let Some(Reason { kind: ReasonKind::MissedMate, line, plies, .. }) =
            reason(record, played, position)
    {
        let score = Score::Mate { winner: position.turn(), plies: plies.map(|plies| plies as u32) };
        let mate = Evaluation { engine: best.engine.clone(), line, ..Evaluation::new(best.source, score) };
        lines.retain(|other| other.line.first() != mate.line.first());
        lines.insert(0, Cow::Owned(mate));
    }
    lines
}

/// What is said of the move that leads from `before` to `node`.
pub(super) fn reason(record: &Record, node: NodeId, before: &Position) -> Option<Reason> {
    let text = with_tag(record, node, CANDIDATES).next()?.reason.as_deref()?;
    let Step::Move(played) = *record[node].step() else { return None };
    Reason::read(text, before, played)
}

/// The candidates as a reviewer keeps them, with the signature in place of the engine's name.
pub(super) fn signed_lines(record: &Record, node: NodeId) -> Vec<Evaluation> {
    with_tag(record, node, CANDIDATES).map(untagged).collect()
}

pub(super) fn engine(candidate: &Evaluation) -> Option<String> {
    engine_of(candidate, CANDIDATES).map(|signed| Signature::parse(signed).engine)
}

/// The scale that was measured for `line`'s engine. The line may be a record's or a reviewer's.
pub(super) fn scale(line: &Evaluation) -> Option<u64> {
    let signed = engine_of(line, CANDIDATES).or(line.engine.as_deref())?;
    Signature::parse_all(signed).iter().find_map(|signature| signature.scale)
}

/// Whether the move that leads to `candidate`'s position is judged.
pub(super) fn judges_move(candidate: &Evaluation) -> bool {
    engine_of(candidate, &[CANDIDATE]).is_some()
}

/// Whether any position of the main line has been reviewed.
pub fn is_reviewed(record: &Record) -> bool {
    record.line_from(NodeId::ROOT).any(|node| with_tag(record, node, CANDIDATES).next().is_some())
}

/// Whether `new` has another engine's lines, or another evaluation's, at a position that `old` has reviewed.
pub fn overrules(new: &Record, old: &Record) -> bool {
    let signature = |record, node| {
        let best = with_tag(record, node, CANDIDATES).next()?;
        engine_of(best, CANDIDATES).map(Signature::parse)
    };
    new.line_from(NodeId::ROOT)
        .zip(old.line_from(NodeId::ROOT))
        .take_while(|&(ours, theirs)| new[ours].step() == old[theirs].step())
        .filter_map(|(ours, theirs)| signature(new, ours).zip(signature(old, theirs)))
        .any(|(ours, theirs)| !ours.has_same_engine(&theirs))
}

/// Removes a review. Its variations stay as far as the user has annotated or continued them.
pub fn clear(record: &mut Record) {
    for node in record.walk().collect::<Vec<_>>() {
        clear_at(record, node);
    }
}

fn clear_at(record: &mut Record, node: NodeId) {
    remove(record, node, CANDIDATES);
    for first in record.children(node).collect::<Vec<_>>() {
        let Some(line) = with_tag(record, first, &[VARIATION]).next().map(|added| added.line.clone()) else {
            continue;
        };
        remove(record, first, &[VARIATION]);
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
        for Finding { node, lines, judges_move, reason, .. } in &self.positions {
            clear_at(record, *node);
            let tag = if *judges_move { CANDIDATE } else { CANDIDATE_ONLY };
            let mut stored: Vec<_> = lines.iter().map(|line| tagged(line, tag)).collect();
            if let Some(best) = stored.first_mut() {
                best.reason.clone_from(reason);
            }
            record[*node].notes_mut().evaluations.splice(..0, stored);
        }
        // The better line may be the mate in the next position's reason.
        for Finding { node, position, .. } in self.positions.iter().filter(|finding| finding.shows_line) {
            if let Some(best) = judging_lines(record, *node, position).first().map(|best| untagged(best)) {
                add_variation(record, *node, &best);
            }
        }
    }
}
