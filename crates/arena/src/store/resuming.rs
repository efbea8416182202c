//! Whether a stored run may go on as a plan, and which run that is.

use std::path::{Path, PathBuf};

use komadai_core::tr;

use super::census::Census;
use super::manifest::schedule_hash;
use super::past::{read_status, subfolders};
use super::{Inputs, Manifest, RUNS};
use crate::{Error, Plan, Refusal};

/// Why a run directory was not opened.
pub struct Unopened {
    pub error: Error,
    pub refusal: Refusal,
}

impl From<Error> for Unopened {
    fn from(error: Error) -> Self {
        Self { error, refusal: Refusal::Failed }
    }
}

/// Where the runs of `plan` go, unless it has a directory.
pub fn experiment_folder(plan: &Plan) -> PathBuf {
    let is_safe = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    let name: String =
        plan.name.chars().take(48).map(|letter| if is_safe(letter) { letter } else { '_' }).collect();
    plan.config.output.join(RUNS).join(format!("{name}-{:.8}", schedule_hash(plan)))
}

/// Whether an unfinished run with the schedule of `plan` is where it would go.
pub fn is_begun(plan: &Plan) -> bool {
    let folder = plan.run_dir.clone().or_else(|| subfolders(&experiment_folder(plan)).max());
    folder.is_some_and(|folder| {
        Manifest::read(&folder).is_ok_and(|old| old.0["hashes"]["schedule_hash"] == schedule_hash(plan))
            && !read_status(&folder).is_complete()
    })
}

/// A run that is about to begin or to go on.
pub struct Candidate<'a> {
    pub plan: &'a Plan,
    pub inputs: &'a Inputs,
    pub manifest: Manifest,
}

impl Candidate<'_> {
    /// The games in `folder`, with the engines that must be what they were.
    pub fn census(&self, folder: &Path) -> Result<Census, Error> {
        let mut census = Census::of(folder)?;
        // All the players of a tuning are one engine.
        if self.plan.config.tuning.is_some() && census.valid > 0 {
            census.players.extend(0..self.plan.config.entrants.len());
        }
        Ok(census)
    }

    fn difference(&self, old: &Manifest, census: &Census) -> Option<String> {
        old.difference(&self.manifest, self.plan, self.inputs, &census.players)
    }

    /// Refuses to add games to the run in `folder` unless it is whole, and of the same players and rules.
    pub fn check(&self, folder: &Path, old: &Manifest, census: &Census) -> Result<(), Unopened> {
        let differs = |difference| tr!("run-differs", path = folder.display(), difference = difference);
        let difference = self.difference(old, census).filter(|_| census.valid > 0);
        match census.loss.clone().or(difference.map(differs)) {
            Some(reason) => Err(Unopened { error: Error(reason), refusal: Refusal::Changed }),
            None => Ok(()),
        }
    }

    /// The latest run of the same players and rules, if that has games left to play. If a later one is passed
    /// over, `warn` is told why.
    pub fn unfinished_run(&self, warn: impl Fn(String)) -> Option<PathBuf> {
        let mut folders: Vec<_> = subfolders(&experiment_folder(self.plan)).collect();
        folders.sort();
        for (age, folder) in folders.into_iter().rev().enumerate() {
            let Ok(old) = Manifest::read(&folder) else { continue };
            let is_unfinished = !read_status(&folder).is_complete();
            // The trouble with a database that cannot be read is told when it is opened.
            let census = self.census(&folder).unwrap_or_default();
            match self.difference(&old, &census) {
                None => return is_unfinished.then_some(folder),
                Some(difference) if is_unfinished && age == 0 && census.valid > 0 => {
                    warn(tr!("run-passed-over", path = folder.display(), difference = difference));
                }
                Some(_) => {}
            }
        }
        None
    }
}
