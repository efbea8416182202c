//! What the panels of a record may read.

use std::ops::Deref;

use crate::gui::shell::View;
use crate::record::Document;
use crate::shogi::notation::Marks;
use crate::shogi::{Color, Move, Position};

#[derive(Clone, Copy)]
pub struct RecordView<'a> {
    pub window: View<'a>,
    pub document: &'a Document,
    /// The position on the board.
    pub position: &'a Position,
    /// The side at the bottom of the board.
    pub near: Color,
    /// Whether a game is being played in the record.
    pub is_playing: bool,
    /// Whether moves may be added to the record from the cursor.
    pub allows_variations: bool,
}

impl<'a> Deref for RecordView<'a> {
    type Target = View<'a>;

    fn deref(&self) -> &Self::Target {
        &self.window
    }
}

impl RecordView<'_> {
    pub fn side(&self, color: Color) -> crate::shogi::Side {
        self.document.record().side(color)
    }

    /// A move from the position on the board, as the user reads it.
    pub fn written(&self, mv: Move) -> String {
        self.notation().line(self.position, &[mv], self.document.last_move().map(Move::to), Marks::Pieces)
    }
}
