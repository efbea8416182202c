//! The comment, the bookmark and the alternatives of the move at the cursor.

use egui::{ScrollArea, Ui};

use super::actions::RecordAction;
use super::view::RecordView;
use super::{comment_field, node_menu};
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls};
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

/// The other places at which the record has the position on the board.
fn transpositions(ui: &mut Ui, view: RecordView, actions: &mut Actions) {
    let document = view.document;
    let record = document.record();
    let group = document.transpositions().group(document.cursor());
    if group.is_empty() {
        return;
    }
    ScrollArea::horizontal().id_salt("transpositions").show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 6.0;
            let (rect, mark) = ui.allocate_exact_size(egui::Vec2::splat(16.0), egui::Sense::hover());
            Icon::Transposition.paint(ui.painter(), rect.center(), 14.0, Theme::of(ui).window.faint_text);
            controls::name(&mark, egui::Role::Label, || tr!("same-position"));
            mark.on_hover_text(tr!("same-position"));
            for &node in group.iter().filter(|&&node| node != document.cursor()).take(MOST_LISTED) {
                let number = record.number(record[node].ply());
                let mv = document.label(node, view.notation());
                let text = match record[node].parent() {
                    None => mv,
                    Some(_) if record.is_on_main_line(node) => {
                        tr!("same-position-main", number = number, mv = mv)
                    }
                    Some(_) => tr!("same-position-variation", number = number, mv = mv),
                };
                actions
                    .on_click(ui.button(text).on_hover_text(tr!("same-position")), RecordAction::GoTo(node));
            }
        });
    });
}

/// The comment grows to `most`, or else fills the room. Returns whether one of the fields has the keyboard.
pub fn fields(
    ui: &mut Ui,
    view: RecordView,
    most: Option<f32>,
    wants_comment: bool,
    actions: &mut Actions,
) -> bool {
    let document = view.document;
    let notes = document.record()[document.cursor()].notes();
    // Each move has its own field, or the field's own undo would bring in another move's text.
    let place = (view.tab, document.cursor());
    let mut is_typing = false;
    transpositions(ui, view, actions);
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
    let line = ui.text_style_height(&egui::TextStyle::Body);
    let rows = if most.is_some() { 1 } else { (((ui.available_height() - 14.0) / line) as usize).max(1) };
    let most = most.unwrap_or(ui.available_height());
    ScrollArea::vertical().id_salt("comment").min_scrolled_height(most).max_height(most).show(ui, |ui| {
        let field = comment_field::field(ui, view, rows, actions);
        if wants_comment {
            field.request_focus();
        }
        is_typing |= field.has_focus();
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
