//! The page of a record, and the panels that show its game, its analysis and its review at once.

mod arrows;
mod badges;
mod cards;
mod graph;
mod layout;
mod move_list;
mod page;
mod record_panel;
mod saved_lines;
mod table;
mod view;
mod welcome;

pub use page::RecordPage;
pub use view::Shared;
