//! Whether a stored run may go on as a plan, and which run that is.

use std::path::{Path, PathBuf};

use komadai_core::tr;

use super::inputs::Inputs;
use crate::Error;
use crate::compat::files::{GameCount, Manifest, read_status, related_runs};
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

    /// The latest run of the same players and rules, if that has games left to play: one of the same length, or else
    /// a shorter one. If a later unfinished one is passed over, `warn` is told why.
    pub fn unfinished_run(&self, warn: impl Fn(String)) -> Option<PathBuf> {
        for runs in related_runs(self.plan) {
            for (age, (folder, old)) in runs.enumerate() {
                // The trouble with a database that cannot be read is told when it is opened.
                let count = self.count(&folder).unwrap_or_default();
                match self.difference(&folder, &old, &count) {
                    None if old.has_games_left(&folder, self.plan) => return Some(folder),
                    None => break,
                    Some(difference)
                        if age == 0 && count.valid > 0 && !read_status(&folder).is_complete() =>
                    {
                        warn(tr!("run-passed-over", path = folder.display(), difference = difference));
                    }
                    Some(_) => {}
                }
            }
        }
        None
    }
}
