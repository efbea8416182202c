//! What makes a position impossible.

use std::fmt;

use super::{Color, Piece, Position, Role, Square};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    NoKing,
    TwoKings(Color),
    TooMany {
        role: Role,
        count: usize,
    },
    TwoPawns {
        color: Color,
        file: u8,
    },
    DeadPiece(Square, Piece),
    /// This side is in check, though it is the other's turn.
    KingCanBeTaken(Color),
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            Self::NoKing => tr!("problem-no-king"),
            Self::TwoKings(color) => tr!("problem-two-kings", side = color.name()),
            Self::TooMany { role, count } => {
                tr!("problem-too-many", role = role.name(), count = count, most = role.count_in_set())
            }
            Self::TwoPawns { color, file } => tr!("problem-two-pawns", side = color.name(), file = file),
            Self::DeadPiece(square, piece) => {
                tr!("problem-dead-piece", role = piece.role.name(), square = square.name())
            }
            Self::KingCanBeTaken(color) => tr!("problem-king-can-be-taken", side = color.name()),
        })
    }
}

impl Position {
    /// Everything that rules this position out. One king is enough, as in a mating problem.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if self.count(Role::King) == 0 {
            problems.push(Problem::NoKing);
        }
        for color in Color::ALL {
            if self.pieces().filter(|&(_, piece)| piece == Piece::new(color, Role::King)).count() > 1 {
                problems.push(Problem::TwoKings(color));
            }
            let doubled = (1..=9).filter(|&file| self.pawns_on_file(color, file) > 1);
            problems.extend(doubled.map(|file| Problem::TwoPawns { color, file }));
        }
        for role in Role::HAND {
            let count = self.count(role);
            if count > role.count_in_set().into() {
                problems.push(Problem::TooMany { role, count });
            }
        }
        let dead = self.pieces().filter(|&(square, piece)| piece.is_dead_on(square));
        problems.extend(dead.map(|(square, piece)| Problem::DeadPiece(square, piece)));
        if self.is_king_attacked(!self.turn()) {
            problems.push(Problem::KingCanBeTaken(!self.turn()));
        }
        problems
    }

    /// The position itself if it is possible, or else its first problem.
    pub fn validated(self) -> Result<Self, Problem> {
        self.problems().first().map_or(Ok(self), |&problem| Err(problem))
    }
}
