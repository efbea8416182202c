//! The dialog of a score sheet.

use egui::Ui;

use super::actions::{FileKind, ShareAction};
use super::subject::Subject;
use crate::gui::look::controls;
use crate::gui::shell::{Actions, Dialog, Flow, View, buttons, entered, title};
use crate::print::SheetForm;
use crate::tr;

pub struct SheetDialog {
    pub subject: Subject,
    pub form: SheetForm,
}

impl Dialog for SheetDialog {
    fn ui(&mut self, ui: &mut Ui, _: View, actions: &mut Actions) -> Flow {
        title(ui, tr!("sheet-title"), 420.0);
        let text = |&moves: &u32| match moves {
            0 => tr!("sheet-diagrams-few"),
            _ => tr!("sheet-diagrams-every", count = moves),
        };
        let label = tr!("sheet-diagrams");
        controls::form_row(ui, &label, |ui| {
            controls::choice(ui, &label, 280.0, &mut self.form.diagram_every, [0, 10, 20, 30, 50], text)
        });
        ui.checkbox(&mut self.form.comments, tr!("sheet-comments"));
        ui.label(controls::faint(tr!("sheet-help")));
        Flow::close_if(buttons(ui, |ui| {
            if ui.add(controls::primary(ui, FileKind::Html.label())).clicked() || entered(ui) {
                actions.push(ShareAction::Choose(FileKind::Html));
            }
            ui.button(tr!("cancel")).clicked()
        }))
    }
}
