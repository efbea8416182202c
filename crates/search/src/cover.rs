//! Which squares each side covers, and so what a quiet move saves, risks and threatens.

use komadai_core::shogi::{Color, Role};

use super::board::{Board, Squares, Step, attacks, each};
use super::exchange::worth;
use super::value::Value;

/// As the side to move sees it.
pub struct Cover {
    /// The worth of the cheapest enemy that bears on each square, or [`Self::NONE`].
    cheapest: [Value; 81],
    guarded: Squares,
    doubly_guarded: Squares,
    /// The enemies that it can pay to attack: all but the pawns that are defended.
    prey: Squares,
}

fn reaches(board: &Board, color: Color) -> impl Iterator<Item = (Role, Squares)> {
    each(board.occupied_by(color)).filter_map(|from| {
        board.piece_at(from).map(|piece| (piece.role, attacks(piece, from, board.occupied())))
    })
}

impl Cover {
    const NONE: Value = Value::MAX;
    /// A king takes only what is undefended.
    const KING: Value = Self::NONE - 1;

    pub fn of(board: &Board) -> Self {
        let mut cheapest = [Self::NONE; 81];
        let mut covered = 0;
        let enemy = !board.turn();
        for (role, reach) in reaches(board, enemy) {
            let worth = if role == Role::King { Self::KING } else { worth(role) };
            for square in each(reach) {
                cheapest[square] = cheapest[square].min(worth);
            }
            covered |= reach;
        }
        let (guarded, doubly_guarded) = reaches(board, board.turn())
            .fold((0, 0), |(once, twice), (_, reach)| (once | reach, twice | once & reach));
        let prey = board.occupied_by(enemy) & !(board.pieces(enemy, Role::Pawn) & covered);
        Self { cheapest, guarded, doubly_guarded, prey }
    }

    /// About what a piece of this worth stands to lose on `square`.
    #[inline]
    fn risk(&self, square: usize, worth: Value, guarded: Squares) -> Value {
        match self.cheapest[square] {
            Self::NONE => 0,
            attacker if guarded >> square & 1 == 1 => (worth - attacker).max(0),
            _ => worth,
        }
    }

    /// What `step` takes out of danger, less what it puts there; and, if it is safe, what it threatens to win.
    #[inline]
    pub fn judge(&self, board: &Board, step: Step) -> (Value, Value) {
        let piece = step.piece();
        let to = step.to();
        let stake = worth(piece.role);
        // A piece that moves is itself one of the guards of the square that it goes to.
        let (saved, risked) = match step.origin() {
            Some(from) => (self.risk(from, stake, self.guarded), self.risk(to, stake, self.doubly_guarded)),
            None => (0, self.risk(to, stake, self.guarded)),
        };
        if risked > 0 {
            return (saved - risked, 0);
        }
        let prize = |square: usize| {
            let price = if self.cheapest[square] == Self::NONE { 0 } else { stake };
            board.piece_at(square).map_or(0, |victim| (worth(victim.role) - price).max(0))
        };
        (saved, each(attacks(piece, to, board.occupied()) & self.prey).map(prize).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use komadai_core::shogi::Position;

    #[test]
    fn an_escape_saves_a_gift_risks_and_a_fork_threatens() {
        // Black's silver stands before a pawn, and White's rook and bishop are a knight's fork apart.
        let position = Position::from_sfen("k8/9/3r1b3/9/9/8p/8S/9/K8 b N").unwrap();
        let board = Board::at(&position).unwrap();
        let judge = |mv: &str| {
            let step = board.legal_steps().into_iter().find(|step| step.to_move().to_string() == mv);
            Cover::of(&board).judge(&board, step.unwrap())
        };
        assert_eq!(judge("1g2h"), (worth(Role::Silver), 0));
        assert_eq!(judge("N*6f"), (-worth(Role::Knight), 0));
        // The rook defends the bishop.
        assert_eq!(judge("N*5e"), (0, worth(Role::Rook) + worth(Role::Bishop) - worth(Role::Knight)));
    }
}
