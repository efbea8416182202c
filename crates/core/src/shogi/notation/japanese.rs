//! Writes moves in Japanese, with the words that tell one piece from its rivals.

use std::cmp::Ordering;

use crate::shogi::{Color, Move, Piece, Position, Role, Square};

/// Where a piece comes from, as its owner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    /// From straight behind.
    Straight,
    Right,
}

/// Which way a piece goes, as its owner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Forward,
    Sideways,
    Back,
}

impl Direction {
    /// On which side of `other` the square `from` lies.
    pub(super) fn of(color: Color, from: Square, other: Square) -> Self {
        match color.pick(from.file().cmp(&other.file()), other.file().cmp(&from.file())) {
            Ordering::Greater => Self::Left,
            Ordering::Equal => Self::Straight,
            Ordering::Less => Self::Right,
        }
    }
}

impl Motion {
    pub(super) fn of(color: Color, from: Square, to: Square) -> Self {
        match to.rank_for(color).cmp(&from.rank_for(color)) {
            Ordering::Less => Self::Forward,
            Ordering::Equal => Self::Sideways,
            Ordering::Greater => Self::Back,
        }
    }
}

impl Position {
    /// The squares from which `piece` bears on `to`, pinned or not.
    pub fn origins(&self, piece: Piece, to: Square) -> impl Iterator<Item = Square> + '_ {
        self.attackers(to, piece.color).filter(move |&(_, other)| other == piece).map(|(from, _)| from)
    }
}

/// The words that single out `piece` on `from` among those of its kind that reach `to`.
pub fn relative_words(
    position: &Position,
    piece: Piece,
    from: Square,
    to: Square,
) -> (Option<Direction>, Option<Motion>) {
    let color = piece.color;
    let rivals = || position.origins(piece, to).filter(move |&rival| rival != from);
    if matches!(piece.role, Role::Pawn | Role::Lance | Role::King) || rivals().next().is_none() {
        return (None, None);
    }
    let side = Direction::of(color, from, to);
    let motion = Motion::of(color, from, to);
    match rivals().find(|&rival| Motion::of(color, rival, to) == motion) {
        None => (None, Some(motion)),
        Some(rival) if matches!(piece.role, Role::Horse | Role::Dragon) => {
            (Some(Direction::of(color, from, rival)), None)
        }
        Some(_)
            if side != Direction::Straight
                && rivals().any(|rival| Direction::of(color, rival, to) == side) =>
        {
            (Some(side), Some(motion))
        }
        Some(_) => (Some(side), None),
    }
}

fn write_square_and_piece(out: &mut String, to: Square, previous: Option<Square>, role: Role) {
    const NAMES: [&str; 14] =
        ["歩", "香", "桂", "銀", "金", "角", "飛", "玉", "と", "成香", "成桂", "成銀", "馬", "龍"];
    if previous == Some(to) {
        out.push_str("同　");
    } else {
        out.extend(to.japanese());
    }
    out.push_str(NAMES[role as usize]);
}

fn write_origin(out: &mut String, from: Square) {
    out.extend([b'(', b'0' + from.file(), b'0' + from.rank(), b')'].map(char::from));
}

pub(super) fn write(out: &mut String, before: &Position, piece: Piece, mv: Move, previous: Option<Square>) {
    write_square_and_piece(out, mv.to(), previous, piece.role);
    let Move::Board { from, to, promote } = mv else {
        out.extend(before.origins(piece, mv.to()).next().map(|_| '打'));
        return;
    };
    let is_ordinary = piece.color == before.turn() && before.reaches(from, to);
    if is_ordinary {
        let (side, motion) = relative_words(before, piece, from, to);
        out.extend(side.map(|side| ['左', '直', '右'][side as usize]));
        out.extend(motion.map(|motion| ['上', '寄', '引'][motion as usize]));
    }
    if promote {
        out.push('成');
    } else if piece.can_promote(from, to) {
        out.push_str("不成");
    }
    if !is_ordinary {
        write_origin(out, from);
    }
}

/// Appends `mv` as KIF has it: `７六歩(77)`. A move from an empty square is written as a pawn's.
pub fn write_kif(out: &mut String, before: &Position, mv: Move, previous: Option<Square>) {
    write_square_and_piece(out, mv.to(), previous, before.mover(mv).map_or(Role::Pawn, |piece| piece.role));
    if mv.promotes() {
        out.push('成');
    }
    match mv.origin() {
        Some(from) => write_origin(out, from),
        None => out.push('打'),
    }
}
