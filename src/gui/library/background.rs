//! Reviews the games that wait for it, and then makes problems of the owner's mistakes, whenever no engine is needed
//! for anything else.

use super::owner::Owner;
use crate::game::Limits;
use crate::gui::shell::Shell;
use crate::gui::study::usual_review;
use crate::library::Filter;
use crate::pool::BatchEnd;
use crate::service::{Review, ReviewEvent, ReviewId, ReviewSetup};
use crate::tr;

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Reviewing,
    MakingProblems,
}

#[derive(Default)]
pub struct Background {
    running: Option<(Work, Review)>,
    /// There may be mistakes that have not been searched for problems.
    pub wants_problems: bool,
    /// By the user, or by a failure that would only come again.
    pub is_paused: bool,
    is_giving_way: bool,
}

impl Background {
    /// `owner` is none while it is out of date.
    pub fn tick(&mut self, owner: Option<&Owner>, engines_are_needed: bool, shell: &mut Shell) {
        self.is_giving_way = engines_are_needed;
        let is_held = engines_are_needed || self.is_paused;
        if self.running.is_some() {
            if is_held {
                self.interrupt();
            }
            return;
        }
        let Some(owner) = owner.filter(|_| !is_held) else { return };
        let work = if owner.to_review.is_empty() { Work::MakingProblems } else { Work::Reviewing };
        if work == Work::MakingProblems && (!self.wants_problems || owner.me.is_empty()) {
            return;
        }
        let Some(setup) = usual_review(shell) else { return self.is_paused = true };
        let library = shell.library.clone();
        self.wants_problems = work == Work::Reviewing;
        let review = match work {
            Work::Reviewing => shell.service.review_library(setup, library, owner.to_review.clone()),
            Work::MakingProblems => {
                let setup = ReviewSetup { limits: Limits::default(), ..setup };
                shell.service.make_problems(
                    setup,
                    library,
                    Filter { player: owner.me.clone(), ..Filter::default() },
                )
            }
        };
        self.running = Some((work, review));
    }

    /// What is done is stored, and the rest is taken up again when nothing holds it back.
    pub fn interrupt(&self) {
        if let Some((_, review)) = &self.running {
            review.cancel();
        }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn owns(&self, id: ReviewId) -> bool {
        self.running.as_ref().is_some_and(|(_, review)| review.id() == id)
    }

    pub fn hear(&mut self, event: ReviewEvent, shell: &mut Shell) {
        shell.library.note_change();
        match event {
            ReviewEvent::Problem(problem) => shell.toasts.error(problem),
            ReviewEvent::Ended(end) => {
                let work = self.running.take().map(|(work, _)| work);
                self.wants_problems |= end != BatchEnd::Finished;
                match end {
                    BatchEnd::Finished if work == Some(Work::Reviewing) => {
                        shell.toasts.tell(tr!("library-reviewed"))
                    }
                    BatchEnd::Failed(reason) => {
                        self.is_paused = true;
                        shell.toasts.error(reason);
                    }
                    BatchEnd::Finished | BatchEnd::Cancelled => {}
                }
            }
            ReviewEvent::Stored(_) | ReviewEvent::Found(_) | ReviewEvent::Game { .. } => {}
        }
    }

    /// What it is doing, with `waiting` games still to review.
    pub fn status(&self, waiting: usize) -> Option<String> {
        match &self.running {
            _ if waiting > 0 && self.is_paused => Some(tr!("library-review-paused", count = waiting)),
            _ if waiting > 0 && self.is_giving_way => Some(tr!("library-review-waits", count = waiting)),
            _ if waiting > 0 => Some(tr!("library-reviewing", count = waiting)),
            Some((Work::MakingProblems, review)) => {
                let progress = review.progress();
                (progress.total > 0)
                    .then(|| tr!("library-making-problems", done = progress.done, total = progress.total))
            }
            _ => None,
        }
    }
}
