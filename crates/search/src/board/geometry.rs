//! Sets of squares, and the squares that each piece bears on. All the tables are made by the compiler.

use komadai_core::shogi::{Color, Piece, Role, Square};

use super::step::Cell;

/// A set of squares: a bit for each [`Square::index`].
pub type Squares = u128;

pub const EVERYWHERE: Squares = (1 << 81) - 1;
/// Where a missing king stands. Nothing bears on it.
pub const NOWHERE: usize = 81;
const FILE: Squares = 0x1ff;
const RANK: Squares = 0x0100_8040_2010_0804_0201;

/// An array with `$value` at each `$index`.
macro_rules! tabulate {
    ($index:ident < $length:expr, $blank:expr => $value:expr) => {{
        let mut table = [$blank; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}
pub(crate) use tabulate;

/// The indices of the squares in a set.
#[inline(always)]
pub fn each(mut squares: Squares) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let square = (squares != 0).then(|| squares.trailing_zeros() as usize)?;
            squares &= squares - 1;
            Some(square)
        },
    )
}

/// The set of this one square. A shift of the whole set would take twice as long.
#[inline(always)]
pub fn only(square: usize) -> Squares {
    let bit = 1u64 << (square % 64);
    let low = std::hint::select_unpredictable(square & 64 == 0, bit, 0);
    Squares::from(low) | Squares::from(bit ^ low) << 64
}

#[inline(always)]
pub fn has(squares: Squares, square: usize) -> bool {
    let word = std::hint::select_unpredictable(square & 64 == 0, squares as u64, (squares >> 64) as u64);
    word >> (square % 64) & 1 == 1
}

#[inline(always)]
pub fn is_several(squares: Squares) -> bool {
    squares & squares.wrapping_sub(1) != 0
}

/// The square with this [`Square::index`].
pub fn square_at(index: usize) -> Square {
    Square::new(index as u8 / 9 + 1, index as u8 % 9 + 1).expect("the index is of a square")
}

/// The `count` ranks farthest from `color`.
#[inline(always)]
pub fn far_ranks(color: Color, count: u32) -> Squares {
    let ranks = RANK * ((1 << count) - 1);
    color.pick(ranks, ranks << (9 - count))
}

/// Where `role` could never move again.
#[inline(always)]
pub fn dead_squares(color: Color, role: Role) -> Squares {
    match role {
        Role::Pawn | Role::Lance => far_ranks(color, 1),
        Role::Knight => far_ranks(color, 2),
        _ => 0,
    }
}

/// The squares one step ahead, for `color`.
#[inline(always)]
pub fn ahead(color: Color, squares: Squares) -> Squares {
    let squares = squares & !far_ranks(color, 1);
    color.pick(squares >> 1, squares << 1)
}

/// The whole of each file that has one of `squares`.
#[inline(always)]
pub fn files_of(squares: Squares) -> Squares {
    // Adding eight ones carries any of a file's first eight squares into its ninth.
    const EIGHT: Squares = RANK * 0xff;
    let ninths = (((squares & EIGHT) + EIGHT) | squares) & (RANK << 8);
    (ninths << 1) - (ninths >> 8)
}

/// The squares from `square` in a direction, `most` of them at most.
const fn ray(square: usize, (files, ranks): (isize, isize), most: usize) -> Squares {
    let mut file = (square / 9) as isize + files;
    let mut rank = (square % 9) as isize + ranks;
    let mut squares: Squares = 0;
    while square < 81
        && 0 <= file
        && file < 9
        && 0 <= rank
        && rank < 9
        && (squares.count_ones() as usize) < most
    {
        squares |= 1 << (file * 9 + rank);
        file += files;
        rank += ranks;
    }
    squares
}

/// The ways of moving. A horse or dragon also moves as a king does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Movement {
    Pawn,
    Lance,
    Knight,
    Silver,
    Gold,
    Bishop,
    Rook,
    King,
}

/// All that is looked up about one square.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Surroundings {
    /// By colour and [`Cell::kind`], on an empty board. The first kinds are in the order of [`Movement`].
    reach: [[Squares; 16]; 2],
    /// Its file, its rank and its two diagonals, each without the square itself.
    lines: [Squares; 4],
}

const fn reach_from(square: usize, forward: isize) -> [Squares; 16] {
    const fn fan(square: usize, files: isize, ranks: isize, most: usize) -> Squares {
        ray(square, (files, ranks), most) | ray(square, (-files, ranks), most)
    }
    let pawn = fan(square, 0, forward, 1);
    let front = pawn | fan(square, 1, forward, 1);
    let silver = front | fan(square, 1, -forward, 1);
    let gold = front | fan(square, 1, 0, 1) | fan(square, 0, -forward, 1);
    let bishop = fan(square, 1, 1, 8) | fan(square, 1, -1, 8);
    let rook = fan(square, 1, 0, 8) | fan(square, 0, 1, 8) | fan(square, 0, -1, 8);
    let [lance, knight, king] = [fan(square, 0, forward, 8), fan(square, 1, 2 * forward, 1), silver | gold];
    [
        pawn,
        lance,
        knight,
        silver,
        gold,
        bishop,
        rook,
        king,
        gold,
        gold,
        gold,
        gold,
        bishop | king,
        rook | king,
        0,
        0,
    ]
}

const fn line_through(square: usize, files: isize, ranks: isize) -> Squares {
    ray(square, (files, ranks), 8) | ray(square, (-files, -ranks), 8)
}

static SURROUNDINGS: [Surroundings; 82] = tabulate!(at < 82, Surroundings { reach: [[0; 16]; 2], lines: [0; 4] } =>
    Surroundings {
        reach: [reach_from(at, -1), reach_from(at, 1)],
        lines: [line_through(at, 0, 1), line_through(at, 1, 0), line_through(at, 1, 1), line_through(at, 1, -1)],
    }
);

/// Which of a line's nine places a piece at `place` reaches, if those of the inner seven in `blocked` are taken.
/// Each place stands for the squares `unit`, and the next for those `stride` further on.
const fn slide(place: usize, blocked: usize, unit: Squares, stride: usize) -> Squares {
    let blocked = blocked << 1 | 0x101;
    let mut low = place.saturating_sub(1);
    while blocked >> low & 1 == 0 {
        low -= 1;
    }
    let mut high = if place == 8 { 8 } else { place + 1 };
    while blocked >> high & 1 == 0 {
        high += 1;
    }
    let mut squares = 0;
    while low <= high {
        squares |= unit << (low * stride);
        low += 1;
    }
    squares
}

/// The whole ranks that are reached along a file, and the whole files that are reached along any other line.
static RANKS_REACHED: [[Squares; 128]; 9] =
    tabulate!(rank < 9, [0; 128] => tabulate!(blocked < 128, 0 => slide(rank, blocked, RANK, 1)));
static FILES_REACHED: [[Squares; 128]; 10] =
    tabulate!(file < 10, [0; 128] => tabulate!(blocked < 128, 0 => slide(file % 9, blocked, FILE, 9)));

#[inline(always)]
fn along_file(square: usize, occupied: Squares) -> Squares {
    let file = square as u8 / 9;
    // No file's inner squares straddle the two words.
    let word = if file < 7 { occupied as u64 } else { (occupied >> 64) as u64 };
    let blocked = word.wrapping_shr(u32::from(file) * 9 + 1) & 127;
    RANKS_REACHED[usize::from(square as u8 % 9)][blocked as usize] & SURROUNDINGS[square].lines[0]
}

/// Along the rank (1) or a diagonal (2 and 3), which have one square in each file.
#[inline(always)]
fn across_files(square: usize, line: usize, occupied: Squares) -> Squares {
    const INNER: u64 = (RANK as u64) & (u64::MAX >> 1);
    const GATHER: u64 = 0x0002_0202_0202_0202;
    let line = SURROUNDINGS[square].lines[line];
    // The seven inner files fit one word. Each file's piece is carried to its last bit, and one product
    // brings those bits together.
    let taken = ((occupied & line) >> 9) as u64;
    let blocked = (taken.wrapping_add(INNER * 0xff) & (INNER << 8)).wrapping_mul(GATHER) >> 57;
    FILES_REACHED[usize::from(square as u8 / 9)][blocked as usize] & line
}

/// The squares that a piece bears on from `square` if nothing is in its way.
#[inline(always)]
pub fn open_reach(color: Color, movement: Movement, square: usize) -> Squares {
    SURROUNDINGS[square].reach[color as usize][movement as usize]
}

/// The same, of a piece.
#[inline(always)]
pub fn open_attacks(piece: Cell, square: usize) -> Squares {
    SURROUNDINGS[square].reach.as_flattened()[piece.index()]
}

/// The squares next to `square`.
#[inline(always)]
pub fn ring(square: usize) -> Squares {
    open_reach(Color::Black, Movement::King, square)
}

#[inline(always)]
pub fn reach(color: Color, movement: Movement, square: usize, occupied: Squares) -> Squares {
    match movement {
        Movement::Lance => along_file(square, occupied) & open_reach(color, movement, square),
        Movement::Bishop => across_files(square, 2, occupied) | across_files(square, 3, occupied),
        Movement::Rook => along_file(square, occupied) | across_files(square, 1, occupied),
        _ => open_reach(color, movement, square),
    }
}

impl Movement {
    /// How `role` moves, apart from the steps that a horse or dragon has as well.
    #[inline(always)]
    pub const fn of(role: Role) -> Self {
        use Movement::*;
        [Pawn, Lance, Knight, Silver, Gold, Bishop, Rook, King, Gold, Gold, Gold, Gold, Bishop, Rook]
            [role as usize]
    }
}

/// The squares that `piece` bears on from `square`.
#[inline(always)]
pub fn attacks(piece: Piece, square: usize, occupied: Squares) -> Squares {
    let steps = if piece.role >= Role::Horse { ring(square) } else { 0 };
    reach(piece.color, Movement::of(piece.role), square, occupied) | steps
}

const DIRECTIONS: [(isize, isize); 8] =
    [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)];

/// For each other square in line with `from`, the squares between the two.
const fn gaps_from(from: usize) -> [Squares; 82] {
    let mut gaps = [0; 82];
    let mut direction = 0;
    while direction < 8 {
        let mut steps = 1;
        while steps < 9 {
            let gap = ray(from, DIRECTIONS[direction], steps - 1);
            let end = ray(from, DIRECTIONS[direction], steps) & !gap;
            if end != 0 {
                gaps[end.trailing_zeros() as usize] = gap;
            }
            steps += 1;
        }
        direction += 1;
    }
    gaps
}

/// The squares between two that are in line; otherwise none.
#[inline(always)]
pub fn between(one: usize, other: usize) -> Squares {
    static GAPS: [[Squares; 82]; 82] = tabulate!(from < 82, [0; 82] => gaps_from(from));
    GAPS[one][other]
}

/// Whether a piece that goes from one square to the other stays in the same direction from `king`.
#[inline(always)]
pub fn keeps_line(king: usize, from: usize, to: usize) -> bool {
    has(between(king, to), from) || has(between(king, from), to)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_bears_on_the_squares_that_the_rules_give_it() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let piece = Piece::new(Color::ALL[random.usize(..2)], Role::ALL[random.usize(..14)]);
            let from = random.usize(..81);
            let occupied = random.u128(..) & random.u128(..) & EVERYWHERE;
            let reaches = |&to: &usize| {
                let down = (to % 9) as i8 - (from % 9) as i8;
                piece.role.can_go((to / 9).abs_diff(from / 9) as u8, piece.color.pick(-down, down))
                    && between(from, to) & occupied == 0
            };
            let expected: Vec<_> = (0..81).filter(reaches).collect();
            assert_eq!(
                each(attacks(piece, from, occupied)).collect::<Vec<_>>(),
                expected,
                "{piece:?} {from}"
            );
        }
    }

    #[test]
    fn any_square_stands_for_its_file() {
        for square in 0..81 {
            assert_eq!(files_of(only(square) | only(square / 9 * 9 + 3)), FILE << (square / 9 * 9));
        }
    }
}
