//! The page of a record, and the panels that show its game, its analysis and its review at once.

mod arrows;
mod badges;
mod cards;
mod dock;
mod graph;
mod layout;
mod move_list;
mod page;
mod panels;
mod ready;
mod result_banner;
mod saved_lines;
mod table;
mod view;
mod welcome;

pub use layout::{edit_layouts, read_layouts};
pub use page::RecordPage;
pub use view::Shared;
