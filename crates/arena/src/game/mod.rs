//! One game: a [`GameSpec`] before it is played, a [`FinishedGame`] after, and a [`GameRow`] once it is stored.

mod effort;
mod finished;
mod incident;
mod live;
mod row;
mod spec;

pub use self::effort::Effort;
pub use self::finished::{Breakdown, FailurePhase, FinishedGame, GameTranscript, PlayedMove};
pub use self::incident::{Incident, IncidentReport};
pub use self::live::LiveGame;
pub use self::row::{GameKey, GameList, GameResult, GameRow};
pub use self::spec::{GameSpec, Variant};
