//! Which moves there are, which of them are legal, and which check.

use komadai_core::shogi::{Color, Move, Piece, Position, Role};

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

/// What tells the checks of the side to move.
pub struct Checks {
    /// Its pieces that uncover a check by stepping aside.
    screens: Squares,
    occupied: Squares,
    king: usize,
}

impl Checks {
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let screens = board.look_from_king(!board.turn).1;
        Self { screens, occupied: board.occupied(), king: board.king_square(!board.turn) }
    }

    #[inline(always)]
    pub fn screens(&self) -> Squares {
        self.screens
    }

    /// Where `piece` would check if nothing were in its way.
    #[inline(always)]
    pub fn posts(&self, piece: Cell) -> Squares {
        open_attacks(piece.turned(), self.king)
    }

    /// The squares from which the way to the king is clear.
    #[inline(always)]
    pub fn in_sight(&self) -> Squares {
        let from_king = |movement| reach(Color::Black, movement, self.king, self.occupied);
        let knights = from_king(Movement::Knight) | open_reach(Color::White, Movement::Knight, self.king);
        from_king(Movement::Bishop) | from_king(Movement::Rook) | knights
    }

    #[inline(always)]
    pub fn is_given_by(&self, step: Step) -> bool {
        let (from, to) = (step.source(), step.to());
        has(self.posts(step.landing()), to) && between(self.king, to) & self.occupied & !only(from) == 0
            || has(self.screens, from) && !keeps_line(self.king, from, to)
    }
}

/// A position's moves: for each piece that can move or be dropped, a move to be sent [onto](Step::onto) any of
/// the squares that come with it.
pub struct Batches {
    /// Two at most for each of 40 pieces.
    steps: [Step; 128],
    squares: [Squares; 128],
    count: usize,
}

impl Default for Batches {
    fn default() -> Self {
        Self { steps: [Step::dropping(Cell::EMPTY); _], squares: [0; _], count: 0 }
    }
}

impl Batches {
    /// It takes no branch that could be mispredicted.
    #[inline(always)]
    fn push(&mut self, count: &mut usize, step: Step, squares: Squares) {
        self.steps[*count % 128] = step;
        self.squares[*count % 128] = squares;
        *count += usize::from(squares != 0);
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Step, Squares)> {
        self.steps[..self.count].iter().copied().zip(self.squares.iter().copied())
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.iter().flat_map(|(step, squares)| each(squares).map(move |to| step.onto(to)))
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

    /// Replaces the contents of `batches`. The drops come last.
    #[inline(always)]
    pub fn generate(&self, kind: Kind, batches: &mut Batches) {
        use Movement::*;
        let turn = self.turn;
        let occupied = self.occupied();
        let open = match kind {
            Kind::Captures => self.occupied_by(!turn),
            Kind::Quiets => EVERYWHERE & !occupied,
            Kind::All | Kind::Evasions => EVERYWHERE & !self.occupied_by(turn),
        };
        let targets = if matches!(kind, Kind::All | Kind::Evasions) { open & self.answers() } else { open };
        let count = &mut 0;
        let zone = far_ranks(turn, 3);
        macro_rules! promotable {
            ($role:expr, $from:expr, $reach:expr) => {{
                let piece = self.cell($from);
                let reach = $reach & targets;
                let (promoting, staying) = self.landings($role, has(zone, $from), kind == Kind::All);
                let is_promoted = piece.role().is_promoted();
                batches.push(
                    count,
                    Step::leaving($from, piece, true),
                    if is_promoted { 0 } else { reach & promoting },
                );
                batches.push(
                    count,
                    Step::leaving($from, piece, false),
                    if is_promoted { reach } else { reach & staying },
                );
            }};
        }
        for from in each(self.movers(turn, Pawn) & ahead(!turn, targets)) {
            promotable!(Role::Pawn, from, open_reach(turn, Pawn, from));
        }
        // Most pieces take nothing, which is seen most cheaply by their reach on an empty board.
        let steppers = self.movers(turn, Knight) | self.movers(turn, Silver) | self.movers(turn, Gold);
        let mut active = 0;
        for from in each(steppers | self.movers(turn, Lance)) {
            active |= if open_attacks(self.cell(from), from) & targets != 0 { only(from) } else { 0 };
        }
        for from in each(active & self.movers[Lance as usize]) {
            promotable!(Role::Lance, from, reach(turn, Lance, from, occupied));
        }
        for from in each(active & steppers) {
            let piece = self.cell(from);
            let reach = open_attacks(piece, from) & targets;
            let promoting = if has(zone, from) { reach } else { reach & zone };
            let dead = if piece.role() == Role::Knight { far_ranks(turn, 2) } else { 0 };
            batches.push(
                count,
                Step::leaving(from, piece, true),
                if piece.role() < Role::Gold { promoting } else { 0 },
            );
            batches.push(count, Step::leaving(from, piece, false), reach & !dead);
        }
        for from in each(self.movers(turn, Bishop)) {
            promotable!(Role::Bishop, from, self.long_reach(Bishop, from, occupied));
        }
        for from in each(self.movers(turn, Rook)) {
            promotable!(Role::Rook, from, self.long_reach(Rook, from, occupied));
        }
        let king = self.king_square(turn);
        batches.push(count, Step::leaving(king, Cell::of(turn, Role::King), false), ring(king) & open);
        if kind != Kind::Captures && targets & !occupied != 0 {
            for role in self.hand(turn).roles() {
                batches.push(
                    count,
                    Step::dropping(Cell::of(turn, role)),
                    targets & !occupied & self.droppable(role),
                );
            }
        }
        batches.count = *count;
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
        let mut batches = Batches::default();
        self.generate(Kind::All, &mut batches);
        batches.steps().filter(|&step| self.is_legal(step)).collect()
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
        if !self.in_check() || ring(king) & !self.occupied_by(self.turn) & !self.around_king(self.turn) != 0 {
            return false;
        }
        for to in each(self.answers()) {
            for from in each(self.attackers(to, self.turn, self.occupied()) & !only(king)) {
                if self.is_safe(Step::leaving(from, self.cell(from), false).onto(to)) {
                    return false;
                }
            }
        }
        let gap = self.answers() & !self.checkers;
        self.hand(self.turn).roles().all(|role| {
            let drop = Step::dropping(Cell::of(self.turn, role));
            !each(gap & self.droppable(role)).any(|to| self.is_legal(drop.onto(to)))
        })
    }

    /// It is quicker to ask one [`Checks`] about many moves.
    pub fn gives_check(&self, step: Step) -> bool {
        self.after(step).in_check()
    }
}
