//! The `info` lines of one search, folded into the newest for each rank.

use std::time::Duration;

use super::info::Info;
use super::words::Words;
use crate::shogi::{Bound, Move, Position, Score};
use crate::text;

/// What an engine has found so far in one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Thinking {
    pub position: Position,
    /// The reply that the engine is pondering on. `position` is the one after it.
    pub pondering: Option<Move>,
    /// The best first.
    pub lines: Vec<PvLine>,
    pub depth: Option<u32>,
    pub seldepth: Option<u32>,
    pub nodes: Option<u64>,
    pub nps: Option<u64>,
    pub time: Option<Duration>,
    /// Per mille.
    pub hashfull: Option<u32>,
    pub currmove: Option<Move>,
    pub string: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PvLine {
    /// 1 for the best line.
    pub rank: u32,
    pub score: Option<Score>,
    pub bound: Bound,
    pub depth: Option<u32>,
    pub seldepth: Option<u32>,
    pub nodes: Option<u64>,
    /// Legal moves from the position.
    pub moves: Vec<Move>,
    /// Words after the moves, such as `rep_draw` or a book's share.
    pub note: Option<String>,
}

/// How far a search went, by the engine's own account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct SearchStats {
    pub depth: Option<u32>,
    pub seldepth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
}

/// A move that the engine came to think best, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preference {
    pub mv: Option<Move>,
    /// Whether its score is a mate by the side to move.
    pub claims_mate: bool,
    /// By our own clock, from `go`.
    pub time: Duration,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

impl Thinking {
    /// Nothing found yet.
    pub fn new(position: Position) -> Self {
        InfoBuffer::new(position).thinking()
    }
}

/// A line whose moves have not been checked, but for the first.
#[derive(Default)]
struct UncheckedLine {
    head: Option<PvLine>,
    pv: Vec<u8>,
}

impl UncheckedLine {
    fn first_move(&self) -> Option<Move> {
        Words::new(&self.pv).next().and_then(Move::from_usi)
    }

    fn checked(&self, mut position: Position) -> Option<PvLine> {
        let mut line = self.head.clone()?;
        let mut words = Words::new(&self.pv);
        line.moves.reserve(self.pv.len().div_ceil(5));
        while let (tail, Some(word)) = (words.rest(), words.next()) {
            match Move::from_usi(word) {
                Some(mv) if position.play(mv).is_ok() => line.moves.push(mv),
                Some(_) => break,
                None => return Some(PvLine { note: Some(text::printable(tail)), ..line }),
            }
        }
        Some(line)
    }
}

/// Folds `info` lines as they come, into buffers that serve one search after another.
pub(super) struct InfoBuffer {
    position: Position,
    pub pondering: Option<Move>,
    ranks: Vec<UncheckedLine>,
    /// The last exact best line, while bounds stand in its place.
    exact: UncheckedLine,
    progress: Info<'static>,
    string: Vec<u8>,
    /// None unless they are asked for.
    pub preferences: Option<Vec<Preference>>,
    /// Grows with each change.
    pub revision: u64,
}

impl InfoBuffer {
    /// No position has more legal moves.
    const MOST_RANKS: usize = 593;
    /// Past this many, the earlier half is forgotten.
    const MOST_PREFERENCES: usize = 10_000;

    pub fn new(position: Position) -> Self {
        Self {
            position,
            pondering: None,
            ranks: Vec::new(),
            exact: UncheckedLine::default(),
            progress: Info::default(),
            string: Vec::new(),
            preferences: None,
            revision: 0,
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn reset(&mut self, position: Position, pondering: Option<Move>) {
        self.position = position;
        self.pondering = pondering;
        self.progress = Info::default();
        for unchecked in self.ranks.iter_mut().chain([&mut self.exact]) {
            unchecked.head = None;
            unchecked.pv.clear();
        }
        self.string.clear();
        if let Some(preferences) = &mut self.preferences {
            preferences.clear();
        }
        self.revision += 1;
    }

    pub fn note(&mut self, info: &Info<'_>) {
        let rank = info.multipv.map_or(1, |rank| usize::try_from(rank).unwrap_or(usize::MAX).max(1));
        let old = &mut self.progress;
        if rank == 1 {
            old.depth = info.depth.or(old.depth);
            old.seldepth = info.seldepth.or(old.seldepth);
        }
        old.nodes = info.nodes.or(old.nodes);
        old.nps = info.nps.or(old.nps);
        old.time = info.time.or(old.time);
        old.hashfull = info.hashfull.or(old.hashfull);
        old.currmove = info.currmove.or(old.currmove);
        if let Some(string) = info.string {
            string.clone_into(&mut self.string);
        }
        if info.has_line() && rank <= Self::MOST_RANKS {
            self.note_line(info, rank);
        }
        self.revision += 1;
    }

    /// Some engines give a score and its line apart, so whichever of the two is missing stays as it was.
    fn note_line(&mut self, info: &Info<'_>, rank: usize) {
        if self.ranks.len() < rank {
            self.ranks.resize_with(rank, UncheckedLine::default);
        }
        let unchecked = &mut self.ranks[rank - 1];
        let head = unchecked.head.get_or_insert_default();
        if rank == 1 && info.bound != Bound::Exact && head.bound == Bound::Exact && head.score.is_some() {
            self.exact.head = Some(head.clone());
            self.exact.pv.clone_from(&unchecked.pv);
        }
        head.rank = rank as u32;
        head.depth = info.depth.or(self.progress.depth);
        head.seldepth = info.seldepth;
        head.nodes = self.progress.nodes;
        if info.score.is_some() {
            head.score = info.score;
            head.bound = info.bound;
        }
        if !info.pv.is_empty() {
            info.pv.clone_into(&mut unchecked.pv);
        }
    }

    /// Notes the best line as it stands at `time`, if the engine has changed its mind.
    pub fn note_preference(&mut self, time: impl FnOnce() -> Duration) {
        let Some(preferences) = &mut self.preferences else { return };
        let Some(best @ UncheckedLine { head: Some(head), .. }) = self.ranks.first() else { return };
        let mv = best.first_move();
        let claims_mate =
            matches!(head.score, Some(Score::Mate { winner, .. }) if winner == self.position.turn());
        if preferences.last().is_none_or(|last| (last.mv, last.claims_mate) != (mv, claims_mate)) {
            if preferences.len() == Self::MOST_PREFERENCES {
                preferences.drain(..Self::MOST_PREFERENCES / 2);
            }
            preferences.push(Preference {
                mv,
                claims_mate,
                time: time(),
                depth: head.depth,
                nodes: head.nodes,
            });
        }
    }

    /// The line that best tells why `played` was chosen: an exact one if there is one for that move.
    pub fn line_for(&self, played: Move) -> Option<PvLine> {
        let best = self.ranks.first()?;
        let bounded = best.head.as_ref()?.bound != Bound::Exact;
        let exact = bounded.then_some(&self.exact);
        let own =
            exact.into_iter().chain(&self.ranks).find(|unchecked| unchecked.first_move() == Some(played));
        own.unwrap_or(best).checked(self.position)
    }

    pub fn stats(&self) -> SearchStats {
        let Info { depth, seldepth, nodes, time, .. } = self.progress;
        SearchStats { depth, seldepth, nodes, time: time.map(Duration::from_millis) }
    }

    pub fn thinking(&self) -> Thinking {
        let Info { depth, seldepth, nodes, nps, time, hashfull, currmove, .. } = self.progress;
        Thinking {
            position: self.position,
            pondering: self.pondering,
            lines: self.ranks.iter().filter_map(|unchecked| unchecked.checked(self.position)).collect(),
            depth,
            seldepth,
            nodes,
            nps,
            time: time.map(Duration::from_millis),
            hashfull,
            currmove: currmove.filter(|&mv| self.position.is_legal(mv)),
            string: (!self.string.is_empty()).then(|| text::printable(&self.string)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shogi::{Color, History};

    fn buffer_of(position: &str, infos: &[&str]) -> InfoBuffer {
        let position = *position.parse::<History>().unwrap().position();
        let mut buffer = InfoBuffer::new(position);
        for info in infos.iter() {
            buffer.note(&Info::parse(Words::new(info.as_bytes()), &position));
        }
        buffer
    }

    fn best(position: &str, infos: &[&str]) -> PvLine {
        buffer_of(position, infos).thinking().lines.remove(0)
    }

    #[test]
    fn every_field_is_read_in_any_order() {
        let info = "nps 9 tbhits 0 hashfull 12 time 30 currmove 2g2f nodes 5000000000 seldepth 8 depth 3 \
                    score cp -7 string book  move";
        let thinking = buffer_of("startpos", &[info]).thinking();
        assert_eq!((thinking.depth, thinking.seldepth, thinking.hashfull), (Some(3), Some(8), Some(12)));
        assert_eq!((thinking.nodes, thinking.nps), (Some(5_000_000_000), Some(9)));
        assert_eq!(
            (thinking.time, thinking.currmove),
            (Some(Duration::from_millis(30)), "2g2f".parse().ok())
        );
        assert_eq!(thinking.string.as_deref(), Some("book  move"));
        assert_eq!(thinking.lines[0].score, Some(Score::Cp(-7)));
    }

    #[test]
    fn whites_scores_and_bounds_are_flipped() {
        let line = best("startpos moves 7g7f", &["score cp 1148897 lowerbound pv 3c3d"]);
        assert_eq!((line.score, line.bound), (Some(Score::Cp(-1_148_897)), Bound::Upper));
    }

    #[test]
    fn a_mate_takes_its_sign_from_the_text_or_the_board() {
        let mated = "4k4/4G4/4P4/9/9/9/9/9/4K4 w -";
        for (position, value, winner, plies) in [
            ("startpos", "5", Color::Black, Some(5)),
            ("startpos", "+", Color::Black, None),
            ("startpos", "-", Color::White, None),
            ("startpos", "-0", Color::White, Some(0)),
            ("startpos", "0", Color::Black, Some(0)),
            (mated, "0", Color::Black, Some(0)),
        ] {
            let score = best(position, &["score cp 1", &format!("score mate {value}")]).score;
            assert_eq!(score, Some(Score::Mate { winner, plies }), "{value}");
        }
    }

    #[test]
    fn a_line_is_cut_at_an_illegal_move_and_keeps_a_tail() {
        for (pv, moves, note) in [
            ("7g7f 3c3d 7g7f 8c8d", 2, None),
            ("7g7f rep_draw", 1, Some("rep_draw")),
            ("7g7f 3c3d (12.34%)", 2, Some("(12.34%)")),
            ("resign", 0, Some("resign")),
        ] {
            let line = best("startpos", &[&format!("pv {pv}")]);
            assert_eq!((line.moves.len(), line.note.as_deref()), (moves, note));
        }
    }

    #[test]
    fn the_newest_line_of_each_rank_is_kept() {
        let infos = [
            "multipv 2 score cp 1 pv 2g2f",
            "score cp 2 pv 7g7f",
            "multipv 2 score cp 3 pv 5g5f",
            "multipv 99999999999 pv 1g1f",
        ];
        let lines = buffer_of("startpos", &infos).thinking().lines;
        let scores: Vec<_> = lines.iter().map(|line| (line.rank, line.score)).collect();
        assert_eq!(scores, [(1, Some(Score::Cp(2))), (2, Some(Score::Cp(3)))]);
    }

    #[test]
    fn a_played_move_is_explained_by_an_exact_score_if_it_has_one() {
        let buffer = buffer_of("startpos", &["score cp 20 pv 7g7f 3c3d", "score cp 50 lowerbound pv 2g2f"]);
        let score = |mv: &str| buffer.line_for(mv.parse().unwrap()).unwrap().score;
        assert_eq!((score("7g7f"), score("2g2f")), (Some(Score::Cp(20)), Some(Score::Cp(50))));
    }
}
