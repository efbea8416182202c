//! Playing the first of a plan's moves that a short search finds nearly as good as its own.

use std::time::Instant;

use komadai_core::builtin::Style;
use komadai_core::shogi::{History, Move, Position, Role, Score};

use super::limits::{Limits, Signals};
use super::root::{Answer, Line, Report, Searcher};
use super::strategy::{Advice, Strategy, advise};

/// How many centipawns a plan's move may seem to cost when its line ends with less material than the engine's own,
/// or when the engine would take a pawn that has just been pushed at it.
const SHARP_MARGIN: i32 = 80;
/// The same with nothing at stake. The hand-made evaluation's taste in quiet moves is out by a pawn and more.
const CALM_MARGIN: i32 = 320;
/// A network's is better, and is heeded more unless the opening was asked for.
const NETWORK_MARGIN: i32 = 150;
/// A key move may cost this much more: evaluations frown on a ranging rook, and on a silver that leaves its king.
const KEY_MARGIN: i32 = 120;
/// When this many moves of the plan are unsafe, something else needs doing.
const MOST_TRIES: usize = 4;
/// A short search has these nodes at most, and about a tenth of the move's time.
const MOST_NODES: u64 = 100_000;
const NODES_A_MILLISECOND: u64 = 50;

/// The end of a short search.
#[derive(Clone)]
struct Glance {
    answer: Answer,
    report: Report,
    /// For the side to move; none for a mate.
    centipawns: Option<i32>,
    /// The side to move's lead in pawns at the end of the line.
    material: i32,
}

impl Glance {
    fn line(&self) -> &Line {
        &self.report.lines[0]
    }
}

impl Searcher {
    /// Chooses the move to play in a game: the plan's if that is safe, and otherwise the search's.
    pub(super) fn play_until(
        &mut self,
        game: &History,
        limits: &Limits,
        signals: &Signals,
        mut report: impl FnMut(&Report),
    ) -> Answer {
        let started = Instant::now();
        let advice = self.advice(game, limits);
        let short = self.short_limits(game, limits);
        let own = if advice.is_empty() { None } else { self.glance(game, &short, signals) };
        let Some(own) = own else { return self.search_until(game, limits, signals, report) };
        let mut spent = own.report.nodes;
        let chosen = match self.first_safe(&advice, &own, game, &short, signals, &mut spent) {
            Some(planned) => planned,
            None => {
                let nodes = limits.nodes.map(|nodes| nodes.saturating_sub(spent));
                let mut depth = 0;
                let answer = self.search_until(game, &Limits { nodes, ..limits.clone() }, signals, |found| {
                    depth = found.lines.first().map_or(0, |line| line.depth);
                    report(found);
                });
                // With time running out, the short search may have seen further.
                if depth >= own.line().depth || !signals.must_stop() {
                    return answer;
                }
                own
            }
        };
        report(&Report { nodes: spent, time: started.elapsed(), ..chosen.report });
        chosen.answer
    }

    /// Whoever names the moves to search, or wants several lines, is analysing.
    fn advice(&self, game: &History, limits: &Limits) -> Vec<Advice> {
        let settings = &self.settings;
        let has_plan = match settings.style {
            Style::Full => settings.strategy != Strategy::AUTO,
            style => Strategy::is_for(style),
        };
        if !has_plan || !limits.only.is_empty() || settings.multi_pv > 1 {
            return Vec::new();
        }
        advise(game, settings.strategy, if settings.seed == 0 { self.luck } else { settings.seed })
    }

    fn short_limits(&self, game: &History, limits: &Limits) -> Limits {
        let time = self.settings.allowance(limits, game.position().turn());
        let by_time = time.map(|time| (time.usual.as_millis() as u64).saturating_mul(NODES_A_MILLISECOND));
        let by_nodes = limits.nodes.map(|nodes| nodes / (2 * (MOST_TRIES as u64 + 1)));
        let nodes = by_time.into_iter().chain(by_nodes).fold(MOST_NODES, u64::min).max(1);
        Limits { nodes: Some(nodes), ..limits.clone() }
    }

    /// The search of the first move of `advice` that is safe beside the engine's `own`. Its nodes are added to `spent`.
    fn first_safe(
        &mut self,
        advice: &[Advice],
        own: &Glance,
        game: &History,
        short: &Limits,
        signals: &Signals,
        spent: &mut u64,
    ) -> Option<Glance> {
        let best = own.centipawns?;
        let own_move = own.line().moves[0];
        let answers_a_pawn = game.previous_square() == Some(own_move.to())
            && game
                .position()
                .piece_at(own_move.to())
                .is_some_and(|piece| piece.role.unpromoted() == Role::Pawn);
        for &Advice { mv, is_key } in advice.iter().take(MOST_TRIES) {
            if mv == own_move {
                return Some(own.clone());
            }
            let alone = Limits { only: vec![mv], depth: Some(own.line().depth), ..short.clone() };
            // A search that was cut short vouches for nothing.
            let planned = self.glance(game, &alone, signals).filter(|_| !signals.must_stop())?;
            *spent += planned.report.nodes;
            let is_sharp = planned.material < own.material || answers_a_pawn;
            let margin = if is_sharp { SHARP_MARGIN } else { self.calm_margin(is_key) };
            if planned.centipawns.is_some_and(|centipawns| centipawns >= best - margin) {
                return Some(planned);
            }
        }
        None
    }

    fn calm_margin(&self, is_key: bool) -> i32 {
        let has_network = self.network.is_some() && self.settings.style.uses_network();
        let is_asked = self.settings.strategy != Strategy::AUTO;
        let margin = if has_network && !is_asked { NETWORK_MARGIN } else { CALM_MARGIN };
        if is_key { margin + KEY_MARGIN } else { margin }
    }

    fn glance(&mut self, game: &History, limits: &Limits, signals: &Signals) -> Option<Glance> {
        let mut last = None;
        let answer = self.search_until(game, limits, signals, |report| last = Some(report.clone()));
        let report = last?;
        let line = report.lines.first()?;
        let material = material_after(game.position(), &line.moves);
        let centipawns = match line.score.seen_by(game.position().turn()) {
            Score::Cp(centipawns) => Some(centipawns),
            Score::Mate { .. } => None,
        };
        Some(Glance { answer, report, centipawns, material })
    }
}

/// The lead in pawns of the side to move, after `line` and the recapture that its last move invites.
fn material_after(start: &Position, line: &[Move]) -> i32 {
    let mut end = *start;
    let mut captured_on = None;
    for &mv in line {
        captured_on = end.piece_at(mv.to()).map(|_| mv.to());
        end.apply(mv);
    }
    if let Some(to) = captured_on
        && let Some((from, _)) = end.clone().attackers(to, end.turn()).next()
    {
        end.apply(Move::Board { from, to, promote: false });
    }
    let pawns = |role| match role {
        Role::Pawn => 1,
        Role::Lance | Role::Knight => 4,
        Role::Bishop | Role::Rook => 9,
        Role::Horse | Role::Dragon => 12,
        _ => 6,
    };
    let material = |color| {
        let own = end.pieces().filter(|(_, piece)| piece.color == color);
        let held = Role::HAND.map(|role| pawns(role) * i32::from(end.in_hand(color, role)));
        own.map(|(_, piece)| pawns(piece.role)).chain(held).sum::<i32>()
    };
    material(start.turn()) - material(!start.turn())
}
