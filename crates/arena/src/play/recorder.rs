//! Makes a [`FinishedGame`] of a game's events, whether it is played here or by a worker.

use std::time::Duration;

use jiff::Timestamp;
use komadai_core::game::{Clocks, Outcome};
use komadai_core::record::{Headers, NodeId, Record};
use komadai_core::shogi::{ByColor, Color};
use komadai_core::usi::SearchStats;
use komadai_runtime::play::{GameEvent, GameListener, GameState};

use crate::compat::files::{fingerprint, result_name};
use crate::game::{Breakdown, Effort, FinishedGame, GameResult, GameRow, GameSpec, PlayedMove};

/// Follows a game as it is played.
pub trait Observer: Send + Sync {
    /// A move comes with the time and the effort of its search, unless it is from a book.
    fn event(&mut self, event: &GameEvent, searched: Option<(Duration, SearchStats)>);

    fn clocks(&mut self, _clocks: &Clocks) {}
}

pub struct Recorder {
    pub spec: GameSpec,
    observer: Option<Box<dyn Observer>>,
    began: Timestamp,
    /// The record and its last node, once the game has started.
    record: Option<(Record, NodeId)>,
    moves: Vec<PlayedMove>,
    /// Of the move about to be told.
    searched: Option<(Duration, SearchStats)>,
}

impl GameListener for Recorder {
    fn event(&mut self, event: GameEvent) {
        if let Some(observer) = &mut self.observer {
            observer.event(&event, self.searched);
        }
        match &event {
            GameEvent::Started { .. } => self.record = Some(self.spec.opening.record()),
            &GameEvent::Moved { mv, time, ref evaluation } => {
                let score = evaluation.as_ref().map(|found| found.score);
                let (elapsed, effort) = self.searched.take().unwrap_or((time, SearchStats::default()));
                self.moves.push(PlayedMove { mv, charged: time, elapsed, score, effort });
            }
            _ => {}
        }
        if let Some((record, tip)) = &mut self.record {
            *tip = event.apply(record, *tip);
        }
    }

    fn clocks(&mut self, clocks: &Clocks) {
        if let Some(observer) = &mut self.observer {
            observer.clocks(clocks);
        }
    }

    fn searched(&mut self, elapsed: Duration, effort: SearchStats) {
        self.searched = Some((elapsed, effort));
    }
}

impl Recorder {
    pub fn new(spec: GameSpec, observer: Option<Box<dyn Observer>>) -> Self {
        Self {
            spec,
            observer,
            began: Timestamp::now(),
            record: None,
            moves: Vec::with_capacity(GameState::USUAL_PLIES),
            searched: None,
        }
    }

    pub fn has_started(&self) -> bool {
        self.record.is_some()
    }

    pub fn turn(&self) -> Color {
        let first = self.spec.opening.position.turn();
        if self.moves.len().is_multiple_of(2) { first } else { !first }
    }

    /// The game as it is stored, without transcripts.
    pub fn finish(&mut self, outcome: &Outcome, breakdown: Option<Breakdown>) -> Box<FinishedGame> {
        let spec = &self.spec;
        let result = GameResult::of(outcome);
        let mut record = self.record.take().map(|(record, _)| record);
        if let Some(record) = &mut record {
            record.headers.set(Headers::EVENT, &*spec.event);
        }
        let row = GameRow {
            id: spec.id.clone(),
            number: spec.number,
            players: spec.players,
            result,
            reason: Some(outcome.reason),
            plies: self.moves.len() as u32,
            opening: spec.opening_id.as_deref().map(Into::into),
            stored_result: result_name(result, outcome.reason).into(),
            comment: Some(outcome.explanation.as_str().into()),
            pair: spec.pair,
            fingerprint: fingerprint(&spec.opening.sfen(), self.moves.iter().map(|played| played.mv)),
        };
        Box::new(FinishedGame {
            row,
            record,
            efforts: Effort::of_game(spec.opening.position.turn(), &self.moves),
            moves: std::mem::take(&mut self.moves),
            times: [self.began, Timestamp::now()],
            origin: outcome.origin,
            breakdown,
            transcripts: ByColor::default(),
            incidents: Vec::new(),
        })
    }
}
