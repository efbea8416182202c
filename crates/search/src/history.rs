//! What the search has learnt: which moves have worked, and by how much the evaluation has been wrong.

use bytemuck::{Pod, Zeroable};
use komadai_core::shogi::Color;

use super::board::{Board, Cell, Step};
use super::value::Value;

/// A running score within `MOST` either way: the nearer it is to that, the less a change in that direction moves it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Tally<const MOST: i32>(i16);

impl<const MOST: i32> Tally<MOST> {
    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub fn add(&mut self, change: i32) {
        let change = change.clamp(-MOST, MOST);
        self.0 = (self.get() + change - self.get() * change.abs() / MOST) as i16;
    }
}

/// For each square that a move can go to, in whole blocks of 16.
pub type Row<const MOST: i32> = [Tally<MOST>; 96];
const PIECES: usize = 30;
const CONTEXTS: usize = PIECES * 81;
const CORRECTIONS: usize = 1 << 13;

/// An earlier move of the line, by its piece and the square that it went to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Context(u16);

impl Context {
    /// A pass, or a move from before the search. No piece has this number.
    pub const NONE: Self = Self((Cell::EMPTY.index() * 81) as u16);

    #[inline(always)]
    pub fn of(step: Step) -> Self {
        Self((step.landing().index() * 81 + step.to()) as u16)
    }
}

/// The moves that were made 1, 2 and 4 plies ago.
pub type Contexts = [Context; 3];

#[derive(Zeroable)]
pub struct HistoryTables {
    /// Quiet moves, by side, whether they promote, and [`Step::source`].
    plain: [[[Row<8192>; 88]; 2]; 2],
    /// Quiet moves, by an earlier move and their piece (continuation history).
    following: [[Row<24_576>; PIECES]; CONTEXTS],
    /// Captures, by their piece and the role that they take.
    captures: [[Row<12_288>; 16]; PIECES],
    /// The search's value less the evaluation, by each of [`Board::part_keys`] (correction history).
    corrections: [[[Tally<1024>; 2]; CORRECTIONS]; 4],
    /// The same by the last move.
    corrections_after: [Tally<1024>; CONTEXTS],
}

impl HistoryTables {
    /// The tallies of the quiet moves of one piece, which [`Step::onto`] would complete.
    #[inline(always)]
    pub fn rows(&self, step: Step, contexts: Contexts) -> (&Row<8192>, [&Row<24_576>; 3]) {
        let piece = step.landing();
        let plain = &self.plain[piece.color() as usize][usize::from(step.promotes())][step.source()];
        let following = |context: Context| &self.following[usize::from(context.0)][piece.index()];
        (plain, [following(contexts[0]), following(contexts[1]), following(contexts[2])])
    }

    /// How well a quiet move has done.
    #[inline(always)]
    pub fn quiet(&self, step: Step, contexts: Contexts) -> i32 {
        let (plain, following) = self.rows(step, contexts);
        2 * plain[step.to()].get() + following[0][step.to()].get() + following[1][step.to()].get()
    }

    #[inline(always)]
    pub fn capture(&self, step: Step, victim: Cell) -> i32 {
        self.captures[step.landing().index()][victim.kind()][step.to()].get()
    }

    #[inline(always)]
    pub fn credit_plain(&mut self, step: Step, change: i32) {
        let side = &mut self.plain[step.landing().color() as usize];
        side[usize::from(step.promotes())][step.source()][step.to()].add(change);
    }

    #[inline(always)]
    pub fn credit_following(&mut self, step: Step, contexts: Contexts, change: i32) {
        for (context, quarters) in contexts.into_iter().zip([4, 3, 2]) {
            if context != Context::NONE {
                self.following[usize::from(context.0)][step.landing().index()][step.to()]
                    .add(change * quarters / 4);
            }
        }
    }

    #[inline(always)]
    pub fn credit_quiet(&mut self, step: Step, contexts: Contexts, change: i32) {
        self.credit_plain(step, change);
        self.credit_following(step, contexts, change);
    }

    #[inline(always)]
    pub fn credit_capture(&mut self, step: Step, victim: Cell, change: i32) {
        self.captures[step.landing().index()][victim.kind()][step.to()].add(change);
    }

    /// How much too low the evaluation has been in like positions, out of 5,120.
    #[inline(always)]
    pub fn correction(&self, board: &Board, last: Context) -> Value {
        let turn = usize::from(board.turn() == Color::White);
        let mut sum = self.corrections_after[usize::from(last.0)].get();
        for (table, key) in self.corrections.iter().zip(board.part_keys()) {
            sum += table[key as usize % CORRECTIONS][turn].get();
        }
        sum
    }

    #[inline(always)]
    pub fn correct(&mut self, board: &Board, last: Context, error: Value) {
        let turn = usize::from(board.turn() == Color::White);
        let error = error.clamp(-256, 256);
        self.corrections_after[usize::from(last.0)].add(error);
        for (table, key) in self.corrections.iter_mut().zip(board.part_keys()) {
            table[key as usize % CORRECTIONS][turn].add(error);
        }
    }
}
