//! One position of a suite, and what solves it.

use serde_json::{Value, json};

use crate::shogi::notation::{Marks, Notation};
use crate::shogi::{History, Move};
use crate::tr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// Its own name, or else its file and its place there.
    pub name: String,
    pub game: History,
    /// With none, the position is only scored.
    pub goal: Option<Goal>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// To play any of these.
    Moves(Vec<Move>),
    /// To mate by checks alone.
    Mate,
    /// To prove that no checks mate.
    NoMate,
}

impl Case {
    /// `mv` in its position, with the mover's mark.
    pub fn write(&self, mv: Move, notation: Notation) -> String {
        notation.line(self.game.position(), &[mv], self.game.previous_square(), Marks::Triangles)
    }

    /// For example `Right: ▲P-7f, ▲P-2f`.
    pub fn right_answer(&self, notation: Notation) -> Option<String> {
        let answer = match self.goal.as_ref()? {
            Goal::Moves(moves) => {
                moves.iter().map(|&mv| self.write(mv, notation)).collect::<Vec<_>>().join(", ")
            }
            Goal::Mate => tr!("suite-mate"),
            Goal::NoMate => tr!("suite-no-mate"),
        };
        Some(tr!("suite-right", answer = answer))
    }
}

impl Goal {
    pub fn is_about_mate(&self) -> bool {
        matches!(self, Self::Mate | Self::NoMate)
    }

    pub(super) fn json(&self) -> Value {
        match self {
            Self::Moves(moves) => json!(moves),
            Self::Mate => json!("mate"),
            Self::NoMate => json!("nomate"),
        }
    }
}
