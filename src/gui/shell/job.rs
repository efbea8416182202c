//! Work that the user waits for, behind a dialog with its progress and Cancel.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use egui::Ui;

use super::action::Actions;
use super::dialog::{Dialog, Flow, buttons, title};
use super::state::Shell;
use super::view::View;
use crate::engine::lock;
use crate::gui::look::controls;
use crate::tr;

/// The work tells it what share is done, and stops if it breaks.
pub type Report<'a> = &'a dyn Fn(f32) -> ControlFlow<()>;

const REDRAW: Duration = Duration::from_millis(70);

#[derive(Clone, Copy, PartialEq)]
enum JobState {
    Working { share: f32 },
    Cancelled,
    Done,
}

/// Closing it cancels the work.
struct JobDialog {
    title: String,
    detail: String,
    state: Arc<Mutex<JobState>>,
}

impl Dialog for JobDialog {
    fn ui(&mut self, ui: &mut Ui, _: View, _: &mut Actions) -> Flow {
        let JobState::Working { share } = *lock(&self.state) else {
            ui.request_repaint();
            return Flow::Close;
        };
        title(ui, &self.title, 420.0);
        ui.add(egui::Label::new(controls::faint(&self.detail)).truncate());
        controls::progress(ui, share);
        Flow::close_if(buttons(ui, |ui| ui.button(tr!("cancel")).clicked()))
    }
}

impl Drop for JobDialog {
    fn drop(&mut self) {
        *lock(&self.state) = JobState::Cancelled;
    }
}

impl Shell {
    /// Runs `work` on a thread of its own, and then `then` on this one, unless it has failed or been cancelled.
    pub fn job<T: Send + 'static>(
        &mut self,
        title: String,
        detail: String,
        work: impl FnOnce(Report) -> Result<T, String> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + 'static,
    ) {
        let state = Arc::new(Mutex::new(JobState::Working { share: 0.0 }));
        self.dialogs.open(JobDialog { title, detail, state: state.clone() });
        let ctx = self.ctx.clone();
        let reported = state.clone();
        let report = move |done: f32| {
            let has_changed = match &mut *lock(&reported) {
                JobState::Working { share } => std::mem::replace(share, done) != done,
                JobState::Cancelled | JobState::Done => return ControlFlow::Break(()),
            };
            if has_changed {
                ctx.request_repaint_after(REDRAW);
            }
            ControlFlow::Continue(())
        };
        self.in_background(
            move || work(&report),
            move |shell, result| {
                let before = std::mem::replace(&mut *lock(&state), JobState::Done);
                match result {
                    _ if before == JobState::Cancelled => {}
                    Ok(value) => then(shell, value),
                    Err(error) => shell.toasts.error(error),
                }
            },
        );
    }
}
