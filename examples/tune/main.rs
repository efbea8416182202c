//! Tunes the built-in engine's evaluation on its own games:
//!
//! ```sh
//! cargo run --release --no-default-features --example tune -- play 1 2000 > games.txt
//! cargo run --release --no-default-features --example tune -- fit games.txt > weights.in
//! mv weights.in crates/search/src/
//! ```
//!
//! Every fit starts from `prior.in`, so give it all the games that there are.
//! New weights are kept only if `komadai-cli run sprt` finds them stronger.

mod fit;
mod games;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Play the games with these numbers, which are their seeds
    Play { first: u64, last: u64 },
    /// Fit the weights to a file of games
    Fit { games: PathBuf },
}

fn main() -> Result<()> {
    let mut out = BufWriter::new(io::stdout());
    match Task::parse() {
        Task::Play { first, last } => games::write(first..last + 1, &mut out)?,
        Task::Fit { games } => {
            let mut samples = Vec::new();
            for (game, number) in std::fs::read_to_string(games)?.split_terminator("\n\n").zip(1..) {
                samples
                    .extend(fit::Sample::of_game(game).with_context(|| format!("game {number} is damaged"))?);
            }
            ensure!(samples.len() >= 10, "there are too few positions");
            out.write_all(fit::fit(&samples).as_bytes())?;
        }
    }
    Ok(out.flush()?)
}
