//! Whether a stored run may go on as a plan, and which run that is.

use std::path::{Path, PathBuf};

use komadai_core::tr;

use super::inputs::Inputs;
use crate::Error;
use crate::compat::files::{GameCount, Manifest, experiment_folder, read_status, subfolders};
use crate::plan::Plan;
use crate::results::Refusal;

/// Why a run directory was not opened.
pub struct OpenError {
    pub error: Error,
    pub refusal: Refusal,
}

impl From<Error> for OpenError {
    fn from(error: Error) -> Self {
        Self { error, refusal: Refusal::Failed }
    }
}

/// A run that is about to begin or to go on.
pub struct Candidate<'a> {
    pub plan: &'a Plan,
    pub inputs: &'a Inputs,
    pub manifest: Manifest,
}

impl Candidate<'_> {
    /// The games in `folder`, with the engines that must be what they were.
    pub fn count(&self, folder: &Path) -> Result<GameCount, Error> {
        let mut count = GameCount::of(folder)?;
        if self.plan.config.mode.is_self_play() && count.valid > 0 {
            count.players.extend(0..self.plan.config.entrants.len());
        }
        Ok(count)
    }

    fn difference(&self, folder: &Path, old: &Manifest, count: &GameCount) -> Option<String> {
        old.difference(folder, &self.manifest, self.plan, self.inputs, &count.players)
    }

    /// Refuses to add games to the run in `folder` unless it is whole, and of the same players and rules.
    pub fn check(&self, folder: &Path, old: &Manifest, count: &GameCount) -> Result<(), OpenError> {
        let differs = |difference| tr!("run-differs", path = folder.display(), difference = difference);
        let difference = self.difference(folder, old, count).filter(|_| count.valid > 0);
        match count.loss.clone().or(difference.map(differs)) {
            Some(reason) => Err(OpenError { error: Error(reason), refusal: Refusal::Changed }),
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
            let count = self.count(&folder).unwrap_or_default();
            match self.difference(&folder, &old, &count) {
                None => return is_unfinished.then_some(folder),
                Some(difference) if is_unfinished && age == 0 && count.valid > 0 => {
                    warn(tr!("run-passed-over", path = folder.display(), difference = difference));
                }
                Some(_) => {}
            }
        }
        None
    }
}
