//! The position as the solver holds it: able to hand a captured piece back.

use komadai_core::shogi::{ByColor, Color, Position, Role};

use crate::board::{Board, Cell, Hand, Step, square_key};

/// A move, and what it means for the length of a mate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Play {
    pub step: Step,
    pub kind: PlayKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlayKind {
    Plain,
    /// In a game, it puts a piece between the king and the piece that checks.
    Block,
    /// The same in a problem, where that may be futile. The checking piece is on this square.
    Interposition(u8),
    /// It takes an interposed piece and gives it back. If that mates as soon, the interposition was futile.
    Refund,
}

/// All that the table needs to know of a position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PositionId {
    /// Of the board, the side to move and any piece just interposed, without the hands.
    pub key: u64,
    pub hands: ByColor<Hand>,
}

#[derive(Clone, Copy)]
pub struct MatePosition {
    pub board: Board,
    /// The squares of a piece just interposed, and of the piece whose check it blocks.
    pub interposed: Option<(u8, u8)>,
}

impl Play {
    #[inline(always)]
    fn interposed(self) -> Option<(u8, u8)> {
        let PlayKind::Interposition(checker) = self.kind else { return None };
        Some((self.step.to() as u8, checker))
    }
}

#[inline(always)]
fn interposed_key(interposed: Option<(u8, u8)>) -> u64 {
    interposed.map_or(0, |(square, _)| square_key(square.into()))
}

impl MatePosition {
    pub fn new(position: &Position) -> Self {
        Self { board: Board::at(position), interposed: None }
    }

    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.board.turn()
    }

    /// The role that `play` takes, as a hand would hold it.
    #[inline(always)]
    pub fn prize(&self, play: Play) -> Option<Role> {
        Some(self.board.cell(play.step.to())).filter(|&cell| cell != Cell::EMPTY).map(Cell::in_hand)
    }

    #[inline(always)]
    pub fn id(&self) -> PositionId {
        let key = self.board.board_key() ^ interposed_key(self.interposed);
        PositionId { key, hands: ByColor::from_fn(|color| self.board.hand(color)) }
    }

    #[inline(always)]
    pub fn key_after(&self, play: Play) -> u64 {
        self.board.board_key_after(play.step) ^ interposed_key(play.interposed())
    }

    #[inline(always)]
    pub fn id_after(&self, play: Play) -> PositionId {
        let turn = self.turn();
        let mut hands = self.id().hands;
        if play.step.is_drop() {
            hands[turn] = hands[turn].without(play.step.landing().role());
        }
        if let Some(role) = self.prize(play) {
            let owner = if play.kind == PlayKind::Refund { !turn } else { turn };
            hands[owner] = hands[owner].with(role);
        }
        PositionId { key: self.key_after(play), hands }
    }

    #[inline(always)]
    pub fn after(&self, play: Play) -> Self {
        let mut board = self.board.after(play.step);
        if let Some(role) = self.prize(play).filter(|_| play.kind == PlayKind::Refund) {
            board.take(self.turn(), role);
            board.give(!self.turn(), role);
        }
        Self { board, interposed: play.interposed() }
    }
}
