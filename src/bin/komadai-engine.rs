//! The built-in engine as an ordinary USI program.

use clap::Parser;
use komadai::i18n::{Language, set_language};
use komadai::search::{Style, serve_usi};

/// Komadai's shogi engine. It speaks USI on stdin and stdout, so any shogi GUI can run it.
#[derive(Parser)]
#[command(name = "komadai-engine", version)]
struct Arguments {
    /// random, minimax, a level from 1 to 8, or full
    #[arg(default_value_t)]
    style: Style,
}

fn main() {
    set_language(Language::of_system());
    serve_usi(Arguments::parse().style);
}
