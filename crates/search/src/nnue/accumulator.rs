//! A network's sums along the line that is being searched. They are brought up to date only when a value is wanted.

use fearless_simd::{Level, Simd, dispatch};
use komadai_core::shogi::{ByColor, Color, Piece, Position, Role};

use super::features::{self, Number};
use super::layers::{self, Lanes};
use super::network::{Network, kings};
use crate::board::{Board, Step};

/// What a move changes: each piece's number before it and after it.
#[derive(Clone, Copy, Default)]
struct Ply {
    moved: Option<[Number; 2]>,
    captured: Option<[Number; 2]>,
    /// Whose king has moved.
    king: Option<Color>,
    is_summed: ByColor<bool>,
}

pub struct Accumulators<'a> {
    network: &'a Network,
    level: Level,
    /// From the root, which no move leads to.
    plies: Vec<Ply>,
    /// Each side's sums at each ply.
    sums: ByColor<Vec<Lanes>>,
    inputs: Vec<Lanes>,
}

impl Network {
    /// The last layer's sum for the side to move, if `position` is possible and has both kings.
    pub fn sum(&self, position: &Position) -> Option<i32> {
        Accumulators::new(self).sum(&Board::at(&position.validated().ok()?))
    }
}

impl<'a> Accumulators<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self::at_level(network, Level::new())
    }

    pub(super) fn at_level(network: &'a Network, level: Level) -> Self {
        let inputs = vec![Lanes::default(); 2 * network.biases.len()];
        Self { network, level, plies: vec![Ply::default()], sums: ByColor::default(), inputs }
    }

    /// Notes a move, or a pass, that is about to be made on `board`.
    pub fn push(&mut self, board: &Board, step: Option<Step>) {
        let mut ply = Ply::default();
        if let Some(step) = step {
            let Piece { color, role } = step.piece();
            let before = match step.origin() {
                Some(from) => features::on_board(
                    Piece::new(color, if step.promotes() { role.unpromoted() } else { role }),
                    from,
                ),
                None => features::in_hand(color, role, board.in_hand(color, role) - 1),
            };
            ply.moved = Some([before, features::on_board(step.piece(), step.to())]);
            ply.captured = board.piece_at(step.to()).map(|victim| {
                let role = victim.role.unpromoted();
                [
                    features::on_board(victim, step.to()),
                    features::in_hand(color, role, board.in_hand(color, role)),
                ]
            });
            ply.king = (role == Role::King).then_some(color);
        }
        self.plies.push(ply);
    }

    pub fn pop(&mut self) {
        self.plies.pop();
    }

    /// The last layer's sum for the side to move on `board`, which the moves have led to. None without both kings.
    pub fn sum(&mut self, board: &Board) -> Option<i32> {
        let kings = kings(board)?;
        Some(dispatch!(self.level, simd => self.sum_with(simd, board, kings)))
    }

    #[inline(always)]
    fn sum_with<S: Simd>(&mut self, simd: S, board: &Board, kings: ByColor<usize>) -> i32 {
        for side in Color::ALL {
            self.bring_up_to_date(simd, board, side, kings[side]);
        }
        let width = self.network.biases.len();
        let start = (self.plies.len() - 1) * width;
        let sums = [board.turn(), !board.turn()].map(|side| &self.sums[side][start..][..width]);
        self.network.forward(simd, board, kings, sums, &mut self.inputs)
    }

    #[inline(always)]
    fn bring_up_to_date<S: Simd>(&mut self, simd: S, board: &Board, side: Color, king: usize) {
        let Self { network, plies, .. } = self;
        let features = network.shape.features;
        let width = network.biases.len();
        let all = &mut self.sums[side];
        if all.len() < plies.len() * width {
            all.resize(plies.len() * width, Lanes::default());
        }
        let last = plies.len() - 1;
        let starts_afresh = |ply: &Ply| features.follow_king() && ply.king == Some(side);
        let known = plies.iter().rposition(|ply| ply.is_summed[side] || starts_afresh(ply));
        let Some(known) = known.filter(|&known| plies[known].is_summed[side]) else {
            let sums = &mut all[last * width..][..width];
            sums.copy_from_slice(&network.biases);
            for number in features::numbers(board) {
                for &row in Rows::of(network, [number], side, king).as_slice() {
                    layers::add(simd, sums, network.row(row));
                }
            }
            plies[last].is_summed[side] = true;
            return;
        };
        for (at, ply) in plies.iter_mut().enumerate().skip(known + 1) {
            let (from, sums) = all[(at - 1) * width..][..2 * width].split_at_mut(width);
            let changes = || ply.moved.into_iter().chain(ply.captured);
            let removed = Rows::of(network, changes().map(|[before, _]| before), side, king);
            let added = Rows::of(network, changes().map(|[_, after]| after), side, king);
            // Each piece has as many rows after the move as before it.
            let mut pairs = added.as_slice().iter().zip(removed.as_slice());
            match pairs.next() {
                Some((&added, &removed)) => {
                    layers::exchange(simd, sums, from, network.row(added), network.row(removed))
                }
                None => sums.copy_from_slice(from),
            }
            for (&added, &removed) in pairs {
                layers::add(simd, sums, network.row(added));
                layers::subtract(simd, sums, network.row(removed));
            }
            ply.is_summed[side] = true;
        }
    }
}

/// The rows of a king and another piece, at most.
struct Rows {
    rows: [usize; 3],
    count: usize,
}

impl Rows {
    #[inline(always)]
    fn of(network: &Network, numbers: impl IntoIterator<Item = Number>, side: Color, king: usize) -> Self {
        let mut found = Self { rows: [0; 3], count: 0 };
        for number in numbers {
            network.shape.features.rows(number[side].into(), king, |row| {
                found.rows[found.count] = row;
                found.count += 1;
            });
        }
        found
    }

    fn as_slice(&self) -> &[usize] {
        &self.rows[..self.count]
    }
}
