//! The searches of a review. Every position gets a quick one. Where a verdict is in doubt, the positions before and
//! after the move get longer ones, pass by pass. Then the engine's move is searched as the faulted move was, and a
//! good move is compared with the next best.
//!
//! Any number of searches may be under way. A result can only add to the passes that are needed, so the review is the
//! same in whatever order the results come.

use std::collections::BTreeSet;

use super::doubt::is_in_doubt;
use super::explanation::{Draft, JudgedMove, is_obvious};
use super::lines::{bare, final_score, lines_of};
use super::storage::{self, Finding};
use super::verdict::is_mate_for;
use super::{MoveReview, Scope, Signature, Verdict, VerdictScale};
use crate::record::{Evaluation, NodeId, Record, Step};
use crate::shogi::{History, Move, Position, PositionError, Square};
use crate::usi::{Answer, Thinking};

/// An engine is told at most this many of the moves that led to a position, so that a very long game takes time in
/// proportion. They matter only for repetition.
const MOVES_TOLD: usize = 256;

/// A move that leaves its player a lower win rate than this has saved nothing, and is not praised.
const PLAYABLE: f64 = 30.0;

/// How the engine at hand reviews.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Method {
    pub signature: Signature,
    /// How many lengths of search there are.
    pub passes: usize,
    pub has_multipv: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Position,
    /// The position after this move, which the engine prefers to the one played.
    AfterBest(Move),
    /// The position, for its two best moves.
    RunnerUp,
}

/// A search to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewSearch {
    pub ply: usize,
    pub purpose: Purpose,
    /// 0 for the quickest.
    pub pass: usize,
}

/// One position of the main line.
#[derive(Clone)]
struct ReviewedPosition {
    node: NodeId,
    position: Position,
    /// The lines of each pass so far. Stored lines that cover this review stand for the first.
    passes: Vec<Vec<Evaluation>>,
    /// The searches for other purposes.
    comparisons: Vec<(ReviewSearch, Vec<Evaluation>)>,
    /// An earlier review's lines.
    stored: Vec<Evaluation>,
    standing: Standing,
    /// Whether the move that leads here is to be reviewed, and whether the earlier review has judged it.
    is_asked: bool,
    was_judged: bool,
    reported: Option<(Finding, Option<JudgedMove>)>,
}

/// What stored lines are to this review.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Covers,
    /// They may turn out to be the deeper.
    SameEngine,
    Other,
}

/// It does no I/O: it names each search, and is told the result. A move goes by the ply of the position before it.
#[derive(Clone)]
pub struct Reviewer {
    moves: Vec<Move>,
    scale: VerdictScale,
    method: Method,
    positions: Vec<ReviewedPosition>,
    /// The moves that need another search.
    unsettled: BTreeSet<usize>,
    under_way: Vec<ReviewSearch>,
    /// The positions whose findings may have changed, and those that have yet to be reported at all.
    changed: BTreeSet<usize>,
    remaining: BTreeSet<usize>,
    /// Findings have been given from this position on.
    frontier: usize,
    has_scores: bool,
}

/// The main line, up to any illegal move.
fn legal_line(record: &Record) -> Result<(Vec<NodeId>, History), PositionError> {
    let is_legal = |&node: &NodeId| matches!(record[node].step(), Step::Start | Step::Move(_));
    let nodes: Vec<_> = record.line_from(NodeId::ROOT).take_while(is_legal).collect();
    let game = record.history_at(nodes[nodes.len() - 1])?;
    Ok((nodes, game))
}

impl ReviewedPosition {
    fn new(record: &Record, node: NodeId, position: Position, wanted: &Signature, scope: Scope) -> Self {
        let stored = storage::signed_lines(record, node);
        let signed = stored.first().and_then(|line| line.engine.as_deref());
        let earlier = signed.map(Signature::parse_all).unwrap_or_default();
        let standing = if earlier.iter().any(|earlier| earlier.covers(wanted)) {
            Standing::Covers
        } else if earlier.iter().any(|earlier| earlier.has_same_engine(wanted)) {
            Standing::SameEngine
        } else {
            Standing::Other
        };
        Self {
            node,
            position,
            passes: if standing == Standing::Covers { vec![stored.clone()] } else { Vec::new() },
            comparisons: Vec::new(),
            stored,
            standing,
            is_asked: node != NodeId::ROOT
                && scope.includes(record.number(record[node].ply()), !position.turn()),
            was_judged: storage::candidates(record, node)
                .first()
                .is_some_and(|line| storage::judges_move(line)),
            reported: None,
        }
    }

    /// Those of the longest search that gave a score.
    fn lines(&self) -> &[Evaluation] {
        self.passes.iter().rfind(|lines| !lines.is_empty()).unwrap_or(&self.stored)
    }

    fn comparison(&self, search: ReviewSearch) -> Option<&[Evaluation]> {
        self.comparisons.iter().find(|(made, _)| *made == search).map(|(_, lines)| &lines[..])
    }

    /// Takes the lines of the next pass. An earlier search that saw more stands, and gains only the moves that it
    /// has no line for.
    fn add_pass(&mut self, mut lines: Vec<Evaluation>, signature: &Signature) {
        let mut signed = signature.to_string();
        if let Some((new, old)) = lines.first().zip(self.stored.first())
            && self.standing != Standing::Other
            && if new.nodes.is_some() { old.nodes > new.nodes } else { old.depth > new.depth }
        {
            signed = signature.added_to(old.engine.as_deref().unwrap_or_default());
            let count = lines.len().max(self.stored.len());
            lines.retain(|line| self.stored.iter().all(|old| old.line.first() != line.line.first()));
            lines.splice(..0, self.stored.clone());
            lines.truncate(count);
        }
        for line in &mut lines {
            line.engine = Some(signed.clone());
        }
        self.passes.push(lines);
    }
}

impl Reviewer {
    /// How many positions a review of `record` has, or why there can be none.
    pub fn position_count(record: &Record) -> Result<usize, PositionError> {
        Ok(legal_line(record)?.0.len())
    }

    /// It skips what a review that covers `signature` has done.
    pub fn new(
        record: &Record,
        scale: VerdictScale,
        signature: &Signature,
        scope: Scope,
    ) -> Result<Self, PositionError> {
        let (nodes, game) = legal_line(record)?;
        let mut position = *game.start();
        let mut positions = Vec::new();
        for node in nodes {
            if let Some(mv) = record[node].step().mv() {
                position.apply(mv);
            }
            positions.push(ReviewedPosition::new(record, node, position, signature, scope));
        }
        let mut reviewer = Self {
            moves: game.moves().to_vec(),
            scale,
            method: Method { signature: signature.clone(), passes: 2, has_multipv: false },
            has_scores: positions.iter().rev().skip(1).any(|reviewed| reviewed.standing == Standing::Covers),
            frontier: positions.len(),
            positions,
            unsettled: BTreeSet::new(),
            under_way: Vec::new(),
            changed: BTreeSet::new(),
            remaining: BTreeSet::new(),
        };
        let examined = (0..reviewer.moves.len()).filter(|&ply| reviewer.is_examined(ply));
        reviewer.remaining = examined.flat_map(|ply| [ply, ply + 1]).collect();
        reviewer.changed = reviewer.remaining.clone();
        reviewer.has_scores |= reviewer.remaining.is_empty();
        reviewer.reconsider(0..reviewer.moves.len());
        Ok(reviewer)
    }

    /// Comes before the first search. Finding the method takes searches, which a game that is done can do without.
    pub fn begin(&mut self, method: Method) {
        self.method = method;
        self.reconsider(0..self.moves.len());
    }

    /// How many positions have yet to be settled.
    pub fn remaining(&self) -> usize {
        self.remaining.len()
    }

    pub fn is_done(&self) -> bool {
        self.unsettled.is_empty()
    }

    /// Whether the engine has scored any position in which there was a move to judge.
    pub fn has_scores(&self) -> bool {
        self.has_scores
    }

    /// The next search, the latest moves first. None if all that are needed are under way.
    pub fn next_search(&mut self) -> Option<ReviewSearch> {
        let mut needed = self.unsettled.iter().rev().flat_map(|&ply| self.needs(ply));
        let search = needed.find(|search| !self.under_way.contains(search))?;
        self.under_way.push(search);
        Some(search)
    }

    /// The game to search.
    pub fn history(&self, search: ReviewSearch) -> History {
        let first = search.ply.saturating_sub(MOVES_TOLD);
        let mut moves = self.moves[first..search.ply].to_vec();
        if let Purpose::AfterBest(best) = search.purpose {
            moves.push(best);
        }
        History::numbered(self.positions[first].position, first as u32 + 1)
            .map_err(PositionError::from)
            .and_then(|start| start.followed_by(moves))
            .expect("the game and the engine's move have been checked")
    }

    /// Settles `search` without an engine if its game is over, and tells whether it was.
    pub fn settle_by_rules(&mut self, search: ReviewSearch, history: &History) -> bool {
        final_score(history).map(|score| self.note(search, vec![bare(score)])).is_some()
    }

    pub fn hear(&mut self, search: ReviewSearch, answer: &Answer, thinking: &Thinking) {
        self.note(search, lines_of(answer, thinking));
    }

    fn note(&mut self, search: ReviewSearch, lines: Vec<Evaluation>) {
        let ReviewSearch { ply, purpose, .. } = search;
        self.under_way.retain(|other| *other != search);
        self.has_scores |= !lines.is_empty() && ply < self.moves.len();
        match purpose {
            Purpose::Position => self.positions[ply].add_pass(lines, &self.method.signature),
            _ => self.positions[ply].comparisons.push((search, lines)),
        }
        // A score bears on the move that leads to it, and through that move's comparison on the one before.
        self.changed.extend(ply.saturating_sub(2)..self.positions.len().min(ply + 2));
        self.reconsider(ply.saturating_sub(1)..self.moves.len().min(ply + 1));
    }

    fn reconsider(&mut self, plies: std::ops::Range<usize>) {
        for ply in plies {
            if self.needs(ply).is_empty() {
                self.unsettled.remove(&ply);
            } else {
                self.unsettled.insert(ply);
            }
        }
    }

    /// Whether this review judges the move: it is asked for and not yet done, or it has a verdict that new scores
    /// would change.
    fn is_examined(&self, ply: usize) -> bool {
        let Some(after) = self.positions.get(ply + 1) else { return false };
        let is_needed = |at: usize| self.positions[at..].iter().take(2).any(|reviewed| reviewed.is_asked);
        let is_covered = |at: usize| self.positions[at].standing == Standing::Covers;
        let is_new = |at| if is_covered(at) { self.positions[at].passes.len() > 1 } else { is_needed(at) };
        let ends = [ply, ply + 1];
        if after.was_judged {
            ends.into_iter().all(|at| is_needed(at) || is_covered(at)) && ends.into_iter().any(is_new)
        } else {
            after.is_asked
        }
    }

    fn review_by(&self, ply: usize, before: &[Evaluation], after: &[Evaluation]) -> Option<MoveReview> {
        let place = (self.positions[ply + 1].node, ply + 1);
        let position = &self.positions[ply].position;
        MoveReview::new(place, position, self.moves[ply], before, after.first()?.score, &self.scale)
    }

    /// By the longest searches of its two positions.
    fn plain_review(&self, ply: usize) -> Option<MoveReview> {
        let after = self.positions.get(ply + 1)?;
        self.review_by(ply, self.positions[ply].lines(), after.lines())
    }

    /// The searches that the move is waiting for.
    fn needs(&self, ply: usize) -> Vec<ReviewSearch> {
        if !self.is_examined(ply) {
            return Vec::new();
        }
        let passes = self.passes_needed(ply);
        let mut needs = Vec::new();
        for ply in [ply + 1, ply] {
            let pass = self.positions[ply].passes.len();
            if pass < passes {
                needs.push(ReviewSearch { ply, purpose: Purpose::Position, pass });
            }
        }
        if needs.is_empty() {
            let comparison = self.search_after_best(ply).or_else(|| self.search_for_runner_up(ply));
            needs.extend(comparison.filter(|&search| self.positions[ply].comparison(search).is_none()));
        }
        needs
    }

    /// Any two results count, not only the latest, since which are the latest depends on the engines' speed.
    fn passes_needed(&self, ply: usize) -> usize {
        let mut needed = 1;
        for (first, before) in self.positions[ply].passes.iter().enumerate() {
            for (second, after) in self.positions[ply + 1].passes.iter().enumerate() {
                let pass = first.min(second);
                if self.review_by(ply, before, after).is_some_and(|review| is_in_doubt(&review, pass)) {
                    needed = needed.max(pass + 2);
                }
            }
        }
        needed.min(self.method.passes)
    }

    /// The played move is scored one ply further on than the engine's, where more can be seen. So the engine's
    /// move gets the same search before the other is faulted.
    fn search_after_best(&self, ply: usize) -> Option<ReviewSearch> {
        let review = self.plain_review(ply).filter(|review| review.verdict.is_some())?;
        let [before, after] = [&self.positions[ply], &self.positions[ply + 1]];
        let is_deeper = before.passes.len() > after.passes.len()
            || before.stored.first().is_some_and(|old| {
                let kept = &before.lines()[0];
                (old.nodes, old.depth, &old.line) == (kept.nodes, kept.depth, &kept.line)
                    && before.standing == Standing::SameEngine
            });
        let best = review.best.filter(|&best| before.position.is_legal(best))?;
        let pass = after.passes.len().checked_sub(1)?;
        (!is_deeper && !is_mate_for(review.before, review.color)).then_some(ReviewSearch {
            ply,
            purpose: Purpose::AfterBest(best),
            pass,
        })
    }

    /// The lines to store: the engine's move keeps no more of its lead than the search after it bears out.
    fn settled_lines(&self, ply: usize) -> Vec<Evaluation> {
        let reviewed = &self.positions[ply];
        let mut lines = reviewed.lines().to_vec();
        if let Some(search) = self.search_after_best(ply)
            && let Some([after_best, ..]) = reviewed.comparison(search)
            && let Some(review) = self.plain_review(ply)
            && review.scale.fall(review.before, after_best.score, review.color) > 0.0
        {
            let is_better = review.scale.fall(after_best.score, review.after, review.color) > 0.0;
            let (mv, rest) = if is_better {
                (lines[0].line[0], after_best)
            } else {
                (review.mv, &self.positions[ply + 1].lines()[0])
            };
            if let Some(at) = lines.iter().position(|line| line.line.first() == Some(&mv)) {
                lines[..=at].rotate_right(1);
            }
            lines[0].score = rest.score;
            lines[0].line = [&[mv], &rest.line[..]].concat();
        }
        lines
    }

    fn previous_square(&self, ply: usize) -> Option<Square> {
        Some(self.moves[ply.checked_sub(1)?].to())
    }

    /// A quick search for the two best moves where the engine's own was played, and a longer one if they are far apart.
    fn search_for_runner_up(&self, ply: usize) -> Option<ReviewSearch> {
        let review = self.plain_review(ply).filter(|_| self.method.has_multipv)?;
        let position = &self.positions[ply].position;
        if review.best != Some(review.mv)
            || review.scale.win_rate(review.after, review.color) < PLAYABLE
            // A mate is found once, not at each of its checks.
            || ply >= 2 && self.is_mating_check(ply - 2) && self.is_mating_check(ply)
            || is_obvious(position, review.mv, self.previous_square(ply))
        {
            return None;
        }
        let quick = ReviewSearch { ply, purpose: Purpose::RunnerUp, pass: 0 };
        let is_promising = self.runner_up_by(quick, &review).is_some();
        Some(ReviewSearch { pass: is_promising.into(), ..quick })
    }

    /// Whether the move is a check, from which the game goes on by checks to its last move or to mate. Only the board
    /// is asked, since the scores of earlier positions may not have come.
    fn is_mating_check(&self, ply: usize) -> bool {
        self.positions[ply + 1..].iter().step_by(2).all(|reviewed| reviewed.position.in_check())
    }

    /// The second-best move that `search` found, if the played move is the best and that one a mistake.
    fn runner_up_by(&self, search: ReviewSearch, review: &MoveReview) -> Option<Move> {
        let [best, second, ..] = self.positions[search.ply].comparison(search)? else { return None };
        let is_mistake = [best.score, review.after].into_iter().all(|score| {
            review.scale.fall(score, second.score, review.color) >= review.scale.threshold(Verdict::Mistake)
        });
        let &runner_up = second.line.first()?;
        (is_mistake && best.line.first() == Some(&review.mv) && runner_up != review.mv).then_some(runner_up)
    }

    /// The move as it is finally judged, if there is anything to say of it.
    fn judged(&self, ply: usize) -> Option<JudgedMove> {
        self.positions.get(ply + 1)?;
        let [before, after] = [ply, ply + 1].map(|ply| self.settled_lines(ply));
        let review = self.review_by(ply, &before, &after)?;
        let runner_up = self.search_for_runner_up(ply).and_then(|search| self.runner_up_by(search, &review));
        (review.is_fault() || runner_up.is_some()).then(|| JudgedMove {
            review,
            before: self.positions[ply].position,
            previous: self.previous_square(ply),
            best_line: before[0].line.clone(),
            refutation: after[0].line.clone(),
            runner_up,
        })
    }

    fn finding(&self, ply: usize) -> Option<(Finding, Option<JudgedMove>)> {
        let reviewed = &self.positions[ply];
        let is_settled = |&ply: &usize| self.is_examined(ply) && !self.unsettled.contains(&ply);
        let settled_before = ply.checked_sub(1).filter(is_settled);
        if settled_before.is_none() && !is_settled(&ply) || reviewed.passes.iter().all(Vec::is_empty) {
            return None;
        }
        let has_verdict = self.positions.get(ply + 1).is_some_and(|next| next.was_judged || next.is_asked);
        let finding = Finding {
            node: reviewed.node,
            position: reviewed.position,
            lines: self.settled_lines(ply),
            shows_line: has_verdict && self.judged(ply).is_some_and(|judged| judged.review.is_fault()),
            judges_move: settled_before.is_some() || reviewed.was_judged || ply == 0,
            reason: reviewed
                .stored
                .first()
                .filter(|_| settled_before.is_none())
                .and_then(|old| old.reason.clone()),
        };
        Some((finding, settled_before.and_then(|ply| self.judged(ply))))
    }

    /// What has been settled since the last call, from the last move backwards. No move is judged before all its
    /// searches are done.
    pub fn take_findings(&mut self) -> Option<Draft> {
        let frontier = self.unsettled.last().map_or(0, |ply| ply + 1);
        // Nothing of an earlier review is given up for one that may come to nothing.
        if frontier >= self.frontier && !self.is_done() || !self.has_scores {
            return None;
        }
        self.frontier = frontier;
        self.remaining.split_off(&if self.is_done() { 0 } else { frontier + 1 });
        let plies = self.changed.split_off(&frontier);
        // The move that leads there is still to be judged.
        self.changed.insert(frontier);
        let mut positions = Vec::new();
        for ply in plies {
            let finding = self.finding(ply);
            if finding != self.positions[ply].reported {
                positions.extend(finding.clone());
                self.positions[ply].reported = finding;
            }
        }
        (!positions.is_empty()).then_some(Draft { positions })
    }
}
