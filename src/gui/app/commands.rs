//! Which commands make sense, and the few that are the window's own. Each feature turns its own into actions.

use egui::ViewportCommand;

use super::palette::Palette;
use super::window::App;
use crate::gui::analysis::AnalysisAction;
use crate::gui::board::Walk;
use crate::gui::book::BookAction;
use crate::gui::engines::EngineAction;
use crate::gui::help::{About, Guide, KeyList};
use crate::gui::library::LibraryAction;
use crate::gui::networks::NetworkAction;
use crate::gui::page::Page;
use crate::gui::servers::ServerAction;
use crate::gui::settings::SettingsAction;
use crate::gui::shell::{Action, Command, Scope};
use crate::tr;

fn action_of(command: Command) -> Option<Action> {
    let features = [
        Page::action_of,
        AnalysisAction::of,
        BookAction::of,
        EngineAction::of,
        LibraryAction::of,
        NetworkAction::of,
        ServerAction::of,
        SettingsAction::of,
    ];
    features.iter().find_map(|action_of| action_of(command))
}

impl App {
    fn allows(&self, command: Command) -> bool {
        match command.scope() {
            Scope::Page => self.tabs.active().page.allows(command),
            Scope::Window if command == Command::CloseAnalysis => self.shared.analysis.is_shown(),
            Scope::Window => self.shared.servers.allows(command),
        }
    }

    pub(super) fn allowed_commands(&self) -> Vec<Command> {
        Command::ALL.iter().copied().filter(|&command| self.allows(command)).collect()
    }

    pub(super) fn command(&mut self, command: Command) {
        if !self.allows(command) {
            return;
        }
        let shell = &mut self.shell;
        match command {
            Command::NewTab => self.tabs.push(Page::default()),
            Command::CloseTab => self.close_tab(self.tabs.active().id),
            Command::NextTab => self.tabs.cycle(1),
            Command::PreviousTab => self.tabs.cycle(-1),
            Command::Quit => shell.ctx.send_viewport_cmd(ViewportCommand::Close),
            Command::Paste => shell.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::UseKeys => {
                Walk::begin(&shell.ctx);
                if !std::mem::replace(&mut self.knows_keys, true) {
                    shell.toasts.tell(tr!("use-keys-help"));
                }
            }
            Command::SidePanel => shell.settings.layout.side_open ^= true,
            Command::FullScreen => {
                let is_full = shell.ctx.input(|input| input.viewport().fullscreen).unwrap_or(false);
                shell.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
            }
            Command::Graph => shell.settings.layout.graph_open ^= true,
            Command::Console => shell.settings.layout.console_open ^= true,
            Command::Palette => shell.dialogs.open(Palette::default()),
            Command::Guide => shell.dialogs.open(Guide),
            Command::Keys => shell.dialogs.open(KeyList),
            Command::About => shell.dialogs.open(About),
            _ => {
                if let Some(action) = action_of(command) {
                    shell.push(action);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_but_the_windows_own_is_some_features_action() {
        use Command::*;
        let mut left = Command::ALL.to_vec();
        left.retain(|&command| action_of(command).is_none());
        assert_eq!(
            left,
            [
                NewTab,
                CloseTab,
                NextTab,
                PreviousTab,
                Quit,
                Paste,
                UseKeys,
                SidePanel,
                FullScreen,
                Graph,
                Console,
                Palette,
                Guide,
                Keys,
                About
            ]
        );
    }
}
