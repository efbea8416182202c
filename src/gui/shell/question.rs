//! A question with a few answers.

use egui::{ScrollArea, Ui};

use super::action::{Action, Actions};
use super::dialog::{Dialog, Flow, buttons, entered, title};
use super::view::View;
use crate::gui::look::controls;
use crate::gui::look::scrolling::Scrolling;
use crate::tr;

pub struct Question {
    pub title: String,
    pub paragraphs: Vec<String>,
    /// The safest or most likely first: Enter chooses it. With none, the dialog only informs.
    pub answers: Vec<(String, Action)>,
}

impl Dialog for Question {
    fn ui(&mut self, ui: &mut Ui, _: View, actions: &mut Actions) -> Flow {
        title(ui, &self.title, 480.0);
        ScrollArea::vertical().max_height(ui.content_rect().height() * 0.5).scrolled(ui, |ui| {
            for text in self.paragraphs.iter() {
                _ = ui.label(text);
            }
        });
        buttons(ui, |ui| {
            let mut chosen = None;
            for (index, (label, _)) in self.answers.iter().enumerate() {
                let button = if index == 0 { controls::primary(ui, label) } else { egui::Button::new(label) };
                if ui.add(button).clicked() || index == 0 && entered(ui) {
                    chosen = Some(index);
                }
            }
            if let Some(index) = chosen {
                actions.push(self.answers.remove(index).1);
                return Flow::Close;
            }
            let leave = ui.button(tr!(if self.answers.is_empty() { "close" } else { "cancel" })).clicked()
                || entered(ui);
            Flow::close_if(leave)
        })
    }
}
