//! Asks for the format of a file to save, where the system's dialog offers none.

use egui::Ui;

use super::action::Actions;
use super::dialog::{Dialog, Flow, buttons, entered, title};
use super::file_dialog::FileDialog;
use super::view::View;
use crate::gui::look::controls;
use crate::tr;

pub(super) struct FormatChoice {
    /// Until it is passed on.
    request: Option<FileDialog>,
    chosen: usize,
}

impl FormatChoice {
    pub fn new(request: FileDialog) -> Self {
        Self { request: Some(request), chosen: 0 }
    }
}

impl Dialog for FormatChoice {
    fn ui(&mut self, ui: &mut Ui, _: View, actions: &mut Actions) -> Flow {
        let Some(request) = &self.request else { return Flow::Close };
        title(ui, &request.title, 400.0);
        for (index, (name, _)) in request.filters.iter().enumerate() {
            ui.radio_value(&mut self.chosen, index, name);
        }
        let (saves, cancels) = buttons(ui, |ui| {
            (
                ui.add(controls::primary(ui, tr!("command-save"))).clicked() || entered(ui),
                ui.button(tr!("cancel")).clicked(),
            )
        });
        if let Some(request) = self.request.take_if(|_| saves) {
            actions.push(request.narrowed_to(self.chosen));
        }
        Flow::close_if(saves || cancels)
    }
}
