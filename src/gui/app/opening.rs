//! Bringing records in: from a file, a drop or the clipboard.

use std::path::{Path, PathBuf};

use super::App;
use crate::gui::action::Purpose;
use crate::gui::dialogs::{Dialog, GamePicker};
use crate::gui::state::{Notice, RecordFile, Setting, Tab, TabId};
use crate::record::{self, Editor, Format, Reading};
use crate::{config, files, tr};

/// A file with more games than this offers a list, and does not open them all.
const MOST_TABS: usize = 4;
const MOST_DAMAGE: usize = 6;

/// Reads a record, and gives the file as Save will need it.
fn read(path: &Path) -> Result<(Reading, RecordFile), String> {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let modified = files::modified(&path);
    let reading = files::read_record(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let file = RecordFile { path, format: reading.format, modified };
    Ok((reading, file))
}

fn damage_notice(lines: Vec<String>) -> Option<Notice> {
    (!lines.is_empty()).then(|| Notice {
        title: tr!("damaged-title"),
        lines,
        help: Some(tr!("damaged-help")),
        more: Vec::new(),
    })
}

fn is_program(path: &Path) -> bool {
    // Every file on a FAT or NTFS drive looks executable.
    let is_text = path
        .extension()
        .is_some_and(|found| ["txt", "json"].iter().any(|text| found.eq_ignore_ascii_case(text)));
    config::is_executable(path) && Format::from_path(path).is_none() && !is_text
}

/// What a file is for, if its name says that it is no record.
fn other_purpose(path: &Path) -> Option<Purpose> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "json" if path.file_stem()? == "usi_engine" => Some(Purpose::ImportEngines),
        "yaml" | "yml" => Some(Purpose::LoadTournament),
        extension => crate::book::EXTENSIONS.contains(&extension).then_some(Purpose::Book),
    }
}

impl App {
    pub(super) fn take_dropped(&mut self, path: PathBuf) {
        let sort = move || match &path {
            path if path.is_dir() => (Purpose::OpenRun, path.clone()),
            path if other_purpose(path).is_none() && is_program(path) => (Purpose::AddEngine, path.clone()),
            _ => (Purpose::Open, path),
        };
        self.on_disk(sort, |app, (purpose, path)| app.use_path(purpose, path));
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        if let Some(purpose) = other_purpose(&path) {
            return self.use_path(purpose, path);
        }
        self.try_on_disk(
            move || read(&path),
            |app, (reading, file)| {
                app.set(Setting::Opened(file.path.clone()));
                let is_open = |tab: &&Tab| tab.document.file.as_ref() == Some(&file);
                match app.tabs.iter().find(is_open) {
                    Some(tab) => app.select_tab(tab.id),
                    None => app.show_reading(reading, Some(file)),
                }
            },
        );
    }

    pub(super) fn paste(&mut self, text: String) {
        // File managers copy a file as its path, and Windows puts quotes around it.
        let path = Path::new(text.trim().trim_matches('"'));
        if path.is_absolute() && Format::from_path(path).is_some() && text.trim().lines().count() == 1 {
            return self.open(path.to_owned());
        }
        self.try_on_disk(
            move || record::read_text(&text).map_err(|error| tr!("paste-failed", error = error)),
            |app, reading| match (&mut app.tab_mut().position_editor, reading.games.first()) {
                (Some(editor), Some(game)) => editor.set(game.position_at(game.end_of_main_line())),
                _ => app.show_reading(reading, None),
            },
        );
    }

    fn show_reading(&mut self, Reading { games, damage, .. }: Reading, file: Option<RecordFile>) {
        let name = file
            .as_ref()
            .and_then(|file| file.path.file_name())
            .map(|name| name.to_string_lossy().into_owned());
        let told = |game: Option<usize>| -> Vec<_> {
            let concerned = damage.iter().filter(|damage| game.is_none_or(|game| damage.game == game));
            concerned.take(MOST_DAMAGE).map(ToString::to_string).collect()
        };
        if games.len() > MOST_TABS {
            self.dialogs.0.push(Dialog::GamePicker(GamePicker {
                name: name.unwrap_or_else(|| tr!("clipboard")),
                games,
            }));
            if !damage.is_empty() {
                self.ask(tr!("damaged-title"), told(None), Vec::new());
            }
            return;
        }
        let alone = games.len() == 1;
        for (index, game) in games.into_iter().enumerate() {
            let mut tab = Tab::new(if file.is_some() { Editor::new(game) } else { Editor::unsaved(game) });
            tab.notice = damage_notice(told(Some(index).filter(|_| !alone)));
            // Saving over the file would drop its other games, or the part that could not be read.
            tab.document.file = file.clone().filter(|_| alone && damage.is_empty());
            tab.source =
                name.clone().map(|name| if alone { name } else { format!("{name} ({})", index + 1) });
            self.settings.layout.side_open |= tab.notice.is_some();
            self.add_tab(tab);
        }
    }

    pub(super) fn merge(&mut self, path: PathBuf) {
        let id = self.tab().id;
        self.try_on_disk(move || read(&path), move |app, (reading, _)| app.merge_into(id, reading));
    }

    /// A large record takes a while, so a copy is merged on the disk's thread.
    fn merge_into(&mut self, id: TabId, reading: Reading) {
        let Some(tab) = self.find_tab(id) else { return };
        let mut merged = tab.document.record().clone();
        let revision = tab.document.revision();
        let merge = move || {
            let before = merged.move_count();
            let results: Vec<_> = reading.games.iter().map(|game| merged.merge(game)).collect();
            (merged.move_count() - before, merged, results, reading)
        };
        self.on_disk(merge, move |app, (added, merged, results, reading)| {
            let Some(tab) = app.find_tab(id).filter(|tab| tab.running_game().is_none()) else { return };
            if tab.document.revision() != revision {
                return app.merge_into(id, reading);
            }
            tab.document.change(|record| *record = merged);
            tab.notice =
                damage_notice(reading.damage.iter().take(MOST_DAMAGE).map(ToString::to_string).collect());
            if results.iter().any(Result::is_ok) {
                app.toasts.tell(tr!("merged", count = added));
            }
            if let Some(error) = results.into_iter().find_map(Result::err) {
                app.toasts.error(error);
            }
            app.on_disk(move || drop(reading), |_, ()| {});
        });
    }
}
