//! A network's sums along the line that is being searched. They are brought up to date only when a value is wanted.

use fearless_simd::{Level, Simd, dispatch};
use komadai_core::shogi::{ByColor, Color, Position, Role};

use super::features::{self, Features, Number};
use super::layers::{self, Lanes};
use super::network::{Network, Workspace, kings};
use crate::board::{Board, Cell, Step, each};

/// What a move changes.
#[derive(Clone, Copy, Default)]
struct Ply {
    /// The numbers, before and after, of the piece that moves and of any that it takes.
    changes: [[Number; 2]; 2],
    /// How many of those there are: none for a pass.
    count: u8,
    /// Whose king has moved.
    king: Option<Color>,
    is_summed: ByColor<bool>,
}

/// One side's sums for a position. Those of another with its king on the same square are soon had from them.
struct Landmark {
    board: Board,
    sums: Vec<Lanes>,
}

/// A network's first layer, which is looked into at every move.
#[derive(Clone, Copy)]
struct Transformer<'a> {
    features: Features,
    biases: &'a [Lanes],
    rows: &'a [Lanes],
}

impl<'a> Transformer<'a> {
    #[inline(always)]
    fn row(self, row: usize) -> &'a [Lanes] {
        &self.rows[row * self.biases.len()..][..self.biases.len()]
    }
}

pub struct Accumulators<'a> {
    network: &'a Network,
    transformer: Transformer<'a>,
    level: Level,
    /// From the root, which no move leads to.
    plies: Vec<Ply>,
    /// Each side's sums at each ply.
    sums: ByColor<Vec<Lanes>>,
    /// For each square of a side's king, the last position whose sums could not be had from the one before.
    landmarks: ByColor<Vec<Option<Box<Landmark>>>>,
    workspace: Workspace,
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
        Self {
            network,
            transformer: Transformer {
                features: network.shape.features,
                biases: &network.biases,
                rows: bytemuck::cast_slice(&network.rows),
            },
            level,
            plies: vec![Ply::default()],
            sums: ByColor::default(),
            landmarks: ByColor::from_fn(|_| (0..81).map(|_| None).collect()),
            workspace: Workspace::new(network.shape),
        }
    }

    /// Notes a move, or a pass, that is about to be made on `board`.
    #[inline(always)]
    pub fn push(&mut self, board: &Board, step: Option<Step>) {
        let Some(step) = step else { return self.plies.push(Ply::default()) };
        let mover = board.turn();
        let role = step.landing().role();
        let before = match step.origin() {
            Some(from) => features::on_board(board.cell(from), from),
            None => features::in_hand(mover, role, board.in_hand(mover, role) - 1),
        };
        // With no victim the second change is nonsense, and is not counted.
        let victim = board.cell(step.to());
        let taken = features::in_hand(mover, victim.in_hand(), board.in_hand(mover, victim.in_hand()));
        self.plies.push(Ply {
            changes: [
                [before, features::on_board(step.landing(), step.to())],
                [features::on_board(victim, step.to()), taken],
            ],
            count: 1 + u8::from(victim != Cell::EMPTY),
            king: (role == Role::King).then_some(mover),
            is_summed: ByColor::default(),
        });
    }

    #[inline(always)]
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
        self.bring_up_to_date(simd, board, Color::Black, kings.black);
        self.bring_up_to_date(simd, board, Color::White, kings.white);
        let width = self.network.biases.len();
        let start = (self.plies.len() - 1) * width;
        let sums = [&self.sums[board.turn()][start..][..width], &self.sums[!board.turn()][start..][..width]];
        self.network.forward(simd, board, kings, sums, &mut self.workspace)
    }

    #[inline(always)]
    fn bring_up_to_date<S: Simd>(&mut self, simd: S, board: &Board, side: Color, king: usize) {
        let (transformer, plies) = (self.transformer, &mut self.plies);
        let features = transformer.features;
        let width = transformer.biases.len();
        let all = &mut self.sums[side];
        if all.len() < plies.len() * width {
            all.resize(plies.len() * width, Lanes::default());
        }
        let last = plies.len() - 1;
        let starts_afresh = |ply: &Ply| features.follow_king() && ply.king == Some(side);
        let known = plies.iter().rposition(|ply| ply.is_summed[side] || starts_afresh(ply));
        let Some(known) = known.filter(|&known| plies[known].is_summed[side]) else {
            let landmark = &mut self.landmarks[side][king];
            let sums = simd.vectorize(
                #[inline(always)]
                || Landmark::move_to(landmark, simd, transformer, board, side, king),
            );
            all[last * width..][..width].copy_from_slice(sums);
            plies[last].is_summed[side] = true;
            return;
        };
        for (at, ply) in plies.iter_mut().enumerate().skip(known + 1) {
            let (from, sums) = all[(at - 1) * width..][..2 * width].split_at_mut(width);
            ply.is_summed[side] = true;
            let row = |change: usize, time: usize| {
                transformer.row(features.row(ply.changes[change][time][side].into(), king))
            };
            match ply.count {
                0 => sums.copy_from_slice(from),
                _ if ply.king.is_some() && !features.has_one_row_for_a_king() => {
                    sums.copy_from_slice(from);
                    for [before, after] in &ply.changes[..ply.count.into()] {
                        change(simd, transformer, sums, before[side], king, false);
                        change(simd, transformer, sums, after[side], king, true);
                    }
                }
                1 => layers::exchange(simd, sums, from, [row(0, 1)], [row(0, 0)]),
                _ => layers::exchange(simd, sums, from, [row(0, 1), row(1, 1)], [row(0, 0), row(1, 0)]),
            }
        }
    }
}

/// Adds the rows of the piece `number` to `sums`, or takes them out.
#[inline(always)]
fn change<S: Simd>(
    simd: S,
    transformer: Transformer,
    sums: &mut [Lanes],
    number: u16,
    king: usize,
    adds: bool,
) {
    for row in transformer.features.rows(number.into(), king).into_iter().flatten() {
        if adds {
            layers::add(simd, sums, transformer.row(row));
        } else {
            layers::subtract(simd, sums, transformer.row(row));
        }
    }
}

impl Landmark {
    /// The sums of `board`, which it keeps. All its boards must have the same pieces between them.
    #[inline(always)]
    fn move_to<'a, S: Simd>(
        landmark: &'a mut Option<Box<Self>>,
        simd: S,
        transformer: Transformer,
        board: &Board,
        side: Color,
        king: usize,
    ) -> &'a [Lanes] {
        let is_new = landmark.is_none();
        let Self { board: old, sums } = &mut **landmark
            .get_or_insert_with(|| Box::new(Self { board: *board, sums: transformer.biases.to_vec() }));
        if is_new {
            for number in features::numbers(board) {
                change(simd, transformer, sums, number[side], king, true);
            }
        }
        for (here, there, adds) in [(&*old, board, false), (board, &*old, true)] {
            for square in each(here.differences(there) & here.occupied()) {
                change(
                    simd,
                    transformer,
                    sums,
                    features::on_board(here.cell(square), square)[side],
                    king,
                    adds,
                );
            }
            for owner in Color::ALL {
                for role in here.hand(owner).roles() {
                    for others in there.in_hand(owner, role)..here.in_hand(owner, role) {
                        change(
                            simd,
                            transformer,
                            sums,
                            features::in_hand(owner, role, others)[side],
                            king,
                            adds,
                        );
                    }
                }
            }
        }
        *old = *board;
        sums
    }
}
