//! What a search is asked to do, and the `go` line that asks it.

use std::fmt;
use std::time::Duration;

use crate::shogi::{ByColor, Color, Move};

/// The clocks as USI gives them. The main times leave out the increment for the coming move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Times {
    pub main: ByColor<Duration>,
    pub extra: Extra,
}

/// A `go` has byoyomi or increments, never both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    Byoyomi(Duration),
    Increment(ByColor<Duration>),
}

/// A search. With no limit it is infinite.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub times: Option<Times>,
    pub movetime: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub searchmoves: Vec<Move>,
    /// A mate search, whose only limit is `movetime`.
    pub mate: bool,
    /// The opponent's expected reply, which must be legal: the search ponders on the position after it.
    pub ponder: Option<Move>,
    /// How late an answer may be. With none, the times are only advice.
    pub grace: Option<Duration>,
}

impl Times {
    /// All the time that `color` may spend on this move.
    pub fn allowance(&self, color: Color) -> Duration {
        self.main[color].saturating_add(match self.extra {
            Extra::Byoyomi(byoyomi) => byoyomi,
            Extra::Increment(increments) => increments[color],
        })
    }
}

impl Go {
    /// The time that an engine has to reach a `movetime` by itself, and by which a `stop` precedes the flag.
    const MARGIN: Duration = Duration::from_millis(100);

    pub fn is_infinite(&self) -> bool {
        self.times.is_none() && !self.has_fixed_limit()
    }

    fn has_fixed_limit(&self) -> bool {
        self.movetime.is_some() || self.nodes.is_some() || self.depth.is_some()
    }

    /// When an engine that is still searching is told to stop. Not every engine keeps to `movetime`, and
    /// YaneuraOu stops watching its clock once it has a fixed limit.
    pub(super) fn stop_after(&self, turn: Color) -> Option<Duration> {
        let clock = self.times.filter(|_| self.has_fixed_limit()).map(|times| times.allowance(turn));
        let clock = clock.map(|time| time - Self::MARGIN.min(time / 4));
        clock.into_iter().chain(self.movetime.map(|time| time.saturating_add(Self::MARGIN))).min()
    }

    /// When an answer is too late.
    pub fn expires_after(&self, turn: Color) -> Option<Duration> {
        let limit = self.times.map(|times| times.allowance(turn)).into_iter().chain(self.movetime).min()?;
        Some(limit.saturating_add(self.grace?))
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ms = |time: Duration| u64::try_from(time.as_millis()).unwrap_or(u64::MAX);
        match (self.mate, self.movetime) {
            (true, Some(time)) => return write!(f, "go mate {}", ms(time)),
            (true, None) => return f.write_str("go mate infinite"),
            _ => f.write_str(if self.ponder.is_some() { "go ponder" } else { "go" })?,
        }
        if let Some(Times { main, extra }) = self.times {
            write!(f, " btime {} wtime {}", ms(main.black), ms(main.white))?;
            match extra {
                Extra::Byoyomi(byoyomi) => write!(f, " byoyomi {}", ms(byoyomi))?,
                Extra::Increment(each) => write!(f, " binc {} winc {}", ms(each.black), ms(each.white))?,
            }
        }
        let fixed = [
            ("movetime", self.movetime.map(ms)),
            ("nodes", self.nodes),
            ("depth", self.depth.map(u64::from)),
        ];
        for (word, limit) in fixed {
            if let Some(limit) = limit {
                write!(f, " {word} {limit}")?;
            }
        }
        if self.is_infinite() {
            f.write_str(" infinite")?;
        }
        // It takes the rest of the line, so it comes last.
        if !self.searchmoves.is_empty() {
            f.write_str(" searchmoves")?;
        }
        self.searchmoves.iter().try_for_each(|mv| write!(f, " {mv}"))
    }
}
