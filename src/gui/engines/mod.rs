//! The list of engines and its dialog, their consoles, and the parts of a card that show an engine at work.

mod actions;
mod candidates;
mod comparison;
mod completion;
mod console;
mod council_editor;
mod dialect_editor;
mod doctor;
mod emblem;
pub mod engine_card;
mod engine_edit;
pub mod engine_files;
pub mod engine_lines;
pub mod engine_picker;
pub mod engines_dialog;
mod line_dialog;
mod monitor;
mod naming;
mod option_editor;
mod option_help;
mod program_editor;
mod running;
mod state;

pub use actions::{EngineAction, EngineNews};
pub use candidates::{AddToBook, Candidates};
pub use emblem::Emblem;
pub use engine_edit::EngineEdit;
pub use running::RunningEngine;
pub use state::Engines;
