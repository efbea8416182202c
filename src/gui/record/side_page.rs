//! The pages of the panel beside a record.

use std::fmt::Debug;

use crate::tr;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SidePage {
    #[default]
    Moves,
    Tree,
    Review,
    Book,
    Info,
}

impl SidePage {
    pub const ALL: [Self; 5] = [Self::Moves, Self::Tree, Self::Review, Self::Book, Self::Info];

    pub fn label(self) -> String {
        tr!(["page-moves", "page-tree", "page-review", "page-book", "page-info"][self as usize])
    }
}

pub enum SidePageAction {
    /// Opens the side panel too.
    Show(SidePage),
    Select(SidePage),
    ToggleTree,
    WriteComment,
}
