//! The order in which moves are tried.

use std::cmp::Reverse;

use super::board::{Board, Checks, Kind, Step, each, has};
use super::cover::Cover;
use super::exchange::{gain, see_at_least, worth};
use super::history::{Contexts, HistoryTables};
use super::parameters::Parameters;

/// A move's promise above its [`Step::short`]. No two are equal, and none is 0.
type Ranked = u32;

#[inline(always)]
fn ranked(step: Step, promise: i32) -> Ranked {
    ((promise / 8 + (1 << 16)) as u32) << Step::SHORT_BITS | step.short()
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
}

impl MoveList {
    pub fn new() -> Self {
        Self { moves: [0; 1024], count: 0, ceiling: 0, deferred: Vec::new() }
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
    fn fill(&mut self, kind: Kind, guide: &Guide) {
        let Guide { board, checks, history, contexts, parameters } = *guide;
        let mut count = 0;
        let mut push = |step, promise| {
            self.moves[count % 1024] = ranked(step, promise);
            count += 1;
        };
        let capture = |step: Step| 8 * gain(board, step) + history.capture(step, board.cell(step.to()));
        match kind {
            Kind::Captures => board.generate(
                kind,
                #[inline(always)]
                |step, squares| {
                    for to in each(squares) {
                        push(step.onto(to), capture(step.onto(to)) - worth(step.landing()).min(1500));
                    }
                },
            ),
            Kind::Quiets => {
                let cover = Cover::of(board);
                board.generate(
                    kind,
                    #[inline(always)]
                    |step, squares| {
                        let (plain, [last, own, earlier]) = history.rows(step, contexts);
                        let piece = step.landing();
                        let stake = worth(piece).min(1500) + parameters.peril_base;
                        let is_escape = has(cover.perils(piece, false), step.source());
                        let perils = cover.perils(piece, !step.is_drop());
                        let base = i32::from(is_escape) * stake * parameters.escape_weight / 4
                            + i32::from(step.promotes()) * parameters.promotion_bonus
                            - i32::from(step.is_drop()) * parameters.drop_penalty;
                        let risk = stake * parameters.peril_weight / 4;
                        let checking = checks.squares(piece) & !perils;
                        for to in each(squares) {
                            let learnt =
                                2 * plain[to].get() + last[to].get() + own[to].get() + earlier[to].get();
                            let seen = i32::from(has(checking, to)) * parameters.check_bonus
                                - i32::from(has(perils, to)) * risk;
                            push(step.onto(to), base + learnt + seen);
                        }
                    },
                );
            }
            Kind::Evasions | Kind::All => board.generate(
                Kind::Evasions,
                #[inline(always)]
                |step, squares| {
                    for step in each(squares).map(|to| step.onto(to)) {
                        let promise = match board.is_capture(step) {
                            true => 200_000 + capture(step),
                            false => history.quiet(step, contexts),
                        };
                        push(step, promise);
                    }
                },
            ),
        }
        self.moves[count..][..BLOCK].fill(0);
        self.count = count;
        self.ceiling = Ranked::MAX;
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
                    list.fill(Kind::Evasions, guide);
                    self.stage = PickerStage::Rest;
                    0
                }
                PickerStage::Start => {
                    list.fill(Kind::Captures, guide);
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
                        list.fill(Kind::Quiets, guide);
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
