//! The rare things that the service tells its user.

use std::sync::Arc;

use super::{GameId, Query, ReviewEvent, ReviewId, ServerEvent, VisitId};
use crate::config::{Program, Warning};
use crate::engine::{EngineFailure, EngineId};
use crate::files::{FileError, Saved};
use crate::play::GameEvent;
use crate::usi::{Answer, Identity, Thinking};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Game {
        game: GameId,
        event: GameEvent,
    },
    /// The automatic record has been written for the first time, or the file asked for has been.
    Saved {
        game: GameId,
        saved: Saved,
    },
    SaveFailed {
        game: GameId,
        error: FileError,
    },
    /// The game has ended, its files are written and its engines are gone.
    GameClosed {
        game: GameId,
    },
    /// The search of a position is over. There is no answer if it was stopped, or left for another.
    Analysed {
        engine: EngineId,
        query: Arc<Query>,
        best: Arc<Thinking>,
        answer: Option<Answer>,
    },
    Review {
        review: ReviewId,
        event: ReviewEvent,
    },
    Server {
        visit: VisitId,
        event: ServerEvent,
    },
    Probed {
        engine: EngineId,
        program: Program,
        identity: Arc<Identity>,
    },
    /// A probed or analysing engine has failed. In a game, that ends the game instead.
    Failed {
        engine: EngineId,
        failure: Arc<EngineFailure>,
    },
    /// A timeout. The engine is waited for until its handle is told to give up.
    Overdue {
        engine: EngineId,
        message: String,
    },
    Warning {
        engine: EngineId,
        warning: Warning,
    },
}
