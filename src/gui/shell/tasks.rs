//! Work on other threads that the user is waiting on, and what follows it on the window's.

use std::collections::VecDeque;

use super::action::Action;
use super::state::Shell;
use crate::library::{Library, LibraryError};
use crate::service::Task;

/// A task, with what to do with its result.
trait Awaited {
    fn is_done(&self) -> bool;
    fn finish(self: Box<Self>, shell: &mut Shell);
}

impl<T, F: FnOnce(&mut Shell, T)> Awaited for (Task<T>, F) {
    fn is_done(&self) -> bool {
        self.0.get().is_some()
    }

    fn finish(self: Box<Self>, shell: &mut Shell) {
        let (mut task, then) = *self;
        if let Some(result) = task.take() {
            then(shell, result);
        }
    }
}

#[derive(Default)]
pub struct AwaitedTasks {
    /// They are finished in the order in which they were given.
    on_disk: VecDeque<Box<dyn Awaited>>,
    in_background: Vec<Box<dyn Awaited>>,
}

impl AwaitedTasks {
    fn take_done(&mut self) -> Option<Box<dyn Awaited>> {
        if self.on_disk.front().is_some_and(|task| task.is_done()) {
            return self.on_disk.pop_front();
        }
        self.in_background.extract_if(.., |task| task.is_done()).next()
    }
}

impl Shell {
    /// Runs `work` on the disk's thread, and `then` on this one.
    pub fn on_disk<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        self.awaited.on_disk.push_back(Box::new((self.service.on_disk(work), then)));
    }

    /// As [`Shell::on_disk`], with a failure shown to the user.
    pub fn try_on_disk<T: Send + 'static, E: ToString>(
        &mut self,
        work: impl FnOnce() -> Result<T, E> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        self.on_disk(
            || work().map_err(|error| error.to_string()),
            |shell, result| match result {
                Ok(value) => then(shell, value),
                Err(error) => shell.toasts.error(error),
            },
        );
    }

    /// As [`Shell::on_disk`] but on a thread of its own, for work that would hold up the saving of files.
    pub fn in_background<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        self.awaited.in_background.push(Box::new((self.service.in_background(work), then)));
    }

    /// As [`Shell::in_background`], with a failure shown to the user.
    fn try_in_background<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> Result<T, LibraryError> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        self.in_background(work, |shell, result| match result {
            Ok(value) => then(shell, value),
            Err(error) => shell.toasts.error(error),
        });
    }

    pub fn read_library<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Library) -> Result<T, LibraryError> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let library = self.library.clone();
        self.try_in_background(move || work(&mut library.connect()?), then);
    }

    /// All that shows the library is then brought up to date.
    pub fn change_library<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Library) -> Result<T, LibraryError> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let library = self.library.clone();
        self.try_in_background(move || library.change(work), then);
    }

    /// Has `action` carried out once all that is in the disk's queue has been finished.
    pub fn push_after_disk(&mut self, action: impl Into<Action>) {
        let action = action.into();
        self.on_disk(|| (), |shell, ()| shell.push(action));
    }

    /// Finishes one task that is done. Returns whether there was one.
    pub fn finish_a_task(&mut self) -> bool {
        let Some(task) = self.awaited.take_done() else { return false };
        task.finish(self);
        true
    }

    /// Whether a file is still being chosen, read or written.
    pub fn is_busy(&self) -> bool {
        !self.awaited.on_disk.is_empty() || !self.awaited.in_background.is_empty()
    }
}
