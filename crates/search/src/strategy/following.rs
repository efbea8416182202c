//! Playing the first of a plan's moves that a short search finds nearly as good as its own.

use std::time::Instant;

use komadai_core::builtin::Style;
use komadai_core::shogi::{History, Move, Position, Role, Score};

use super::advice::{Advice, advise};
use super::choice::Strategy;
use crate::limits::{Limits, Signals};
use crate::root::{Answer, Report, Searcher};

/// How many centipawns a plan's move may seem to cost when its line ends with less material than the engine's own.
const SHARP_MARGIN: i32 = 80;
/// The same with no material at stake. The hand-made evaluation's taste in quiet moves is out by a pawn and more.
const HAND_MADE_MARGIN: i32 = 320;
const NETWORK_MARGIN: i32 = 150;
/// A key move may cost this much more: evaluations frown on a ranging rook, and on a silver that leaves its king.
const KEY_MARGIN: i32 = 120;
/// When this many moves of the plan are unsafe, something else needs doing.
const MOST_TRIES: usize = 4;
/// A short search has these nodes at most, and about a tenth of the move's time.
const MOST_NODES: u64 = 100_000;
const NODES_A_MILLISECOND: u64 = 50;

/// The end of a short search.
struct Glance {
    answer: Answer,
    report: Report,
    /// For the side to move; none for a mate.
    centipawns: Option<i32>,
    /// The side to move's lead in pawns at the end of the line.
    material: i32,
}

impl Searcher {
    /// Chooses the move to play in a game: the plan's if that is safe, and otherwise the search's.
    pub(crate) fn play_until(
        &mut self,
        game: &History,
        limits: &Limits,
        signals: &Signals,
        mut report: impl FnMut(&Report),
    ) -> Answer {
        let started = Instant::now();
        let mut spent = 0;
        let advice = self.advice(game, limits);
        if let Some(glance) = self.follow(&advice, game, limits, signals, &mut spent) {
            report(&Report { nodes: spent, time: started.elapsed(), ..glance.report });
            return glance.answer;
        }
        let rest = Limits { nodes: limits.nodes.map(|nodes| nodes.saturating_sub(spent)), ..limits.clone() };
        self.search_until(game, &rest, signals, report)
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

    /// The search of the first safe move of `advice`; if time runs out first, that of the engine's own move.
    fn follow(
        &mut self,
        advice: &[Advice],
        game: &History,
        limits: &Limits,
        signals: &Signals,
        spent: &mut u64,
    ) -> Option<Glance> {
        advice.first()?;
        let time = self.settings.allowance(limits, game.position().turn());
        let by_time = time.map(|time| (time.usual.as_millis() as u64).saturating_mul(NODES_A_MILLISECOND));
        let by_nodes = limits.nodes.map(|nodes| nodes / (2 * (MOST_TRIES as u64 + 1)));
        let nodes = by_time.into_iter().chain(by_nodes).fold(MOST_NODES, u64::min).max(1);
        let short = Limits { nodes: Some(nodes), ..limits.clone() };

        let own = self.glance(game, &short, signals, spent)?;
        let best = own.centipawns?;
        let depth = Some(own.report.lines[0].depth);
        for &Advice { mv, is_key } in advice.iter().take(MOST_TRIES) {
            if own.report.lines[0].moves[0] == mv || signals.must_stop() {
                return Some(own);
            }
            let planned =
                self.glance(game, &Limits { only: vec![mv], depth, ..short.clone() }, signals, spent)?;
            let margin =
                if planned.material < own.material { SHARP_MARGIN } else { self.calm_margin(is_key) };
            if planned.centipawns.is_some_and(|centipawns| centipawns >= best - margin) {
                return Some(planned);
            }
        }
        signals.must_stop().then_some(own)
    }

    fn calm_margin(&self, is_key: bool) -> i32 {
        let has_network = self.network.is_some() && self.settings.style.uses_network();
        let margin = if has_network { NETWORK_MARGIN } else { HAND_MADE_MARGIN };
        if is_key { margin + KEY_MARGIN } else { margin }
    }

    fn glance(
        &mut self,
        game: &History,
        limits: &Limits,
        signals: &Signals,
        spent: &mut u64,
    ) -> Option<Glance> {
        let mut last = None;
        let answer = self.search_until(game, limits, signals, |report| last = Some(report.clone()));
        let report = last?;
        *spent += report.nodes;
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
