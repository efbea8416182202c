//! What every feature is given: the service, the settings, toasts, dialogs and files, and the means to ask for an
//! action.

mod action;
mod command;
mod dialog;
mod file_dialog;
mod format_choice;
mod job;
mod menu;
pub mod panes;
mod prompt;
mod question;
mod state;
mod tasks;
mod toasts;
mod transcript;
mod view;

pub(crate) use action::routes;
pub use action::{Action, Actions, OpenFile, TabAction, TabId};
pub use command::{Command, Scope};
pub use dialog::{Dialog, Flow, Placement, buttons, close, entered, settled_field, title};
pub use file_dialog::{FileDialog, Wanted};
pub use job::Report;
pub use menu::{Menu, MenuEntry, MenuItem, MenuMark};
pub use prompt::Prompt;
pub use question::Question;
pub use state::{Shell, ShellAction};
pub use view::View;
