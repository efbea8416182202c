//! The answer to a question about the library, asked again on another thread when either has changed.

use crate::gui::shell::Shell;
use crate::library::{LibraryError, SharedLibrary};
use crate::service::Task;

/// A question, and how often the library had changed when it was asked.
type Asked<Q> = (Q, u64);
type Answer<T> = Result<T, LibraryError>;

pub struct Followed<Q, T> {
    answer: Option<(Asked<Q>, Answer<T>)>,
    /// One at a time, so that typing starts no crowd of searches.
    pending: Option<(Asked<Q>, Task<Answer<T>>)>,
}

impl<Q, T> Default for Followed<Q, T> {
    fn default() -> Self {
        Self { answer: None, pending: None }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, T: Send + 'static> Followed<Q, T> {
    /// Returns whether a new answer has come.
    pub fn follow(
        &mut self,
        question: &Q,
        shell: &Shell,
        work: impl FnOnce(&SharedLibrary, Q) -> Answer<T> + Send + 'static,
    ) -> bool {
        let answer = self.pending.as_mut().and_then(|(_, task)| task.take());
        let is_new = answer.is_some();
        if let Some(answer) = answer
            && let Some((asked, _)) = self.pending.take()
        {
            let old = self.answer.replace((asked, answer));
            // Freeing a million rows would hold up a frame.
            drop(shell.service.in_background(move || drop(old)));
        }
        if self.pending.is_none() && !self.is_current(question, shell) {
            let library = shell.library.clone();
            let asked = (question.clone(), library.changes());
            let question = question.clone();
            self.pending = Some((asked, shell.service.in_background(move || work(&library, question))));
        }
        is_new
    }

    pub fn is_current(&self, question: &Q, shell: &Shell) -> bool {
        self.answer
            .as_ref()
            .is_some_and(|((asked, changes), _)| asked == question && *changes == shell.library.changes())
    }

    /// The latest answer, which may be to an earlier question.
    pub fn get(&self) -> Option<&T> {
        self.answer.as_ref()?.1.as_ref().ok()
    }

    /// The question that [`Followed::get`] answers.
    pub fn question(&self) -> Option<&Q> {
        Some(&self.answer.as_ref()?.0.0)
    }

    pub fn error(&self) -> Option<&LibraryError> {
        self.answer.as_ref()?.1.as_ref().err()
    }
}
