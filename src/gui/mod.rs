//! The window, a folder for each feature. A panel reads a view and asks for an [`Action`]; a feature carries its own
//! actions out, with the shell's help; `page` and `app` take each action to its feature.
//!
//! The modules are listed in the order in which they may use one another: each uses only those above it.

mod look;

mod board;

mod sound;

mod stored;

mod shell;

mod settings;

mod help;

mod share;

mod record;

mod setup;

mod engines;

mod networks;

mod analysis;

mod play;

mod servers;

mod study;

mod book;

mod tsume;

mod library;

mod tournament;

mod suite;

mod record_page;

mod page;

mod crash;

#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
mod finder;

mod app;

#[cfg(all(unix, not(target_os = "macos")))]
mod desktop;

mod launch;

pub use app::{App, Opening};
pub use book::BookAction;
pub use engines::EngineAction;
pub use launch::{Arguments, run};
pub use library::LibraryAction;
pub use play::NewGameAction;
pub use record::{BoardAction, Export, RecordAction};
pub use share::{FileKind, ShareAction};
pub use shell::{Action, Command, OpenFile, TabAction};
pub use sound::Sound;
pub use study::ReviewAction;
pub use suite::SuiteAction;
pub use tournament::{OpenTournament, RatingsAction, TournamentAction};
pub use tsume::OpenTsume;
