//! What every panel and dialog may read.

use super::action::{Actions, TabId};
use super::command::Command;
use crate::config::EngineList;
use crate::gui::stored::{LevelResults, OwnLooks, Settings};
use crate::record::Document;
use crate::shogi::notation::Notation;

#[derive(Clone, Copy)]
pub struct View<'a> {
    /// The active tab.
    pub tab: TabId,
    /// For dialogs and menus: the record on its board, if it has one. A page is given none, as it has its own.
    pub board: Option<&'a Document>,
    pub settings: &'a Settings,
    pub looks: &'a OwnLooks,
    pub level_results: &'a LevelResults,
    pub engines: &'a EngineList,
    /// The commands that make sense now.
    pub allowed: &'a [Command],
}

impl View<'_> {
    pub fn allows(&self, command: Command) -> bool {
        self.allowed.contains(&command)
    }

    pub fn notation(&self) -> Notation {
        self.settings.notation()
    }

    /// A button for `command`, dimmed when it makes no sense.
    pub fn button(&self, ui: &mut egui::Ui, command: Command, actions: &mut Actions) {
        actions.on_click(ui.add_enabled(self.allows(command), egui::Button::new(command.label())), command);
    }
}
