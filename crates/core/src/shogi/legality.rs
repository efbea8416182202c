//! Whether a move is legal and, if it is not, why.

use std::fmt;

use super::geometry::{around, between, could_go, in_sight, squares};
use super::{Color, Move, Piece, Position, Role, Square};
use crate::tr;

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Foul {
    NoPiece(Square),
    NotInHand(Role),
    Occupied(Square),
    OutOfReach(Role, Square),
    CannotPromote,
    DeadPiece(Role),
    TwoPawns { file: u8 },
    PawnDropMate,
    KingInCheck,
    TakesKing,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            Self::NoPiece(square) => tr!("foul-no-piece", square = square.name()),
            Self::NotInHand(role) => tr!("foul-not-in-hand", role = role.name()),
            Self::Occupied(square) => tr!("foul-occupied", square = square.name()),
            Self::OutOfReach(role, to) => tr!("foul-out-of-reach", role = role.name(), square = to.name()),
            Self::CannotPromote => tr!("foul-cannot-promote"),
            Self::DeadPiece(role) => tr!("foul-dead-piece", role = role.name()),
            Self::TwoPawns { file } => tr!("foul-two-pawns", file = file),
            Self::PawnDropMate => tr!("foul-pawn-drop-mate"),
            Self::KingInCheck => tr!("foul-king-in-check"),
            Self::TakesKing => tr!("foul-takes-king"),
        })
    }
}

#[inline]
fn has_way(piece: Piece, from: Square, to: Square, occupied: u128) -> bool {
    could_go(piece, from, to) && between(from, to) & occupied == 0
}

impl Position {
    /// Whether the piece on `from` bears on `to`, whatever stands there and whether or not it is pinned.
    pub fn reaches(&self, from: Square, to: Square) -> bool {
        self.piece_at(from).is_some_and(|piece| has_way(piece, from, to, self.occupied()))
    }

    /// The pieces of `color` that bear on `square`, pinned ones included.
    pub fn attackers(&self, square: Square, color: Color) -> impl Iterator<Item = (Square, Piece)> + '_ {
        self.pieces_on(self.attackers_among(self.occupied_by(color), square, self.occupied()))
    }

    /// Those of the pieces on `set` that would bear on `square`, if only the `occupied` squares were in their way.
    fn attackers_among(&self, set: u128, square: Square, occupied: u128) -> u128 {
        let mut attackers = 0;
        for (from, piece) in self.pieces_on(set & self.within_range(square)) {
            if has_way(piece, from, square, occupied) {
                attackers |= from.bit();
            }
        }
        attackers
    }

    pub fn is_king_attacked(&self, color: Color) -> bool {
        self.king(color)
            .is_some_and(|king| self.attackers_among(self.occupied_by(!color), king, self.occupied()) != 0)
    }

    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        self.is_king_attacked(self.turn())
    }

    pub(super) fn pawns_on_file(&self, color: Color, file: u8) -> usize {
        let squares = self.occupied_by(color) & (0x1ff << (9 * (file - 1)));
        self.pieces_on(squares).filter(|(_, piece)| piece.role == Role::Pawn).count()
    }

    /// The rules that do not concern a king.
    fn check_movement(&self, mv: Move) -> Result<(), Foul> {
        let turn = self.turn();
        let to = mv.to();
        let piece = match mv {
            Move::Board { from, promote, .. } => {
                let piece =
                    self.piece_at(from).filter(|piece| piece.color == turn).ok_or(Foul::NoPiece(from))?;
                match self.piece_at(to) {
                    _ if !has_way(piece, from, to, self.occupied()) => {
                        return Err(Foul::OutOfReach(piece.role, to));
                    }
                    Some(target) if target.color == turn => return Err(Foul::Occupied(to)),
                    Some(target) if target.role == Role::King => return Err(Foul::TakesKing),
                    _ if promote && !piece.can_promote(from, to) => return Err(Foul::CannotPromote),
                    _ => piece,
                }
            }
            Move::Drop { role, .. } if role.is_promoted() || self.in_hand(turn, role) == 0 => {
                return Err(Foul::NotInHand(role));
            }
            Move::Drop { .. } if self.piece_at(to).is_some() => return Err(Foul::Occupied(to)),
            Move::Drop { role: Role::Pawn, .. } if self.pawns_on_file(turn, to.file()) > 0 => {
                return Err(Foul::TwoPawns { file: to.file() });
            }
            Move::Drop { role, .. } => Piece::new(turn, role),
        };
        if !mv.promotes() && piece.is_dead_on(to) { Err(Foul::DeadPiece(piece.role)) } else { Ok(()) }
    }

    /// Whether the mover's king would be in check after `mv`, which keeps to the other rules.
    fn exposes_king(&self, mv: Move) -> bool {
        let turn = self.turn();
        let is_king = self.mover(mv).is_some_and(|piece| piece.role == Role::King);
        let Some(king) = (if is_king { Some(mv.to()) } else { self.king(turn) }) else { return false };
        let occupied = (self.occupied() & !mv.origin().map_or(0, Square::bit)) | mv.to().bit();
        self.attackers_among(self.occupied_by(!turn) & !mv.to().bit(), king, occupied) != 0
    }

    fn check(&self, mv: Move) -> Result<(), Foul> {
        self.check_movement(mv)?;
        if self.exposes_king(mv) {
            return Err(Foul::KingInCheck);
        }
        if let Move::Drop { role: Role::Pawn, to } = mv
            && self
                .king(!self.turn())
                .is_some_and(|king| could_go(Piece::new(self.turn(), Role::Pawn), to, king))
            && self.after(mv).board_moves().next().is_none()
        {
            return Err(Foul::PawnDropMate);
        }
        Ok(())
    }

    /// The position after `mv`, if it is legal.
    pub fn checked(&self, mv: Move) -> Result<Self, Foul> {
        self.check(mv).map(|()| self.after(mv))
    }

    /// Plays `mv` if it is legal, and otherwise changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), Foul> {
        self.check(mv)?;
        self.apply(mv);
        Ok(())
    }

    pub fn is_legal(&self, mv: Move) -> bool {
        self.check(mv).is_ok()
    }

    /// The legal moves of the piece on `from`, with and without promotion.
    pub fn moves_from(&self, from: Square) -> impl Iterator<Item = Move> + '_ {
        let piece = self.piece_at(from);
        squares(in_sight(from) & !self.occupied_by(self.turn()))
            .filter(move |&to| piece.is_some_and(|piece| could_go(piece, from, to)))
            .flat_map(move |to| [false, true].map(|promote| Move::Board { from, to, promote }))
            .filter(|&mv| self.is_legal(mv))
    }

    pub fn drops_of(&self, role: Role) -> impl Iterator<Item = Move> + '_ {
        Square::all().map(move |to| Move::Drop { role, to }).filter(|&mv| self.is_legal(mv))
    }

    /// The king's moves come first, since one of them answers most checks.
    fn board_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let king = self.king(self.turn());
        let others =
            self.pieces().filter(move |&(from, piece)| piece.color == self.turn() && Some(from) != king);
        king.into_iter().chain(others.map(|(from, _)| from)).flat_map(|from| self.moves_from(from))
    }

    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let held = Role::HAND.into_iter().filter(|&role| self.in_hand(self.turn(), role) > 0);
        self.board_moves().chain(held.flat_map(|role| self.drops_of(role)))
    }

    /// Whether the side to move has no legal move. That loses, in check or not.
    pub fn is_mated(&self) -> bool {
        // This is asked after every move of every game, and the king can nearly always step aside.
        let can_step = self.king(self.turn()).is_some_and(|from| {
            squares(around(from) & !self.occupied())
                .any(|to| !self.exposes_king(Move::Board { from, to, promote: false }))
        });
        !can_step && self.legal_moves().next().is_none()
    }

    /// Whether each move of the side to move in `line` gives check.
    pub fn checks_throughout(&self, line: &[Move]) -> bool {
        let mut position = *self;
        line.iter().all(|&mv| {
            position.apply(mv);
            position.turn() == self.turn() || position.in_check()
        })
    }

    /// Whether it is mate as a problem book means it: every answer only interposes a piece (無駄合い) that
    /// the checking piece takes, to mate again without using it.
    pub fn is_mated_in_effect(&self) -> bool {
        let defender = self.turn();
        let mut tried = 0u128;
        let checker = self.king(defender).and_then(|king| self.attackers(king, !defender).next());
        let is_futile = |mv: Move| {
            let (to, Some((from, _)), Some(piece)) = (mv.to(), checker, self.mover(mv)) else { return false };
            if piece.role == Role::King || to == from {
                return false;
            }
            // Since the piece is given back, all drops on a square come to the same.
            let square = if mv.origin().is_none() { 1 << to.index() } else { 0 };
            let is_known = tried & square != 0;
            tried |= square;
            let captures = [true, false].map(|promote| Move::Board { from, to, promote });
            is_known
                || captures.into_iter().filter_map(|capture| self.after(mv).checked(capture).ok()).any(
                    |mut next| {
                        next.add_to_hand(!defender, piece.role, -1);
                        next.add_to_hand(defender, piece.role, 1);
                        next.in_check() && next.is_mated_in_effect()
                    },
                )
        };
        self.legal_moves().all(is_futile)
    }
}
