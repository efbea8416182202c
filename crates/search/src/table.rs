//! The hash table: what earlier searches found out about a position.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::Level;
use komadai_core::shogi::Bound;

use super::board::Step;
use super::cpu::prefetch;
use super::pages::Pages;
use super::value::{Value, is_decisive};

#[derive(Clone, Copy)]
pub struct TableEntry {
    pub step: Option<Step>,
    pub value: Value,
    /// For the side to move. None if the position was only evaluated.
    pub bound: Option<Bound>,
    /// Before any correction.
    pub evaluation: Value,
    pub depth: i32,
    /// Whether the position has been on a principal variation.
    pub was_on_pv: bool,
}

impl TableEntry {
    /// Whether the value tells on which side of `beta` the position's lies.
    #[inline(always)]
    pub fn settles(&self, beta: Value) -> bool {
        let useless = if self.value >= beta { Bound::Upper } else { Bound::Lower };
        self.bound.is_some_and(|bound| bound != useless)
    }

    /// Whether the position is worth at least the value.
    #[inline(always)]
    pub fn is_floor(&self) -> bool {
        matches!(self.bound, Some(Bound::Exact | Bound::Lower))
    }
}

const BOUNDS: [Option<Bound>; 4] = [Some(Bound::Exact), Some(Bound::Lower), Some(Bound::Upper), None];

/// Half the key, the move, value and evaluation, and depth, bound and generation.
type Slot = [u32; 4];

/// A slot that threads share without a lock. The key is mixed with the other word, so a slot that two
/// have half written each belongs to no position.
type Shared = [AtomicU64; 2];

#[inline(always)]
fn load(shared: &Shared) -> Slot {
    let [first, second] = [shared[0].load(Relaxed), shared[1].load(Relaxed)];
    let values = second as u32;
    let rest = (second >> 32) as u32;
    [first as u32 ^ values ^ rest, (first >> 32) as u32, values, rest]
}

#[inline(always)]
fn store(shared: &Shared, [key, step, values, rest]: Slot) {
    shared[0].store(u64::from(key ^ values ^ rest) | u64::from(step) << 32, Relaxed);
    shared[1].store(u64::from(values) | u64::from(rest) << 32, Relaxed);
}

pub struct Table {
    buckets: Pages<[Shared; 2]>,
    megabytes: usize,
    /// The number of the present search.
    generation: u16,
    /// Entries from searches up to this one count as empty.
    forgotten: u16,
}

/// A win is stored by its distance from the position, and used by its distance from the root.
#[inline(always)]
fn nearer(value: Value, plies: Value) -> Value {
    if is_decisive(value) { value + value.signum() * plies } else { value }
}

fn generation(slot: &Slot) -> u16 {
    (slot[3] >> 16) as u16
}

fn depth(slot: &Slot) -> i32 {
    (slot[3] & 0xff) as i32
}

impl Table {
    pub fn new(megabytes: usize) -> Self {
        let buckets = Pages::zeroed(megabytes.max(1) * ((1 << 20) / size_of::<[Shared; 2]>()));
        Self { buckets, megabytes, generation: 0, forgotten: 0 }
    }

    pub fn begin_search(&mut self, megabytes: usize) {
        if megabytes != self.megabytes || self.generation == u16::MAX {
            *self = Self::new(megabytes);
        }
        self.generation += 1;
    }

    /// Empties the table without touching it, which would take time off the clock.
    pub fn clear(&mut self) {
        self.forgotten = self.generation;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Shared; 2] {
        &self.buckets[(((key >> 32) * self.buckets.len() as u64) >> 32) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, level: Level, key: u64) {
        prefetch(level, &self.bucket(key)[0]);
    }

    #[inline(always)]
    fn holds(&self, slot: &Slot, key: u64) -> bool {
        slot[0] == key as u32 && generation(slot) > self.forgotten
    }

    #[inline(always)]
    pub fn get(&self, key: u64, ply: usize) -> Option<TableEntry> {
        let slot = &self.bucket(key).iter().map(load).find(|slot| self.holds(slot, key))?;
        Some(TableEntry {
            step: Step::from_bits(slot[1]),
            value: nearer((slot[2] as i16).into(), -(ply as Value)),
            bound: BOUNDS[(slot[3] >> 8 & 3) as usize],
            evaluation: ((slot[2] >> 16) as i16).into(),
            depth: depth(slot),
            was_on_pv: slot[3] >> 10 & 1 == 1,
        })
    }

    #[inline(always)]
    pub fn put(&self, key: u64, ply: usize, entry: TableEntry) {
        let bucket = self.bucket(key);
        let keep = |slot: &Slot| match generation(slot) {
            _ if self.holds(slot, key) => i32::MIN,
            old if old <= self.forgotten => i32::MIN + 1,
            old => depth(slot) - 4 * i32::from(self.generation - old),
        };
        let slots = [load(&bucket[0]), load(&bucket[1])];
        let way = usize::from(keep(&slots[1]) < keep(&slots[0]));
        let old = slots[way];
        let same = self.holds(&old, key);
        let step = entry.step.map_or(if same { old[1] } else { 0 }, Step::bits);
        let is_deeper = depth(&old) > entry.depth + 3 + 2 * i32::from(entry.was_on_pv);
        if same && is_deeper && entry.bound != Some(Bound::Exact) && generation(&old) == self.generation {
            return store(&bucket[way], [old[0], step, old[2], old[3]]);
        }
        let new = [
            key as u32,
            step,
            u32::from(nearer(entry.value, ply as Value) as u16) | (entry.evaluation as u32) << 16,
            entry.depth.clamp(0, 255) as u32
                | entry.bound.map_or(3, |bound| bound as u32) << 8
                | u32::from(entry.was_on_pv) << 10
                | u32::from(self.generation) << 16,
        ];
        store(&bucket[way], new);
    }

    /// How much of the table the present search has filled, in thousandths.
    pub fn fullness(&self) -> u32 {
        let sample = self.buckets[..500].as_flattened();
        sample.iter().map(load).filter(|slot| generation(slot) == self.generation).count() as u32
    }
}
