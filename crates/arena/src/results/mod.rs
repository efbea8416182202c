//! What the finished games add up to. The window, the page and the terminal show the same [`Snapshot`].

mod headline;
mod scoreboard;
mod snapshot;

pub use self::headline::{DuelHeadline, Figure, Headline, SprtHeadline, TuningHeadline};
pub use self::scoreboard::Scoreboard;
pub use self::snapshot::{Duel, Point, Refusal, RunView, Snapshot, Standing};
