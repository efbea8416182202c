//! What the solver knows of positions. A result holds for every hand that covers the one it needs, so all
//! the entries of one board lie together.

use fearless_simd::Level;

use crate::board::Hand;
use crate::cpu::prefetch;

pub const ATTACKER: usize = 0;
pub const DEFENDER: usize = 1;
pub const IMPOSSIBLE: u32 = u32::MAX;

/// A number of plies. After a futile interposition, the attacker has -1 left.
pub type Plies = i16;
pub const UNLIMITED: Plies = 30_000;

#[derive(Clone, Copy, Default)]
pub struct Proof {
    /// The proof and disproof numbers: about how many positions each side must still settle to win.
    pub costs: [u32; 2],
    /// What the winner needs in hand. While it is open, the attacker's hand.
    pub hand: Hand,
    /// There is a mate within this many plies; or, if the defender wins, there is none.
    pub plies: Plies,
    /// While it is open, the least distance from the root at which it was met. For a defence that rests on
    /// repeating a position of the present line, the distance of that position.
    pub depth: u16,
    /// While it is open, whether it has been disproved on some line by such a repetition.
    pub has_looped: bool,
}

impl Proof {
    pub const NO_DEPTH: u16 = u16::MAX;

    pub fn open(costs: [u32; 2]) -> Self {
        Self { costs, depth: Self::NO_DEPTH, ..Self::default() }
    }

    pub fn won(winner: usize, plies: Plies, hand: Hand) -> Self {
        let costs = if winner == ATTACKER { [0, IMPOSSIBLE] } else { [IMPOSSIBLE, 0] };
        Self { plies, hand, ..Self::open(costs) }
    }

    pub fn is_won_by(&self, side: usize) -> bool {
        self.costs[side] == 0
    }

    pub fn is_open(&self) -> bool {
        !self.is_won_by(ATTACKER) && !self.is_won_by(DEFENDER)
    }

    /// Whether it decides a search within `limit` plies, with these hands.
    fn settles(&self, hands: [Hand; 2], limit: Plies) -> bool {
        self.is_won_by(ATTACKER) && self.plies <= limit && hands[ATTACKER].covers(self.hand)
            || self.is_won_by(DEFENDER) && self.plies >= limit && hands[DEFENDER].covers(self.hand)
    }
}

pub struct ProofTable {
    /// Sixteen bits of each slot's key, never zero unless it is empty: a miss touches only these.
    tags: Vec<u16>,
    slots: Vec<Slot>,
    used: usize,
    most: usize,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The low bits hold the logarithm of the work that it saves.
    key: u64,
    proof: Proof,
}

const WORK: u64 = 63;

fn tag(key: u64) -> u16 {
    (key >> 6) as u16 | 1
}

impl ProofTable {
    /// It starts small, and stays within `megabytes` even while it is rebuilt.
    pub fn new(megabytes: usize) -> Self {
        let most = (megabytes.max(1) << 20) / (size_of::<Slot>() + size_of::<u16>()) * 2 / 3;
        let mut size = most;
        while size > 4096 {
            size /= 4;
        }
        Self::with_size(size, most)
    }

    fn with_size(size: usize, most: usize) -> Self {
        Self { tags: vec![0; size], slots: vec![Slot::default(); size], used: 0, most }
    }

    fn home(&self, key: u64) -> usize {
        (((key >> 32) * self.tags.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, level: Level, key: u64) {
        prefetch(level, &self.tags[self.home(key)]);
    }

    /// The first place from `at` on that is empty or belongs to `key`.
    fn seek(&self, key: u64, mut at: usize) -> usize {
        loop {
            at = if at == self.tags.len() { 0 } else { at };
            if self.tags[at] == 0 || self.tags[at] == tag(key) && self.slots[at].key ^ key <= WORK {
                return at;
            }
            at += 1;
        }
    }

    /// The shortest mate known within `limit`, or a proof that there is none, or else the costs so far.
    pub fn get(&self, key: u64, hands: [Hand; 2], limit: Plies) -> Option<Proof> {
        let mut at = self.seek(key, self.home(key));
        let mut best = None::<&Proof>;
        while self.tags[at] != 0 {
            let known = &self.slots[at].proof;
            if known.settles(hands, limit) {
                if best.is_none_or(|best| best.is_open() || known.plies < best.plies) {
                    best = Some(known);
                }
                if known.is_won_by(DEFENDER) {
                    break;
                }
            } else if best.is_none() && known.hand == hands[ATTACKER] && known.is_open() {
                best = Some(known);
            }
            at = self.seek(key, at + 1);
        }
        best.copied()
    }

    /// Stores `new` over the position's open entry, or over one that says less.
    pub fn put(&mut self, key: u64, attackers_hand: Hand, mut new: Proof, nodes: u64) {
        let mut at = self.seek(key, self.home(key));
        let mut work = u64::from((nodes + 1).ilog2());
        while self.tags[at] != 0 {
            let old = &self.slots[at].proof;
            let is_replaced = if old.is_open() {
                old.hand == attackers_hand
            } else {
                old.costs == new.costs && new.settles([old.hand; 2], old.plies)
            };
            if is_replaced {
                if new.is_open() {
                    (new.depth, new.has_looped) = (new.depth.min(old.depth), new.has_looped | old.has_looped);
                }
                work = work.max(self.slots[at].key & WORK);
                break;
            }
            at = self.seek(key, at + 1);
        }
        self.used += usize::from(self.tags[at] == 0);
        self.tags[at] = tag(key);
        self.slots[at] = Slot { key: key & !WORK | work, proof: new };
        if self.used * 2 > self.tags.len() {
            self.make_room();
        }
    }

    /// Grows; or, at its full size, forgets the half that took the least work.
    fn make_room(&mut self) {
        let held = self.slots.iter().zip(&self.tags).filter(|&(_, &tag)| tag != 0);
        let mut kept = Vec::with_capacity(self.used);
        kept.extend(held.map(|(&slot, _)| slot));
        let size = (self.tags.len() * 4).min(self.most);
        if size < self.tags.len() * 2 {
            kept.select_nth_unstable_by_key(self.used / 2, |slot: &Slot| std::cmp::Reverse(slot.key & WORK));
            kept.truncate(self.used / 2);
            self.tags.fill(0);
        } else {
            self.slots = Vec::new();
            *self = Self::with_size(size, self.most);
        }
        self.used = kept.len();
        for slot in kept {
            let mut at = self.home(slot.key);
            while self.tags[at] != 0 {
                at = (at + 1) % self.tags.len();
            }
            self.tags[at] = tag(slot.key);
            self.slots[at] = slot;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_keeps_its_size_and_what_took_most_work() {
        let mut table = ProofTable::new(1);
        let mut random = fastrand::Rng::with_seed(1);
        let hand = Hand::default();
        table.put(1 << 40, hand, Proof::won(ATTACKER, 5, hand), 1000);
        for _ in 0..50_000 {
            table.put(random.u64(..), hand, Proof::open([1, 1]), 1);
        }
        assert!(table.slots.len() * size_of::<Slot>() < 1 << 20);
        assert_eq!([3, 5].map(|limit| table.get(1 << 40, [hand; 2], limit).is_some()), [false, true]);
    }
}
