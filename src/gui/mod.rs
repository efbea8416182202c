//! The window. Panels and dialogs read `state` and ask for an [`Action`]; only `app` carries one out.

mod action;
mod app;
mod board;
mod command;
mod crash;
#[cfg(all(unix, not(target_os = "macos")))]
mod desktop;
mod dialogs;
mod launch;
mod look;
mod menus;
mod panels;
mod sound;
mod state;
mod tournament;

pub use action::{Action, PictureKind, Purpose, TournamentAction};
pub use app::{App, Opening};
pub use command::Command;
pub use launch::{Arguments, run};
pub use sound::Sound;
