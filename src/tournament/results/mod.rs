//! What the finished games add up to. The terminal and the window show the same [`Snapshot`].

mod completion;
mod games;
mod scoreboard;
mod sequential;
mod snapshot;
mod summary;

pub use completion::{Completion, Status, Termination, Verdict};
pub(super) use games::result_name;
pub use games::{GameList, GameResult, GameRow};
pub(super) use scoreboard::{RunningElo, Scoreboard};
pub use sequential::{Bounds, SprtState};
pub(super) use sequential::{Sequential, Test};
pub use snapshot::{Duel, Point, Snapshot, Standing, Tally};
pub use summary::Summary;
