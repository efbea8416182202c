//! A question with a few answers.

use egui::{ScrollArea, Ui};

use super::{Flow, buttons, entered, title};
use crate::gui::action::{Action, Actions};
use crate::gui::look::controls;
use crate::gui::look::scrolling::Scrolling;
use crate::tr;

pub struct Question {
    pub title: String,
    pub paragraphs: Vec<String>,
    /// The safest or most likely first: Enter chooses it. With none, the dialog only informs.
    pub answers: Vec<(String, Action)>,
}

impl Question {
    pub(super) fn ui(&self, ui: &mut Ui, actions: &mut Actions) -> Flow {
        title(ui, &self.title, 480.0);
        ScrollArea::vertical().max_height(ui.content_rect().height() * 0.5).scrolled(ui, |ui| {
            for text in self.paragraphs.iter() {
                _ = ui.label(text);
            }
        });
        buttons(ui, |ui| {
            let mut flow = Flow::Stay;
            for (index, (label, action)) in self.answers.iter().enumerate() {
                let button = if index == 0 { controls::primary(ui, label) } else { egui::Button::new(label) };
                if ui.add(button).clicked() || index == 0 && entered(ui) {
                    actions.push(action.clone());
                    flow = Flow::Close;
                }
            }
            let leave = ui.button(tr!(if self.answers.is_empty() { "close" } else { "cancel" })).clicked()
                || entered(ui);
            if leave { Flow::Close } else { flow }
        })
    }
}
