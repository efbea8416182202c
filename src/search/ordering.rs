//! The order in which moves are tried, and what the search has learnt about which ones work.

use std::cmp::Reverse;

use super::board::{Board, Kind, Ranked, Step};
use super::exchange::{gain, wins_at_least, worth};
use super::value::MAX_PLY;

/// A number for a piece and the square that it moves to, or is dropped on.
fn landing(step: Step) -> usize {
    let piece = step.piece();
    let role = piece.role as usize + if step.origin().is_none() { 14 } else { 0 };
    (role * 2 + piece.color as usize) * 81 + step.to()
}

/// How often quiet moves have refuted a line: anywhere, and as the sequel to each of the last two moves.
pub struct Experience {
    merits: Vec<i16>,
    killers: Vec<[Option<Step>; 2]>,
}

/// Where the merits of the moves in one position begin.
#[derive(Clone, Copy)]
pub struct Context([usize; 3]);

impl Context {
    pub fn of(board: &Board) -> Self {
        // The rows overlap here and there, which costs less than a table of all pairs would.
        let row = |step: Step| (landing(step) + 1).wrapping_mul(0x9e37_79b1) >> 8;
        let after = |plies| board.recent_step(plies).map_or(Experience::SIZE / 4 * (plies + 1), row);
        Self([0, after(0), after(1)])
    }

    fn places(self, step: Step) -> [usize; 3] {
        let landing = landing(step);
        let place = |row: usize| (row + landing) % Experience::SIZE;
        [place(self.0[0]), place(self.0[1]), place(self.0[2])]
    }
}

impl Experience {
    const SIZE: usize = 1 << 20;
    const MOST: i32 = 8192;

    pub fn new() -> Self {
        Self { merits: vec![0; Self::SIZE], killers: vec![[None; 2]; MAX_PLY + 1] }
    }

    pub fn merit(&self, context: Context, step: Step) -> i32 {
        let [anywhere, reply, sequel] = context.places(step);
        i32::from(self.merits[anywhere]) + i32::from(self.merits[reply]) + i32::from(self.merits[sequel])
    }

    fn adjust(&mut self, context: Context, step: Step, change: i32) {
        for place in context.places(step) {
            let merit = &mut self.merits[place];
            *merit += (change - i32::from(*merit) * change.abs() / Self::MOST) as i16;
        }
    }

    /// Notes that the quiet move `best` refuted a line where the moves in `failed` did not.
    pub fn learn(&mut self, board: &Board, best: Step, failed: &[Step], depth: i32) {
        let (context, bonus) = (Context::of(board), (140 * depth - 60).min(1400));
        self.adjust(context, best, bonus);
        for &step in failed {
            self.adjust(context, step, -bonus);
        }
        let killers = &mut self.killers[board.ply()];
        if killers[0] != Some(best) {
            *killers = [Some(best), killers[0]];
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Remembered,
    Start,
    Captures,
    Quiets,
    Rest,
}

/// Hands out a position's moves, the likeliest first, and generates no more of them than it must.
/// They may be illegal.
pub struct Picker {
    stage: Stage,
    remembered: Option<Step>,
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
            stage: Stage::Rest,
            remembered: None,
            waiting: Vec::new(),
            deferred: Vec::new(),
            skip_quiets: false,
        }
    }

    /// Starts on a new position, with the move from the hash table.
    pub fn reset(&mut self, remembered: Option<Step>, skip_quiets: bool) {
        (self.stage, self.remembered, self.skip_quiets) = (Stage::Remembered, remembered, skip_quiets);
        self.deferred.clear();
    }

    fn fill(&mut self, kind: Kind, board: &Board, experience: &Experience) {
        const KILLER: i32 = 1 << 16;
        const CAPTURE: i32 = 1 << 20;
        board.generate(kind, &mut self.waiting);
        let (context, killers) = (Context::of(board), experience.killers[board.ply()]);
        for (step, rank) in &mut self.waiting {
            *rank = match *step {
                step if !matches!(kind, Kind::Quiets) && board.is_capture(step) => {
                    CAPTURE + 8 * gain(board, step) - worth(step.piece().role)
                }
                step if killers[0] == Some(step) => KILLER + 1,
                step if killers[1] == Some(step) => KILLER,
                step => {
                    let forcing = i32::from(step.promotes()) + i32::from(board.gives_check(step));
                    let drop = i32::from(step.origin().is_none());
                    experience.merit(context, step) + 3000 * forcing - 200 * drop
                }
            };
        }
        self.waiting.sort_unstable_by_key(|&(_, rank)| rank);
    }

    pub fn next(&mut self, board: &Board, experience: &Experience) -> Option<Step> {
        loop {
            match self.stage {
                Stage::Remembered => {
                    self.stage = Stage::Start;
                    if self.remembered.is_some() {
                        return self.remembered;
                    }
                }
                Stage::Start if board.in_check() => {
                    self.fill(Kind::Evasions, board, experience);
                    self.stage = Stage::Rest;
                }
                Stage::Start => {
                    self.fill(Kind::Captures, board, experience);
                    self.stage = Stage::Captures;
                }
                Stage::Quiets if self.skip_quiets || self.waiting.is_empty() => {
                    std::mem::swap(&mut self.waiting, &mut self.deferred);
                    self.waiting.reverse();
                    self.stage = Stage::Rest;
                }
                stage => match self.waiting.pop() {
                    Some((step, _)) if Some(step) == self.remembered => {}
                    Some(ranked) if stage == Stage::Captures && !wins_at_least(board, ranked.0, -100) => {
                        self.deferred.push(ranked);
                    }
                    Some((step, _)) => return Some(step),
                    None if stage == Stage::Rest => return None,
                    None => {
                        if !self.skip_quiets {
                            self.fill(Kind::Quiets, board, experience);
                        }
                        self.stage = Stage::Quiets;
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
