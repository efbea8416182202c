//! Free pondering: after its move an engine thinks on about any replies it likes, under the id of that search.

use crate::shogi::{Move, Position};
use crate::usi::info::Info;
use crate::usi::thinking::InfoBuffer;
use crate::usi::words::Words;
use crate::usi::{AnomalyKind, Thinking};

pub(super) struct FreePonder {
    search: Option<LastSearch>,
    /// A line for each reply in `replies`, from the position after the engine's move.
    infos: InfoBuffer,
    replies: Vec<Move>,
}

struct LastSearch {
    id: u64,
    /// The position that was searched, and the move that the engine chose in it.
    origin: Option<(Position, Move)>,
    state: PonderState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PonderState {
    Wanted,
    /// It is to be ended as soon as the engine is idle.
    Unwanted,
    /// It has been ended, though lines may still be in the pipe.
    Ended,
}

impl FreePonder {
    pub fn new() -> Self {
        Self { search: None, infos: InfoBuffer::new(Position::start()), replies: Vec::new() }
    }

    /// Without an `origin` its lines are only let pass.
    pub fn begin(&mut self, id: u64, origin: Option<(Position, Move)>) {
        let state = if origin.is_some() { PonderState::Wanted } else { PonderState::Unwanted };
        self.search = Some(LastSearch { id, origin, state });
        self.replies.clear();
        self.infos.reset(origin.map_or_else(Position::start, |(before, mv)| before.after(mv)), None);
    }

    fn state(&self) -> PonderState {
        self.search.as_ref().map_or(PonderState::Ended, |search| search.state)
    }

    fn enter(&mut self, state: PonderState) {
        if let Some(search) = self.search.as_mut().filter(|search| search.state != PonderState::Ended) {
            search.state = state;
            self.infos.revision += 1;
        }
    }

    pub fn is_wanted(&self) -> bool {
        self.state() == PonderState::Wanted
    }

    pub fn is_running(&self) -> bool {
        self.state() != PonderState::Ended
    }

    pub fn give_up(&mut self) {
        self.enter(PonderState::Unwanted);
    }

    pub fn end(&mut self) {
        self.enter(PonderState::Ended);
    }

    /// The engine has answered something later, so no line of this can be on its way.
    pub fn forget(&mut self) {
        self.search = None;
    }

    pub fn revision(&self) -> u64 {
        self.infos.revision
    }

    /// Takes an `info` whose id is not that of a running search.
    pub fn hear(&mut self, id: u64, words: Words<'_>) -> Option<AnomalyKind> {
        let Some(search) = self.search.as_ref().filter(|search| search.id == id) else {
            return Some(AnomalyKind::StaleInfo);
        };
        let (before, played) = search.origin.filter(|_| search.state == PonderState::Wanted)?;
        let info = Info::parse(words, &before);
        if !info.fits(&before) {
            return Some(AnomalyKind::StaleInfo);
        }
        let mut line = Words::new(info.pv);
        line.next().and_then(Move::from_usi).filter(|&mv| mv == played)?;
        let pv = line.rest();
        let reply = line.next().and_then(Move::from_usi).filter(|&mv| self.infos.position().is_legal(mv))?;
        let index = self.replies.iter().position(|&known| known == reply).unwrap_or_else(|| {
            self.replies.push(reply);
            self.replies.len() - 1
        });
        self.infos.note(&Info { multipv: Some(index as u64 + 1), pv, ..info });
        None
    }

    /// The replies expected: those thought about most deeply first, and of these the opponent's best.
    pub fn expected(&self) -> Option<Thinking> {
        let mut thinking = (self.is_wanted() && !self.replies.is_empty()).then(|| self.infos.thinking())?;
        let opponent = thinking.position.turn();
        let rate = |score: Option<crate::shogi::Score>| score.map_or(0.0, |score| score.win_rate(opponent));
        thinking.lines.sort_by(|a, b| b.depth.cmp(&a.depth).then(rate(b.score).total_cmp(&rate(a.score))));
        for (line, rank) in thinking.lines.iter_mut().zip(1..) {
            line.rank = rank;
        }
        thinking.depth = thinking.lines.first().and_then(|line| line.depth);
        Some(thinking)
    }
}
