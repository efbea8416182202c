//! Free pondering: after its move an engine thinks on about any replies it likes, under the id of that search.

use crate::shogi::{Move, Position};
use crate::usi::info::Info;
use crate::usi::thinking::Notebook;
use crate::usi::words::Words;
use crate::usi::{AnomalyKind, Thinking};

pub(super) struct Musing {
    subject: Option<Subject>,
    /// A line for each reply in `replies`, from the position after the engine's move.
    notebook: Notebook,
    replies: Vec<Move>,
}

struct Subject {
    id: u64,
    /// The position that was searched, and the move that the engine chose in it.
    origin: Option<(Position, Move)>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Wanted,
    /// It is to be ended as soon as the engine is idle.
    Unwanted,
    /// It has been ended, though lines may still be in the pipe.
    Ended,
}

impl Musing {
    pub fn new() -> Self {
        Self { subject: None, notebook: Notebook::new(Position::start()), replies: Vec::new() }
    }

    /// Without an `origin` its lines are only let pass.
    pub fn begin(&mut self, id: u64, origin: Option<(Position, Move)>) {
        let stage = if origin.is_some() { Stage::Wanted } else { Stage::Unwanted };
        self.subject = Some(Subject { id, origin, stage });
        self.replies.clear();
        self.notebook.turn_page(origin.map_or_else(Position::start, |(before, mv)| before.after(mv)), None);
    }

    fn stage(&self) -> Stage {
        self.subject.as_ref().map_or(Stage::Ended, |subject| subject.stage)
    }

    fn enter(&mut self, stage: Stage) {
        if let Some(subject) = self.subject.as_mut().filter(|subject| subject.stage != Stage::Ended) {
            subject.stage = stage;
            self.notebook.revision += 1;
        }
    }

    pub fn is_wanted(&self) -> bool {
        self.stage() == Stage::Wanted
    }

    pub fn is_running(&self) -> bool {
        self.stage() != Stage::Ended
    }

    pub fn give_up(&mut self) {
        self.enter(Stage::Unwanted);
    }

    pub fn end(&mut self) {
        self.enter(Stage::Ended);
    }

    /// The engine has answered something later, so no line of this can be on its way.
    pub fn forget(&mut self) {
        self.subject = None;
    }

    pub fn revision(&self) -> u64 {
        self.notebook.revision
    }

    /// Takes an `info` whose id is not that of a running search.
    pub fn hear(&mut self, id: u64, words: Words<'_>) -> Option<AnomalyKind> {
        let Some(subject) = self.subject.as_ref().filter(|subject| subject.id == id) else {
            return Some(AnomalyKind::StaleInfo);
        };
        let (before, played) = subject.origin.filter(|_| subject.stage == Stage::Wanted)?;
        let info = Info::parse(words, &before);
        if !info.fits(&before) {
            return Some(AnomalyKind::StaleInfo);
        }
        let mut line = Words::new(info.pv);
        line.next().and_then(Move::from_usi).filter(|&mv| mv == played)?;
        let pv = line.rest();
        let reply =
            line.next().and_then(Move::from_usi).filter(|&mv| self.notebook.position().is_legal(mv))?;
        let index = self.replies.iter().position(|&known| known == reply).unwrap_or_else(|| {
            self.replies.push(reply);
            self.replies.len() - 1
        });
        self.notebook.note(&Info { multipv: Some(index as u64 + 1), pv, ..info });
        None
    }

    /// The replies expected: those thought about most deeply first, and of these the opponent's best.
    pub fn expected(&self) -> Option<Thinking> {
        let mut thinking =
            (self.is_wanted() && !self.replies.is_empty()).then(|| self.notebook.thinking())?;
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
