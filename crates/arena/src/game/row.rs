//! The finished games, without their moves.

use std::sync::Arc;

use komadai_core::game::Reason;
use komadai_core::shogi::{ByColor, Color};
use komadai_core::stats::Outcome;
use komadai_core::tr;

use crate::translation::translated;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    Won(Color),
    Drawn,
    /// It counts for nobody.
    Invalid,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRow {
    pub id: String,
    /// Its place in the schedule, from 1.
    pub number: usize,
    pub players: ByColor<usize>,
    pub result: GameResult,
    /// None where ShogiArena did not store it.
    pub reason: Option<Reason>,
    pub plies: u32,
    /// `file:line`.
    pub opening: Option<Arc<str>>,
    /// Its `game_result` in the database.
    pub(crate) stored_result: Arc<str>,
    pub(crate) comment: Option<Arc<str>>,
    /// The two games of one opening share it.
    pub(crate) pair: Option<u32>,
    /// A hash of its start and its moves.
    pub(crate) fingerprint: u64,
}

/// Games with the same key repeat one another, and tell no more than one of them does. The same moves with
/// the colours swapped are another game: leaving that out would credit one engine with the first move's worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameKey {
    fingerprint: u64,
    players: [u16; 2],
    result: GameResult,
}

/// In the order of finishing. A copy shares all of its games but the last few.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameList(Vec<Arc<Vec<GameRow>>>);

impl GameResult {
    pub(crate) fn of(outcome: &komadai_core::game::Outcome) -> Self {
        match (outcome.winner, outcome.reason) {
            (Some(winner), _) => Self::Won(winner),
            (None, Reason::Timeout | Reason::EngineFailure | Reason::Interrupted) => Self::Invalid,
            (None, _) => Self::Drawn,
        }
    }

    /// What it is for `side`.
    pub fn outcome(self, side: Color) -> Option<Outcome> {
        match self {
            Self::Won(winner) => Some(if winner == side { Outcome::Win } else { Outcome::Loss }),
            Self::Drawn => Some(Outcome::Draw),
            Self::Invalid => None,
        }
    }
}

impl GameRow {
    pub(crate) fn key(&self) -> GameKey {
        let players = [self.players.black as u16, self.players.white as u16];
        GameKey { fingerprint: self.fingerprint, players, result: self.result }
    }

    /// Whether it was lost on time, by a foul or by a failure.
    pub fn is_forfeit(&self) -> bool {
        let forfeits = [Reason::Timeout, Reason::IllegalMove, Reason::PerpetualCheck, Reason::EngineFailure];
        self.result != GameResult::Invalid && self.reason.is_some_and(|reason| forfeits.contains(&reason))
    }

    /// Whether it is invalid, or an engine broke down in it.
    pub fn is_anomalous(&self) -> bool {
        self.result == GameResult::Invalid
            || matches!(self.reason, Some(Reason::IllegalMove | Reason::EngineFailure))
    }

    /// The side that `engine` had, if it played.
    pub fn side_of(&self, engine: usize) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.players[color] == engine)
    }

    pub fn reason_name(&self) -> String {
        match self.reason {
            None if self.result == GameResult::Invalid => tr!("reason-invalid"),
            None => tr!("reason-unstored"),
            Some(Reason::Resign) => tr!("reason-resign"),
            Some(Reason::Mate) => tr!("reason-mate"),
            Some(Reason::Repetition) => tr!("reason-repetition"),
            Some(Reason::PerpetualCheck) => tr!("reason-perpetual-check"),
            Some(Reason::Declaration) => tr!("reason-declaration"),
            Some(Reason::Try) => tr!("reason-try"),
            Some(Reason::Impasse) => tr!("reason-impasse"),
            Some(Reason::MaxPlies) => tr!("reason-max-plies"),
            Some(Reason::Timeout) => tr!("reason-timeout"),
            Some(Reason::IllegalMove) => tr!("reason-illegal-move"),
            Some(Reason::EngineFailure) => tr!("reason-engine-failure"),
            Some(Reason::Adjudication) => tr!("reason-adjudication"),
            Some(Reason::ScoreDraw) => tr!("reason-score-draw"),
            Some(Reason::Interrupted) => tr!("reason-interrupted"),
        }
    }

    /// What the referee said. It may have several lines.
    pub fn explanation(&self) -> String {
        self.comment.as_deref().map_or_else(|| self.reason_name(), translated)
    }
}

impl GameList {
    const CHUNK: usize = 256;

    pub(crate) fn push(&mut self, game: GameRow) {
        match self.0.last_mut().filter(|chunk| chunk.len() < Self::CHUNK) {
            Some(chunk) => Arc::make_mut(chunk).push(game),
            None => self.0.push(Arc::new(vec![game])),
        }
    }

    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |last| (self.0.len() - 1) * Self::CHUNK + last.len())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, index: usize) -> Option<&GameRow> {
        self.0.get(index / Self::CHUNK)?.get(index % Self::CHUNK)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &GameRow> {
        self.0.iter().flat_map(|chunk| chunk.iter())
    }
}
