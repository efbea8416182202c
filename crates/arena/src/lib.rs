//! Tournaments and sequential tests, with ShogiArena's config files and run directory.
//!
//! A [`Form`] or a [`Request`] is checked into a [`Plan`]. The service carries that out as a [`Run`], whose
//! [`Snapshot`] holds every figure that is shown. [`open_run`] gives the same for a past run, and a [`Headline`]
//! puts either into words.
//!
//! ```
//! use komadai_runtime::config::Home;
//! use komadai_arena::Form;
//!
//! let mut form = Form::default();
//! form.engines.push("builtin:random".parse::<komadai_runtime::config::EngineChoice>()?.into());
//! form.games = 4;
//! assert_eq!(form.plan(&Home::at("unused"))?.total_games(), 12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// They are listed in the order in which they may use one another.
mod error;

mod hash;

mod translation;

mod artifact;

mod config;

mod completion;

mod game;

mod mode;

mod results;

mod plan;

mod form;

mod compat;

mod store;

mod play;

mod remote;

mod runner;

mod replay;

mod dashboard;

pub use compat::Request;
pub use compat::files::{
    PastRun, StoredGame, Summary, open_game, open_run, past_runs, runs_in, verify_provenance,
};
pub use compat::yaml::Override;
pub use completion::{Completion, Status, Termination, Verdict};
pub use config::{Bounds, Parameter, Subject, Tuning};
pub use dashboard::Dashboard;
pub use error::Error;
pub use form::{Form, FormEngine, Kind, Openings};
pub use game::{Effort, GameList, GameResult, GameRow, Incident, LiveGame};
pub use komadai_core::stats::Tally;
pub use mode::{Check, Moment, SprtState, TuningState};
pub use plan::{Plan, ScheduledGame};
pub use remote::serve_as_worker;
pub use replay::{ReplaySettings, ReplayTarget, Replayed};
pub use results::{
    Duel, DuelHeadline, EngineRow, EngineSettings, EngineTable, Figure, Headline, OpeningSource, Point,
    RatedPlayer, RatedRun, RatingList, RatingOptions, Refusal, SettingLine, Settings, Snapshot, SprtHeadline,
    Standing, TuningHeadline, limits_text,
};
pub use runner::Run;

pub static MESSAGES: komadai_core::i18n::Catalogue = komadai_core::catalogue!(
    "../../..",
    "arena",
    ["artifact", "dashboard", "remote", "results", "spsa", "tournament"],
    &[&komadai_runtime::MESSAGES]
);
