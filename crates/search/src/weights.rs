//! The evaluation's weights, in eighths of a centipawn, and which is where. `examples/tune` fits them.

/// A run of weights, which the file shows in rows of `columns`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Term {
    pub name: &'static str,
    pub start: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Term {
    const fn then(self, name: &'static str, rows: usize, columns: usize) -> Self {
        Self { name, start: self.start + self.rows * self.columns, rows, columns }
    }

    pub const fn at(self, row: usize, column: usize) -> usize {
        self.start + row * self.columns + column
    }
}

/// The kinds of piece that have tables: the roles, with the four that move as a promoted gold taken as one.
pub const KINDS: usize = 11;

pub const TEMPO: Term = Term { name: "The move", start: 0, rows: 1, columns: 1 };
pub const WORTH: Term = TEMPO.then("Each role on the board", 1, 14);
pub const HAND: Term = WORTH.then("The first, second, third and each further piece in hand, by role", 7, 4);
pub const STANDING: Term = HAND.then("Each kind on each square, as its owner sees the board", KINDS * 9, 9);
pub const GUARD: Term =
    STANDING.then("Each kind from 4 ranks before its king to 4 behind, and 0 to 4 files aside", KINDS * 9, 5);
pub const SIEGE: Term = GUARD.then("The same around the other king", KINDS * 9, 5);
pub const FREEDOM: Term =
    SIEGE.then("Lance, bishop, rook, horse and dragon, by the squares open to them", 5, 12);
pub const RING: Term = FREEDOM.then(
    "Squares by the king, open then held, by 0 to 2 attackers and defenders; then by the other hand",
    12,
    3,
);
pub const OUTSKIRTS: Term =
    RING.then("Squares two steps from the king, attacked and undefended; then by the other hand", 2, 2);
pub const FLIGHTS: Term = OUTSKIRTS.then("0 to 3 squares to flee to; then by the other hand", 2, 4);
pub const DANGER: Term = FLIGHTS.then("The square of the pressure on the king", 1, 1);
pub const CHECKS: Term =
    DANGER.then("A safe check by a drop of each role, for the side to move and the other", 2, 7);
pub const THREATS: Term =
    CHECKS.then("Each kind attacked: undefended, by a pawn, and at all; on the move, then not", 6, KINDS);
pub const TERMS: [Term; 13] =
    [TEMPO, WORTH, HAND, STANDING, GUARD, SIEGE, FREEDOM, RING, OUTSKIRTS, FLIGHTS, DANGER, CHECKS, THREATS];

pub const COUNT: usize = THREATS.at(THREATS.rows, 0);
pub const UNIT: i32 = 8;

pub static WEIGHTS: [i16; COUNT] = include!("weights.in");
