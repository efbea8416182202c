//! What the finished games add up to. The window, the page and the terminal show the same [`Snapshot`].

mod engines;
mod headline;
mod rating_list;
mod scoreboard;
mod settings;
mod snapshot;

pub use self::engines::{EngineRow, EngineTable};
pub use self::headline::{DuelHeadline, Figure, Headline, SprtHeadline, TuningHeadline};
pub(crate) use self::rating_list::RunPlayer;
pub use self::rating_list::{RatedPlayer, RatedRun, RatingList, RatingOptions};
pub use self::scoreboard::Scoreboard;
pub use self::settings::{EngineSettings, OpeningSource, SettingLine, Settings, limits_text};
pub use self::snapshot::{Duel, Point, Refusal, RunView, Snapshot, Standing};
