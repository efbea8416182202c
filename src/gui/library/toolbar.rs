//! The ways in which games come into the library, and the work that is going on.

use egui::{RichText, Ui};

use super::actions::LibraryAction;
use super::page::PageEdit;
use super::state::GameLibrary;
use crate::gui::look::controls;
use crate::gui::look::icon::Icon;
use crate::gui::shell::{Actions, Command, Menu, View};
use crate::tr;

pub fn adding_menu(menu: &mut Menu, library: &GameLibrary) {
    let owner = library.owner();
    menu.item(tr!("library-add-files"), LibraryAction::ChooseFiles);
    menu.item(tr!("library-add-folder"), LibraryAction::ChooseFolder { is_watched: false });
    menu.item(tr!("library-add-pasted"), Command::Paste);
    menu.rule();
    for account in &owner.accounts {
        menu.item(tr!("library-lishogi-again", name = account), LibraryAction::Fetch(account.clone()));
    }
    menu.item(tr!("library-lishogi"), LibraryAction::AskForAccount);
    menu.rule();
    menu.item(tr!("library-watch-folder"), LibraryAction::ChooseFolder { is_watched: true });
    menu.nested(tr!("library-stop-watching"), |menu| {
        for folder in &owner.watched {
            menu.item(folder.display().to_string(), LibraryAction::SetWatched(folder.clone(), false));
        }
    });
}

pub fn further_menu(menu: &mut Menu) {
    menu.item(format!("{}…", tr!("library-my-names")), LibraryAction::AskForNames);
    menu.item(tr!("library-deleted-games"), PageEdit::ShowDeleted);
}

/// From the right.
pub fn buttons(ui: &mut Ui, view: View, library: &GameLibrary, actions: &mut Actions) {
    controls::icon_menu(ui, Icon::More, &tr!("library-menu"), |ui| {
        Menu::show(ui, view, actions, further_menu)
    });
    ui.menu_button(tr!("library-add"), |ui| Menu::show(ui, view, actions, |menu| adding_menu(menu, library)));
    ui.add_space(8.0);
    let importing = library.importing.status();
    if let Some((_, share)) = importing {
        actions.on_click(controls::icon_button(ui, Icon::Close, &tr!("cancel")), LibraryAction::CancelImport);
        if let Some(share) = share {
            ui.allocate_ui(egui::vec2(120.0, 6.0), |ui| controls::progress(ui, share));
        }
    } else if !library.owner().to_review.is_empty() {
        actions.on_click(
            controls::icon_button(ui, Icon::Close, &tr!("library-review-stop")),
            LibraryAction::StopReview,
        );
        let is_paused = library.background.is_paused;
        let (icon, command) =
            if is_paused { (Icon::Play, Command::Resume) } else { (Icon::Pause, Command::Pause) };
        actions.on_click(
            controls::icon_button(ui, icon, &command.label()),
            LibraryAction::PauseReview(!is_paused),
        );
    }
    if let Some(status) = library.status() {
        ui.label(controls::faint(status));
    }
}

/// What an empty library shows.
pub fn invitation(ui: &mut Ui, actions: &mut Actions) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() * 0.24).max(12.0));
        ui.set_max_width(ui.available_width().min(520.0));
        ui.heading(tr!("library-empty-title"));
        ui.label(RichText::new(tr!("library-empty-text")).weak());
        ui.add_space(12.0);
        let size = egui::vec2(220.0, 0.0);
        let folder = controls::primary(ui, tr!("library-add-folder")).min_size(size);
        actions.on_click(ui.add(folder), LibraryAction::ChooseFolder { is_watched: false });
        for (label, action) in [
            (tr!("library-add-files"), LibraryAction::ChooseFiles),
            (tr!("library-lishogi"), LibraryAction::AskForAccount),
        ] {
            actions.on_click(ui.add(egui::Button::new(label).min_size(size)), action);
        }
    });
}
