//! Lists a server's games, to watch some of them.

use std::collections::BTreeSet;

use egui::{ScrollArea, Ui};

use super::play_dialog::address_row;
use super::state::ServerAction;
use crate::csa::Server;
use crate::gui::look::controls;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::shell::{Actions, Command, Dialog, Flow, View, buttons, title};
use crate::tr;

/// Each takes a connection of the server's.
const MOST_AT_ONCE: usize = 8;

pub struct WatchDialog {
    server: Server,
    /// The server that has been asked, and its answer.
    asked: Option<Server>,
    pub listed: Option<Result<Vec<String>, String>>,
    chosen: BTreeSet<String>,
}

/// shogi-server's ids are `event+game+sente+gote+date`.
fn label(id: &str) -> String {
    match id.split('+').collect::<Vec<_>>()[..] {
        [_, game, black, white, _] => format!("{}   {game}", tr!("versus", black = black, white = white)),
        _ => id.to_owned(),
    }
}

impl WatchDialog {
    pub fn new(server: Server) -> Self {
        Self { server, asked: None, listed: None, chosen: BTreeSet::new() }
    }
}

impl Dialog for WatchDialog {
    fn ui(&mut self, ui: &mut Ui, _: View, actions: &mut Actions) -> Flow {
        title(ui, Command::WatchOnServer.label().trim_end_matches('…'), 540.0);
        address_row(ui, &mut self.server);
        if controls::form_row(ui, "", |ui| ui.button(tr!("server-list")).clicked()) {
            *self = Self { asked: Some(self.server.clone()), ..Self::new(self.server.clone()) };
            actions.push(ServerAction::List(self.server.clone()));
        }
        ui.separator();
        let area = ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0).auto_shrink(false);
        area.scrolled(ui, |ui| match &self.listed {
            None if self.asked.is_some() => _ = ui.label(controls::faint(tr!("csa-connecting"))),
            None => {}
            Some(Err(error)) => controls::warning(ui, error),
            Some(Ok(ids)) if ids.is_empty() => _ = ui.label(controls::faint(tr!("csa-no-games"))),
            Some(Ok(ids)) => {
                for id in ids.iter().take(500) {
                    let mut is_chosen = self.chosen.contains(id);
                    let has_room = is_chosen || self.chosen.len() < MOST_AT_ONCE;
                    if ui.add_enabled(has_room, egui::Checkbox::new(&mut is_chosen, label(id))).changed()
                        && !self.chosen.remove(id)
                    {
                        self.chosen.insert(id.clone());
                    }
                }
            }
        });
        let (watches, cancels) = buttons(ui, |ui| {
            (
                ui.add_enabled(!self.chosen.is_empty(), controls::primary(ui, tr!("server-watch"))).clicked(),
                ui.button(tr!("cancel")).clicked(),
            )
        });
        if let Some(server) = self.asked.as_ref().filter(|_| watches) {
            for id in &self.chosen {
                actions.push(ServerAction::Watch(server.clone(), id.clone()));
            }
        }
        Flow::close_if(watches || cancels)
    }
}
