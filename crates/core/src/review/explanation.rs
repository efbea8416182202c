//! Finding the reason for a verdict. The engine's lines suggest one, and it is given only if the board bears it
//! out: a mate must be proved, and a piece must be won by the count of captures and stay won.

use std::cmp::Reverse;

use super::material::{balance, captured, cheapest_capture, exchange, gain_on, passed, value};
use super::storage::Finding;
use super::verdict::is_mate_for;
use super::{Findings, MoveReview, Reason, ReasonKind};
use crate::shogi::{Move, Position, Role, Score, Square};

/// The least gain that is worth a sentence, in pawns.
const LEAST_GAIN: i32 = 3;
/// A piece stays won if it is not won back within this many plies.
const PLIES_HELD: usize = 4;
/// A sentence shows at most this many forcing moves and their replies.
const MOST_LEAD_PLIES: usize = 4;
/// What a pawn that changes hands does to the score, in units of the scale.
const PAWN: f64 = 0.3;
/// Beyond this many times the scale a game is decided, and its score says little of material.
const DECIDED: f64 = 4.0;
/// A threat of mate explains a loss only if the side that makes it has at least this win rate.
const TELLING_THREAT: f64 = 60.0;

/// A mate by checks alone, for the side to move.
pub struct ProvedMate {
    pub moves: Vec<Move>,
    pub is_shortest: bool,
}

type Solver<'a> = &'a dyn Fn(&Position) -> Option<ProvedMate>;

/// Findings whose reasons are still to be found, which takes a mate solver and some time.
pub struct Draft {
    pub(super) positions: Vec<(Finding, Option<JudgedMove>)>,
}

/// A fault or an only move, with the lines on which that rests.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct JudgedMove {
    pub review: MoveReview,
    pub before: Position,
    /// Where the move before it went.
    pub previous: Option<Square>,
    pub best_line: Vec<Move>,
    /// From the position after the move.
    pub refutation: Vec<Move>,
    /// If the move was the only good one, the next best.
    pub runner_up: Option<Move>,
}

/// How a move wins a piece.
#[derive(Clone, Copy)]
enum Tactic {
    Capture,
    /// The king, if it is one of them, comes first.
    Fork([Square; 2]),
    Trap(Square),
}

/// How a line wins a piece: by some forcing moves, which may be none, and then a tactic.
struct Combination<'a> {
    /// The last is the tactic's.
    moves: &'a [Move],
    tactic: Tactic,
}

impl Draft {
    pub fn needs_solver(&self) -> bool {
        self.positions.iter().any(|(_, judged)| judged.is_some())
    }

    pub fn explained(self, solve: Solver) -> Findings {
        let mut positions = Vec::new();
        for (mut finding, judged) in self.positions {
            if let Some(judged) = judged {
                let write = |reason: Reason| reason.write(&judged.before, judged.review.mv, judged.previous);
                finding.reason = judged.reason(solve).and_then(write);
            }
            positions.push(finding);
        }
        Findings { positions }
    }
}

/// Whether the side to move would be mated if it passed (詰めろ).
fn is_threatened(position: &Position, solve: Solver) -> bool {
    passed(position).is_some_and(|passed| solve(&passed).is_some())
}

/// Whether `mv` threatens mate, and neither throws its piece away nor gets its side mated first.
fn threatens_mate(position: &Position, mv: Move, solve: Solver) -> bool {
    position.checked(mv).is_ok_and(|next| {
        exchange(position, mv) >= 0 && is_threatened(&next, solve) && solve(&next).is_none()
    })
}

fn mate_reason(
    kind: ReasonKind,
    start: &Position,
    mate: &ProvedMate,
    score: Score,
    engines: &[Move],
) -> Reason {
    // Of two mates that are as short, the engine's is the one that the review shows as a variation.
    let end = engines.iter().fold(*start, |position, &mv| position.after(mv));
    let agrees = engines.len() == mate.moves.len() && start.checks_throughout(engines) && end.is_mated();
    let line = if agrees { engines } else { &mate.moves };
    // With a quiet move the engine may mate sooner than checks do, and two lengths would only confuse.
    let is_outdone =
        matches!(score, Score::Mate { plies: Some(plies), .. } if (plies as usize) < mate.moves.len());
    Reason {
        plies: (mate.is_shortest && !is_outdone).then_some(mate.moves.len()),
        ..Reason::new(kind, if kind == ReasonKind::MissedMate { line } else { &line[..1] })
    }
}

/// The pieces that the piece which has made `mv` attacks to some profit, the dearest first.
fn targets(position: &Position, mv: Move) -> Vec<Square> {
    let next = position.after(mv);
    let is_target = |square: Square, role: Role| {
        if role == Role::King {
            return true;
        }
        let mut again = next;
        again.set_turn(position.turn());
        // The check will have been answered by the time that the piece is taken.
        if let Some(king) =
            again.king(next.turn()).filter(|&king| next.in_check() && !next.reaches(king, square))
        {
            again.put(king, None);
        }
        let capture = |promote| Move::Board { from: mv.to(), to: square, promote };
        [true, false].map(capture).iter().any(|&mv| again.is_legal(mv) && exchange(&again, mv) > 0)
    };
    let mut targets: Vec<_> = next
        .pieces()
        .filter(|&(square, piece)| piece.color == next.turn() && next.reaches(mv.to(), square))
        .filter(|&(square, piece)| value(piece.role) >= LEAST_GAIN && is_target(square, piece.role))
        .collect();
    targets.sort_by_key(|(_, piece)| Reverse(value(piece.role)));
    targets.into_iter().map(|(square, _)| square).collect()
}

/// Whether every move of the piece on `square` loses material.
fn is_trapped(position: &Position, square: Square) -> bool {
    !position.in_check() && position.moves_from(square).all(|mv| exchange(position, mv) < 0)
}

/// How the first move of `line` wins a piece, which the line goes on to take.
fn tactic(position: &Position, line: &[Move]) -> Option<Tactic> {
    let &first = line.first()?;
    if exchange(position, first) >= LEAST_GAIN {
        return Some(Tactic::Capture);
    }
    let &[_, reply, third, ..] = line else { return None };
    if reply.to() == first.to() {
        return None;
    }
    let targets = targets(position, first);
    if let [one, other, ..] = targets[..]
        && third.origin() == Some(first.to())
        && targets.contains(&third.to())
        && third.to() != reply.to()
    {
        return Some(Tactic::Fork(if third.to() == one { [one, other] } else { [one, third.to()] }));
    }
    let next = position.after(first);
    let square = if third.to() == reply.to() { reply.origin()? } else { third.to() };
    let is_taken = targets.contains(&square) && captured(&next.after(reply), third) >= LEAST_GAIN;
    (is_taken && is_trapped(&next, square)).then_some(Tactic::Trap(square))
}

impl<'a> Combination<'a> {
    fn find(start: &Position, line: &'a [Move]) -> Option<Self> {
        let mut position = *start;
        for lead in (0..=MOST_LEAD_PLIES).step_by(2) {
            if let Some(tactic) = tactic(&position, &line[lead..]) {
                return Some(Self { moves: &line[..=lead], tactic });
            }
            let &[mv, reply, ..] = &line[lead..] else { break };
            position.apply(mv);
            if !position.in_check() && reply.to() != mv.to() {
                break;
            }
            position.apply(reply);
        }
        None
    }

    /// Up to the capture.
    fn plies(&self) -> usize {
        self.moves.len() + if matches!(self.tactic, Tactic::Capture) { 0 } else { 2 }
    }

    fn reason(&self, kind: ReasonKind) -> Reason {
        let squares = match self.tactic {
            Tactic::Capture => Vec::new(),
            Tactic::Fork(pair) => pair.into(),
            Tactic::Trap(square) => vec![square],
        };
        Reason { squares, ..Reason::new(kind, self.moves) }
    }
}

/// Whether the piece that the last of `plies` of `line` takes is soon taken on the same square in `other` too.
fn is_taken_anyway(start: &Position, line: &[Move], plies: usize, other: &[Move]) -> bool {
    let victims = |line: &[Move]| {
        let mut position = *start;
        let mut victims = Vec::new();
        for &mv in line.iter().take(plies + PLIES_HELD) {
            victims.push((mv.to(), position.piece_at(mv.to())));
            position.apply(mv);
        }
        victims
    };
    victims(other).contains(&victims(line)[plies - 1])
}

impl JudgedMove {
    fn reason(&self, solve: Solver) -> Option<Reason> {
        if let Some(runner_up) = self.runner_up {
            let is_defence = is_threatened(&self.before, solve)
                && !self.after().in_check()
                && solve(&self.after()).is_none();
            let kind = if is_defence { ReasonKind::OnlyDefence } else { ReasonKind::OnlyMove };
            return Some(Reason::new(kind, &[runner_up]));
        }
        self.missed_mate(solve)
            .or_else(|| self.allowed_mate(solve))
            .or_else(|| self.lost_material())
            .or_else(|| self.missed_material())
            .or_else(|| self.allowed_threat(solve))
            .or_else(|| self.missed_threat(solve))
    }

    fn after(&self) -> Position {
        self.before.after(self.review.mv)
    }

    fn played_line(&self) -> Vec<Move> {
        [&[self.review.mv], &self.refutation[..]].concat()
    }

    fn missed_mate(&self, solve: Solver) -> Option<Reason> {
        let mate = solve(&self.before)?;
        let after = self.after();
        let still_mates = after.in_check()
            && (is_mate_for(self.review.after, self.review.color)
                || after.legal_moves().all(|reply| solve(&after.after(reply)).is_some()));
        (!still_mates && mate.moves[0] != self.review.mv).then(|| {
            mate_reason(ReasonKind::MissedMate, &self.before, &mate, self.review.before, &self.best_line)
        })
    }

    fn allowed_mate(&self, solve: Solver) -> Option<Reason> {
        let mate = solve(&self.after())?;
        if solve(&self.before.after(self.review.best?)).is_some() {
            return None;
        }
        let was_threatened = is_threatened(&self.before, solve);
        let kind = if was_threatened { ReasonKind::IgnoredThreat } else { ReasonKind::AllowedMate };
        Some(mate_reason(kind, &self.after(), &mate, self.review.after, &self.refutation))
    }

    /// Whether the best line leaves the player more material than the played one, by about as much as the score has
    /// fallen. If the score says otherwise, the material is not the point.
    fn material_explains(&self, plies: usize) -> bool {
        let (Score::Cp(before), Score::Cp(after)) = (self.review.before, self.review.after) else {
            return false;
        };
        let lead = |score: i32| (f64::from(score) / self.review.scale.centipawns).clamp(-DECIDED, DECIDED);
        let fall = (lead(before) - lead(after)).abs();
        let played = self.played_line();
        let [soon, later] = [plies, plies + PLIES_HELD].map(|plies| {
            balance(&self.before, &self.best_line, plies) - balance(&self.before, &played, plies)
        });
        soon > 0 && later >= LEAST_GAIN && (0.2..4.0).contains(&(fall / (f64::from(later) * PAWN)))
    }

    fn lost_material(&self) -> Option<Reason> {
        let combination = Combination::find(&self.after(), &self.refutation)?;
        let plies = combination.plies() + 1;
        let played = self.played_line();
        let is_lost = |plies| balance(&self.before, &played, plies) <= -LEAST_GAIN;
        if is_taken_anyway(&self.before, &played, plies, &self.best_line)
            || !is_lost(plies)
            || !is_lost(plies + PLIES_HELD)
            || !self.material_explains(plies)
        {
            return None;
        }
        Some(combination.reason(match (combination.tactic, combination.moves) {
            (Tactic::Capture, &[capture]) => self.kind_of_capture(capture)?,
            (Tactic::Capture, _) => ReasonKind::LostPiece,
            (Tactic::Fork(_), _) => ReasonKind::AllowedFork,
            (Tactic::Trap(_), _) => ReasonKind::TrappedPiece,
        }))
    }

    /// What the player has for the piece that the reply `capture` takes. None if that is about as much.
    fn kind_of_capture(&self, capture: Move) -> Option<ReasonKind> {
        let after = self.after();
        let end = after.after(capture);
        let taken = captured(&self.before, self.review.mv);
        if exchange(&after, capture) - taken < LEAST_GAIN {
            return None;
        }
        let takes_back = gain_on(&end, capture.to());
        Some(match (taken, cheapest_capture(&end, capture.to())) {
            (0, None) => ReasonKind::HangingPiece,
            (0, Some(back)) if takes_back == captured(&end, back) => ReasonKind::BadExchange,
            (1.., _) if takes_back == 0 && capture.to() == self.review.mv.to() => ReasonKind::BadExchange,
            _ => ReasonKind::LostPiece,
        })
    }

    fn missed_material(&self) -> Option<Reason> {
        let combination = Combination::find(&self.before, &self.best_line)?;
        let plies = combination.plies();
        let is_won = |plies| balance(&self.before, &self.best_line, plies) >= LEAST_GAIN;
        // The player may take the same piece later, or in another way.
        if is_taken_anyway(&self.before, &self.best_line, plies, &self.played_line())
            || combination.moves[0].to() == self.review.mv.to()
            || !is_won(plies)
            || !is_won(plies + PLIES_HELD)
            || !self.material_explains(plies)
        {
            return None;
        }
        Some(combination.reason(match combination.tactic {
            Tactic::Capture => ReasonKind::MissedCapture,
            Tactic::Fork(_) => ReasonKind::MissedFork,
            Tactic::Trap(_) => ReasonKind::MissedTrap,
        }))
    }

    fn allowed_threat(&self, solve: Solver) -> Option<Reason> {
        let MoveReview { after: score, color, scale, best, .. } = self.review;
        let &reply = self.refutation.first()?;
        let after = self.after();
        let is_allowed = scale.win_rate(score, !color) >= TELLING_THREAT
            && threatens_mate(&after, reply, solve)
            // A check only puts off a threat that stands, and the reply to it makes none.
            && !is_threatened(&self.before, solve)
            && !threatens_mate(&self.before.after(best?), reply, solve);
        is_allowed.then(|| Reason::new(ReasonKind::AllowedThreat, &[reply]))
    }

    fn missed_threat(&self, solve: Solver) -> Option<Reason> {
        let MoveReview { before: score, color, scale, best, .. } = self.review;
        let best = best?;
        let after = self.after();
        let is_missed = scale.win_rate(score, color) >= TELLING_THREAT
            && !after.in_check()
            && threatens_mate(&self.before, best, solve)
            && !is_threatened(&after, solve);
        is_missed.then(|| Reason::new(ReasonKind::MissedThreat, &[best]))
    }
}

/// Whether anyone would find `mv`: it takes a piece back or for nothing, saves an attacked piece, mates at once, or
/// is one of very few moves.
pub(super) fn is_obvious(position: &Position, mv: Move, previous: Option<Square>) -> bool {
    let is_rescue = |from| passed(position).is_some_and(|passed| gain_on(&passed, from) >= LEAST_GAIN);
    let mut squares: Vec<_> = position.legal_moves().map(|mv| mv.to().index()).collect();
    squares.sort_unstable();
    squares.dedup();
    previous == Some(mv.to())
        || exchange(position, mv) >= LEAST_GAIN
        || mv.origin().is_some_and(is_rescue) && exchange(position, mv) >= 0
        || position.after(mv).is_mated()
        || squares.len() <= 2
}
