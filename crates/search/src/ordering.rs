//! The order in which moves are tried.

use std::cmp::Reverse;

use komadai_core::shogi::Role;

use super::board::{Batches, Board, Checks, Kind, Step, each, has};
use super::cover::Cover;
use super::exchange::{gain, see_at_least, worth};
use super::history::{Contexts, HistoryTables};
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
}

impl MoveList {
    pub fn new() -> Self {
        Self { moves: [0; 1024], count: 0, ceiling: 0, deferred: Vec::new(), batches: Batches::default() }
    }

    /// The best that has not been handed out, or 0.
    #[inline(always)]
    fn best(&self) -> Ranked {
        // Counted round from the ceiling, those below it come out highest.
        let mut highest = [0; BLOCK];
        for block in &self.moves.as_chunks::<BLOCK>().0[..self.count / BLOCK + 1] {
            for (highest, &ranked) in highest.iter_mut().zip(block) {
                *highest = ranked.wrapping_sub(self.ceiling).max(*highest);
            }
        }
        highest.into_iter().fold(0, u32::max).wrapping_add(self.ceiling)
    }

    #[inline(always)]
    fn take_above(&mut self, floor: Ranked, board: &Board) -> Option<Step> {
        self.ceiling = Some(self.best()).filter(|&best| best > floor)?;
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
    fn fill_with_quiets(&mut self, &Guide { board, checks, history, contexts, parameters }: &Guide) {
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
            let rank = |to: usize, checks: bool, is_in_peril: bool| {
                let learnt = 2 * plain[to].get() + last[to].get() + own[to].get() + earlier[to].get();
                let seen = if checks { parameters.check_bonus } else { 0 } - if is_in_peril { risk } else { 0 };
                ranked(step.onto(to), base + learnt + seen)
            };
            if !step.is_drop() || piece.role() == Role::Pawn {
                for to in each(squares) {
                    self.moves[count % 1024] = rank(to, has(checking, to), has(perils, to));
                    count += 1;
                }
                continue;
            }
            // A piece can be dropped on half the board. It is quicker to rank all squares, a block at a stroke.
            let [squares, checking, perils] = [squares.to_le_bytes(), checking.to_le_bytes(), perils.to_le_bytes()];
            let blocks = self.moves[count..][..88].as_chunks_mut::<BLOCK>().0;
            for (at, block) in blocks.iter_mut().enumerate() {
                let [squares, checking, perils] = [squares[at] as u32, checking[at] as u32, perils[at] as u32];
                let mut ranks = [0; BLOCK];
                for (lane, ranked) in ranks.iter_mut().enumerate() {
                    let bit = 1 << lane;
                    let rank = rank(at * BLOCK + lane, checking & bit != 0, perils & bit != 0);
                    *ranked = if squares & bit != 0 { rank } else { 0 };
                }
                *block = ranks;
            }
            count += 81;
        }
        self.close(count);
    }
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
                        list.fill_with_quiets(guide);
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
