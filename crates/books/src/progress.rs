//! How long work tells of its progress, and learns that it is to stop.

use std::cell::Cell;
use std::ops::ControlFlow;

use crate::error::Flaw;

/// It is told what share is done, and the work stops if it breaks.
pub type Progress<'a> = &'a dyn Fn(f32) -> ControlFlow<()>;

pub const UNWATCHED: Progress<'static> = &|_| ControlFlow::Continue(());

/// One step of the work, which takes the share from `start` to `end`.
pub(crate) struct Span<'a> {
    progress: Progress<'a>,
    start: f32,
    end: f32,
    ticks: Cell<u32>,
}

impl<'a> Span<'a> {
    pub fn whole(progress: Progress<'a>) -> Self {
        Self { progress, start: 0.0, end: 1.0, ticks: Cell::new(0) }
    }

    pub fn part(&self, start: f32, end: f32) -> Self {
        Self { start: self.at(start), end: self.at(end), ..Self::whole(self.progress) }
    }

    pub fn nth(&self, index: usize, count: usize) -> Self {
        self.part(index as f32 / count as f32, (index + 1) as f32 / count as f32)
    }

    fn at(&self, share: f32) -> f32 {
        self.start + (self.end - self.start) * share
    }

    pub fn tell(&self, share: f32) -> Result<(), Flaw> {
        if (self.progress)(self.at(share)).is_break() { Err(Flaw::Cancelled) } else { Ok(()) }
    }

    /// For each position: only some are passed on.
    pub fn tick(&self, share: f32) -> Result<(), Flaw> {
        let ticks = self.ticks.replace(self.ticks.get().wrapping_add(1));
        if ticks.is_multiple_of(1024) { self.tell(share) } else { Ok(()) }
    }
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
