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
        let mut next = *self;
        next.advance(record).then_some(next)
    }

    /// Goes on to the next step, and tells whether there is one.
    fn advance(&mut self, record: &Record) -> bool {
        let Some(node) = record[self.node].next() else { return false };
        let mv = record[self.node].step().mv();
        self.used[self.before.turn()] = self.total(record);
        self.previous = mv.map(|mv| mv.to());
        if let Some(mv) = mv {
            self.before.apply(mv);
        }
        self.node = node;
        self.starts_variation = false;
        true
    }

    pub fn alternative(&self, record: &Record) -> Option<Self> {
        record[self.node].alternative().map(|node| Self { node, starts_variation: true, ..*self })
    }
}

pub fn main_line(record: &Record) -> impl Iterator<Item = Visit> {
    successors(Visit::first(record), |visit| visit.next(record))
}

/// Each line to its end, and then the variation that branches off last.
pub struct AllLines<'a> {
    record: &'a Record,
    /// The first visit of each line that is still to come, and on top the present one.
    pending: Vec<Visit>,
    has_begun: bool,
}

pub fn all_lines(record: &Record) -> AllLines<'_> {
    AllLines { record, pending: Vec::from_iter(Visit::first(record)), has_begun: false }
}

impl AllLines<'_> {
    /// As [`Iterator::next`], with no copy of the position.
    pub fn advance(&mut self) -> Option<&Visit> {
        if std::mem::replace(&mut self.has_begun, true) {
            let visit = self.pending.last_mut()?;
            let alternative = visit.alternative(self.record);
            let goes_on = visit.advance(self.record);
            if let Some(alternative) = alternative {
                self.pending.insert(self.pending.len() - 1, alternative);
            }
            if !goes_on {
                self.pending.pop();
            }
        }
        self.pending.last()
    }
}

impl Iterator for AllLines<'_> {
    type Item = Visit;

    fn next(&mut self) -> Option<Visit> {
        self.advance().copied()
    }
}
