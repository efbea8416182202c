//! Dialogs: each is for a decision, and Esc cancels it.

pub mod clock_editor;
mod council_editor;
mod dialect_editor;
mod doctor;
mod engines;
mod game_picker;
mod guide;
mod help;
mod new_game;
mod option_editor;
mod palette;
mod preferences;
mod program_editor;
mod prompt;
mod question;
mod review_options;
pub mod rules_editor;
mod transcript;

pub use doctor::DoctorDialog;
use egui::{Align2, Color32, Frame, Id, Key, Modal, Modifiers, Ui, vec2};
pub use engines::{EnginesDialog, Probing};
pub use game_picker::GamePicker;
pub use new_game::NewGameDialog;
pub use palette::Palette;
pub use prompt::Prompt;
pub use question::Question;
pub use transcript::Transcript;

use super::action::Actions;
use super::look::Theme;
use super::panels::View;
use super::panels::welcome::Offers;

pub enum Dialog {
    NewGame(Box<NewGameDialog>),
    Engines(Box<EnginesDialog>),
    Doctor(DoctorDialog),
    Question(Question),
    Prompt(Prompt),
    GamePicker(GamePicker),
    Review(crate::gui::state::ReviewForm),
    Transcript(Transcript),
    Palette(Palette),
    Preferences,
    Guide,
    Keys,
    About,
}

/// Whether a dialog stays after this frame.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Stay,
    Close,
}

impl Flow {
    fn close_if(condition: bool) -> Self {
        if condition { Self::Close } else { Self::Stay }
    }
}

/// The open dialogs, the topmost last.
#[derive(Default)]
pub struct Dialogs(pub Vec<Dialog>);

impl Dialogs {
    pub fn engines(&mut self) -> Option<&mut EnginesDialog> {
        self.0.iter_mut().find_map(|dialog| match dialog {
            Dialog::Engines(engines) => Some(&mut **engines),
            _ => None,
        })
    }

    pub fn ui(&mut self, ui: &Ui, view: View, probes: &[Probing], offers: &Offers, actions: &mut Actions) {
        let mut depth = 0;
        self.0.retain_mut(|dialog| {
            depth += 1;
            // Esc first closes a drop-down list, which has gone by the time that the dialog is drawn.
            let list_open = egui::Popup::is_any_open(ui);
            let id = Id::unique(("dialog", depth, std::mem::discriminant(dialog)));
            let area = Modal::default_area(id);
            let veil = Theme::of(ui).window.veil;
            let (area, veil) = match dialog {
                // Its list grows and shrinks below the field.
                Dialog::Palette(_) => (area.anchor(Align2::CENTER_TOP, vec2(0.0, 64.0)), veil),
                Dialog::Prompt(prompt) if prompt.is_aside => {
                    (area.anchor(Align2::RIGHT_TOP, vec2(-8.0, 48.0)), Color32::TRANSPARENT)
                }
                _ => (area, veil),
            };
            let modal = Modal::new(id).area(area).frame(Frame::window(ui.style())).backdrop_color(veil);
            let shown = modal.show(ui, |ui| match dialog {
                Dialog::NewGame(dialog) => dialog.ui(ui, view, actions),
                Dialog::Engines(dialog) => dialog.ui(ui, view, probes, offers, actions),
                Dialog::Doctor(dialog) => dialog.ui(ui, view, actions),
                Dialog::Question(question) => question.ui(ui, actions),
                Dialog::Prompt(prompt) => prompt.ui(ui, view, actions),
                Dialog::GamePicker(picker) => picker.ui(ui, actions),
                Dialog::Review(form) => review_options::edit(ui, form, view, actions),
                Dialog::Transcript(transcript) => transcript.ui(ui, actions),
                Dialog::Palette(palette) => palette.ui(ui, actions),
                Dialog::Preferences => preferences::edit(ui, view, actions),
                Dialog::Guide => guide::show(ui),
                Dialog::Keys => help::keys(ui),
                Dialog::About => help::about(ui),
            });
            let escaped = shown.is_top_modal
                && !list_open
                && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
            shown.inner == Flow::Stay && !escaped
        });
    }
}

/// Sets the dialog's width, as far as the window allows, and writes its title.
fn title(ui: &mut Ui, text: impl Into<String>, width: f32) {
    ui.set_width(width.min(ui.content_rect().width() - 72.0));
    ui.heading(text.into());
    ui.add_space(4.0);
}

/// The row of buttons at the foot, from the right.
fn buttons<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(8.0);
    super::look::controls::ends(ui, add, |_| {})
}

/// The foot of a dialog that only informs.
fn close(ui: &mut Ui) -> Flow {
    Flow::close_if(buttons(ui, |ui| ui.button(crate::tr!("close")).clicked() || entered(ui)))
}

/// Whether Enter was pressed in the topmost dialog with no control to take it.
fn entered(ui: &Ui) -> bool {
    let free =
        ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer() == Some(ui.layer_id()));
    free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter))
}

/// A text field whose value is handed on only when the user leaves it, so that half-typed text is never saved.
fn settled_field(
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
