//! `results ratings`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::results::columns;
use super::{print, remark};
use crate::config::Home;
use crate::tournament::{RatedRun, RatingList, RatingOptions, past_runs, runs_in};
use crate::{files, tr};

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(value_name = "PATH", help = tr!("cli-ratings-paths"))]
    paths: Vec<PathBuf>,
    #[arg(long, value_name = "NAME", help = tr!("cli-ratings-anchor"))]
    anchor: Option<String>,
    #[arg(long, value_name = "ELO", default_value_t = 0, allow_negative_numbers = true, help = tr!("cli-ratings-elo"))]
    anchor_elo: i16,
    #[arg(long, help = tr!("ratings-by-name"))]
    by_name: bool,
    #[arg(long, value_name = "FILE", help = tr!("cli-ratings-pgn"))]
    pgn: Option<PathBuf>,
}

impl Args {
    pub fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        let runs = self.runs(&home)?;
        ensure!(
            !runs.is_empty() || !self.paths.is_empty(),
            tr!("ratings-no-run", path = home.data.display())
        );
        let options =
            RatingOptions { anchor: self.anchor, anchor_elo: self.anchor_elo.into(), by_name: self.by_name };
        let list = RatingList::of(&runs, &options)?;
        ensure!(list.games() > 0, tr!("ratings-no-games"));
        if let Some(path) = &self.pgn {
            let write = |path: &_| files::write_atomically(path, list.pgn().as_bytes());
            let saved = files::write_typed(path, &home.replaced(), write).map_err(anyhow::Error::msg)?;
            if let Some(notice) = saved.notice() {
                remark(notice);
            }
        }
        if json {
            return print(format_args!("{:#}", list.json()));
        }
        let mut parts = Vec::new();
        for group in &list.groups {
            let heads = [&["#".to_owned()], &RatingList::heads()[..]].concat();
            let rows = (1..).zip(group).map(|(rank, player): (u32, _)| {
                ([&[rank.to_string()], &player.cells()[..]].concat(), player.name.as_str())
            });
            parts.push(columns(heads, rows));
        }
        let counted = tr!("ratings-counted", games = list.games(), runs = runs.len());
        parts.push([vec![counted], list.notes()].concat().join("\n"));
        print(parts.join("\n\n"))
    }

    /// A run that is named must be readable. One that is only found is passed over with a warning.
    fn runs(&self, home: &Home) -> Result<Vec<RatedRun>> {
        let mut folders = Vec::new();
        for path in &self.paths {
            let found = runs_in(path);
            ensure!(!found.is_empty(), tr!("ratings-no-run", path = path.display()));
            folders.extend(found);
        }
        if self.paths.is_empty() {
            folders.extend(past_runs(home).into_iter().map(|run| run.folder));
        }
        if let Some(pgn) =
            self.pgn.as_ref().filter(|pgn| pgn.exists() && pgn.extension() != Some("pgn".as_ref()))
        {
            let is_in = |folder: &PathBuf| files::identity(pgn).starts_with(files::identity(folder));
            ensure!(!folders.iter().any(is_in), tr!("ratings-over-run", path = pgn.display()));
        }
        let mut seen = std::collections::HashSet::new();
        let mut runs = Vec::new();
        for folder in folders.iter().filter(|folder| seen.insert(files::identity(folder))) {
            match RatedRun::open(folder) {
                Ok(run) => runs.extend(run),
                Err(error) if self.paths.contains(folder) => return Err(error.into()),
                Err(error) => remark(tr!("cli-warning", warning = error)),
            }
        }
        Ok(runs)
    }
}
