//! Which moves there are, which of them are legal, and which check.

use komadai_core::shogi::{Move, Piece, Position, Role};

use super::*;

/// Which moves to generate. They may leave the king in check, and only `All` has those that pass up a
/// promotion that could only make the piece stronger.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    All,
    Captures,
    Quiets,
    /// In check.
    Evasions,
}

/// The legal moves of a possible position, by the search's own generator.
pub fn legal_moves(position: &Position) -> Vec<Move> {
    Board::at(position).legal_steps().into_iter().map(Step::to_move).collect()
}

/// From where the side to move would give check.
pub struct Checks {
    /// By [`Cell::kind`].
    squares: [Squares; 16],
    /// Its pieces that uncover a check by stepping aside.
    screens: Squares,
    king: usize,
}

impl Checks {
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        use Movement::*;
        let enemy = !board.turn;
        let king = board.king_square(enemy);
        let from = |movement| reach(enemy, movement, king, board.occupied());
        let [gold, bishop, rook] = [from(Gold), from(Bishop), from(Rook)];
        let lance = rook & open_reach(enemy, Lance, king);
        let [horse, dragon] = [bishop | ring(king), rook | ring(king)];
        let [pawn, knight, silver] = [from(Pawn), from(Knight), from(Silver)];
        Self {
            squares: [
                pawn, lance, knight, silver, gold, bishop, rook, 0, gold, gold, gold, gold, horse, dragon, 0,
                0,
            ],
            screens: board.look_from_king(enemy).1,
            king,
        }
    }

    /// Where `piece` itself would check.
    #[inline(always)]
    pub fn squares(&self, piece: Cell) -> Squares {
        self.squares[piece.kind()]
    }

    /// The pieces that uncover a check by stepping aside.
    #[inline(always)]
    pub fn screens(&self) -> Squares {
        self.screens
    }

    #[inline(always)]
    pub fn is_given_by(&self, step: Step) -> bool {
        has(self.squares(step.landing()), step.to())
            || has(self.screens, step.source()) && !keeps_line(self.king, step.source(), step.to())
    }
}

impl Board {
    /// Where a piece other than the king may land: in check, only on the checker or before it.
    #[inline(always)]
    pub fn answers(&self) -> Squares {
        match self.checkers {
            0 => EVERYWHERE,
            checkers if is_several(checkers) => 0,
            checker => checker | between(self.king_square(self.turn), checker.trailing_zeros() as usize),
        }
    }

    /// Where the side to move may drop `role`, if the square is empty.
    #[inline(always)]
    pub fn droppable(&self, role: Role) -> Squares {
        let doubled = if role == Role::Pawn { files_of(self.movers(self.turn, Movement::Pawn)) } else { 0 };
        !(dead_squares(self.turn, role) | doubled)
    }

    /// Tells `found` of each piece that can move or be dropped, as a move to be sent [onto](Step::onto) any
    /// of the squares that come with it.
    #[inline(always)]
    pub fn generate(&self, kind: Kind, mut found: impl FnMut(Step, Squares)) {
        let turn = self.turn;
        let empty = EVERYWHERE & !self.occupied();
        let open = match kind {
            Kind::Captures => self.occupied_by(!turn),
            Kind::Quiets => empty,
            Kind::All | Kind::Evasions => EVERYWHERE & !self.occupied_by(turn),
        };
        let targets = if matches!(kind, Kind::All | Kind::Evasions) { open & self.answers() } else { open };
        self.board_moves(targets, kind == Kind::All, &mut found);
        let king = self.king_square(turn);
        if ring(king) & open != 0 {
            found(Step::leaving(king, self.cell(king), false), ring(king) & open);
        }
        if kind != Kind::Captures && targets & empty != 0 {
            for role in self.hand(turn).roles() {
                found(Step::dropping(Cell::of(turn, role)), targets & empty & self.droppable(role));
            }
        }
    }

    /// The moves onto `targets` of all pieces but the king.
    #[inline(always)]
    pub fn board_moves(&self, targets: Squares, every: bool, found: &mut impl FnMut(Step, Squares)) {
        let turn = self.turn;
        let occupied = self.occupied();
        let zone = far_ranks(turn, 3);
        let mut land = |from: usize, reach: Squares| {
            let piece = self.cell(from);
            let (promoting, staying) = self.landings(piece.role(), has(zone, from), every);
            if reach & promoting != 0 {
                found(Step::leaving(from, piece, true), reach & promoting);
            }
            if reach & staying != 0 {
                found(Step::leaving(from, piece, false), reach & staying);
            }
        };
        let pawns = self.movers(turn, Movement::Pawn);
        let steppers = self.movers[Movement::Knight as usize]
            | self.movers[Movement::Silver as usize]
            | self.movers[Movement::Gold as usize];
        // The pieces that have somewhere to go are listed first, which takes no branch that could be mispredicted.
        let mut movers = [(0, 0); 48];
        let mut count = 0;
        let mut list = |from: usize, reach: Squares| {
            movers[count % 48] = (from, reach & targets);
            count += usize::from(reach & targets != 0);
        };
        for from in each(pawns & ahead(!turn, targets) | steppers & self.occupied_by(turn)) {
            list(from, open_reach(turn, Movement::of(self.cell(from).role()), from));
        }
        for from in each(self.movers(turn, Movement::Lance)) {
            list(from, reach(turn, Movement::Lance, from, occupied));
        }
        let steps = |from| if has(self.movers[Movement::King as usize], from) { ring(from) } else { 0 };
        for from in each(self.movers(turn, Movement::Bishop)) {
            list(from, reach(turn, Movement::Bishop, from, occupied) | steps(from));
        }
        for from in each(self.movers(turn, Movement::Rook)) {
            list(from, reach(turn, Movement::Rook, from, occupied) | steps(from));
        }
        for &(from, reach) in &movers[..count.min(48)] {
            land(from, reach);
        }
    }

    /// Where `role` may land promoted, and where as it is. Unless `every` move is wanted, it stays as it is
    /// only where that can be the better choice.
    #[inline(always)]
    pub fn landings(&self, role: Role, starts_in_zone: bool, every: bool) -> (Squares, Squares) {
        let zone = far_ranks(self.turn, 3);
        let promoting = if starts_in_zone { EVERYWHERE } else { zone };
        match role {
            Role::Pawn | Role::Lance if every => (promoting, !far_ranks(self.turn, 1)),
            Role::Lance | Role::Knight => (promoting, !far_ranks(self.turn, 2)),
            Role::Pawn | Role::Bishop | Role::Rook if !every => (promoting, !promoting),
            Role::Silver | Role::Bishop | Role::Rook => (promoting, EVERYWHERE),
            _ => (0, EVERYWHERE),
        }
    }

    /// Whether `step` passes up a promotion that could only make its piece stronger.
    pub fn spurns_promotion(&self, step: Step) -> bool {
        let starts_in_zone = has(far_ranks(self.turn, 3), step.source());
        let (_, staying) = self.landings(step.piece().role, starts_in_zone, false);
        !step.is_drop() && !step.promotes() && !has(staying, step.to())
    }

    pub fn legal_steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        self.generate(Kind::All, |step, squares| {
            steps.extend(each(squares).map(|to| step.onto(to)).filter(|&step| self.is_legal(step)));
        });
        steps
    }

    /// Whether the generator could give `step`, which it gave in some other position.
    #[inline(always)]
    pub fn is_possible(&self, step: Step) -> bool {
        let role = step.landing().role();
        let squares = match step.origin() {
            _ if step.landing().color() != self.turn => 0,
            None if self.hand(self.turn).count(role) == 0 => 0,
            None => self.droppable(role) & !self.occupied(),
            Some(from) => {
                let role = if step.promotes() { step.landing().in_hand() } else { role };
                let reach = attacks(Piece::new(self.turn, role), from, self.occupied());
                if self.cell(from) == Cell::of(self.turn, role) {
                    reach & !self.occupied_by(self.turn)
                } else {
                    0
                }
            }
        };
        has(squares & if role == Role::King { EVERYWHERE } else { self.answers() }, step.to())
    }

    /// Whether a generated move leaves its king out of check.
    #[inline(always)]
    pub fn is_safe(&self, step: Step) -> bool {
        let king = self.king_square(self.turn);
        let from = step.source();
        if step.landing().role() == Role::King {
            return self.attackers(step.to(), !self.turn, self.occupied() ^ only(king)) == 0;
        }
        !has(self.screens, from) || keeps_line(king, from, step.to())
    }

    /// Whether a generated move is safe, and no mate by a dropped pawn.
    #[inline(always)]
    pub fn is_legal(&self, step: Step) -> bool {
        let before_king = open_reach(!self.turn, Movement::Pawn, self.king_square(!self.turn));
        if step.source() == NOWHERE + Role::Pawn as usize && has(before_king, step.to()) {
            return !self.mates(step);
        }
        self.is_safe(step)
    }

    #[inline(never)]
    pub(super) fn mates(&self, step: Step) -> bool {
        self.after(step).is_mated()
    }

    /// Whether the side to move is in check and has no way out.
    pub fn is_mated(&self) -> bool {
        let king = self.king_square(self.turn);
        let without_king = self.occupied() ^ only(king);
        let mut flights = each(ring(king) & !self.occupied_by(self.turn));
        if !self.in_check() || flights.any(|to| self.attackers(to, !self.turn, without_king) == 0) {
            return false;
        }
        let mut is_mated = true;
        self.generate(Kind::Evasions, |step, squares| {
            is_mated =
                is_mated && (step.source() == king || !each(squares).any(|to| self.is_legal(step.onto(to))));
        });
        is_mated
    }

    /// It is quicker to ask one [`Checks`] about many moves.
    pub fn gives_check(&self, step: Step) -> bool {
        self.after(step).in_check()
    }
}
