//! The order of a review's searches: from the last move backwards, so that the engine's hash knows what
//! follows, and again more deeply on both sides of a move that looks like a mistake. Positions that are
//! reviewed as deeply already are skipped.

use std::collections::BTreeSet;

use super::storage::{self, Finding, Findings};
use super::{MoveReview, Signature, VerdictScale};
use crate::record::{Evaluation, NodeId, Record, Source, Step};
use crate::shogi::{History, Move, Position, PositionError, Repetition, Score};
use crate::usi::{Answer, PvLine, Thinking};

/// A game that is won, though not by mate.
const WON: i32 = 30_000;

/// An engine is told at most this many of the moves that led to a position, so that a very long game takes time in
/// proportion. They matter only for repetition.
const MOVES_TOLD: usize = 256;

/// A search to be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewSearch {
    pub ply: usize,
    pub history: History,
    pub is_deep: bool,
}

/// One position of the main line.
#[derive(Clone)]
struct ReviewedPosition {
    node: NodeId,
    position: Position,
    /// The lines that count for this review.
    lines: Vec<Evaluation>,
    /// Those of an earlier review by the same engine, which may turn out to be the deeper.
    earlier: Vec<Evaluation>,
    is_deep: bool,
}

/// It does no I/O: it names each search, and is told the result.
#[derive(Clone)]
pub struct Reviewer {
    moves: Vec<Move>,
    scale: VerdictScale,
    signature: Signature,
    positions: Vec<ReviewedPosition>,
    /// The positions that are still to be searched, in order.
    waiting: Vec<usize>,
    /// The positions whose findings wait for a deeper look.
    unreported: BTreeSet<usize>,
    has_scores: bool,
}

/// The score of a position in which the game is over.
pub(super) fn final_score(game: &History) -> Option<Score> {
    match game.repetition() {
        _ if game.position().is_mated() => {
            Some(Score::Mate { winner: !game.position().turn(), plies: Some(0) })
        }
        Some(Repetition::Draw) => Some(Score::Cp(0)),
        Some(Repetition::PerpetualCheck { loser }) => Some(Score::from_cp(loser, -WON)),
        None => None,
    }
}

fn bare(score: Score) -> Evaluation {
    Evaluation::new(Source::Analysis, score)
}

/// Some engines give a mate only as a huge score, with the line that leads to it.
fn score_of(line: &PvLine, start: &Position) -> Option<Score> {
    let Some(Score::Cp(..=-10_000 | 10_000..)) = line.score else { return line.score };
    let end = line.moves.iter().fold(*start, |position, &mv| position.after(mv));
    let mate = Score::Mate { winner: !end.turn(), plies: Some(line.moves.len() as u32) };
    end.is_mated().then_some(mate).or(line.score)
}

/// The lines of a finished search, the one with the engine's move first.
pub(super) fn lines_of(answer: &Answer, thinking: &Thinking) -> Vec<Evaluation> {
    let scored = thinking.lines.iter().filter_map(|line| {
        Some(Evaluation {
            depth: line.depth,
            nodes: line.nodes,
            line: line.moves.clone(),
            ..bare(score_of(line, &thinking.position)?)
        })
    });
    let mut lines = scored.collect::<Vec<_>>();
    let turn = thinking.position.turn();
    match *answer {
        Answer::Move { mv, .. } => match lines.iter().position(|line| line.line.first() == Some(&mv)) {
            Some(at) => lines[..=at].rotate_right(1),
            None => {
                if let Some(best) = lines.first_mut() {
                    best.line = vec![mv];
                }
            }
        },
        Answer::Win => lines = vec![bare(Score::from_cp(turn, WON))],
        Answer::Resign if lines.is_empty() => lines.push(bare(Score::from_cp(turn, -WON))),
        _ => {}
    }
    lines
}

/// The main line, up to any illegal move.
fn legal_line(record: &Record) -> Result<(Vec<NodeId>, History), PositionError> {
    let is_legal = |&node: &NodeId| matches!(record[node].step(), Step::Start | Step::Move(_));
    let nodes: Vec<_> = record.line_from(NodeId::ROOT).take_while(is_legal).collect();
    let game = record.history_at(nodes[nodes.len() - 1])?;
    Ok((nodes, game))
}

impl Reviewer {
    /// How many positions a review of `record` has, or why there can be none.
    pub fn position_count(record: &Record) -> Result<usize, PositionError> {
        Ok(legal_line(record)?.0.len())
    }

    pub fn new(record: &Record, scale: VerdictScale, signature: &Signature) -> Result<Self, PositionError> {
        let (nodes, game) = legal_line(record)?;
        let mut position = *game.start();
        let mut positions = Vec::new();
        for node in nodes {
            if let Some(mv) = record[node].step().mv() {
                position.apply(mv);
            }
            let mut reviewed =
                ReviewedPosition { node, position, lines: Vec::new(), earlier: Vec::new(), is_deep: false };
            let lines = storage::signed_lines(record, node);
            let signed = lines.first().and_then(|line| line.engine.as_deref());
            let earlier = signed.map(Signature::parse_all).unwrap_or_default();
            if earlier.iter().any(|earlier| earlier.covers(signature)) {
                reviewed.lines = lines;
            } else if earlier.iter().any(|earlier| earlier.has_same_engine(signature)) {
                reviewed.earlier = lines;
            }
            positions.push(reviewed);
        }
        let waiting: Vec<_> = (0..positions.len()).filter(|&ply| positions[ply].lines.is_empty()).collect();
        let mut reviewer = Self {
            moves: game.moves().to_vec(),
            scale,
            signature: signature.clone(),
            has_scores: game.moves().is_empty()
                || positions.iter().rev().skip(1).any(|reviewed| !reviewed.lines.is_empty()),
            positions,
            waiting,
            unreported: BTreeSet::new(),
        };
        // A mistake that was named has had its deeper searches.
        for ply in 0..reviewer.moves.len() {
            if reviewer.is_faulty(ply) {
                reviewer.positions[ply].is_deep = true;
                reviewer.positions[ply + 1].is_deep = true;
            }
        }
        Ok(reviewer)
    }

    /// How many positions have yet to be searched for the first time.
    pub fn remaining(&self) -> usize {
        self.waiting.len()
    }

    /// Whether the move from position `ply` was worse than the engine's.
    fn is_faulty(&self, ply: usize) -> bool {
        let review = || {
            let before = &self.positions[ply];
            let after = self.positions.get(ply + 1)?;
            let mv = self.moves[ply];
            let score = after.lines.first()?.score;
            MoveReview::new((after.node, ply + 1), &before.position, mv, &before.lines, score, &self.scale)
        };
        review().is_some_and(|review| review.is_mistake() || review.allowed_mate)
    }

    /// The last position next to a suspected mistake that has not been searched deeply.
    fn suspect(&self) -> Option<usize> {
        let ends =
            self.unreported.iter().rev().filter(|&&ply| self.is_faulty(ply)).flat_map(|&ply| [ply + 1, ply]);
        ends.into_iter().find(|&ply| !self.positions[ply].is_deep)
    }

    /// The next search; none when the review is done.
    pub fn next_task(&mut self) -> Option<ReviewSearch> {
        loop {
            let suspect = self.suspect();
            let ply = suspect.or(self.waiting.last().copied())?;
            let first = ply.saturating_sub(MOVES_TOLD);
            let history = History::numbered(self.positions[first].position, first as u32 + 1)
                .map_err(PositionError::from)
                .and_then(|start| start.followed_by(self.moves[first..ply].iter().copied()))
                .expect("the whole game has been checked");
            let Some(score) = final_score(&history) else {
                return Some(ReviewSearch { ply, history, is_deep: suspect.is_some() });
            };
            self.note(ply, true, vec![bare(score)]);
        }
    }

    pub fn hear(&mut self, task: &ReviewSearch, answer: &Answer, thinking: &Thinking) {
        self.note(task.ply, task.is_deep, lines_of(answer, thinking));
    }

    fn note(&mut self, ply: usize, is_deep: bool, mut lines: Vec<Evaluation>) {
        self.waiting.pop_if(|next| *next == ply);
        let reviewed = &mut self.positions[ply];
        reviewed.is_deep = is_deep;
        let Some(best) = lines.first() else { return };
        let mut signed = self.signature.to_string();
        // An earlier search that saw more stands, and gains only the moves that it has no line for.
        let deeper = reviewed.earlier.first().filter(|old| {
            best.nodes.is_some() && old.nodes > best.nodes || old.depth > best.depth && best.nodes.is_none()
        });
        if let Some(deeper) = deeper {
            signed = self.signature.added_to(deeper.engine.as_deref().unwrap_or_default());
            let count = lines.len().max(reviewed.earlier.len());
            lines.retain(|line| reviewed.earlier.iter().all(|old| old.line.first() != line.line.first()));
            lines.splice(..0, reviewed.earlier.clone());
            lines.truncate(count);
        }
        for line in &mut lines {
            line.engine = Some(signed.clone());
        }
        reviewed.lines = lines;
        self.has_scores |= ply < self.moves.len();
        // The move that leads here is judged by this score too.
        self.unreported
            .extend((ply.saturating_sub(1)..=ply).filter(|&ply| !self.positions[ply].lines.is_empty()));
    }

    /// What has been settled since the last call. No mistake is named before its deeper searches are done.
    pub fn take_findings(&mut self) -> Option<Findings> {
        // Nothing of an earlier review is given up for one that may come to nothing.
        if self.unreported.is_empty() || self.suspect().is_some() || !self.has_scores {
            return None;
        }
        let plies = std::mem::take(&mut self.unreported);
        let finding = |ply: usize| {
            let ReviewedPosition { node, ref lines, .. } = self.positions[ply];
            Finding { node, lines: lines.clone(), shows_line: self.is_faulty(ply) }
        };
        Some(Findings { positions: plies.into_iter().map(finding).collect() })
    }

    /// Whether the engine has scored any position in which there was a move to judge.
    pub fn has_scores(&self) -> bool {
        self.has_scores
    }
}
