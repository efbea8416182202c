//! The position that the search walks: rsshogi's bitboards, in this crate's terms.

use komadai_core::shogi::{Color, History, Move, Piece, Position, Role, Square};
use rsshogi::board::attack_tables::{bishop_attacks, lance_attacks, rook_attacks};
use rsshogi::board::{self as rs, Move32Sink, generate_moves_move32_into as generate};
use rsshogi::types::{self as raw, Bitboard, Hand, HandPiece, Move32, PieceType};

/// A set of squares: a bit for each [`Square::index`].
pub type Squares = u128;

/// The indices of the squares in a set.
pub fn each(mut squares: Squares) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let square = (squares != 0).then(|| squares.trailing_zeros() as usize)?;
        squares &= squares - 1;
        Some(square)
    })
}

/// rsshogi's number for each role.
const PIECE_TYPES: [i8; 14] = [1, 2, 3, 4, 7, 5, 6, 8, 9, 10, 11, 12, 13, 14];

const PIECES: [Option<Piece>; 32] = {
    let mut pieces = [None; 32];
    let mut role = 0;
    while role < 14 {
        pieces[PIECE_TYPES[role] as usize] = Some(Piece::new(Color::Black, Role::ALL[role]));
        pieces[PIECE_TYPES[role] as usize + 16] = Some(Piece::new(Color::White, Role::ALL[role]));
        role += 1;
    }
    pieces
};

fn piece_type(role: Role) -> PieceType {
    PieceType::new(PIECE_TYPES[role as usize])
}

fn raw_square(square: Square) -> raw::Square {
    raw::Square::from_index(square.index())
}

/// The square with this [`Square::index`].
pub fn square_at(index: usize) -> Square {
    Square::new(index as u8 / 9 + 1, index as u8 % 9 + 1).expect("the index is of a square")
}

fn side(color: Color) -> raw::Color {
    color.pick(raw::Color::Black, raw::Color::White)
}

/// The squares that `piece` bears on from `square`.
#[inline(always)]
pub fn attacks(piece: Piece, square: usize, occupied: Squares) -> Squares {
    let from = raw::Square::from_index(square);
    let color = piece.color as usize;
    let occupied = Bitboard::from_packed_bits(occupied);
    match piece.role {
        Role::Pawn => rs::PAWN_ATTACKS[from][color],
        Role::Lance => lance_attacks(from, occupied, side(piece.color)),
        Role::Knight => rs::KNIGHT_ATTACKS[from][color],
        Role::Silver => rs::SILVER_ATTACKS[from][color],
        Role::Bishop => bishop_attacks(from, occupied),
        Role::Rook => rook_attacks(from, occupied),
        Role::King => rs::KING_ATTACKS[from],
        Role::Horse => bishop_attacks(from, occupied) | rs::KING_ATTACKS[from],
        Role::Dragon => rook_attacks(from, occupied) | rs::KING_ATTACKS[from],
        _ => rs::GOLD_ATTACKS[from][color],
    }
    .packed_bits()
}

/// A move that knows the piece that it moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Step(Move32);

impl Step {
    pub fn from_bits(bits: u32) -> Option<Self> {
        (bits != 0).then_some(Self(Move32::from_raw(bits)))
    }

    /// Never zero.
    pub fn bits(self) -> u32 {
        self.0.raw()
    }

    pub fn to(self) -> usize {
        self.0.to_sq().to_index()
    }

    /// The square that the piece leaves; none for a drop.
    pub fn origin(self) -> Option<usize> {
        (!self.0.is_drop()).then(|| self.0.from_sq().to_index())
    }

    pub fn promotes(self) -> bool {
        self.0.is_promotion()
    }

    /// The piece as it stands after the move.
    pub fn piece(self) -> Piece {
        PIECES[self.0.piece_after_move().to_index()].expect("a generated move names its piece")
    }

    pub fn to_move(self) -> Move {
        let to = square_at(self.to());
        match self.origin() {
            Some(from) => Move::Board { from: square_at(from), to, promote: self.promotes() },
            None => Move::Drop { role: self.piece().role, to },
        }
    }
}

/// Which moves to generate. Only `All` is sure to be legal, and only `All` has the moves that leave a
/// pawn, bishop or rook unpromoted.
#[derive(Clone, Copy)]
pub enum Kind {
    All,
    /// Captures, and promotions of a pawn.
    Captures,
    /// All but `Captures`.
    Quiets,
    Evasions,
}

/// A move with its place in the order of search, the highest first.
pub type Ranked = (Step, i32);

struct Sink<'a>(&'a mut Vec<Ranked>);

impl Move32Sink for Sink<'_> {
    #[inline]
    fn push_move32(&mut self, mv: Move32) {
        self.0.push((Step(mv), 0));
    }

    fn retain_unordered<F: FnMut(Move32) -> bool>(&mut self, mut keep: F) {
        self.0.retain(|(step, _)| keep(step.0));
    }
}

/// What a recurring arrangement of the board means for the side to move.
#[derive(Clone, Copy)]
pub enum Cycle {
    Draw,
    /// The other side has checked throughout, or has only lost pieces from its hand.
    Won,
    Lost,
}

/// One position of the game or of the line being searched.
#[derive(Clone, Copy)]
struct Visit {
    board: u64,
    hand: Hand,
    in_check: bool,
    /// The move that led here; none at the start and after a pass.
    step: Option<Step>,
}

#[derive(Clone)]
pub struct Board {
    position: rs::Position,
    path: Vec<Visit>,
    /// The root's place in `path`.
    root: usize,
}

/// The legal moves of a possible position, by the search's own generator.
pub fn legal_moves(position: &Position) -> Vec<Move> {
    let steps = Board::at(position).map(|board| board.legal_steps()).unwrap_or_default();
    steps.into_iter().map(Step::to_move).collect()
}

impl Board {
    /// How much of the game is looked through for repetitions, near the root and deep in the tree.
    const MEMORY: usize = 1024;
    const SHORT_MEMORY: usize = 24;

    pub fn at(position: &Position) -> Option<Self> {
        let mut state = rs::PositionState {
            board: rs::BoardArray::empty(),
            hands: [Hand::ZERO; 2],
            side_to_move: side(position.turn()),
            ply: 1,
        };
        for (square, piece) in position.pieces() {
            state
                .board
                .set(raw_square(square), raw::Piece::from_parts(side(piece.color), piece_type(piece.role)));
        }
        for (color, hand) in Color::ALL.into_iter().zip(&mut state.hands) {
            for role in Role::HAND {
                *hand = hand.checked_add(
                    HandPiece::from_piece_type(piece_type(role))?,
                    position.in_hand(color, role).into(),
                )?;
            }
        }
        let mut position = rs::Position::empty();
        position.try_set_position_state(&state).ok()?;
        let mut board = Self { position, path: Vec::new(), root: 0 };
        board.visit(None);
        Some(board)
    }

    pub fn new(game: &History) -> Option<Self> {
        let (forgotten, recent) = game.moves().split_at(game.moves().len().saturating_sub(Self::MEMORY));
        let mut board = Self::at(&forgotten.iter().fold(*game.start(), |position, &mv| position.after(mv)))?;
        for &mv in recent {
            board.play(board.step(mv));
        }
        board.root = recent.len();
        Some(board)
    }

    fn step(&self, mv: Move) -> Step {
        let to = raw_square(mv.to());
        Step(match mv {
            Move::Drop { role, .. } => Move32::drop(piece_type(role), to, self.position.turn()),
            Move::Board { from, promote, .. } => {
                let from = raw_square(from);
                let piece = self.position.piece_on(from);
                if promote { Move32::promotion(from, to, piece) } else { Move32::normal(from, to, piece) }
            }
        })
    }

    pub fn to_position(&self) -> Position {
        let mut position = Position::empty();
        position.set_turn(self.turn());
        for square in Square::all() {
            position.put(square, self.piece_at(square.index()));
        }
        for (color, role) in Color::ALL.into_iter().flat_map(|color| Role::HAND.map(|role| (color, role))) {
            position.set_in_hand(color, role, self.in_hand(color, role) as u8);
        }
        position
    }

    /// The distance from the root.
    pub fn ply(&self) -> usize {
        self.path.len() - 1 - self.root
    }

    pub fn turn(&self) -> Color {
        if self.position.turn() == raw::Color::Black { Color::Black } else { Color::White }
    }

    pub fn key(&self) -> u64 {
        self.position.key().low_u64()
    }

    pub fn in_check(&self) -> bool {
        self.position.is_in_check()
    }

    pub fn piece_at(&self, square: usize) -> Option<Piece> {
        PIECES[self.position.piece_on(raw::Square::from_index(square)).to_index()]
    }

    pub fn king(&self, color: Color) -> Option<usize> {
        let square = self.position.king_square(side(color));
        (!square.is_none()).then(|| square.to_index())
    }

    pub fn occupied(&self) -> Squares {
        self.position.pieces().packed_bits()
    }

    pub fn occupied_by(&self, color: Color) -> Squares {
        self.position.pieces_by_color(side(color)).packed_bits()
    }

    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Squares {
        self.position.pieces_for(piece_type(role), side(color)).packed_bits()
    }

    pub fn in_hand(&self, color: Color, role: Role) -> usize {
        let hand = self.position.hand(side(color));
        HandPiece::from_piece_type(piece_type(role)).map_or(0, |piece| hand.count(piece) as usize)
    }

    /// The pieces of `color` among `occupied` that bear on `square`, if only those stood in their way.
    pub fn attackers(&self, square: usize, color: Color, occupied: Squares) -> Squares {
        let square = raw::Square::from_index(square);
        let blockers = Bitboard::from_packed_bits(occupied);
        self.position.attackers_to_color(side(color), square, blockers).packed_bits() & occupied
    }

    /// Replaces the contents of `moves`.
    pub fn generate(&self, kind: Kind, moves: &mut Vec<Ranked>) {
        moves.clear();
        let position = &self.position;
        let sink = &mut Sink(moves);
        match kind {
            Kind::All => generate::<rs::LegalAll, _>(position, sink),
            Kind::Captures => generate::<rs::CapturePlusPro, _>(position, sink),
            Kind::Quiets => generate::<rs::QuietsProMinus, _>(position, sink),
            Kind::Evasions => generate::<rs::Evasions, _>(position, sink),
        }
    }

    pub fn legal_steps(&self) -> Vec<Step> {
        let mut moves = Vec::new();
        self.generate(Kind::All, &mut moves);
        moves.into_iter().map(|(step, _)| step).collect()
    }

    /// `step` may come from any position.
    pub fn is_legal(&self, step: Step) -> bool {
        self.position.is_legal_move32(step.0)
    }

    /// Whether `step` passes up a promotion that could only make its piece stronger.
    pub fn spurns_promotion(&self, step: Step) -> bool {
        !self.position.is_pseudo_legal_move32(step.0, false)
    }

    /// Whether `step` belongs to [`Kind::Captures`].
    #[inline]
    pub fn is_capture(&self, step: Step) -> bool {
        self.piece_at(step.to()).is_some() || step.promotes() && step.piece().role == Role::Tokin
    }

    #[inline]
    pub fn gives_check(&self, step: Step) -> bool {
        self.position.gives_check_move32(step.0)
    }

    pub fn is_mated(&self) -> bool {
        self.position.is_mated()
    }

    pub fn mate_in_one(&mut self) -> Option<Step> {
        rsshogi::mate::solve_mate_in_one_in_place(&mut self.position).map(Step)
    }

    /// The move made `plies` before the last one.
    pub fn recent_step(&self, plies: usize) -> Option<Step> {
        self.path[self.path.len().checked_sub(plies + 1)?].step
    }

    fn visit(&mut self, step: Option<Step>) {
        let board = self.position.board_key().low_u64();
        let hand = self.position.hand(self.position.turn());
        self.path.push(Visit { board, hand, in_check: self.in_check(), step });
    }

    /// Plays a legal move.
    pub fn play(&mut self, step: Step) {
        self.position.apply_move32(step.0);
        self.visit(Some(step));
    }

    /// Gives the move to the other side. Not in check.
    pub fn pass(&mut self) {
        self.position.apply_null_move().expect("the move counter is far from its end");
        self.visit(None);
    }

    /// Takes back a move or a pass.
    pub fn undo(&mut self) {
        match self.path.pop().and_then(|visit| visit.step) {
            Some(step) => self.position.undo_move32(step.0),
            None => self.position.undo_null_move(),
        }
        .expect("only what was played is taken back");
    }

    /// Whether play has come round in a circle. Within the search once is enough, since what is best once
    /// is best again. A position of the game itself counts at its third occurrence, and as a win for the
    /// side at the root only at its fourth, since until then the other side can still vary.
    pub fn cycle(&self) -> Option<Cycle> {
        let last = self.path.len() - 1;
        let now = self.path[last];
        let memory = if self.ply() <= 2 { Self::MEMORY } else { Self::SHORT_MEMORY };
        let mut checked = true;
        let mut checking = true;
        let mut occurrences = 1;
        for distance in (2..=last.min(memory)).step_by(2) {
            let at = last - distance;
            let then = &self.path[at];
            let reply = &self.path[at + 1];
            let next = &self.path[at + 2];
            reply.step.and(next.step)?;
            checked &= next.in_check;
            checking &= reply.in_check;
            if then.board != now.board {
                continue;
            }
            if then.hand == now.hand {
                occurrences += 1;
                let (cycle, root_wins) = match (checked, checking) {
                    (true, _) => (Cycle::Won, self.ply().is_multiple_of(2)),
                    (_, true) => (Cycle::Lost, !self.ply().is_multiple_of(2)),
                    _ => (Cycle::Draw, false),
                };
                if at >= self.root || occurrences >= 3 + u32::from(root_wins) {
                    return Some(cycle);
                }
            } else if at >= self.root && Hand::is_equal_or_superior(now.hand, then.hand) {
                return Some(Cycle::Won);
            } else if at >= self.root && Hand::is_equal_or_superior(then.hand, now.hand) {
                return Some(Cycle::Lost);
            }
        }
        None
    }
}
