//! `library`: the user's games, and what they show.

mod adding;
mod filters;
mod searching;
mod studying;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use self::filters::Filters;
use self::studying::Reviewing;
use super::runner::Runner;
use super::{print, remark};
use crate::config::Home;
use crate::library::{Export, GameId, ImportProgress, Library, Players, lishogi};
use crate::record::Format;
use crate::text::one_line;
use crate::tr;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
    #[arg(long, global = true, value_name = "FILE", help = tr!("cli-library-file"))]
    library: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(about = tr!("cli-library-add"))]
    Add {
        #[arg(required = true, value_name = "PATH", help = tr!("cli-library-paths"))]
        paths: Vec<PathBuf>,
    },
    #[command(about = tr!("cli-library-fetch"))]
    Fetch {
        #[arg(value_parser = ["lishogi"], help = tr!("cli-library-site"))]
        site: String,
        #[arg(help = tr!("cli-library-account"))]
        name: String,
        #[arg(long, value_name = "ADDRESS", default_value_t = lishogi::server(), help = tr!("cli-library-server"))]
        server: String,
    },
    #[command(about = tr!("cli-library-list"))]
    List {
        #[command(flatten)]
        filters: Filters,
        #[arg(long, value_name = "N", help = tr!("cli-library-limit"))]
        limit: Option<usize>,
    },
    #[command(about = tr!("cli-library-explore"))]
    Explore(Filters),
    #[command(about = tr!("cli-library-stats"))]
    Stats(Filters),
    #[command(about = tr!("cli-library-review"))]
    Review(Reviewing),
    #[command(about = tr!("cli-library-export"))]
    Export {
        #[command(flatten)]
        filters: Filters,
        #[arg(long, value_name = "FORMAT", help = Format::ALL.map(Format::extension).join(", "))]
        to: Format,
        #[arg(short, long, value_name = "FILE_OR_FOLDER", help = tr!("cli-library-export-out"))]
        out: PathBuf,
        #[arg(long, help = tr!("cli-library-lossy"))]
        lossy: bool,
    },
    #[command(about = tr!("cli-library-problems"))]
    Problems {
        #[command(flatten)]
        reviewing: Reviewing,
        #[arg(short, long, value_name = "FILE", help = tr!("cli-library-problems-out"))]
        out: Option<PathBuf>,
    },
    #[command(about = tr!("cli-library-me"))]
    Me {
        #[arg(value_name = "NAME", help = tr!("cli-library-my-names"))]
        names: Vec<String>,
    },
    #[command(about = tr!("cli-library-delete"))]
    Delete(Ids),
    #[command(about = tr!("cli-library-restore"))]
    Restore(Ids),
}

#[derive(clap::Args)]
struct Ids {
    #[arg(required = true, value_name = "ID", help = tr!("cli-library-ids"))]
    ids: Vec<u32>,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        let may_be_new =
            matches!(self.command, Command::Add { .. } | Command::Fetch { .. } | Command::Me { .. });
        let missing = self.library.as_ref().filter(|path| !may_be_new && !path.exists());
        let mut library = Library::open(self.library.as_ref().unwrap_or(&home.library()))?;
        if let Some(path) = missing {
            remark(tr!("cli-library-made", path = path.display()));
        }
        match self.command {
            Command::Add { paths } => adding::add(&home, &mut library, &paths, json),
            Command::Fetch { name, server, .. } => adding::fetch(&home, &mut library, &server, &name, json),
            Command::List { filters, limit } => searching::list(&mut library, &filters, limit, json),
            Command::Explore(filters) => searching::explore(&mut library, &filters, json),
            Command::Stats(filters) => searching::stats(&mut library, &filters, json),
            Command::Review(reviewing) => reviewing.review(&home, library, json),
            Command::Problems { reviewing, out } => reviewing.problems(&home, library, out.as_deref(), json),
            Command::Export { filters, to, out, lossy } => {
                let export = Export { format: to, out, is_lossy: lossy, aside: home.replaced() };
                write_out(&home, &mut library, &filters, &export, json)
            }
            Command::Me { names } => me(&mut library, &names, json),
            Command::Delete(ids) => ids.set_deleted(&mut library, true, json),
            Command::Restore(ids) => ids.set_deleted(&mut library, false, json),
        }
    }
}

/// Shows the progress, and breaks on Ctrl+C.
fn watching(runner: &Runner) -> impl Fn(ImportProgress) -> ControlFlow<()> {
    |ImportProgress { done, total }| {
        if done.is_multiple_of(64) {
            runner.progress.set_message(format!("{done} / {total}"));
        }
        if runner.is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn write_out(
    home: &Home,
    library: &mut Library,
    filters: &Filters,
    export: &Export,
    json: bool,
) -> Result<()> {
    let games = library.select(&filters.filter(library)?)?;
    let runner = Runner::start(home, None)?;
    let exported = export.write(library, &games, &watching(&runner)).map_err(anyhow::Error::msg)?;
    runner.progress.finish_and_clear();
    if json {
        print(json!({ "games": exported.games, "in_other_format": exported.in_other_format }))?;
    } else {
        print(exported.report())?;
    }
    ensure!(!exported.was_cancelled, tr!("cli-interrupted"));
    Ok(())
}

fn me(library: &mut Library, names: &[String], json: bool) -> Result<()> {
    if !names.is_empty() {
        library.set_me(&Players::new(names))?;
    }
    let me = library.me()?;
    match json {
        true => print(json!(me.names())),
        false if me.is_empty() => print(tr!("cli-library-nobody")),
        false => print(one_line(&me.names().join(", "))),
    }
}

impl Ids {
    fn set_deleted(self, library: &mut Library, is_deleted: bool, json: bool) -> Result<()> {
        let ids: Vec<_> = BTreeSet::from_iter(self.ids).into_iter().map(GameId).collect();
        let known = library.summaries(&ids)?;
        if let Some(id) = ids.iter().find(|&&id| known.iter().all(|game| game.id != id)) {
            return Err(crate::library::LibraryError::NoSuchGame(id.0).into());
        }
        library.set_deleted(&ids, is_deleted)?;
        if json {
            return print(json!({ "games": ids.len() }));
        }
        print(tr!(if is_deleted { "library-deleted" } else { "library-restored" }, count = ids.len()))
    }
}
