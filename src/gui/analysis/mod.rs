//! The engines that follow the position on the board.

mod actions;
pub mod analysis_cards;
pub mod analysis_menu;
mod analysts;
mod following;
mod inspector;
pub mod inspector_card;
mod recall;
pub mod remembered;
mod restriction;
mod restriction_bar;
mod view;

pub use actions::{AnalysisAction, ReadLines};
pub use analysts::{Analysis, AnalysisEdit, Analyst};
pub use inspector::InspectorEdit;
pub use restriction::RestrictionEdit;
pub use view::AnalysisView;
