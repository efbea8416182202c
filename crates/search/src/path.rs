//! The positions of the game and of the line that is being searched, for telling repetitions.

use komadai_core::shogi::History;

use super::board::{Board, Hand, Step};

/// What a recurring arrangement of the board means for the side to move.
#[derive(Clone, Copy)]
pub enum Cycle {
    Draw,
    /// The other side has checked throughout, or has only lost pieces from its hand.
    Won,
    Lost,
}

#[derive(Clone, Copy)]
struct Visit {
    board: u64,
    hand: Hand,
    in_check: bool,
    /// The move that led here; none at the start and after a pass.
    step: Option<Step>,
}

#[derive(Clone)]
pub struct Path {
    visits: Vec<Visit>,
    /// The root's place in `visits`.
    root: usize,
    /// How many of the visits' boards have each ending of a key. Mostly it shows at once that a board is new.
    filter: Box<[u16; Self::FILTER]>,
}

impl Path {
    /// How much of the game is looked through for repetitions.
    const MEMORY: usize = 1024;
    const FILTER: usize = 4096;

    /// The path to the last position of `game`, and that position.
    pub fn through(game: &History) -> (Self, Board) {
        let (forgotten, recent) = game.moves().split_at(game.moves().len().saturating_sub(Self::MEMORY));
        let mut board = Board::at(&forgotten.iter().fold(*game.start(), |position, &mv| position.after(mv)));
        let mut path = Self { visits: Vec::new(), root: recent.len(), filter: Box::new([0; Self::FILTER]) };
        path.push(&board, None);
        for &mv in recent {
            let step = board.step(mv);
            board.play(step);
            path.push(&board, Some(step));
        }
        (path, board)
    }

    /// The distance from the root.
    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.visits.len() - 1 - self.root
    }

    /// None after a pass.
    #[inline(always)]
    pub fn last_step(&self) -> Option<Step> {
        self.visits.last()?.step
    }

    /// Adds the position that `step`, or a pass, has led to.
    #[inline(always)]
    pub fn push(&mut self, board: &Board, step: Option<Step>) {
        let key = board.board_key();
        self.filter[key as usize % Self::FILTER] += 1;
        self.visits.push(Visit {
            board: key,
            hand: board.hand(board.turn()),
            in_check: board.in_check(),
            step,
        });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some(visit) = self.visits.pop() {
            self.filter[visit.board as usize % Self::FILTER] -= 1;
        }
    }

    /// Whether play has come round in a circle. Within the search once is enough, since what is best once
    /// is best again. A position of the game itself counts at its third occurrence, and as a win for the
    /// side at the root only at its fourth, since until then the other side can still vary.
    #[inline(always)]
    pub fn cycle(&self) -> Option<Cycle> {
        let now = self.visits.last()?;
        if self.filter[now.board as usize % Self::FILTER] > 1 { self.find_cycle() } else { None }
    }

    #[inline(never)]
    fn find_cycle(&self) -> Option<Cycle> {
        let last = self.visits.len() - 1;
        let now = self.visits[last];
        let mut checked = true;
        let mut checking = true;
        let mut occurrences = 1;
        for distance in (2..=last).step_by(2) {
            let at = last - distance;
            let then = &self.visits[at];
            let reply = &self.visits[at + 1];
            let next = &self.visits[at + 2];
            reply.step.and(next.step)?;
            checked &= next.in_check;
            checking &= reply.in_check;
            if then.board != now.board {
                continue;
            }
            if then.hand == now.hand {
                occurrences += 1;
                let (cycle, root_wins) = match (checked, checking) {
                    (true, _) => (Cycle::Won, self.ply().is_multiple_of(2)),
                    (_, true) => (Cycle::Lost, !self.ply().is_multiple_of(2)),
                    _ => (Cycle::Draw, false),
                };
                if at >= self.root || occurrences >= 3 + u32::from(root_wins) {
                    return Some(cycle);
                }
            } else if at >= self.root && now.hand.covers(then.hand) {
                return Some(Cycle::Won);
            } else if at >= self.root && then.hand.covers(now.hand) {
                return Some(Cycle::Lost);
            }
        }
        None
    }
}
