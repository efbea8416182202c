//! `library review` and `library problems`.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use clap::value_parser;
use serde_json::json;

use super::filters::Filters;
use crate::arguments::LimitArgs;
use crate::cli::arguments::EngineArgs;
use crate::cli::runner::{News, Runner};
use crate::cli::{print, remark};
use crate::config::{EngineChoice, Home};
use crate::library::problems::ProblemSet;
use crate::library::{Library, Order, Reviewed, SharedLibrary};
use crate::pool::BatchEnd;
use crate::service::{Event, Review, ReviewEvent, ReviewSetup};
use crate::{files, tr};

#[derive(clap::Args)]
pub(super) struct Reviewing {
    #[command(flatten)]
    filters: Filters,
    #[arg(long, help = tr!("cli-review-engine"))]
    engine: Option<EngineChoice>,
    #[command(flatten)]
    limits: LimitArgs,
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024), help = tr!("cli-review-engines"))]
    engines: Option<u16>,
    #[command(flatten)]
    running: EngineArgs,
}

/// How many things the work has stored, and how it ended.
fn follow(mut runner: Runner, review: &Review) -> (usize, Result<()>) {
    let engines = review.engines();
    let engines: Vec<_> = engines.iter().collect();
    let (mut stored, mut problems) = (0, 0);
    let end = loop {
        match runner.next(&engines) {
            News::Interrupt => review.cancel(),
            News::Event(Event::Review { event: ReviewEvent::Stored(_), .. }) => stored += 1,
            News::Event(Event::Review { event: ReviewEvent::Problem(problem), .. }) => {
                runner.progress.suspend(|| remark(problem));
                problems += 1;
            }
            News::Event(Event::Review { event: ReviewEvent::Ended(end), .. }) => break end,
            News::Event(_) | News::Tick => runner.show(review.progress()),
        }
    };
    let mut verdict = || {
        runner.service.shut_down()?;
        match &end {
            BatchEnd::Finished => ensure!(problems == 0, tr!("review-incomplete")),
            BatchEnd::Cancelled => bail!(tr!("cli-interrupted")),
            BatchEnd::Failed(reason) => bail!(reason.clone()),
        }
        Ok(())
    };
    (stored, verdict())
}

impl Reviewing {
    fn start(&self, home: &Home, library: &Library) -> Result<(Runner, ReviewSetup)> {
        let launch = self.running.launch_strongest(home, self.engine.as_ref())?;
        let setup = ReviewSetup {
            engines: self.engines.map(usize::from),
            ..ReviewSetup::new(launch, self.limits.limits())
        };
        Ok((Runner::with_log(home, self.running.log.as_deref(), [library.path()])?, setup))
    }

    pub fn review(&self, home: &Home, mut library: Library, json: bool) -> Result<()> {
        let mut games = library.select(&self.filters.filter(&library)?)?;
        Order::default().sort(&mut games);
        let (runner, setup) = self.start(home, &library)?;
        let review = runner.service.review_library(
            setup,
            SharedLibrary::at(library.path().to_owned()),
            games.iter().map(|chosen| chosen.game.id).collect(),
        );
        let (reviewed, ended) = follow(runner, &review);
        if json {
            print(json!({ "games": games.len(), "reviewed": reviewed }))?;
        } else {
            print(tr!("cli-library-reviewed", reviewed = reviewed, count = games.len()))?;
        }
        ended
    }

    pub fn problems(&self, home: &Home, mut library: Library, out: Option<&Path>, json: bool) -> Result<()> {
        let mut filter = self.filters.filter(&library)?;
        if !filter.has_one_side() {
            filter.player = library.me()?;
        }
        if let Some(out) = out {
            ensure!(
                files::identity(out) != files::identity(library.path()),
                tr!("library-is-the-library", path = out.display())
            );
            files::check_writable(out)?;
        }
        let unreviewed =
            library.select(&filter)?.iter().filter(|chosen| chosen.game.reviewed == Reviewed::No).count();
        if unreviewed > 0 {
            remark(tr!("cli-library-unreviewed", count = unreviewed));
        }
        let (runner, setup) = self.start(home, &library)?;
        let making =
            runner.service.make_problems(setup, SharedLibrary::at(library.path().to_owned()), filter.clone());
        let (made, ended) = follow(runner, &making);
        let set = ProblemSet { title: None, problems: library.problems(Some(&filter))? };
        if let Some(out) = out.filter(|_| ended.is_ok()) {
            let write = |path: &Path| files::write_atomically(path, set.write().as_bytes());
            let saved = files::write_typed(out, &home.replaced(), write).map_err(anyhow::Error::msg)?;
            if let Some(notice) = saved.notice() {
                remark(notice);
            }
        }
        if json {
            print(json!({ "problems": set.problems.len(), "new": made }))?;
        } else {
            print(tr!("cli-library-problems-made", total = set.problems.len(), new = made))?;
        }
        ended
    }
}
