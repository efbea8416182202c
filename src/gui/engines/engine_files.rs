//! The file dialogs of engines, each with what follows it.

use std::path::{Path, PathBuf};

use super::actions::EngineAction;
use super::engine_edit::{EngineEdit, ProfileEdit};
use crate::config::{Profile, Program, usual_program};
use crate::engine::EngineHandle;
use crate::gui::shell::{Command, FileDialog, Shell, Wanted};
use crate::{files, tr};

pub fn add() -> FileDialog {
    FileDialog::new(Command::AddEngine.label(), Wanted::Files, |shell, path| {
        shell.push(EngineAction::Probe(usual_program(&path), None))
    })
}

/// `list` is ShogiHome's, if it has been found.
pub fn import(list: Option<&Path>) -> FileDialog {
    let dialog = FileDialog::new(Command::ImportEngines.label(), Wanted::File, |shell, path| {
        shell.push(EngineAction::Import(path))
    });
    dialog.only("json").in_folder(list.and_then(Path::parent).map(Path::to_owned))
}

pub fn program(engine: String) -> FileDialog {
    FileDialog::new(tr!("browse"), Wanted::File, move |shell, path| {
        if let Ok(entry) = shell.engines.get(&engine) {
            shell.push(EngineAction::Probe(Program { path, ..entry.program.clone() }, Some(engine.clone())));
        }
    })
}

pub fn working_folder(engine: String) -> FileDialog {
    FileDialog::new(tr!("program-folder"), Wanted::Folder, move |shell, path| {
        if let Ok(entry) = shell.engines.get(&engine) {
            shell.push(EngineEdit::Program(
                engine.clone(),
                Program { folder: Some(path), ..entry.program.clone() },
            ));
        }
    })
}

pub fn option_file(engine: String, profile: String, option: String) -> FileDialog {
    FileDialog::new(tr!("browse"), Wanted::File, move |shell, path| {
        let edit = ProfileEdit::Set(option.clone(), Some(path.display().to_string()));
        shell.push(EngineEdit::Profile { engine: engine.clone(), profile: profile.clone(), edit });
    })
}

pub fn import_profile(engine: String) -> FileDialog {
    let import = move |shell: &mut Shell, path: PathBuf| {
        let engine = engine.clone();
        shell.try_on_disk(
            move || Profile::import(&path),
            |shell, profile| shell.push(EngineEdit::AddProfile(engine, profile)),
        );
    };
    FileDialog::new(tr!("profile-import"), Wanted::File, import).only("ron")
}

pub fn export_profile(profile: Profile) -> FileDialog {
    let wanted = Wanted::save(&profile.name, "ron");
    let export = move |shell: &mut Shell, path| {
        let profile = profile.clone();
        shell.export(path, move |path| profile.export(path));
    };
    FileDialog::new(tr!("profile-export"), wanted, export).only("ron")
}

pub fn save_console(engine: EngineHandle) -> FileDialog {
    let save = move |shell: &mut Shell, path| {
        let engine = engine.clone();
        shell.export(path, move |path| files::write_atomically(path, engine.console().text().as_bytes()));
    };
    FileDialog::new(tr!("console-save"), Wanted::save("console", "log"), save).only("log")
}
