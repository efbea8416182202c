//! The dialog of a diagram or an animation, with its preview.

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{DragValue, Rect, Role, Sense, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2};

use super::actions::{FileKind, ShareAction};
use super::subject::Subject;
use crate::gui::board::export::{Look, PictureForm};
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Command, Dialog, Flow, Shell, View, buttons, entered, title};
use crate::gui::stored::Settings;
use crate::tr;

const LIST: f32 = 170.0;
/// The width of the controls beside the preview.
const FORM: f32 = 300.0;

/// All that decides what is drawn.
#[derive(Clone, PartialEq)]
pub struct Choices {
    pub form: PictureForm,
    pub heading: String,
    /// For a diagram, its one ply.
    pub plies: RangeInclusive<usize>,
}

pub struct PictureDialog {
    pub subject: Arc<Subject>,
    pub choices: Choices,
    is_animation: bool,
    /// The ply in the preview: that of the end of the stretch that was changed last.
    shown: usize,
    preview: Option<TextureHandle>,
    /// The preview that was last asked for.
    asked: Option<Preview>,
    is_drawing: bool,
}

/// What a preview shows.
#[derive(Clone, PartialEq)]
struct Preview {
    choices: Choices,
    ply: usize,
    /// In pixels.
    room: Vec2,
}

/// Draws the preview that the dialog has asked for. It asks for no other until this one is there.
pub fn draw_preview(shell: &mut Shell) {
    let Some(PictureDialog { subject, asked: Some(asked), .. }) = shell.dialogs.find() else { return };
    let subject = subject.clone();
    let asker = subject.clone();
    let Preview { choices, ply, room } = asked.clone();
    let draw = move || {
        let picture = subject.picture(ply, &choices.heading, choices.form);
        picture.color_image(room.x.min(room.y * picture.aspect()) as u32)
    };
    shell.in_background(draw, move |shell, image| {
        let is_same = |dialog: &&mut PictureDialog| Arc::ptr_eq(&asker, &dialog.subject);
        if let Some(dialog) = shell.dialogs.find().filter(is_same) {
            dialog.is_drawing = false;
            dialog.preview =
                image.ok().map(|image| shell.ctx.load_texture("preview", image, TextureOptions::LINEAR));
        }
    });
}

impl PictureDialog {
    pub fn diagram(subject: Subject, form: PictureForm) -> Self {
        let ply = subject.ply();
        let choices = Choices { form, heading: String::new(), plies: ply..=ply };
        Self {
            subject: subject.into(),
            choices,
            is_animation: false,
            shown: ply,
            preview: None,
            asked: None,
            is_drawing: false,
        }
    }

    /// From the position on the board to the end, or the whole line if the board is at its end.
    pub fn animation(subject: Subject, form: PictureForm) -> Self {
        let last = subject.line.len() - 1;
        let first = if subject.ply() < last { subject.ply() } else { 0 };
        let choices = Choices { form, heading: String::new(), plies: first..=last };
        Self {
            subject: subject.into(),
            choices,
            is_animation: true,
            shown: first,
            preview: None,
            asked: None,
            is_drawing: false,
        }
    }

    fn preview(&mut self, ui: &mut Ui, side: f32, actions: &mut Actions) {
        let (room, response) = ui.allocate_exact_size(vec2(side, side * 0.94), Sense::hover());
        controls::name(&response, Role::Image, || tr!("share-preview"));
        let theme = Theme::of(ui);
        ui.painter().rect_filled(room, theme.radius, theme.window.hover);
        let scale = ui.pixels_per_point();
        let pixels = ((room.size() - vec2(16.0, 16.0)) * scale).floor();
        let wanted = Some(Preview { choices: self.choices.clone(), ply: self.shown, room: pixels });
        if self.asked != wanted && !self.is_drawing {
            self.asked = wanted;
            self.is_drawing = true;
            actions.push(ShareAction::DrawPreview);
        }
        if let Some(texture) = &self.preview {
            let corner = ((room.center().to_vec2() * scale - texture.resolution_vec2() / 2.0).round()
                / scale)
                .to_pos2();
            let rect = Rect::from_min_size(corner, texture.resolution_vec2() / scale);
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter().image(texture.id(), rect, whole, egui::Color32::WHITE);
        }
    }

    fn stretch(&mut self, ui: &mut Ui) {
        let before = self.subject.record.moves_before as usize;
        let end = before + self.subject.line.len() - 1;
        let mut first = before + self.choices.plies.start();
        let mut last = before + self.choices.plies.end();
        let mut number = |label: String, number: &mut usize, range: RangeInclusive<usize>| {
            let drag = DragValue::new(number).range(range).speed(0.2);
            if controls::form_row(ui, &label, |ui| ui.add(drag).accessible_name(&label).changed()) {
                self.shown = *number - before;
            }
        };
        number(tr!("share-from"), &mut first, before..=last - 1);
        number(tr!("share-to"), &mut last, first + 1..=end);
        self.choices.plies = first - before..=last - before;
    }

    fn form(&mut self, ui: &mut Ui) {
        let Choices { form, heading, .. } = &mut self.choices;
        controls::form_row(ui, &tr!("share-look"), |ui| {
            controls::choice(ui, &tr!("share-look"), LIST, &mut form.look, Look::ALL, |look| look.label())
        });
        controls::form_row(ui, &tr!("share-heading"), |ui| {
            let field =
                controls::field(heading, &tr!("share-heading-hint")).char_limit(80).desired_width(LIST);
            ui.add(field).accessible_name(tr!("share-heading"))
        });
        let (width, widths) = match self.is_animation {
            true => (&mut form.animation_width, PictureForm::ANIMATION_WIDTHS),
            false => (&mut form.width, PictureForm::WIDTHS),
        };
        controls::form_row(ui, &tr!("share-width"), |ui| {
            controls::choice(ui, &tr!("share-width"), LIST, width, widths, |width| {
                tr!("share-pixels", width = width)
            })
        });
        if self.is_animation {
            controls::form_row(ui, &tr!("share-pace"), |ui| {
                let text = |&pace: &u64| Settings::pace_label(pace);
                controls::choice(ui, &tr!("share-pace"), LIST, &mut form.pace_ms, Settings::PACES, text)
            });
            self.stretch(ui);
        }
        let form = &mut self.choices.form;
        if self.subject.has_names() {
            ui.checkbox(&mut form.names, tr!("share-names"));
        }
        ui.checkbox(&mut form.last_move, tr!("share-last-move"));
    }
}

impl Dialog for PictureDialog {
    fn ui(&mut self, ui: &mut Ui, _: View, actions: &mut Actions) -> Flow {
        let room = ui.content_rect().size() - vec2(FORM + 110.0, 190.0);
        let side = (room.y * 0.9).min(room.x).clamp(200.0, 560.0);
        let command = if self.is_animation { Command::ShareAnimation } else { Command::ShareDiagram };
        title(ui, command.label().trim_end_matches('…'), side + FORM + 16.0);
        ui.horizontal_top(|ui| {
            self.preview(ui, side, actions);
            ui.add_space(8.0);
            ui.vertical(|ui| self.form(ui));
        });
        Flow::close_if(buttons(ui, |ui| {
            if self.is_animation {
                if ui.add(controls::primary(ui, FileKind::Gif.label())).clicked() || entered(ui) {
                    actions.push(ShareAction::Choose(FileKind::Gif));
                }
            } else {
                if ui.add(controls::primary(ui, tr!("share-copy"))).clicked() || entered(ui) {
                    actions.push(ShareAction::CopyPicture);
                }
                for kind in [FileKind::Png, FileKind::Svg] {
                    actions.on_click(ui.button(kind.label()), ShareAction::Choose(kind));
                }
            }
            ui.button(tr!("cancel")).clicked()
        }))
    }
}
