//! The arguments that the window and the command line both take.

use std::time::Duration;

use clap::value_parser;

use crate::game::Limits;
use crate::tr;

pub const LONGEST_MS: u64 = Limits::LONGEST.as_millis() as u64;

#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct LimitArgs {
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=LONGEST_MS), help = tr!("cli-time"))]
    time_ms: Option<u64>,
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=LONGEST_MS), help = tr!("cli-increment"))]
    increment_ms: Option<u64>,
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=LONGEST_MS), help = tr!("cli-byoyomi"))]
    byoyomi_ms: Option<u64>,
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=LONGEST_MS), help = tr!("cli-movetime"))]
    movetime_ms: Option<u64>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), help = tr!("cli-nodes"))]
    nodes: Option<u64>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help = tr!("cli-depth"))]
    depth: Option<u32>,
}

impl LimitArgs {
    /// Its own values, and those of `others` where it has none.
    pub fn or(&self, others: &Self) -> Self {
        Self {
            time_ms: self.time_ms.or(others.time_ms),
            increment_ms: self.increment_ms.or(others.increment_ms),
            byoyomi_ms: self.byoyomi_ms.or(others.byoyomi_ms),
            movetime_ms: self.movetime_ms.or(others.movetime_ms),
            nodes: self.nodes.or(others.nodes),
            depth: self.depth.or(others.depth),
        }
    }

    /// Those that are given under other `names`, which are in the order of its own flags.
    pub fn named(matches: &clap::ArgMatches, names: [&str; 6]) -> Self {
        let [time, increment, byoyomi, movetime, nodes, depth] = names;
        let number = |name| matches.get_one(name).copied();
        Self {
            time_ms: number(time),
            increment_ms: number(increment),
            byoyomi_ms: number(byoyomi),
            movetime_ms: number(movetime),
            nodes: number(nodes),
            depth: matches.get_one(depth).copied(),
        }
    }

    /// A time of 0 is as if it were not given.
    pub fn limits(&self) -> Limits {
        let time = |ms: Option<u64>| ms.filter(|&ms| ms > 0).map(Duration::from_millis);
        Limits {
            time: time(self.time_ms),
            increment: time(self.increment_ms),
            byoyomi: time(self.byoyomi_ms),
            movetime: time(self.movetime_ms),
            nodes: self.nodes,
            depth: self.depth,
        }
    }
}
