//! The engine's command line, from which its man page and completions are made too.

use clap::Parser;
use komadai::search::Style;

/// Komadai's shogi engine
///
/// It speaks USI on stdin and stdout, so any shogi GUI can run it.
#[derive(Parser)]
#[command(name = "komadai-engine", version)]
pub struct Arguments {
    /// random, minimax, a level from 1 to 8, or full
    #[arg(default_value_t)]
    pub style: Style,
}
