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
    pub ignoremoves: Vec<Move>,
    /// Whether an engine that has `go declarewin` is asked that first.
    pub declare: bool,
    /// Whether an engine that has `go book` is asked that first.
    pub book: bool,
    /// A mate search, whose only limit is `movetime`.
    pub mate: bool,
    /// The opponent's expected reply, which must be legal: the search ponders on the position after it.
    pub ponder: Option<Move>,
    /// A search that ponders is told no clocks until `ponderhit`.
    pub clocks_at_hit: bool,
    /// How late an answer may be. With none, the times are only advice.
    pub grace: Option<Duration>,
    /// When an answer is too late, if no time says so.
    pub longest_wait: Option<Duration>,
}

fn ms(time: Duration) -> u64 {
    u64::try_from(time.as_millis()).unwrap_or(u64::MAX)
}

fn write_limit(out: &mut String, word: &str, limit: u64) {
    out.push_str(word);
    out.push_str(itoa::Buffer::new().format(limit));
}

impl Times {
    /// Appends them as they follow `go` or `ponderhit`, each word after a space.
    pub(super) fn write(&self, out: &mut String) {
        write_limit(out, " btime ", ms(self.main.black));
        write_limit(out, " wtime ", ms(self.main.white));
        match self.extra {
            Extra::Byoyomi(byoyomi) => write_limit(out, " byoyomi ", ms(byoyomi)),
            Extra::Increment(each) => {
                write_limit(out, " binc ", ms(each.black));
                write_limit(out, " winc ", ms(each.white));
            }
        }
    }

    /// All the time that `color` may spend on this move.
    pub fn allowance(&self, color: Color) -> Duration {
        self.main[color].saturating_add(match self.extra {
            Extra::Byoyomi(byoyomi) => byoyomi,
            Extra::Increment(increments) => increments[color],
        })
    }

    /// The most that one move should take, where the engine cannot be trusted to judge that.
    pub fn longest_thought(&self, color: Color) -> Duration {
        let all = self.allowance(color);
        Go::before_the_flag(all).min(all.saturating_sub(self.main[color] / 8 * 7))
    }
}

impl Go {
    /// The time that an engine has to reach a `movetime` by itself, and by which a `stop` precedes the flag.
    const MARGIN: Duration = Duration::from_millis(100);

    fn before_the_flag(time: Duration) -> Duration {
        time - Self::MARGIN.min(time / 4)
    }

    /// Reads the limits and moves in the words after `go`, and passes over all else.
    pub fn parse(arguments: &str) -> Self {
        let words: Vec<_> = arguments.split_whitespace().collect();
        let after = |key: &str| {
            words.iter().skip_while(move |&&word| word != key).skip(1).copied().collect::<Vec<_>>()
        };
        let number = |key| after(key).first()?.parse::<u64>().ok();
        let time = |key| number(key).map(Duration::from_millis);
        let both = |black, white| ByColor { black, white }.map(|key| time(key).unwrap_or_default());
        let moves = |key| after(key).iter().map_while(|word| word.parse().ok()).collect();
        let extra = match time("binc").or(time("winc")) {
            Some(_) => Extra::Increment(both("binc", "winc")),
            None => Extra::Byoyomi(time("byoyomi").unwrap_or_default()),
        };
        Self {
            times: time("btime").or(time("byoyomi")).map(|_| Times { main: both("btime", "wtime"), extra }),
            movetime: time("movetime").or(time("mate")),
            nodes: number("nodes"),
            depth: number("depth").map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            searchmoves: moves("searchmoves"),
            ignoremoves: moves("ignoremoves"),
            mate: words.contains(&"mate"),
            ..Self::default()
        }
    }

    /// Whether the search may choose `mv`.
    pub fn allows(&self, mv: Move) -> bool {
        (self.searchmoves.is_empty() || self.searchmoves.contains(&mv)) && !self.ignoremoves.contains(&mv)
    }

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
        let clock = clock.map(Self::before_the_flag);
        clock.into_iter().chain(self.movetime.map(|time| time.saturating_add(Self::MARGIN))).min()
    }

    /// When an answer is too late.
    pub fn expires_after(&self, turn: Color) -> Option<Duration> {
        let limit = self.times.map(|times| times.allowance(turn)).into_iter().chain(self.movetime).min()?;
        Some(limit.saturating_add(self.grace?))
    }

    /// Appends all that follows `go` and its id, each word after a space.
    pub fn write_arguments(&self, out: &mut String) {
        match (self.mate, self.movetime) {
            (true, Some(time)) => return write_limit(out, " mate ", ms(time)),
            (true, None) => return out.push_str(" mate infinite"),
            _ if self.ponder.is_some() => out.push_str(" ponder"),
            _ => {}
        }
        if let Some(times) = self.times.filter(|_| !self.clocks_at_hit) {
            times.write(out);
        }
        let fixed = [
            (" movetime ", self.movetime.map(ms)),
            (" nodes ", self.nodes),
            (" depth ", self.depth.map(u64::from)),
        ];
        for (word, limit) in fixed {
            if let Some(limit) = limit {
                write_limit(out, word, limit);
            }
        }
        if self.is_infinite() {
            out.push_str(" infinite");
        }
        // Moves take the rest of the line, so they come last.
        for (word, moves) in [(" ignoremoves", &self.ignoremoves), (" searchmoves", &self.searchmoves)] {
            if !moves.is_empty() {
                out.push_str(word);
            }
            for mv in moves {
                out.push(' ');
                mv.write_usi(out);
            }
        }
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = "go".to_owned();
        self.write_arguments(&mut line);
        f.write_str(&line)
    }
}
