//! The legal checks of the attacker, and the legal answers to them.

use komadai_core::shogi::{Color, Piece, Role};

use super::position::{MatePosition, Movement, Play, PlayKind};
use crate::board::Hand;
use crate::board::{Squares, attacks, each};

const FILE: Squares = 0x1ff;
const RANK: Squares = 0x0100_8040_2010_0804_0201;

/// Cheap pieces first: their drops are likeliest to be answers that teach something about the others.
const DROPPED: [Role; 7] =
    [Role::Pawn, Role::Lance, Role::Knight, Role::Silver, Role::Gold, Role::Bishop, Role::Rook];

/// The `count` ranks farthest from `color`.
fn far_ranks(color: Color, count: u32) -> Squares {
    (RANK * ((1 << count) - 1)) << color.pick(0, 9 - count)
}

/// Where `role` could never move again.
fn dead_squares(color: Color, role: Role) -> Squares {
    match role {
        Role::Pawn | Role::Lance => far_ranks(color, 1),
        Role::Knight => far_ranks(color, 2),
        _ => 0,
    }
}

impl MatePosition {
    fn may_drop(&self, role: Role, to: usize) -> bool {
        let pawns = self.with_movement(Movement::Pawn) & self.sides[self.turn];
        dead_squares(self.turn, role) >> to & 1 == 0
            && (role != Role::Pawn || pawns & FILE << (to / 9 * 9) == 0)
    }

    /// Whether the mover's king is out of check once a piece has gone to `to`.
    fn is_safe(&self, from: Option<usize>, to: usize) -> bool {
        self.kings[self.turn].map(usize::from).is_none_or(|king| {
            let occupied = self.occupied() & !from.map_or(0, |from| 1 << from) | 1 << to;
            self.attackers(if from == Some(king) { to } else { king }, !self.turn, occupied) & !(1 << to) == 0
        })
    }

    /// The roles in which the piece on `from` can land, the promoted one first, each with where it may.
    fn landings(&self, from: usize, role: Role) -> impl Iterator<Item = (Role, Squares)> {
        let zone = far_ranks(self.turn, 3);
        let promoted = role.promoted().map(|role| (role, if zone >> from & 1 == 1 { !0 } else { zone }));
        promoted.into_iter().chain([(role, !dead_squares(self.turn, role))])
    }

    /// The checks, pawn-drop mates included. It gives one of each role that could be dropped, held or not.
    pub fn checks(&self, mut found: impl FnMut(Play)) -> Hand {
        let turn = self.turn;
        let occupied = self.occupied();
        let Some(king) = self.kings[!turn].map(usize::from) else { return Hand::default() };
        let from_king = |role| attacks(Piece::new(!turn, role), king, occupied);
        let diagonal = from_king(Role::Bishop);
        let straight = from_king(Role::Rook);
        let ring = from_king(Role::King);
        let checking = |role| match role {
            Role::King => 0,
            Role::Bishop => diagonal,
            Role::Rook => straight,
            Role::Horse => diagonal | ring,
            Role::Dragon => straight | ring,
            role => from_king(role),
        };
        let checking = Role::ALL.map(checking);
        let anywhere = diagonal | straight | ring | checking[Role::Knight as usize];
        let lines = each(self.snipers(king, turn)).map(|sniper| self.geometry.between(king, sniper));
        let mut screens = [(0, 0); 8];
        let mut count = 0;
        for line in lines.filter(|line| (line & occupied).is_power_of_two()) {
            screens[count] = (line & occupied, line);
            count += 1;
        }
        for from in each(self.sides[turn]) {
            let Some(role) = self.role_at(from) else { continue };
            let reach = attacks(Piece::new(turn, role), from, occupied) & !self.sides[turn];
            let uncovering =
                screens[..count].iter().find(|screen| screen.0 == 1 << from).map_or(0, |screen| !screen.1);
            if reach & (anywhere | uncovering) == 0 {
                continue;
            }
            for (role, allowed) in self.landings(from, role) {
                for to in each(reach & allowed & (checking[role as usize] | uncovering)) {
                    if !self.is_safe(Some(from), to) {
                        continue;
                    }
                    let play = Play { from: Some(from as u8), to: to as u8, role, kind: PlayKind::Plain };
                    if self.interposed == Some((to as u8, from as u8)) {
                        found(Play { kind: PlayKind::Refund, ..play });
                    }
                    found(play);
                }
            }
        }
        let mut droppable = Hand::default();
        for role in DROPPED {
            let squares = each(checking[role as usize] & !occupied);
            let mut squares =
                squares.filter(|&to| self.may_drop(role, to) && self.is_safe(None, to)).peekable();
            if squares.peek().is_some() {
                droppable = droppable.with(role);
            }
            if self.id.hands[turn].count(role) > 0 {
                for to in squares {
                    found(Play { from: None, to: to as u8, role, kind: PlayKind::Plain });
                }
            }
        }
        droppable
    }

    /// The answers to a check other than drops. It gives the squares on which a drop would block the check,
    /// with the kind of play that would be.
    pub fn board_evasions(&self, mut found: impl FnMut(Play)) -> (Squares, PlayKind) {
        let turn = self.turn;
        let occupied = self.occupied();
        let Some(king) = self.kings[turn].map(usize::from) else { return (0, PlayKind::Plain) };
        for to in each(attacks(Piece::new(turn, Role::King), king, 0) & !self.sides[turn]) {
            if self.attackers(to, !turn, occupied ^ 1 << king) == 0 {
                found(Play { from: Some(king as u8), to: to as u8, role: Role::King, kind: PlayKind::Plain });
            }
        }
        let checkers = self.attackers(king, !turn, occupied);
        if !checkers.is_power_of_two() {
            return (0, PlayKind::Plain);
        }
        let checker = checkers.trailing_zeros() as usize;
        let gap = self.geometry.between(king, checker);
        let is_game = self.kings[!turn].is_some();
        let blocking = if is_game { PlayKind::Block } else { PlayKind::Interposition(checker as u8) };
        for to in each(checkers | gap) {
            for from in each(self.attackers(to, turn, occupied) & !(1 << king)) {
                let Some(role) = self.role_at(from).filter(|_| self.is_safe(Some(from), to)) else {
                    continue;
                };
                let kind = if to == checker { PlayKind::Plain } else { blocking };
                let landings = self.landings(from, role).filter(|(_, allowed)| allowed >> to & 1 == 1);
                for (role, _) in landings {
                    found(Play { from: Some(from as u8), to: to as u8, role, kind });
                }
            }
        }
        (gap, blocking)
    }

    /// All answers to a check, the drops last and from the king outwards. It gives one of each role that
    /// could be dropped, held or not.
    pub fn evasions(&self, plays: &mut Vec<Play>) -> Hand {
        let (gap, kind) = self.board_evasions(|play| plays.push(play));
        let first = plays.len();
        for to in each(gap) {
            let held = DROPPED.into_iter().filter(|&role| self.id.hands[self.turn].count(role) > 0);
            let roles = held.filter(|&role| self.may_drop(role, to));
            plays.extend(roles.map(|role| Play { from: None, to: to as u8, role, kind }));
        }
        plays[first..].sort_by_key(|play| self.kings[self.turn].map(|king| king.abs_diff(play.to)));
        DROPPED
            .into_iter()
            .filter(|&role| each(gap).any(|to| self.may_drop(role, to)))
            .fold(Hand::default(), Hand::with)
    }
}
