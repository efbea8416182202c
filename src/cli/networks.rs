//! `networks`: the neural networks that the built-in engine can evaluate with.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;

use super::arguments::PositionArg;
use super::print;
use crate::search::nnue::Network;
use crate::tr;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    #[command(about = tr!("cli-networks-show"))]
    Show {
        #[arg(help = tr!("cli-networks-path"))]
        path: PathBuf,
        #[command(flatten)]
        position: PositionArg,
    },
}

impl Command {
    pub fn run(self, json: bool) -> Result<()> {
        let Self::Show { path, position } = self;
        let game = position.history()?;
        let network = Network::open(&path)?;
        let sum = network.sum(game.position()).with_context(|| tr!("networks-needs-kings"))?;
        let shape = network.shape().to_string();
        if json {
            return print(json!({ "shape": shape, "sum": sum, "fv_scale": network.scale() }));
        }
        print(tr!("networks-shown", shape = shape, sum = sum, scale = network.scale()))
    }
}
