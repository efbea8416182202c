//! A dialog that asks for one line of text.

use egui::text::{CCursor, CCursorRange};
use egui::{Key, Ui};

use super::action::{Action, Actions};
use super::dialog::{Dialog, Flow, Placement, buttons, title};
use super::view::View;
use crate::gui::look::{Theme, controls};
use crate::tr;

/// Turns the text into the action that it asks for, or says what is wrong with it.
type Reader = Box<dyn Fn(&str, View) -> Result<Action, String>>;

pub struct Prompt {
    title: String,
    help: String,
    text: String,
    read: Reader,
    error: Option<String>,
    /// Where the selection starts when the field first gets the keyboard.
    select_from: Option<usize>,
    is_aside: bool,
}

impl Prompt {
    /// The user types on from the end of `text`.
    pub fn new(
        title: String,
        help: String,
        text: String,
        read: impl Fn(&str, View) -> Result<Action, String> + 'static,
    ) -> Self {
        Self {
            title,
            help,
            select_from: Some(text.chars().count()),
            text,
            read: Box::new(read),
            error: None,
            is_aside: false,
        }
    }

    /// It leaves the board in full view.
    pub fn aside(self) -> Self {
        Self { is_aside: true, ..self }
    }

    /// Typing replaces the text.
    pub fn selected(self) -> Self {
        Self { select_from: Some(0), ..self }
    }
}

impl Dialog for Prompt {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        title(ui, &self.title, if self.is_aside { 274.0 } else { 460.0 });
        let id = ui.make_persistent_id("prompt");
        if let Some(start) = self.select_from {
            let mut state = egui::text_edit::TextEditState::default();
            state.cursor.set_char_range(Some(CCursorRange::two(
                CCursor::new(start),
                CCursor::new(self.text.chars().count()),
            )));
            state.store(ui, id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = ui.add(controls::field(&mut self.text, "").id(id)).accessible_name(&self.title);
        // A new dialog cannot keep the keyboard in its first pass: it is being measured, or another is still on top.
        if field.has_focus() && !ui.is_sizing_pass() {
            self.select_from = None;
        } else if let Some(start) = &mut self.select_from {
            // The next pass must not select what was typed in this one.
            if field.changed() {
                *start = self.text.chars().count();
            }
            ui.request_discard("a prompt takes keys from its first frame");
        }
        match &self.error {
            Some(error) if !field.changed() => _ = ui.colored_label(Theme::of(ui).window.danger, error),
            _ => {
                self.error = None;
                ui.label(controls::faint(&self.help));
            }
        }
        let (accepted, cancelled) = buttons(ui, |ui| {
            (ui.add(controls::primary(ui, tr!("ok"))).clicked(), ui.button(tr!("cancel")).clicked())
        });
        if accepted
            || field.lost_focus()
                && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter))
        {
            match (self.read)(self.text.trim(), view) {
                Ok(action) => {
                    actions.push(action);
                    return Flow::Close;
                }
                Err(error) => {
                    self.error = Some(error);
                    self.select_from = Some(0);
                }
            }
        }
        Flow::close_if(cancelled)
    }

    fn placement(&self) -> Placement {
        if self.is_aside { Placement::Aside } else { Placement::Middle }
    }
}
