//! How a level errs as people do: it is drawn to forcing moves, and overlooks replies that are hard to see.

use komadai_core::shogi::Role;

use super::board::{Board, Step};
use super::path::Path;
use super::value::Value;

#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// How many of a hundred hard replies it overlooks.
    pub blindness: u32,
    /// Decides which those are, for the whole of one search.
    pub mood: u32,
}

/// How many files a move goes aside, and how many ranks forward; none for a drop.
fn stride(step: Step) -> Option<(usize, isize)> {
    let from = step.origin()?;
    let to = step.to();
    let ranks = (from % 9) as isize - (to % 9) as isize;
    Some(((from / 9).abs_diff(to / 9), step.piece().color.pick(ranks, -ranks)))
}

impl Habits {
    /// Whether the opponent's `step` goes unseen. A recapture does only from afar, and a plain step seldom.
    #[inline(always)]
    pub fn overlooks(self, path: &Path, step: Step) -> bool {
        self.blindness > 0 && !path.ply().is_multiple_of(2) && self.is_blind_to(path, step)
    }

    fn is_blind_to(self, path: &Path, step: Step) -> bool {
        let is_hard = stride(step)
            .is_none_or(|(files, ranks)| files > 1 || ranks < 0 || step.piece().role == Role::Knight);
        let chance = match path.last_step().is_some_and(|last| last.to() == step.to()) {
            true if stride(step).is_some_and(|(files, _)| files > 2) => self.blindness / 4,
            true => 0,
            false if is_hard => self.blindness,
            false => self.blindness / 4,
        };
        ((step.bits() ^ self.mood).wrapping_mul(0x9e37_79b1) >> 16) % 100 < chance
    }

    /// How much better than it is a move looks: captures, checks and promotions tempt, and retreats do not.
    pub fn temptation(self, board: &Board, step: Step) -> Value {
        let is_forcing = board.is_capture(step) || board.gives_check(step) || step.promotes();
        let is_retreat = stride(step).is_some_and(|(_, ranks)| ranks < 0);
        self.blindness as Value * (Value::from(is_forcing) - Value::from(is_retreat))
    }
}
