//! What can be asked of the panels around a record.

use crate::gui::stored::Panel;

pub enum PanelAction {
    /// Opens the panel if it is closed, and brings it to the front.
    Show(Panel),
    ToggleTree,
    WriteComment,
    /// Shows the next panel or the previous one, and gives its heading the keyboard.
    Cycle(isize),
    /// Takes the result of the game off the board.
    DismissResult,
}
