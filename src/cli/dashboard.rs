//! `dashboard serve`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::print;
use super::runner::{News, Runner};
use crate::config::Home;
use crate::tournament::Dashboard;
use crate::tr;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    #[command(about = tr!("cli-dashboard-serve"))]
    Serve {
        #[arg(long, value_name = "DIR", help = tr!("cli-results-path"))]
        run_dir: PathBuf,
        #[arg(long, value_name = "N", default_value_t = Dashboard::USUAL_PORT, help = tr!("cli-dashboard-port"))]
        port: u16,
    },
}

impl Command {
    pub fn run(self, json: bool) -> Result<()> {
        let Self::Serve { run_dir, port } = self;
        let runner = Runner::start(&Home::find()?, None)?;
        runner.progress.finish_and_clear();
        let dashboard = Dashboard::of_folder(&run_dir, port)?;
        let url = dashboard.url();
        print(if json { json!({ "url": url }).to_string() } else { tr!("dashboard-at", url = url) })?;
        while !matches!(runner.next(&[]), News::Interrupt) {}
        Ok(())
    }
}
