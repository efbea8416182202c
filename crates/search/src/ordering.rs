//! The order in which moves are tried, and what the search has learnt about which ones work.

use std::cmp::Reverse;

use super::board::{Board, Kind, Ranked, Step};
use super::cover::Cover;
use super::exchange::{gain, see_at_least, worth};

/// How often each quiet move has refuted a line, by the piece and the square that it moves to or is dropped on.
pub struct HistoryTable([i16; HistoryTable::SIZE]);

impl HistoryTable {
    const SIZE: usize = 2 * 14 * 2 * 81;
    const MOST: i32 = 8192;

    pub fn new() -> Self {
        Self([0; Self::SIZE])
    }

    #[inline]
    fn place(step: Step) -> usize {
        let piece = step.piece();
        let role = piece.role as usize + if step.origin().is_none() { 14 } else { 0 };
        (role * 2 + piece.color as usize) * 81 + step.to()
    }

    #[inline]
    pub fn score(&self, step: Step) -> i32 {
        2 * i32::from(self.0[Self::place(step)])
    }

    fn adjust(&mut self, step: Step, change: i32) {
        let score = &mut self.0[Self::place(step)];
        *score += (change - i32::from(*score) * change.abs() / Self::MOST) as i16;
    }

    /// Notes that the quiet move `best` refuted a line where the moves in `failed` did not.
    pub fn learn(&mut self, best: Step, failed: &[Step], bonus: i32) {
        self.adjust(best, bonus);
        for &step in failed.iter() {
            self.adjust(step, -bonus);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PickerStage {
    HashMove,
    Start,
    Captures,
    Quiets,
    Rest,
}

/// Hands out a position's moves, the likeliest first, and generates no more of them than it must.
/// They may be illegal.
pub struct Picker {
    stage: PickerStage,
    hash_move: Option<Step>,
    /// The best is last.
    waiting: Vec<Ranked>,
    /// Captures that lose material.
    deferred: Vec<Ranked>,
    /// Set this to be given captures alone from here on, unless in check.
    pub skip_quiets: bool,
}

impl Picker {
    pub fn new() -> Self {
        Self {
            stage: PickerStage::Rest,
            hash_move: None,
            waiting: Vec::new(),
            deferred: Vec::new(),
            skip_quiets: false,
        }
    }

    /// Starts on a new position, with the move from the hash table.
    pub fn reset(&mut self, hash_move: Option<Step>, skip_quiets: bool) {
        self.stage = PickerStage::HashMove;
        self.hash_move = hash_move;
        self.skip_quiets = skip_quiets;
        self.deferred.clear();
    }

    fn fill(&mut self, kind: Kind, board: &Board, history: &HistoryTable) {
        const CAPTURE: i32 = 1 << 20;
        board.generate(kind, &mut self.waiting);
        let cover = matches!(kind, Kind::Quiets).then(|| Cover::of(board));
        for (step, rank) in &mut self.waiting {
            *rank = match *step {
                step if !matches!(kind, Kind::Quiets) && board.is_capture(step) => {
                    CAPTURE + 8 * gain(board, step) - worth(step.piece().role)
                }
                step => {
                    let forcing = i32::from(step.promotes()) + i32::from(board.gives_check(step));
                    let drop = i32::from(step.origin().is_none());
                    let (safety, threat) = cover.as_ref().map_or((0, 0), |cover| cover.judge(board, step));
                    history.score(step) + 3000 * forcing - 200 * drop + 8 * safety + 6 * threat
                }
            };
        }
        self.waiting.sort_unstable_by_key(|&(_, rank)| rank);
    }

    pub fn next(&mut self, board: &Board, history: &HistoryTable) -> Option<Step> {
        loop {
            match self.stage {
                PickerStage::HashMove => {
                    self.stage = PickerStage::Start;
                    if self.hash_move.is_some() {
                        return self.hash_move;
                    }
                }
                PickerStage::Start if board.in_check() => {
                    self.fill(Kind::Evasions, board, history);
                    self.stage = PickerStage::Rest;
                }
                PickerStage::Start => {
                    self.fill(Kind::Captures, board, history);
                    self.stage = PickerStage::Captures;
                }
                PickerStage::Quiets if self.skip_quiets || self.waiting.is_empty() => {
                    std::mem::swap(&mut self.waiting, &mut self.deferred);
                    self.waiting.reverse();
                    self.stage = PickerStage::Rest;
                }
                stage => match self.waiting.pop() {
                    Some((step, _)) if Some(step) == self.hash_move => {}
                    Some(ranked)
                        if stage == PickerStage::Captures && !see_at_least(board, ranked.0, -100) =>
                    {
                        self.deferred.push(ranked);
                    }
                    Some((step, _)) => return Some(step),
                    None if stage == PickerStage::Rest => return None,
                    None => {
                        if !self.skip_quiets {
                            self.fill(Kind::Quiets, board, history);
                        }
                        self.stage = PickerStage::Quiets;
                    }
                },
            }
        }
    }
}

/// All legal moves, those that win the most first.
pub fn greediest_first(board: &Board) -> Vec<Step> {
    let mut steps = board.legal_steps();
    steps.sort_by_cached_key(|&step| Reverse(gain(board, step)));
    steps
}
