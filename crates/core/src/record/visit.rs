//! Goes through a record in the order of a KIF file, with the position and the clocks at each step.

use std::iter::successors;
use std::time::Duration;

use super::{NodeId, Record};
use crate::shogi::{ByColor, Position, Square};

#[derive(Clone, Copy)]
pub struct Visit {
    pub node: NodeId,
    pub before: Position,
    /// Where the move before went.
    pub previous: Option<Square>,
    pub starts_variation: bool,
    used: ByColor<Duration>,
}

impl Visit {
    pub fn first(record: &Record) -> Option<Self> {
        let node = record[NodeId::ROOT].next()?;
        Some(Self {
            node,
            before: *record.start(),
            previous: None,
            starts_variation: false,
            used: ByColor::default(),
        })
    }

    pub fn after(&self, record: &Record) -> Position {
        record[self.node].step().mv().map_or(self.before, |mv| self.before.after(mv))
    }

    /// The time that the mover has used, this step included.
    pub fn total(&self, record: &Record) -> Duration {
        self.used[self.before.turn()].saturating_add(record[self.node].time.unwrap_or_default())
    }

    pub fn next(&self, record: &Record) -> Option<Self> {
        let node = record[self.node].next()?;
        let mut used = self.used;
        used[self.before.turn()] = self.total(record);
        let previous = record[self.node].step().mv().map(|mv| mv.to());
        Some(Self { node, before: self.after(record), previous, starts_variation: false, used })
    }

    pub fn alternative(&self, record: &Record) -> Option<Self> {
        record[self.node].alternative().map(|node| Self { node, starts_variation: true, ..*self })
    }
}

pub fn main_line(record: &Record) -> impl Iterator<Item = Visit> {
    successors(Visit::first(record), |visit| visit.next(record))
}

/// Each line to its end, and then the variation that branches off last.
pub fn all_lines(record: &Record) -> impl Iterator<Item = Visit> {
    let mut pending = Vec::new();
    successors(Visit::first(record), move |visit| {
        pending.extend(visit.alternative(record));
        visit.next(record).or_else(|| pending.pop())
    })
}
