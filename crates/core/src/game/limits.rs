//! A time control, or the limits of one search.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The limits combine: the first that is reached ends a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Limits {
    pub time: Option<Duration>,
    /// Credited before each move, the first included.
    pub increment: Option<Duration>,
    pub byoyomi: Option<Duration>,
    pub movetime: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

impl Limits {
    /// A year. Engines count milliseconds in integers of their own.
    pub const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

    /// The nearest limits that a clock can count and an engine can be given.
    pub fn held_in_range(self) -> Self {
        let held = |time: Option<Duration>| time.map(|time| time.min(Self::LONGEST));
        Self {
            time: held(self.time),
            increment: held(self.increment),
            byoyomi: held(self.byoyomi),
            movetime: held(self.movetime).map(|time| time.max(Duration::from_millis(1))),
            nodes: self.nodes.map(|nodes| nodes.clamp(1, i64::MAX as u64)),
            depth: self.depth.map(|depth| depth.clamp(1, 1000)),
        }
    }

    pub fn has_clock(&self) -> bool {
        self.time.or(self.increment).or(self.byoyomi).is_some()
    }

    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }

    /// The clock as KIF headers give it, such as `10分+30秒`.
    pub fn header(&self) -> Option<String> {
        let seconds = |time: Duration| format!("{}秒", time.as_millis() as f64 / 1000.0);
        let main = self.time.unwrap_or_default();
        let mut text = match main.as_millis() % 60_000 {
            0 => format!("{}分", main.as_secs() / 60),
            _ => seconds(main),
        };
        text.extend(self.byoyomi.map(|byoyomi| format!("+{}", seconds(byoyomi))));
        text.extend(self.increment.map(|increment| format!("+{}加算", seconds(increment))));
        self.has_clock().then_some(text)
    }
}
