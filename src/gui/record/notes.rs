//! The comment, the bookmark and the alternatives of the move at the cursor.

use egui::{ScrollArea, TextEdit, Ui};

use super::actions::RecordAction;
use super::node_menu;
use super::view::RecordView;
use crate::gui::look::controls;
use crate::gui::look::icon::Icon;
use crate::gui::shell::{Actions, Command};
use crate::record::Edit;
use crate::tr;

/// Past this many, a list of alternatives or bookmarks is cut short; the tree has them all.
const MOST_LISTED: usize = 40;

pub fn alternatives(ui: &mut Ui, view: RecordView, actions: &mut Actions) {
    let document = view.document;
    let siblings = document.siblings();
    if siblings.len() < 2 {
        return;
    }
    ScrollArea::horizontal().id_salt("alternatives").show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.label(controls::faint(tr!("variations")));
            for &node in siblings.iter().take(MOST_LISTED) {
                let button = egui::Button::new(document.label(node, view.notation()))
                    .selected(node == document.cursor());
                let response = ui.add(button);
                response.context_menu(|ui| node_menu::show(ui, view, node, actions));
                actions.on_click(response, RecordAction::GoTo(node));
            }
        });
    });
}

/// Returns whether one of the fields has the keyboard.
pub fn fields(ui: &mut Ui, view: RecordView, most: f32, wants_comment: bool, actions: &mut Actions) -> bool {
    let document = view.document;
    let notes = document.record()[document.cursor()].notes();
    // Each move has its own field, or the field's own undo would bring in another move's text.
    let place = (view.tab, document.cursor());
    let mut is_typing = false;
    if let Some(mut name) = notes.bookmark.clone() {
        let remove = controls::ends(
            ui,
            |ui| controls::icon_button(ui, Icon::Close, &tr!("remove-bookmark")),
            |ui| {
                ui.label(controls::faint(tr!("bookmark")));
                let field = ui.add(controls::field(&mut name, "").id_salt(("bookmark", place)));
                is_typing |= field.has_focus();
                if field.accessible_name(tr!("bookmark")).changed() {
                    actions.push(Edit::Bookmark(Some(name)));
                }
            },
        );
        actions.on_click(remove, Edit::Bookmark(None));
    }
    let mut comment = notes.comment.clone();
    ScrollArea::vertical().id_salt("comment").min_scrolled_height(most).max_height(most).show(ui, |ui| {
        let field =
            TextEdit::multiline(&mut comment).id_salt(place).hint_text(tr!("comment-hint")).desired_rows(1);
        let field = ui.add(field.margin(egui::vec2(8.0, 6.0)).desired_width(f32::INFINITY));
        if wants_comment {
            field.request_focus();
        }
        is_typing |= field.has_focus();
        if field.accessible_name(tr!("comment")).changed() {
            actions.push(Edit::Comment(comment));
        }
    });
    is_typing
}

pub fn bookmarks(ui: &mut Ui, view: RecordView, actions: &mut Actions) {
    let record = view.document.record();
    let marked = record.walk().filter_map(|node| Some((node, record[node].notes().bookmark.as_ref()?)));
    for (node, name) in marked.take(MOST_LISTED) {
        actions.on_click(
            ui.button(format!("{}  {name}", record.number(record[node].ply()))),
            RecordAction::GoTo(node),
        );
    }
    view.button(ui, Command::Bookmark, actions);
}
