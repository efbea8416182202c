//! Tournaments and sequential tests, with ShogiArena's config files and run directory.
//!
//! A [`Form`] or a [`Request`] is checked into a [`Plan`]. The service carries that out as a [`Run`], whose
//! [`Snapshot`] holds every figure that is shown. [`open_run`] gives the same for a past run.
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

mod artifact;
mod config;
mod dashboard;
mod error;
mod form;
mod openings;
mod plan;
mod results;
mod run;
mod schedule;
mod spsa;
mod store;

pub use config::Override;
pub use dashboard::Dashboard;
pub use error::Error;
pub use form::{Form, FormEngine, Kind, Openings};
pub use plan::{Plan, Request, ScheduledGame};
pub use results::{
    Bounds, Completion, Duel, Figure, GameList, GameResult, GameRow, Incident, Point, Refusal, Snapshot,
    SprtState, Standing, Status, Summary, Tally, Termination, Verdict,
};
pub use run::{LiveGame, Run, serve_as_worker};
pub use spsa::{Check, Moment, Parameter, Subject, Tuning, TuningState};
pub use store::{PastRun, StoredGame, open_game, open_run, past_runs, verify_provenance};

pub static MESSAGES: komadai_core::i18n::Catalogue = komadai_core::catalogue!(
    "../../..",
    "arena",
    ["artifact", "dashboard", "remote", "spsa", "tournament"],
    &[&komadai_runtime::MESSAGES]
);
