//! The dialogs that edit a book's move, and its comment on a position.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{DragValue, Response, ScrollArea, TextEdit, Ui};

use super::actions::BookAction;
use crate::book::{BookMove, Edit, MATE, MoveMark};
use crate::gui::look::controls;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::shell::{Actions, Dialog, Flow, View, buttons, entered, title};
use crate::shogi::{Color, Position, Score};
use crate::tr;

pub struct MoveDialog {
    pub position: Position,
    pub listed: BookMove,
    pub title: String,
}

pub struct CommentDialog {
    position: Position,
    comment: String,
    is_new: bool,
}

pub(super) fn mark_label(mark: &Option<MoveMark>) -> String {
    mark.map_or_else(|| tr!("book-no-mark"), MoveMark::label)
}

/// A number that may be missing. Setting it ticks its box.
fn optional<T: Numeric + Default>(ui: &mut Ui, label: &str, value: &mut Option<T>, range: RangeInclusive<T>) {
    controls::form_row(ui, label, |ui| {
        let mut number = value.unwrap_or_default();
        let mut is_given = value.is_some();
        ui.checkbox(&mut is_given, "").accessible_name(tr!("book-has", what = label));
        is_given |= ui
            .add(DragValue::new(&mut number).range(range).clamp_existing_to_range(false))
            .accessible_name(label)
            .changed();
        *value = is_given.then_some(number);
    });
}

fn comment_field(ui: &mut Ui, comment: &mut String) -> Response {
    let field = TextEdit::multiline(comment)
        .hint_text(tr!("book-comment"))
        .desired_rows(3)
        .desired_width(f32::INFINITY);
    let mut response = None;
    ScrollArea::vertical()
        .max_height(160.0)
        .scrolled(ui, |ui| response = Some(ui.add(field).accessible_name(tr!("book-comment"))));
    response.unwrap_or_else(|| ui.response())
}

fn foot(ui: &mut Ui, actions: &mut Actions, edit: impl FnOnce() -> Edit) -> Flow {
    buttons(ui, |ui| {
        if ui.add(controls::primary(ui, tr!("book-apply"))).clicked() || entered(ui) {
            actions.push(BookAction::edit(edit()));
            return Flow::Close;
        }
        Flow::close_if(ui.button(tr!("cancel")).clicked())
    })
}

impl Dialog for MoveDialog {
    fn ui(&mut self, ui: &mut Ui, _: View, actions: &mut Actions) -> Flow {
        title(ui, &self.title, 380.0);
        let listed = &mut self.listed;
        let mut score = listed.centipawns(Color::Black).map(|cp| cp as i32);
        optional(ui, &tr!("book-score"), &mut score, -MATE..=MATE);
        listed.score = score.map(Score::Cp);
        optional(ui, &tr!("book-depth"), &mut listed.depth, 0..=9999);
        optional(ui, &tr!("book-times"), &mut listed.count, 0..=u64::from(u32::MAX));
        controls::form_row(ui, &tr!("book-mark"), |ui| {
            let marks = [None].into_iter().chain(MoveMark::ALL.map(Some));
            controls::choice(ui, &tr!("book-mark"), 160.0, &mut listed.mark, marks, mark_label)
        });
        comment_field(ui, &mut listed.comment);
        foot(ui, actions, || Edit::Replace(self.position, self.listed.clone()))
    }
}

impl CommentDialog {
    pub fn new(position: Position, comment: String) -> Self {
        Self { position, comment, is_new: true }
    }
}

impl Dialog for CommentDialog {
    fn ui(&mut self, ui: &mut Ui, _: View, actions: &mut Actions) -> Flow {
        title(ui, tr!("book-comment-position").trim_end_matches('…'), 420.0);
        let field = comment_field(ui, &mut self.comment);
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            field.request_focus();
        }
        foot(ui, actions, || Edit::Comment(self.position, self.comment.trim().to_owned()))
    }
}
