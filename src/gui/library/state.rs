//! The window's side of the library: nothing is opened, and no thread runs, until it is wanted or has work left.

use super::actions::LibraryAction;
use super::background::Background;
use super::explorer::Explorer;
use super::followed::Followed;
use super::importing::Importing;
use super::owner::Owner;
use super::watching::Watcher;
use crate::gui::shell::Shell;
use crate::library::problems::Day;
use crate::library::{Library, LibraryError};
use crate::service::{ReviewEvent, ReviewId};
use crate::text::one_line;

#[derive(Default)]
pub struct GameLibrary {
    pub(super) watcher: Option<Watcher>,
    pub(super) owner: Followed<Day, Owner>,
    pub(super) importing: Importing,
    pub(super) background: Background,
    pub(super) explorer: Explorer,
}

impl GameLibrary {
    /// Takes up a review that was left, and the watching of folders.
    pub fn resume(shell: &mut Shell) {
        let shared = shell.library.clone();
        let has_work =
            |library: Library| Ok(!library.to_review()?.is_empty() || !library.watched_folders()?.is_empty());
        shell.in_background(
            move || {
                shared.path().exists() && shared.connect().and_then(has_work) == Ok::<_, LibraryError>(true)
            },
            |shell, has_work| {
                if has_work {
                    shell.push(LibraryAction::Wake);
                }
            },
        );
    }

    pub(super) fn wake(&mut self, shell: &Shell) {
        let played_here = shell.settings.game_files.folder(&shell.home);
        if self.watcher.as_ref().is_none_or(|watcher| watcher.played_here != played_here) {
            self.watcher = Some(Watcher::start(played_here, shell));
            shell.ctx.request_repaint();
        }
    }

    pub(super) fn owner(&self) -> &Owner {
        static NOBODY: std::sync::LazyLock<Owner> = std::sync::LazyLock::new(Owner::default);
        self.owner.get().unwrap_or(&NOBODY)
    }

    pub fn tick(&mut self, engines_are_needed: bool, shell: &mut Shell) {
        let Some(watcher) = &self.watcher else { return };
        for news in watcher.news.try_iter() {
            match news {
                // A game that was played here, or has been annotated again, is no news.
                Ok(imported) => {
                    for failure in imported.failed.iter().take(2) {
                        shell.toasts.error(one_line(&format!("{}: {}", failure.file, failure.error)));
                    }
                }
                Err(error) => shell.toasts.error(error),
            }
        }
        self.importing.tick(shell);
        let today = Day::today();
        self.owner.follow(&today, shell, Owner::read);
        let owner = self.owner.get().filter(|_| self.owner.is_current(&today, shell));
        self.background.tick(owner, engines_are_needed, shell);
    }

    pub fn owns(&self, review: ReviewId) -> bool {
        self.background.owns(review)
    }

    pub fn hear(&mut self, event: ReviewEvent, shell: &mut Shell) {
        self.background.hear(event, shell);
    }

    /// The work that is going on, in a few words.
    pub fn status(&self) -> Option<String> {
        self.importing
            .status()
            .map(|(text, _)| text)
            .or_else(|| self.background.status(self.owner().to_review.len()))
    }
}
