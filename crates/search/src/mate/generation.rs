//! The legal checks of the attacker, and the legal answers to them.

use komadai_core::shogi::Role;

use super::position::{MatePosition, Play, PlayKind};
use crate::board::{
    Cell, Checks, EVERYWHERE, Hand, Squares, Step, attacks, each, far_ranks, has, only, open_attacks, ring,
};

/// Cheap pieces first: their drops are likeliest to be answers that teach something about the others.
const DROPPED: [Role; 7] =
    [Role::Pawn, Role::Lance, Role::Knight, Role::Silver, Role::Gold, Role::Bishop, Role::Rook];

impl MatePosition {
    /// The moves of the piece on `from`, the promoting one first, each with where it may land.
    #[inline(always)]
    fn landings(&self, from: usize) -> [(Step, Squares); 2] {
        let piece = self.board.cell(from);
        let (promoting, staying) =
            self.board.landings(piece.role(), has(far_ranks(self.turn(), 3), from), true);
        [(Step::leaving(from, piece, true), promoting), (Step::leaving(from, piece, false), staying)]
    }

    /// The checks, pawn-drop mates included. It gives one of each role that could be dropped, held or not.
    #[inline(always)]
    pub fn checks(&self, mut found: impl FnMut(Play)) -> Hand {
        let board = &self.board;
        let turn = board.turn();
        let checks = Checks::of(board);
        let in_sight = checks.in_sight();
        let answers = board.answers();
        for from in each(board.occupied_by(turn)) {
            let piece = board.cell(from);
            let uncovers = has(checks.screens(), from);
            let posts = match uncovers {
                true => EVERYWHERE,
                false if piece.role() < Role::King && piece.role() != Role::Gold => {
                    in_sight & (checks.posts(piece) | checks.posts(piece.promoted()))
                }
                false => in_sight & checks.posts(piece),
            };
            if open_attacks(piece, from) & posts == 0 {
                continue;
            }
            let open =
                if piece.role() == Role::King { EVERYWHERE } else { answers } & !board.occupied_by(turn);
            let reach =
                piece.piece().map_or(0, |piece| attacks(piece, from, board.occupied())) & open & posts;
            for (step, allowed) in self.landings(from) {
                for step in each(reach & allowed).map(|to| step.onto(to)) {
                    if !checks.is_given_by(step) || !board.is_safe(step) {
                        continue;
                    }
                    if self.interposed == Some((step.to() as u8, from as u8)) {
                        found(Play { step, kind: PlayKind::Refund });
                    }
                    found(Play { step, kind: PlayKind::Plain });
                }
            }
        }
        let mut droppable = Hand::default();
        let open = in_sight & answers & !board.occupied();
        for role in DROPPED {
            let piece = Cell::of(turn, role);
            let squares = checks.posts(piece) & open & board.droppable(role);
            if squares != 0 {
                droppable = droppable.with(role);
            }
            if board.hand(turn).count(role) > 0 {
                for to in each(squares) {
                    found(Play { step: Step::dropping(piece).onto(to), kind: PlayKind::Plain });
                }
            }
        }
        droppable
    }

    /// The answers to a check other than drops. It gives the squares on which a drop would block the check,
    /// with the kind of play that would be.
    #[inline(always)]
    pub fn board_evasions(&self, mut found: impl FnMut(Play)) -> (Squares, PlayKind) {
        let board = &self.board;
        let turn = board.turn();
        let king = board.king_square(turn);
        for to in each(ring(king) & !board.occupied_by(turn) & !board.around_king(turn)) {
            found(Play {
                step: Step::leaving(king, board.cell(king), false).onto(to),
                kind: PlayKind::Plain,
            });
        }
        let answers = if board.in_check() { board.answers() } else { 0 };
        let checker = (answers & board.occupied()).trailing_zeros() as usize;
        let is_game = board.king(!turn).is_some();
        let blocking = if is_game { PlayKind::Block } else { PlayKind::Interposition(checker as u8) };
        for to in each(answers) {
            let kind = if to == checker { PlayKind::Plain } else { blocking };
            for from in each(board.attackers(to, turn, board.occupied()) & !only(king)) {
                for (step, allowed) in self.landings(from) {
                    if has(allowed, to) && board.is_safe(step.onto(to)) {
                        found(Play { step: step.onto(to), kind });
                    }
                }
            }
        }
        (answers & !board.occupied(), blocking)
    }

    /// All answers to a check, the drops last and from the king outwards. It gives one of each role that
    /// could be dropped, held or not.
    #[inline(always)]
    pub fn evasions(&self, plays: &mut Vec<Play>) -> Hand {
        let board = &self.board;
        let (gap, kind) = self.board_evasions(|play| plays.push(play));
        if gap == 0 {
            return Hand::default();
        }
        let first = plays.len();
        let mut droppable = Hand::default();
        for role in DROPPED {
            let squares = gap & board.droppable(role);
            if squares != 0 {
                droppable = droppable.with(role);
            }
            if board.hand(self.turn()).count(role) > 0 {
                let drop = Step::dropping(Cell::of(self.turn(), role));
                plays.extend(each(squares).map(|to| Play { step: drop.onto(to), kind }));
            }
        }
        plays[first..].sort_by_key(|play| board.king_square(self.turn()).abs_diff(play.step.to()));
        droppable
    }
}
