//! The best result so far for each position that an engine has analysed lately.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::shogi::Position;
use crate::usi::Thinking;

const MOST_POSITIONS: usize = 4_096;
/// Bounds the memory when each position has hundreds of lines.
const MOST_LINES: usize = 40_000;

/// A search with its own lines, or with an `earlier` search's until it is as deep.
pub fn with_earlier(live: Arc<Thinking>, earlier: Option<&Thinking>, multipv: Option<u32>) -> Arc<Thinking> {
    let depth = |thinking: &Thinking| thinking.lines.first().map(|line| line.depth);
    let Some(earlier) = earlier.filter(|earlier| depth(earlier) > depth(&live)) else { return live };
    let mut lines = earlier.lines.clone();
    let is_new = |moves: &[_]| earlier.lines.iter().all(|line| line.moves.first() != moves.first());
    lines.extend(live.lines.iter().skip(lines.len()).filter(|line| is_new(&line.moves)).cloned());
    lines.truncate(multipv.map_or(usize::MAX, |most| most as usize));
    Arc::new(Thinking { lines, ..Thinking::clone(&live) })
}

#[derive(Default)]
pub(super) struct BestResults {
    by_key: HashMap<u64, Arc<Thinking>>,
    oldest_first: VecDeque<u64>,
    lines: usize,
    /// A search of some moves only, or for a mate. It is shown, but says nothing of the position's worth.
    partial: Option<Arc<Thinking>>,
}

impl BestResults {
    pub fn get(&self, position: &Position) -> Option<Arc<Thinking>> {
        let candidates = self.partial.iter().chain(self.by_key.get(&position.key()));
        candidates.into_iter().find(|thinking| thinking.position == *position).cloned()
    }

    pub fn set_partial(&mut self, thinking: Option<Arc<Thinking>>) {
        self.partial = thinking;
    }

    /// Takes the `live` state of a search, and returns what is to be shown.
    pub fn offer(
        &mut self,
        live: Arc<Thinking>,
        earlier: Option<&Thinking>,
        multipv: Option<u32>,
    ) -> Arc<Thinking> {
        let best = with_earlier(live, earlier, multipv);
        self.insert(best.clone());
        best
    }

    /// Drops the result for `position` if `is_doubtful` says so.
    pub fn forget_if(&mut self, position: &Position, is_doubtful: impl FnOnce(&Thinking) -> bool) {
        let key = position.key();
        if let Some(old) = self.by_key.get(&key).filter(|old| is_doubtful(old)) {
            self.lines -= old.lines.len();
            self.by_key.remove(&key);
            self.oldest_first.retain(|&other| other != key);
        }
    }

    fn insert(&mut self, thinking: Arc<Thinking>) {
        let key = thinking.position.key();
        self.lines += thinking.lines.len();
        match self.by_key.insert(key, thinking) {
            Some(old) => self.lines -= old.lines.len(),
            None => self.oldest_first.push_back(key),
        }
        while (self.by_key.len() > MOST_POSITIONS || self.lines > MOST_LINES)
            && let Some(old) = self.oldest_first.pop_front().and_then(|key| self.by_key.remove(&key))
        {
            self.lines -= old.lines.len();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shogi::{Color, Role};
    use crate::usi::PvLine;

    fn at_depth(position: Position, depth: u32) -> Arc<Thinking> {
        let lines = vec![PvLine { depth: Some(depth), ..PvLine::default() }];
        Arc::new(Thinking { lines, depth: Some(depth), ..Thinking::new(position) })
    }

    #[test]
    fn earlier_lines_stay_until_the_new_search_is_as_deep() {
        let mut results = BestResults::default();
        let start = Position::start();
        let earlier = at_depth(start, 20);
        for (depth, shown) in [(3, 20), (21, 21)] {
            results.offer(at_depth(start, depth), Some(&earlier), None);
            let best = results.get(&start).unwrap();
            assert_eq!((best.depth, best.lines[0].depth), (Some(depth), Some(shown)));
        }
    }

    #[test]
    fn the_oldest_positions_are_forgotten() {
        let position = |number: usize| {
            let mut position = Position::empty();
            for (bit, (color, role)) in
                Color::ALL.iter().flat_map(|&color| Role::HAND.map(|role| (color, role))).enumerate()
            {
                position.set_in_hand(color, role, (number >> bit & 1) as u8);
            }
            position
        };
        let mut results = BestResults::default();
        for number in 0..=MOST_POSITIONS {
            drop(results.offer(at_depth(position(number), 1), None, None));
        }
        assert!(results.get(&position(0)).is_none() && results.get(&position(1)).is_some());
    }
}
