//! Closing tabs, and closing the window.

use egui::ViewportCommand;

use super::window::App;
use crate::gui::shell::TabId;

impl App {
    /// Closes a tab, after asking if something would be lost.
    pub(super) fn close_tab(&mut self, id: TabId) {
        if !self.ask_before_closing(id) {
            self.discard_tab(id);
        }
    }

    /// Returns whether there was anything to ask.
    fn ask_before_closing(&mut self, id: TabId) -> bool {
        let Some(question) = self.tabs.page_mut(id).and_then(|page| page.closing_question(id)) else {
            return false;
        };
        self.tabs.select(id);
        self.shell.dialogs.open(question);
        true
    }

    pub(super) fn discard_tab(&mut self, id: TabId) {
        let Some((index, page)) = self.tabs.index_of(id).zip(self.tabs.remove(id)) else { return };
        if self.quitting {
            self.answered.push((index, page.reopening()));
        }
        page.close(&mut self.shell);
        self.go_on_quitting();
    }

    /// After a tab or a book has been closed, on the way out or not.
    pub(super) fn go_on_quitting(&mut self) {
        if self.quitting && !self.ask_before_quitting() {
            self.shell.ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    /// Asks about the first tab or book that has a question. Returns whether there is one.
    fn ask_before_quitting(&mut self) -> bool {
        let ids: Vec<_> = self.tabs.all().iter().map(|tab| tab.id).collect();
        self.quitting = ids.into_iter().any(|id| self.ask_before_closing(id));
        if let Some(question) = self.shared.book.closing_question().filter(|_| !self.quitting) {
            self.shell.dialogs.open(question);
            self.quitting = true;
        }
        self.quitting
    }

    /// Holds the window open while a tab has a question.
    pub(super) fn answer_close_request(&mut self) {
        if self.shell.ctx.input(|input| input.viewport().close_requested()) {
            self.shell.dialogs.clear();
            if self.ask_before_quitting() {
                self.shell.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                self.shell.ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            }
        } else if self.quitting && self.shell.dialogs.is_empty() && !self.is_busy() {
            self.quitting = false;
            self.answered.clear();
        }
    }
}
