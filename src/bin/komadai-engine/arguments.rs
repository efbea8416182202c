//! The engine's command line, from which its man page and completions are made too.

use clap::{Parser, Subcommand};
use komadai::builtin::Style;
use komadai::search::BENCH_DEPTH;

/// Komadai's shogi engine
///
/// It speaks USI on stdin and stdout, so any shogi GUI can run it.
#[derive(Parser)]
#[command(name = "komadai-engine", version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    /// random, minimax, a level from 1 to 12, or full; the levels above 8 need EvalFile
    #[arg(default_value_t)]
    pub style: Style,
    /// List the search's margins among the options, for tuning
    #[arg(long)]
    pub parameters: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Search a fixed set of positions, and print the nodes and their speed
    Bench {
        #[arg(default_value_t = BENCH_DEPTH)]
        depth: u32,
    },
}
