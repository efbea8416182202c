//! The castles that players build, and how near a side has come to one that suits its opening.
//!
//! A castle repays its moves later than any search sees, and quick games teach little about it. Its worth is
//! therefore not fitted, and the fit does not see it: it would bend the other weights to cancel it.

use komadai_core::shogi::{Color, Piece, Role};

use super::board::{Board, Squares, attacks, each};
use super::value::Value;

/// What a point of progress is worth. A finished castle has 24.
const POINT: Value = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wing {
    /// 居飛車
    Static,
    /// 振り飛車
    Ranging,
}

struct Castle {
    /// Where its own rook belongs, and where the other side's does, if that matters.
    rook: Wing,
    against: Option<Wing>,
    king: usize,
    silver: usize,
    golds: [usize; 2],
}

/// The squares are Black's, written as in a record: the king, the silver and the golds.
const fn castle(rook: Wing, against: Option<Wing>, [king, silver, gold, other]: [usize; 4]) -> Castle {
    const fn index(square: usize) -> usize {
        (square / 10 - 1) * 9 + square % 10 - 1
    }
    Castle { rook, against, king: index(king), silver: index(silver), golds: [index(gold), index(other)] }
}

const CASTLES: [Castle; 9] = {
    use Wing::{Ranging, Static};
    [
        castle(Ranging, None, [28, 38, 49, 58]),         // 美濃
        castle(Ranging, None, [28, 38, 49, 47]),         // 高美濃
        castle(Ranging, None, [28, 27, 38, 47]),         // 銀冠
        castle(Ranging, None, [19, 28, 39, 38]),         // 振り飛車穴熊
        castle(Static, Some(Ranging), [88, 78, 69, 58]), // 左美濃
        castle(Static, Some(Ranging), [88, 87, 78, 67]), // 銀冠
        castle(Static, Some(Ranging), [99, 88, 79, 78]), // 居飛車穴熊
        castle(Static, Some(Static), [88, 77, 78, 67]),  // 矢倉
        castle(Static, Some(Static), [79, 67, 78, 58]),  // 雁木
    ]
};

/// The squares of `color`'s pieces of one role, as it sees the board.
fn seen(board: &Board, color: Color, role: Role) -> impl Iterator<Item = usize> {
    each(board.pieces(color, role)).map(move |square| color.pick(square, 80 - square))
}

/// None once the rook has left its two back ranks: it may cross the board then, and the castle stays.
fn wing(board: &Board, color: Color) -> Option<Wing> {
    let rook = seen(board, color, Role::Rook).find(|square| square % 9 >= 7)?;
    Some(if rook / 9 < 4 { Wing::Static } else { Wing::Ranging })
}

/// Three points for a general on `post`, and one for a general a move from it.
#[inline]
fn manning(post: usize, role: Role, generals: Squares) -> usize {
    let approaches = attacks(Piece::new(Color::White, role), post, 0);
    if generals & 1 << post != 0 { 3 } else { usize::from(generals & approaches != 0) }
}

/// The points for the nearest castle: its generals', and 15 for the king, less 3 for each step still to go.
fn progress(board: &Board, color: Color) -> usize {
    let Some(king) = seen(board, color, Role::King).next() else { return 0 };
    let [silvers, golds] = [Role::Silver, Role::Gold]
        .map(|role| seen(board, color, role).fold(0, |squares: Squares, square| squares | 1 << square));
    let ours = wing(board, color);
    let theirs = wing(board, !color);
    let mut best = 0;
    for castle in &CASTLES {
        let steps = (king / 9).abs_diff(castle.king / 9) + (king % 9).abs_diff(castle.king % 9);
        let suits = ours.is_none_or(|wing| wing == castle.rook)
            && theirs.zip(castle.against).is_none_or(|(wing, expected)| wing == expected);
        if suits && steps < 5 {
            let [one, other] = castle.golds;
            let posted = manning(one, Role::Gold, golds & !(1 << other))
                + manning(other, Role::Gold, golds & !(1 << one));
            best = best.max(3 * (5 - steps) + manning(castle.silver, Role::Silver, silvers) + posted);
        }
    }
    best
}

pub fn worth(board: &Board, color: Color) -> Value {
    POINT * progress(board, color) as Value
}

#[cfg(test)]
mod tests {
    use super::*;
    use komadai_core::shogi::Position;

    const FINISHED: usize = 24;

    fn of(sfen: &str) -> [usize; 2] {
        let board = Board::at(&Position::from_sfen(sfen).unwrap());
        Color::ALL.map(|color| progress(&board, color))
    }

    #[test]
    fn a_mino_is_finished_unless_its_own_rook_stands_over_it() {
        assert_eq!(of("3g5/1ks1gr3/9/9/9/9/9/3RG1SK1/5G3 b -"), [FINISHED; 2]);
        assert_eq!(of("3g5/1ksrg4/9/9/9/9/9/3RG1SK1/5G3 b -"), [FINISHED, 0]);
    }

    #[test]
    fn a_yagura_suits_a_static_rook_on_the_other_side() {
        assert_eq!(of("4k4/1r7/9/9/9/9/2SG5/1KG4R1/9 b -")[0], FINISHED);
        assert!(of("4k4/5r3/9/9/9/9/2SG5/1KG4R1/9 b -")[0] < FINISHED);
    }
}
