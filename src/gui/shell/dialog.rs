//! Dialogs: each is for a decision, and Esc cancels it.

use std::any::Any;

use egui::{Align2, Color32, Frame, Id, Key, Modal, Modifiers, Ui, vec2};

use super::action::Actions;
use super::view::View;
use crate::gui::look::{Theme, controls};
use crate::tr;

pub trait Dialog: Any {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow;

    fn placement(&self) -> Placement {
        Placement::Middle
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    Middle,
    /// For one that grows and shrinks at its foot.
    Top,
    /// It leaves the board in full view.
    Aside,
}

/// Whether a dialog stays after this frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Stay,
    Close,
}

impl Flow {
    pub fn close_if(condition: bool) -> Self {
        if condition { Self::Close } else { Self::Stay }
    }
}

/// The open dialogs, the topmost last.
#[derive(Default)]
pub struct Dialogs(Vec<Box<dyn Dialog>>);

impl Dialogs {
    pub fn open(&mut self, dialog: impl Dialog) {
        self.0.push(Box::new(dialog));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn find<D: Dialog>(&mut self) -> Option<&mut D> {
        self.0.iter_mut().find_map(|dialog| (&mut **dialog as &mut dyn Any).downcast_mut())
    }

    /// The topmost dialog, if it is a `D`.
    pub fn top<D: Dialog>(&mut self) -> Option<&mut D> {
        (&mut **self.0.last_mut()? as &mut dyn Any).downcast_mut()
    }

    pub fn take<D: Dialog>(&mut self) -> Option<D> {
        let index = self.0.iter().position(|dialog| (&**dialog as &dyn Any).is::<D>())?;
        (self.0.remove(index) as Box<dyn Any>).downcast().ok().map(|dialog| *dialog)
    }

    pub fn ui(&mut self, ui: &Ui, view: View, actions: &mut Actions) {
        let mut depth = 0;
        self.0.retain_mut(|dialog| {
            depth += 1;
            // Esc first closes a drop-down list, which has gone by the time that the dialog is drawn.
            let list_open = egui::Popup::is_any_open(ui);
            let id = Id::unique(("dialog", depth, (&**dialog as &dyn Any).type_id()));
            let area = Modal::default_area(id);
            let veil = Theme::of(ui).window.veil;
            let (area, veil) = match dialog.placement() {
                Placement::Middle => (area, veil),
                Placement::Top => (area.anchor(Align2::CENTER_TOP, vec2(0.0, 64.0)), veil),
                Placement::Aside => (area.anchor(Align2::RIGHT_TOP, vec2(-8.0, 48.0)), Color32::TRANSPARENT),
            };
            let modal = Modal::new(id).area(area).frame(Frame::window(ui.style())).backdrop_color(veil);
            let shown = modal.show(ui, |ui| dialog.ui(ui, view, actions));
            let escaped = shown.is_top_modal
                && !list_open
                && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
            shown.inner == Flow::Stay && !escaped
        });
    }
}

/// Sets the dialog's width, as far as the window allows, and writes its title.
pub fn title(ui: &mut Ui, text: impl Into<String>, width: f32) {
    ui.set_width(width.min(ui.content_rect().width() - 72.0));
    ui.heading(text.into());
    ui.add_space(4.0);
}

/// The row of buttons at the foot, from the right.
pub fn buttons<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(8.0);
    controls::ends(ui, add, |_| {})
}

/// The foot of a dialog that only informs.
pub fn close(ui: &mut Ui) -> Flow {
    Flow::close_if(buttons(ui, |ui| ui.button(tr!("close")).clicked() || entered(ui)))
}

/// Whether Enter was pressed in the topmost dialog with no control to take it.
pub fn entered(ui: &Ui) -> bool {
    let free =
        ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer() == Some(ui.layer_id()));
    free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
}

/// A text field whose value is handed on only when the user leaves it, so that half-typed text is never saved.
pub fn settled_field(
    ui: &mut Ui,
    label: &str,
    value: &str,
    make: impl for<'a> FnOnce(&'a mut String) -> egui::TextEdit<'a>,
) -> Option<String> {
    let id = ui.make_persistent_id(label);
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| value.to_owned());
    let response = ui.add(make(&mut text).id(id)).accessible_name(label);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    Some(text).filter(|text| text != value)
}
