//! The order in which moves are tried.

use std::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16, i32x8, u32x8};

use super::board::{Batches, Board, Checks, Kind, Squares, Step, each, has, tabulate};
use super::cover::Cover;
use super::exchange::{gain, see_at_least, worth};
use super::history::{Contexts, HistoryTables, Row};
use super::parameters::Parameters;

/// A move's promise above its [`Step::short`]. No two are equal, and 0 is no move.
type Ranked = u32;

#[inline(always)]
fn ranked(step: Step, promise: i32) -> Ranked {
    (((promise >> 3) + (1 << 16)) as u32) << Step::SHORT_BITS | step.short()
}

/// How many are compared at a stroke.
const BLOCK: usize = 8;

/// Room for the moves of one position. They are never sorted: most positions need only their first few.
pub struct MoveList {
    moves: [Ranked; 1024],
    count: usize,
    /// The last that was handed out.
    ceiling: Ranked,
    /// Captures that lose material.
    deferred: Vec<Step>,
    batches: Batches,
    level: Level,
}

impl MoveList {
    pub fn new() -> Self {
        Self {
            moves: [0; 1024],
            count: 0,
            ceiling: 0,
            deferred: Vec::new(),
            batches: Batches::default(),
            level: Level::new(),
        }
    }

    /// The best that has not been handed out, or 0.
    #[inline(always)]
    fn best<S: Simd>(&self, simd: S) -> Ranked {
        // Counted round from the ceiling, those below it come out highest.
        let ceiling = u32x8::splat(simd, self.ceiling);
        let mut highest = u32x8::splat(simd, 0);
        for block in &self.moves.as_chunks::<BLOCK>().0[..self.count / BLOCK + 1] {
            highest = highest.max(u32x8::load_array_ref(simd, block) - ceiling);
        }
        highest.reduce_max().wrapping_add(self.ceiling)
    }

    #[inline(always)]
    fn take_above(&mut self, floor: Ranked, board: &Board) -> Option<Step> {
        let best = match self.count {
            // A wide load just after narrow stores would wait for them.
            ..BLOCK => self.moves[..self.count]
                .iter()
                .map(|&ranked| if ranked < self.ceiling { ranked } else { 0 })
                .fold(0, u32::max),
            _ => dispatch!(self.level, simd => self.best(simd)),
        };
        self.ceiling = Some(best).filter(|&best| best > floor)?;
        Some(board.step_from_short(self.ceiling % (1 << Step::SHORT_BITS)))
    }

    #[inline(always)]
    fn close(&mut self, count: usize) {
        self.moves[count..][..BLOCK].fill(0);
        self.count = count;
        self.ceiling = Ranked::MAX;
    }

    /// With the captures, or in check with all moves.
    #[inline(always)]
    fn fill_with_forcing(&mut self, kind: Kind, &Guide { board, history, contexts, .. }: &Guide) {
        board.generate(kind, &mut self.batches);
        let mut count = 0;
        for (step, squares) in self.batches.iter() {
            for to in each(squares) {
                let step = step.onto(to);
                let promise = if kind == Kind::Captures || board.is_capture(step) {
                    200_000 + 8 * gain(board, step) + history.capture(step, board.cell(to))
                        - worth(step.landing()).min(1500)
                } else {
                    history.quiet(step, contexts)
                };
                self.moves[count % 1024] = ranked(step, promise);
                count += 1;
            }
        }
        self.close(count);
    }

    #[inline(always)]
    fn fill_with_quiets<S: Simd>(
        &mut self,
        simd: S,
        &Guide { board, checks, history, contexts, parameters }: &Guide,
    ) {
        board.generate(Kind::Quiets, &mut self.batches);
        let cover = Cover::of(board);
        let in_sight = checks.in_sight();
        let mut count = 0;
        for (step, squares) in self.batches.iter() {
            let (plain, [last, own, earlier]) = history.rows(step, contexts);
            let piece = step.landing();
            let stake = worth(piece).min(1500) + parameters.peril_base;
            let is_escape = has(cover.perils(piece, false), step.source());
            let perils = cover.perils(piece, !step.is_drop());
            let base = i32::from(is_escape) * stake * parameters.escape_weight / 4
                + i32::from(step.promotes()) * parameters.promotion_bonus
                - i32::from(step.is_drop()) * parameters.drop_penalty;
            let risk = stake * parameters.peril_weight / 4;
            let checking = checks.posts(piece) & in_sight & !perils;
            let bonus = parameters.check_bonus;
            if !step.is_drop() {
                for to in each(squares) {
                    let learnt = 2 * plain[to].get() + last[to].get() + own[to].get() + earlier[to].get();
                    let seen = bonus * i32::from(has(checking, to)) - risk * i32::from(has(perils, to));
                    self.moves[count % 1024] = ranked(step.onto(to), base + learnt + seen);
                    count += 1;
                }
                continue;
            }
            // A piece can be dropped on half the board. It is quicker to rank all squares, 16 at a stroke.
            let mut short = i32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]) + step.short() as i32;
            for (at, blocks) in self.moves[count..][..96].as_chunks_mut::<16>().0.iter_mut().enumerate() {
                let mut promise = i16x16::splat(simd, (base >> 3) as i16) + (lanes(simd, plain, at) >> 2);
                for row in [last, own, earlier] {
                    promise += lanes(simd, row, at) >> 3;
                }
                promise += members(simd, checking, at) & (bonus >> 3) as i16;
                promise -= members(simd, perils, at) & (risk >> 3) as i16;
                let (promises, members) = (promise.widen(), members(simd, squares, at).widen());
                let (low, high) = blocks.split_at_mut(BLOCK);
                for (promise, members, block) in [(promises.0, members.0, low), (promises.1, members.1, high)]
                {
                    let ranks: u32x8<S> =
                        (((promise + (1 << 16)) << Step::SHORT_BITS | short) & members).bitcast();
                    ranks.store_slice(block);
                    short += BLOCK as i32;
                }
            }
            count += 81;
        }
        self.close(count);
    }
}

/// The `at`th 16 tallies of a row.
#[inline(always)]
fn lanes<S: Simd, const MOST: i32>(simd: S, row: &Row<MOST>, at: usize) -> i16x16<S> {
    i16x16::from_slice(simd, bytemuck::cast_slice(&row[16 * at..][..16]))
}

/// For each of the `at`th 16 squares, all bits if it is among `squares`, and else none.
#[inline(always)]
fn members<S: Simd>(simd: S, squares: Squares, at: usize) -> i16x16<S> {
    const BITS: [i16; 16] = tabulate!(lane < 16, 0 => 1 << lane);
    let bits = i16x16::load_array_ref(simd, &BITS);
    (bits & (squares >> (16 * at)) as i16).simd_eq(bits).to_vector()
}

/// What the order is judged by.
#[derive(Clone, Copy)]
pub struct Guide<'a> {
    pub board: &'a Board,
    pub checks: &'a Checks,
    pub history: &'a HistoryTables,
    pub contexts: Contexts,
    pub parameters: &'a Parameters,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PickerStage {
    HashMove,
    Start,
    GoodCaptures,
    GoodQuiets,
    BadCaptures(usize),
    BadQuiets,
    /// Evasions, or captures alone.
    Rest,
}

/// Hands out a position's moves, the likeliest first, and generates no more of them than it must.
/// They may be illegal.
pub struct Picker {
    stage: PickerStage,
    hash_move: Option<Step>,
    only_captures: bool,
    /// Set this to be given captures alone from here on, unless in check.
    pub skip_quiets: bool,
}

impl Picker {
    #[inline(always)]
    pub fn new(hash_move: Option<Step>) -> Self {
        Self { stage: PickerStage::HashMove, hash_move, only_captures: false, skip_quiets: false }
    }

    /// The hash move and then the captures, sound or not; in check, all moves.
    #[inline(always)]
    pub fn of_captures(hash_move: Option<Step>) -> Self {
        Self { only_captures: true, ..Self::new(hash_move) }
    }

    #[inline(always)]
    pub fn next(&mut self, list: &mut MoveList, guide: &Guide) -> Option<Step> {
        let board = guide.board;
        loop {
            let floor = match self.stage {
                PickerStage::HashMove => {
                    self.stage = PickerStage::Start;
                    if self.hash_move.is_some() {
                        return self.hash_move;
                    }
                    continue;
                }
                PickerStage::Start if board.in_check() => {
                    list.fill_with_forcing(Kind::Evasions, guide);
                    self.stage = PickerStage::Rest;
                    0
                }
                PickerStage::Start => {
                    list.fill_with_forcing(Kind::Captures, guide);
                    list.deferred.clear();
                    self.stage =
                        if self.only_captures { PickerStage::Rest } else { PickerStage::GoodCaptures };
                    0
                }
                PickerStage::BadCaptures(next) if next < list.deferred.len() => {
                    self.stage = PickerStage::BadCaptures(next + 1);
                    return Some(list.deferred[next]);
                }
                PickerStage::BadCaptures(_) | PickerStage::BadQuiets if self.skip_quiets => return None,
                PickerStage::BadCaptures(_) => {
                    self.stage = PickerStage::BadQuiets;
                    0
                }
                PickerStage::GoodQuiets if self.skip_quiets => {
                    self.stage = PickerStage::BadCaptures(0);
                    continue;
                }
                PickerStage::GoodQuiets => {
                    (((1 << 16) - guide.parameters.bad_quiet_margin / 8) as u32) << Step::SHORT_BITS
                }
                PickerStage::GoodCaptures | PickerStage::BadQuiets | PickerStage::Rest => 0,
            };
            match (list.take_above(floor, board), self.stage) {
                (Some(step), _) if Some(step) == self.hash_move => {}
                (Some(step), PickerStage::GoodCaptures) if !is_sound(step, guide) => list.deferred.push(step),
                (Some(step), _) => return Some(step),
                (None, PickerStage::GoodCaptures) => {
                    if !self.skip_quiets {
                        dispatch!(list.level, simd => list.fill_with_quiets(simd, guide));
                    }
                    self.stage = PickerStage::GoodQuiets;
                }
                (None, PickerStage::GoodQuiets) => self.stage = PickerStage::BadCaptures(0),
                (None, _) => return None,
            }
        }
    }
}

/// A capture that has often worked may lose a little.
#[inline(always)]
fn is_sound(capture: Step, Guide { board, history, parameters, .. }: &Guide) -> bool {
    let victim = board.cell(capture.to());
    let allowance =
        worth(victim) * parameters.sound_capture_share / 100 + history.capture(capture, victim) / 16;
    see_at_least(board, capture, -allowance)
}

/// All legal moves, those that win the most first.
pub fn greediest_first(board: &Board) -> Vec<Step> {
    let mut steps = board.legal_steps();
    steps.sort_by_cached_key(|&step| Reverse(gain(board, step)));
    steps
}
