//! What can be done with one move of a record.

use egui::Ui;

use super::view::RecordView;
use crate::gui::shell::{Actions, Command, Menu};
use crate::record::{Edit, NodeId, Record};
use crate::tr;

pub fn show(ui: &mut Ui, view: RecordView, node: NodeId, actions: &mut Actions) {
    Menu::show(ui, view.window, actions, |menu| items(menu, view.document.record(), node));
}

pub fn items(menu: &mut Menu, record: &Record, node: NodeId) {
    let in_variation = !record.is_on_main_line(node);
    let has_rivals =
        in_variation || record[node].parent().is_some_and(|parent| record.children(parent).nth(1).is_some());
    for (possible, key, edit) in [
        (in_variation, "node-make-main", Edit::MakeMain(node)),
        (in_variation, "node-promote", Edit::Promote(node)),
        (in_variation, "node-move-up", Edit::MoveUp(node)),
        (has_rivals, "node-move-down", Edit::MoveDown(node)),
        (record[node].next().is_some(), "node-cut", Edit::CutAfter(node)),
        (node != NodeId::ROOT, "command-delete-move", Edit::Delete(node)),
    ] {
        menu.item_if(possible && menu.view.allows(Command::Merge), tr!(key), edit);
    }
}
