//! How far long work has come.

use std::ops::ControlFlow;

/// In bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub done: u64,
    pub total: Option<u64>,
}

/// It is told of the progress many times a second, and cancels the work by breaking.
pub type Watcher<'a> = &'a dyn Fn(Progress) -> ControlFlow<()>;

impl Progress {
    pub fn share(&self) -> Option<f32> {
        self.total.map(|total| (self.done as f32 / total.max(1) as f32).min(1.0))
    }
}
