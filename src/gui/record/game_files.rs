//! Choosing where, and in what format, played games are saved.

use crate::gui::shell::{FileDialog, Menu, MenuItem, Wanted};
use crate::gui::stored::Setting;
use crate::service::GameFiles;
use crate::tr;

pub fn menu(menu: &mut Menu) {
    let GameFiles { folder, format } = &menu.view.settings.game_files;
    for choice in GameFiles::FORMATS {
        menu.choice(choice == *format, choice.label(), Setting::GameFormat(choice));
    }
    menu.rule();
    let dialog = FileDialog::new(tr!("game-files-folder"), Wanted::Folder, |shell, folder| {
        shell.toasts.tell(tr!("game-files-chosen", path = folder.display()));
        shell.set(Setting::GameFolder(Some(folder)));
    });
    let item = MenuItem::new(tr!("game-files-folder"), dialog.in_folder(folder.clone()));
    menu.add(MenuItem { tooltip: folder.as_ref().map(|folder| folder.display().to_string()), ..item });
    menu.item_if(folder.is_some(), tr!("game-files-usual"), Setting::GameFolder(None));
}
