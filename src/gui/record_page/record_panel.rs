//! The record's pages (moves, tree, game information), with the comment on the current move.

use egui::{Frame, Panel, Ui};

use super::move_list::MoveList;
use super::view::PageView;
use crate::gui::book::book_page;
use crate::gui::look::icon::Icon;
use crate::gui::look::{Theme, controls};
use crate::gui::record::{GameInfo, SidePage, TreeView, notes};
use crate::gui::shell::Actions;
use crate::gui::study::review_page;
use crate::tr;

#[derive(Default)]
pub struct RecordPanel {
    pub page: SidePage,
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
        self.page = if self.page == SidePage::Tree { SidePage::Moves } else { SidePage::Tree };
    }

    pub fn write_comment(&mut self) {
        self.page = if self.page == SidePage::Tree { self.page } else { SidePage::Moves };
        self.wants_comment = true;
    }

    pub fn ui(&mut self, ui: &mut Ui, view: PageView, actions: &mut Actions) {
        self.is_typing = false;
        controls::ends(
            ui,
            |ui| {
                controls::icon_menu(ui, Icon::Bookmark, &tr!("bookmarks"), |ui| {
                    notes::bookmarks(ui, view.record, actions)
                })
            },
            |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                controls::pages(ui, &mut self.page, SidePage::ALL.map(|page| (page, page.label())));
            },
        );
        match self.page {
            SidePage::Review => return review_page::page(ui, view.for_study(), actions),
            SidePage::Book => return book_page::page(ui, view.record, &view.shared.book, actions),
            SidePage::Info => return self.info.ui(ui, view.record, actions),
            SidePage::Moves | SidePage::Tree => {}
        }
        let margin = egui::Margin { top: Theme::of(ui).gap as i8 / 2, ..egui::Margin::ZERO };
        let most = ui.available_height() * 0.3;
        let foot = Panel::bottom("notes")
            .resizable(false)
            .show_separator_line(false)
            .frame(Frame::new().inner_margin(margin));
        foot.show(ui, |ui| {
            if !review_page::remark(ui, view.for_study(), actions) && self.page == SidePage::Moves {
                notes::alternatives(ui, view.record, actions);
            }
            super::saved_lines::saved_lines(ui, view, actions);
            self.is_typing =
                notes::fields(ui, view.record, most, std::mem::take(&mut self.wants_comment), actions);
        });
        match self.page {
            SidePage::Tree => self.tree.ui(ui, view.record, actions),
            _ => self.moves.ui(ui, view, actions),
        }
    }
}
