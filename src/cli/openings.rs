//! `openings make`: a set of balanced openings for tournaments.

use std::cell::Cell;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use clap::value_parser;
use serde_json::json;

use super::arguments::{EngineArgs, PositionArg};
use super::runner::Runner;
use super::{print, remark};
use crate::arguments::LimitArgs;
use crate::book::{Book, Choice};
use crate::config::{EngineChoice, Home};
use crate::files;
use crate::game::Limits;
use crate::service::{OpeningRecipe, ReviewSetup};
use crate::shogi::History;
use crate::tr;

/// For the search that judges an opening, where no limit is given.
const NODES: u64 = 100_000;
const BETWEEN_SAVES: Duration = Duration::from_secs(10);

#[derive(clap::Subcommand)]
pub(super) enum Command {
    #[command(about = tr!("cli-openings-make"))]
    Make(Make),
}

#[derive(clap::Args)]
pub(super) struct Make {
    #[arg(short, long, value_name = "FILE", help = tr!("cli-openings-out"))]
    out: PathBuf,
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=200_000), help = tr!("cli-openings-count"))]
    count: u32,
    #[arg(long, help = tr!("cli-review-engine"))]
    engine: Option<EngineChoice>,
    #[command(flatten)]
    limits: LimitArgs,
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u8).range(1..=200), help = tr!("cli-openings-plies"))]
    plies: u8,
    #[arg(long, value_name = "CP", default_value_t = 100, help = tr!("cli-openings-balance"))]
    balance: u32,
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=600), help = tr!("cli-openings-moves"))]
    multipv: u32,
    #[command(flatten)]
    root: PositionArg,
    #[arg(long, value_name = "FILE", help = tr!("cli-openings-book"))]
    book: Option<PathBuf>,
    #[arg(long, conflicts_with = "book", help = tr!("cli-openings-no-book"))]
    no_book: bool,
    #[arg(long, value_name = "N", default_value_t = 1, help = tr!("cli-openings-seed"))]
    seed: u64,
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024), help = tr!("cli-review-engines"))]
    engines: Option<u16>,
    #[command(flatten)]
    running: EngineArgs,
}

impl Command {
    pub fn run(self, json: bool) -> Result<()> {
        let Self::Make(make) = self;
        make.run(json)
    }
}

impl Make {
    fn recipe(&self) -> Result<OpeningRecipe> {
        let book = match &self.book {
            Some(path) => Some(Book::open(path)?),
            None => (!self.no_book).then(|| Book::built_in().with_choice(Choice::Count)),
        };
        Ok(OpeningRecipe {
            count: self.count as usize,
            root: self.root.history()?,
            book,
            plies: self.plies.into(),
            balance_cp: self.balance,
            seed: self.seed,
        })
    }

    /// The first save sets aside what was there. `saved` is the time of the last.
    fn save(&self, openings: &[History], saved: &Cell<Option<Instant>>, home: &Home) -> Result<()> {
        if openings.is_empty() {
            return Ok(());
        }
        let text: String = openings.iter().flat_map(|opening| [opening.usi(), "\n"]).collect();
        let write = |path: &_| files::write_atomically(path, text.as_bytes());
        if saved.get().is_some() {
            write(&self.out)?;
        } else if let Some(notice) =
            files::write_typed(&self.out, &home.replaced(), write).map_err(anyhow::Error::msg)?.notice()
        {
            remark(notice);
        }
        saved.set(Some(Instant::now()));
        Ok(())
    }

    fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        files::check_writable(&self.out)?;
        let recipe = self.recipe()?;
        let launch = self.running.launch_strongest(&home, self.engine.as_ref())?;
        let given = self.limits.limits();
        let limits = if given.is_none() { Limits { nodes: Some(NODES), ..given } } else { given };
        let setup = ReviewSetup {
            multipv: self.multipv,
            engines: self.engines.map(usize::from),
            ..ReviewSetup::new(launch, limits)
        };
        let used = [self.out.as_path()].into_iter().chain(self.book.as_deref());
        let mut runner = Runner::with_log(&home, self.running.log.as_deref(), used)?;
        let (mut work, made) = runner.service.make_openings(setup, recipe);
        let saved = Cell::new(None);
        let began = Instant::now();
        let ended = runner.finish(&mut work, |progress| {
            runner.show(progress);
            if saved.get().unwrap_or(began).elapsed() >= BETWEEN_SAVES {
                // A fault that lasts is reported by the last save.
                let _ = self.save(&made.lines(), &saved, &home);
            }
        });
        let openings = made.lines();
        self.save(&openings, &saved, &home)?;
        if !openings.is_empty() {
            if json {
                print(json!({ "openings": openings.len(), "file": self.out.to_string_lossy() }))?;
            } else {
                print(tr!("openings-written", number = openings.len(), path = self.out.display()))?;
            }
        }
        runner.service.shut_down()?;
        ended.map_err(anyhow::Error::msg)?;
        ensure!(!work.is_stopping(), tr!("cli-interrupted"));
        if openings.len() < self.count as usize {
            bail!(tr!("openings-too-few", number = openings.len(), wanted = self.count));
        }
        Ok(())
    }
}
