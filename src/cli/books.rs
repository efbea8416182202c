//! `books`: building, converting, merging and growing opening books, and minimax.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::value_parser;
use serde_json::json;

use super::arguments::{EngineArgs, PositionArg, side};
use super::runner::Runner;
use super::{print, record_files};
use crate::arguments::LimitArgs;
use crate::book::{self, Book, Format, Selection, Size};
use crate::config::{EngineChoice, Home};
use crate::files::{self, InputFile};
use crate::service::ReviewSetup;
use crate::shogi::Color;
use crate::tr;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    #[command(about = tr!("cli-books-build"))]
    Build(Build),
    #[command(about = tr!("cli-books-convert"))]
    Convert(OneBook),
    #[command(about = tr!("cli-books-merge"))]
    Merge {
        #[arg(required = true, value_name = "BOOK", help = tr!("cli-book-file"))]
        books: Vec<PathBuf>,
        #[command(flatten)]
        out: Out,
    },
    #[command(about = tr!("cli-books-minimax"))]
    Minimax(OneBook),
    #[command(about = tr!("cli-books-grow"))]
    Grow(Box<Grow>),
}

#[derive(clap::Args)]
pub(super) struct Out {
    #[arg(short, long, value_name = "BOOK", help = tr!("cli-books-out"))]
    out: PathBuf,
}

#[derive(clap::Args)]
pub(super) struct OneBook {
    #[arg(help = tr!("cli-book-file"))]
    book: PathBuf,
    #[command(flatten)]
    out: Out,
}

#[derive(clap::Args)]
pub(super) struct Build {
    #[arg(required = true, help = tr!("cli-records"))]
    records: Vec<PathBuf>,
    #[command(flatten)]
    out: Out,
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u16).range(1..), help = tr!("cli-books-plies"))]
    plies: u16,
    #[arg(long, value_name = "NAME", help = tr!("cli-books-player"))]
    player: Option<String>,
    #[arg(long, value_name = "black|white", value_parser = side, help = tr!("cli-books-side"))]
    side: Option<Color>,
    #[arg(long, help = tr!("book-only-winners"))]
    winners: bool,
    #[arg(long, help = tr!("book-with-replies"))]
    replies: bool,
}

#[derive(clap::Args)]
pub(super) struct Grow {
    #[arg(help = tr!("cli-books-grown"))]
    book: PathBuf,
    #[arg(long, help = tr!("cli-review-engine"))]
    engine: Option<EngineChoice>,
    #[command(flatten)]
    limits: LimitArgs,
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help = tr!("book-grow-positions"))]
    positions: u32,
    #[command(flatten)]
    root: PositionArg,
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=600), help = tr!("book-grow-moves"))]
    multipv: u32,
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024), help = tr!("cli-review-engines"))]
    engines: Option<u16>,
    #[command(flatten)]
    running: EngineArgs,
}

impl Command {
    pub fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        match self {
            Self::Build(build) => build.run(&home, json),
            Self::Grow(grow) => grow.run(&home, json),
            Self::Convert(OneBook { book, out }) => {
                out.write(&home, &[book], json, |books, path, progress| book::merge(books, path, progress))
            }
            Self::Merge { books, out } => {
                out.write(&home, &books, json, |books, path, progress| book::merge(books, path, progress))
            }
            Self::Minimax(OneBook { book, out }) => {
                Format::with_scores(&out.out)?;
                out.write(&home, &[book], json, |books, path, progress| {
                    book::minimax(&books[0], path, progress)
                })
            }
        }
    }
}

fn show(size: Size, path: &Path, json: bool) -> Result<()> {
    if json {
        return print(json!(size));
    }
    print(tr!("book-written", name = path.display(), size = size))
}

/// Shows the share that is done, and stops the work at Ctrl+C.
fn watch(runner: &Runner) -> impl Fn(f32) -> ControlFlow<()> {
    |share| {
        runner.progress.set_message(format!("{:.0}%", share * 100.0));
        if runner.catch_up(&[]) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Out {
    fn format(&self) -> Result<Format> {
        let format = Format::of(&self.out)?;
        files::check_writable(&self.out)?;
        Ok(format)
    }

    /// A file that is in the way and is no book is somebody's work: a database, perhaps, or an evaluation.
    fn check_replaceable(&self) -> Result<()> {
        if self.out.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
            && let Err(error) = Book::open(&self.out)
        {
            bail!(tr!("cli-books-not-replaced", error = error));
        }
        Ok(())
    }

    fn write(
        &self,
        home: &Home,
        inputs: &[PathBuf],
        json: bool,
        work: impl FnOnce(&[Book], &Path, book::Progress) -> Result<Size, book::BookError>,
    ) -> Result<()> {
        let format = self.format()?;
        let books = inputs.iter().map(|path| Book::open(path)).collect::<Result<Vec<_>, _>>()?;
        self.check_replaceable()?;
        let runner = Runner::start(home, None)?;
        let losses = book::losses(&books, format, &watch(&runner))?.lines();
        if !losses.is_empty() {
            runner.warn(format!(
                "{}\n  {}",
                tr!("book-would-lose", format = format.extension()),
                losses.join("\n  ")
            ));
        }
        let size = work(&books, &self.out, &watch(&runner))?;
        runner.progress.finish_and_clear();
        show(size, &self.out, json)
    }
}

impl Build {
    fn run(self, home: &Home, json: bool) -> Result<()> {
        self.out.format()?;
        self.out.check_replaceable()?;
        let selection = Selection {
            plies: self.plies.into(),
            player: self.player.unwrap_or_default(),
            side: self.side,
            only_winners: self.winners,
            with_replies: self.replies,
            with_variations: true,
        };
        let inputs = files::find(&self.records, None);
        let runner = Runner::start(home, None)?;
        if let Some(remark) = Format::building_remark(&self.out.out) {
            runner.warn(remark);
        }
        let read = |input: &InputFile| Ok(input.open()?.games);
        let built = book::build(&inputs, read, &selection, &self.out.out, &watch(&runner))?;
        runner.progress.finish_and_clear();
        for (at, cause) in &built.failed {
            record_files::report(&inputs[*at], &runner.progress, cause);
        }
        ensure!(built.games > 0, tr!("book-no-games"));
        show(built.size, &self.out.out, json)?;
        record_files::verdict(built.failed.len(), &inputs)
    }
}

impl Grow {
    fn run(self, home: &Home, json: bool) -> Result<()> {
        Format::with_scores(&self.book)?;
        files::check_writable(&self.book)?;
        let launch = self.running.launch_strongest(home, self.engine.as_ref())?;
        let setup = ReviewSetup {
            multipv: self.multipv,
            engines: self.engines.map(usize::from),
            ..ReviewSetup::new(launch, self.limits.limits())
        };
        let mut runner = Runner::with_log(home, self.running.log.as_deref(), [self.book.as_path()])?;
        let mut work =
            runner.service.grow_book(setup, self.book.clone(), self.root.history()?, self.positions as usize);
        let result = runner.finish(&mut work, |progress| {
            runner.progress.set_message(tr!("book-searched", done = progress.done, total = progress.total));
        });
        runner.service.shut_down()?;
        show(result.map_err(anyhow::Error::msg)?, &self.book, json)?;
        ensure!(!work.is_stopping(), tr!("cli-interrupted"));
        if work.progress().done < work.progress().total {
            runner.warn(tr!("book-no-leaves"));
        }
        Ok(())
    }
}
