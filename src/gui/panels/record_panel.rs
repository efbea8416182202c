//! The record's pages (moves, tree, game information), with the comment on the current move.

use egui::{Frame, Panel, ScrollArea, TextEdit, Ui};

use super::View;
use super::game_info::GameInfo;
use super::move_list::MoveList;
use super::tree_view::TreeView;
use crate::gui::Command;
use crate::gui::action::{Action, Actions};
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls};
use crate::gui::state::Edit;
use crate::tr;

/// Past this many, a list of alternatives or bookmarks is cut short; the tree has them all.
const MOST_LISTED: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RecordPage {
    #[default]
    Moves,
    Tree,
    Review,
    Book,
    Info,
}

impl RecordPage {
    pub const ALL: [Self; 5] = [Self::Moves, Self::Tree, Self::Review, Self::Book, Self::Info];

    pub fn label(self) -> String {
        tr!(["page-moves", "page-tree", "page-review", "page-book", "page-info"][self as usize])
    }
}

#[derive(Default)]
pub struct RecordPanel {
    pub page: RecordPage,
    moves: MoveList,
    tree: TreeView,
    info: GameInfo,
    /// The comment or the bookmark has the keyboard. The cursor then waits, or the keys would become commands.
    pub is_typing: bool,
    /// The comment is to get the keyboard.
    wants_comment: bool,
}

impl RecordPanel {
    pub fn toggle_tree(&mut self) {
        self.page = if self.page == RecordPage::Tree { RecordPage::Moves } else { RecordPage::Tree };
    }

    pub fn write_comment(&mut self) {
        self.page = if self.page == RecordPage::Tree { self.page } else { RecordPage::Moves };
        self.wants_comment = true;
    }

    pub fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) {
        self.is_typing = false;
        controls::ends(
            ui,
            |ui| {
                controls::icon_menu(ui, Icon::Bookmark, &tr!("bookmarks"), |ui| bookmarks(ui, view, actions))
            },
            |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                controls::pages(ui, &mut self.page, RecordPage::ALL.map(|page| (page, page.label())));
            },
        );
        match self.page {
            RecordPage::Review => return super::review_page::page(ui, view, actions),
            RecordPage::Book => return super::book_page::page(ui, view, actions),
            RecordPage::Info => return self.info.ui(ui, view, actions),
            RecordPage::Moves | RecordPage::Tree => {}
        }
        let margin = egui::Margin { top: Theme::of(ui).gap as i8 / 2, ..egui::Margin::ZERO };
        let most = ui.available_height() * 0.3;
        let notes = Panel::bottom("notes")
            .resizable(false)
            .show_separator_line(false)
            .frame(Frame::new().inner_margin(margin));
        notes.show(ui, |ui| {
            if !super::review_page::remark(ui, view, actions) && self.page == RecordPage::Moves {
                alternatives(ui, view, actions);
            }
            super::saved_lines::saved_lines(ui, view, actions);
            self.is_typing = self::notes(ui, view, most, std::mem::take(&mut self.wants_comment), actions);
        });
        match self.page {
            RecordPage::Tree => self.tree.ui(ui, view, actions),
            _ => self.moves.ui(ui, view, actions),
        }
    }
}

fn alternatives(ui: &mut Ui, view: View, actions: &mut Actions) {
    let document = &view.tab.document;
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
                response.context_menu(|ui| super::menu::node_edits(ui, view, node, actions));
                actions.on_click(response, Action::GoTo(node));
            }
        });
    });
}

/// Returns whether one of the fields has the keyboard.
fn notes(ui: &mut Ui, view: View, most: f32, wants_comment: bool, actions: &mut Actions) -> bool {
    let document = &view.tab.document;
    let notes = document.record()[document.cursor()].notes();
    // Each move has its own field, or the field's own undo would bring in another move's text.
    let place = (view.tab.id, document.cursor());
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

fn bookmarks(ui: &mut Ui, view: View, actions: &mut Actions) {
    let record = view.tab.document.record();
    let marked = record.walk().filter_map(|node| Some((node, record[node].notes().bookmark.as_ref()?)));
    for (node, name) in marked.take(MOST_LISTED) {
        actions.on_click(
            ui.button(format!("{}  {name}", record.number(record[node].ply()))),
            Action::GoTo(node),
        );
    }
    view.button(ui, Command::Bookmark, actions);
}
