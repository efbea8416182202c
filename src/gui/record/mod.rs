//! A record in a tab: opening, saving, merging and exporting it, and the panels that show nothing but the record.

mod actions;
pub mod comment_field;
mod export;
pub mod game_files;
mod game_info;
mod game_picker;
mod impasse;
mod library_entry;
mod merging;
pub mod node_menu;
pub mod notes;
mod open_record;
mod panel_action;
pub mod pasting;
pub mod reading;
mod saving;
pub mod small_board;
mod tree_view;
mod view;

pub use actions::{BoardAction, OpenAction, RecordAction};
pub use export::Export;
pub use game_info::GameInfo;
pub use library_entry::{LibraryEntry, Reloaded};
pub use open_record::{Notice, OpenRecord};
pub use panel_action::PanelAction;
pub use pasting::Pasted;
pub use tree_view::TreeView;
pub use view::RecordView;
