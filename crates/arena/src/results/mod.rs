//! What the finished games add up to. The terminal and the window show the same [`Snapshot`].

mod completion;
mod figure;
mod games;
mod incident;
mod scoreboard;
mod sequential;
mod snapshot;
mod summary;

pub use completion::{Completion, Status, Termination, Verdict};
pub use figure::Figure;
pub(super) use games::{Course, result_name};
pub use games::{GameList, GameResult, GameRow};
pub use incident::Incident;
pub(super) use scoreboard::{RunningElo, Scoreboard};
pub use sequential::{Bounds, SprtState};
pub(super) use sequential::{Sequential, Test};
pub use snapshot::{Duel, Point, Refusal, Snapshot, Standing, Tally};
pub use summary::Summary;
