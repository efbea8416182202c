//! A move as it was written, and how a position gives it a meaning.

use std::fmt;

use super::{Direction, Motion};
use crate::shogi::{Color, Foul, Move, Piece, Position, Role, Square};
use crate::tr;

/// What the text of a move says. Each notation leaves out something else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub color: Option<Color>,
    /// None stands for 同, the square of the previous move.
    pub to: Option<Square>,
    pub from: Option<Square>,
    /// The piece before the move or, where the origin is given, perhaps after it.
    pub role: Option<Role>,
    pub side: Option<Direction>,
    pub motion: Option<Motion>,
    pub drop: bool,
    pub promote: Option<bool>,
}

/// Why a text names no move in a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadMoveError {
    NotAMove(String),
    /// It is this side's turn, and the move has the other's mark.
    OutOfTurn(Color),
    NoPreviousMove,
    NoneReaches(Role, Square),
    /// A piece reaches the square, but not in the way that 左, 引 or the like says.
    NoneFits(Role, Square),
    Ambiguous(Role, Square),
    OtherPiece {
        square: Square,
        named: Role,
        found: Role,
    },
    Illegal(#[from] Foul),
}

impl fmt::Display for ReadMoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::NotAMove(text) => tr!("notation-not-a-move", text = text),
            Self::OutOfTurn(turn) => tr!("notation-out-of-turn", side = turn.name()),
            Self::NoPreviousMove => tr!("notation-no-previous"),
            Self::NoneReaches(role, to) => {
                tr!("notation-none-reaches", role = role.name(), square = to.name())
            }
            Self::NoneFits(role, to) => tr!("notation-none-fits", role = role.name(), square = to.name()),
            Self::Ambiguous(role, to) => tr!("notation-ambiguous", role = role.name(), square = to.name()),
            Self::OtherPiece { square, named, found } => {
                tr!(
                    "notation-other-piece",
                    square = square.name(),
                    named = named.name(),
                    found = found.name()
                )
            }
            Self::Illegal(foul) => foul.to_string(),
        })
    }
}

impl From<Move> for Written {
    fn from(mv: Move) -> Self {
        let to = Some(mv.to());
        match mv {
            Move::Board { from, promote, .. } => {
                Self { to, from: Some(from), promote: Some(promote), ..Self::default() }
            }
            Move::Drop { role, .. } => Self { to, role: Some(role), drop: true, ..Self::default() },
        }
    }
}

impl Written {
    /// The one move that the text can mean. It may be illegal, since a game can end on such a move.
    pub fn resolve(&self, position: &Position, previous: Option<Square>) -> Result<Move, ReadMoveError> {
        let turn = position.turn();
        if self.color == Some(!turn) {
            return Err(ReadMoveError::OutOfTurn(turn));
        }
        let to = self.to.or(previous).ok_or(ReadMoveError::NoPreviousMove)?;
        match (self.from, self.role) {
            (Some(from), _) if !self.drop => self.with_origin(position, from, to),
            (None, Some(role)) if !self.drop => self.find_origin(position, role, to),
            (Some(from), _) => Err(Foul::Occupied(from).into()),
            (None, Some(role)) if !Role::HAND.contains(&role) => Err(Foul::NotInHand(role).into()),
            (None, Some(role)) if self.promote != Some(true) => Ok(Move::Drop { role, to }),
            (None, Some(_)) => Err(Foul::CannotPromote.into()),
            (None, None) => Err(ReadMoveError::NotAMove(to.name())),
        }
    }

    fn with_origin(&self, position: &Position, from: Square, to: Square) -> Result<Move, ReadMoveError> {
        let promote = match (self.role, position.piece_at(from).map(|piece| piece.role)) {
            (Some(named), Some(found)) if named != found => {
                if found.promoted() != Some(named) || self.promote == Some(false) {
                    return Err(ReadMoveError::OtherPiece { square: from, named, found });
                }
                true
            }
            _ => self.promote == Some(true),
        };
        Ok(Move::Board { from, to, promote })
    }

    fn find_origin(&self, position: &Position, role: Role, to: Square) -> Result<Move, ReadMoveError> {
        let turn = position.turn();
        let mut origins: Vec<_> = position.origins(Piece::new(turn, role), to).collect();
        let board_move = |from| Move::Board { from, to, promote: self.promote == Some(true) };
        let is_legal = |&from: &Square| position.is_legal(board_move(from));

        let is_bare = self.side.is_none() && self.motion.is_none() && self.promote.is_none();
        if is_bare && Role::HAND.contains(&role) && position.in_hand(turn, role) > 0 {
            let drop = Move::Drop { role, to };
            // Some writers leave 打 out when the piece on the board is pinned.
            if origins.is_empty() || !origins.iter().any(is_legal) && position.is_legal(drop) {
                return Ok(drop);
            }
        }
        if origins.is_empty() {
            return Err(ReadMoveError::NoneReaches(role, to));
        }
        self.keep_described(&mut origins, turn, to);
        if origins.len() > 1 && origins.iter().any(is_legal) {
            origins.retain(is_legal);
        }
        match origins[..] {
            [from] => Ok(board_move(from)),
            [] => Err(ReadMoveError::NoneFits(role, to)),
            _ => Err(ReadMoveError::Ambiguous(role, to)),
        }
    }

    /// Keeps the origins that the relative words allow.
    fn keep_described(&self, origins: &mut Vec<Square>, turn: Color, to: Square) {
        let had_rival = origins.len() > 1;
        let motion = self.motion.or((self.side == Some(Direction::Straight)).then_some(Motion::Forward));
        origins.retain(|&from| motion.is_none_or(|motion| Motion::of(turn, from, to) == motion));
        let Some(side) = self.side else { return };
        if side == Direction::Straight || !had_rival {
            origins.retain(|&from| [side, Direction::Straight].contains(&Direction::of(turn, from, to)));
        } else {
            let all = origins.clone();
            origins.retain(|&from| all.iter().all(|&rival| Direction::of(turn, rival, from) != side));
        }
    }
}
