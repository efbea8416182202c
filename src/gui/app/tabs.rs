//! Opening, choosing and closing tabs, and closing the window.

use egui::ViewportCommand;

use super::App;
use crate::gui::action::Action;
use crate::gui::state::{Tab, TabId};
use crate::shogi::Color;
use crate::tr;

impl App {
    pub(super) fn tab(&self) -> &Tab {
        &self.tabs[self.active]
    }

    pub(super) fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.active]
    }

    pub(super) fn find_tab(&mut self, id: TabId) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.id == id)
    }

    pub(super) fn select_tab(&mut self, id: TabId) {
        self.active = self.tabs.iter().position(|tab| tab.id == id).unwrap_or(self.active);
    }

    pub(super) fn push_tab(&mut self, tab: Tab) {
        self.tabs.push(tab);
        self.active = self.tabs.len() - 1;
    }

    /// Shows `tab`, in the place of the active one if that is blank.
    pub(super) fn add_tab(&mut self, tab: Tab) {
        if self.tab().is_blank() { *self.tab_mut() = tab } else { self.push_tab(tab) }
    }

    /// Closes a tab, after asking if something would be lost.
    pub(super) fn close_tab(&mut self, id: TabId) {
        if !self.ask_before_closing(id) {
            self.discard_tab(id);
        }
    }

    /// Returns whether there was anything to ask.
    fn ask_before_closing(&mut self, id: TabId) -> bool {
        let Some(tab) = self.find_tab(id) else { return false };
        let name = tab.title();
        let discard = Action::DiscardTab(id);
        let (title, text, answers) = if !tab.document.is_saved() {
            let answers = vec![
                (tr!("command-save"), Action::Save { tab: id, close: true }),
                (tr!("do-not-save"), discard),
            ];
            (tr!("close-unsaved-title"), tr!("close-unsaved-text", name = name), answers)
        } else if tab.running_game().is_some() {
            (tr!("close-game-title"), tr!("close-game-text", name = name), vec![(tr!("close-game"), discard)])
        } else if tab.contest.as_ref().is_some_and(|contest| contest.run().is_some()) {
            (
                tr!("close-tournament-title"),
                tr!("close-tournament-text", name = name),
                vec![(tr!("close-game"), discard)],
            )
        } else if tab.position_editor.as_ref().is_some_and(|editor| editor.can_undo()) {
            (tr!("close-position-title"), tr!("close-position-text"), vec![(tr!("discard"), discard)])
        } else {
            return false;
        };
        self.select_tab(id);
        self.ask(title, vec![text], answers);
        true
    }

    pub(super) fn discard_tab(&mut self, id: TabId) {
        let Some(index) = self.tabs.iter().position(|tab| tab.id == id) else { return };
        self.offers.unfinished.take_if(|_| self.tabs[index].contest.is_some());
        if let Some(game) = self.tabs.remove(index).game {
            for color in Color::ALL {
                self.retire(game.handle.engine(color));
            }
        }
        if self.tabs.is_empty() {
            self.tabs.push(Tab::default());
        }
        self.active = (self.active - usize::from(index < self.active)).min(self.tabs.len() - 1);
        if self.quitting {
            self.ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    /// Holds the window open while a tab has a question; each answer asks to close it again.
    pub(super) fn answer_close_request(&mut self) {
        if self.ctx.input(|input| input.viewport().close_requested()) {
            self.dialogs.0.clear();
            let ids: Vec<_> = self.tabs.iter().map(|tab| tab.id).collect();
            self.quitting = ids.into_iter().any(|id| self.ask_before_closing(id));
            if self.quitting {
                self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                self.ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            }
        } else if self.dialogs.0.is_empty() && !self.is_busy() {
            self.quitting = false;
        }
    }
}
