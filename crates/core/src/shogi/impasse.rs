//! How a game ends when a king has entered the other camp.

use serde::{Deserialize, Serialize};

use super::{Color, Handicap, History, Position, Role, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ImpasseRule {
    /// Sente declares with 28 points, Gote with 27.
    #[default]
    Points27,
    /// A declaration wins with 31 points, and draws with 24 to 30.
    Points24,
    /// A king that reaches the other king's home square wins.
    Try,
    /// There is no way to win by entering.
    Off,
}

/// What a declaration would bring the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declaration {
    Wins,
    Draws,
    Loses,
}

/// What one side has towards an impasse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImpasseCount {
    pub color: Color,
    /// The points of all its pieces, which decide an impasse that the players agree on.
    pub total: u32,
    /// The points in hand and in the far three ranks, which decide a declaration.
    pub declared: u32,
    /// In the far three ranks, without the king.
    pub entered_pieces: usize,
    pub has_king_entered: bool,
    pub is_in_check: bool,
}

impl ImpasseCount {
    fn may_declare(self) -> bool {
        self.has_king_entered && self.entered_pieces >= 10 && !self.is_in_check
    }

    /// What a declaration would bring this side, on its turn.
    pub fn declaration(self, rule: ImpasseRule) -> Declaration {
        if self.may_declare() { rule.judge(self.color, self.declared) } else { Declaration::Loses }
    }
}

fn points(role: Role) -> u32 {
    match role.unpromoted() {
        Role::Rook | Role::Bishop => 5,
        Role::King => 0,
        _ => 1,
    }
}

fn points_on_board(position: &Position) -> u32 {
    position.pieces().map(|(_, piece)| points(piece.role)).sum()
}

impl Position {
    /// The points with which the side to move could declare: none unless its king and ten more pieces are
    /// in the far three ranks, and it is not in check.
    pub fn declaration_points(&self) -> Option<u32> {
        let turn = self.turn();
        self.king(turn).filter(|king| king.in_promotion_zone(turn))?;
        let count = self.impasse_count(turn, 0);
        count.may_declare().then_some(count.declared)
    }

    /// `handicap` is the points of the pieces that `color` gave before the game.
    pub fn impasse_count(&self, color: Color, handicap: u32) -> ImpasseCount {
        let held = Role::HAND.map(|role| points(role) * u32::from(self.in_hand(color, role)));
        let off_board = handicap + held.iter().sum::<u32>();
        let own = || self.pieces_on(self.occupied_by(color)).filter(|(_, piece)| piece.role != Role::King);
        let entered = || own().filter(|(square, _)| square.in_promotion_zone(color));
        ImpasseCount {
            color,
            total: off_board + own().map(|(_, piece)| points(piece.role)).sum::<u32>(),
            declared: off_board + entered().map(|(_, piece)| points(piece.role)).sum::<u32>(),
            entered_pieces: entered().count(),
            has_king_entered: self.king(color).is_some_and(|king| king.in_promotion_zone(color)),
            is_in_check: self.is_king_attacked(color),
        }
    }
}

impl ImpasseRule {
    /// The result of a declaration by `color` with `points`.
    pub fn judge(self, color: Color, points: u32) -> Declaration {
        match (self, points) {
            (Self::Points27, _) if points >= color.pick(28, 27) => Declaration::Wins,
            (Self::Points24, 31..) => Declaration::Wins,
            (Self::Points24, 24..) => Declaration::Draws,
            _ => Declaration::Loses,
        }
    }
}

impl History {
    /// The points of the pieces that `color` gave as a handicap, which count for it in a declaration.
    pub fn handicap_points(&self, color: Color) -> u32 {
        match Handicap::of(self.start()) {
            Some(_) if color == Color::White => {
                points_on_board(&Position::start()) - points_on_board(self.start())
            }
            _ => 0,
        }
    }

    /// What a declaration by the side to move would bring.
    pub fn declaration(&self, rule: ImpasseRule) -> Declaration {
        let turn = self.position().turn();
        match self.position().declaration_points() {
            Some(points) => rule.judge(turn, points + self.handicap_points(turn)),
            None => Declaration::Loses,
        }
    }

    /// Whether the last move brought a king to the other king's home square.
    pub fn ends_in_try(&self) -> bool {
        let waiting = self.position().turn();
        let throne = Some(Square::throne(waiting));
        self.previous_square() == throne && self.position().king(!waiting) == throne
    }
}
