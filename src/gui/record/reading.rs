//! Bringing records in, from a file or the clipboard.

use std::path::{Path, PathBuf};

use super::actions::OpenAction;
use super::game_picker::GamePicker;
use super::open_record::{Notice, OpenRecord};
use crate::gui::shell::{FileDialog, Shell, TabAction};
use crate::gui::stored::Setting;
use crate::record::{Editor, Format, Reading, RecordFile};
use crate::{files, tr};

/// A file with more games than this offers a list, and does not open them all.
const MOST_TABS: usize = 4;

pub const MOST_DAMAGE: usize = 6;

pub fn of_records(dialog: FileDialog) -> FileDialog {
    let extensions = Format::ALL.map(Format::extension).into_iter().chain(["txt", "json"]).collect();
    dialog.filter(tr!("filter-records"), extensions).filter(tr!("filter-all"), vec!["*"])
}

/// Reads a record, and gives the file as Save will need it.
pub fn read(path: &Path) -> Result<(Reading, RecordFile), String> {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let modified = files::modified(&path);
    let reading = files::read_record(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let file = RecordFile { path, format: reading.format, modified };
    Ok((reading, file))
}

pub fn damage_notice(lines: Vec<String>) -> Option<Notice> {
    (!lines.is_empty()).then(|| Notice {
        title: tr!("damaged-title"),
        lines,
        help: Some(tr!("damaged-help")),
        transcripts: Vec::new(),
    })
}

/// Opens a record, unless a tab has it already.
pub fn open(shell: &mut Shell, path: PathBuf) {
    open_with(shell, path, OpenAction::Show);
}

pub fn open_with(shell: &mut Shell, path: PathBuf, show: fn(Reading, Option<RecordFile>) -> OpenAction) {
    shell.try_on_disk(
        move || read(&path),
        move |shell, (reading, file)| {
            let RecordFile { path, modified, .. } = file.clone();
            shell.set(Setting::Opened(path.clone()));
            let otherwise = show(reading, Some(file)).into();
            shell.push(TabAction::SelectShowing { path, modified, otherwise });
        },
    );
}

/// Gives each game a tab, or offers a list of many.
pub fn show(shell: &mut Shell, Reading { games, damage, viewpoint, .. }: Reading, file: Option<RecordFile>) {
    let name =
        file.as_ref().and_then(|file| file.path.file_name()).map(|name| name.to_string_lossy().into_owned());
    let told = |game: Option<usize>| -> Vec<_> {
        let concerned = damage.iter().filter(|damage| game.is_none_or(|game| damage.game == game));
        concerned.take(MOST_DAMAGE).map(ToString::to_string).collect()
    };
    if games.len() > MOST_TABS {
        shell.dialogs.open(GamePicker { name: name.unwrap_or_else(|| tr!("clipboard")), games });
        if !damage.is_empty() {
            shell.ask(tr!("damaged-title"), told(None), Vec::new());
        }
        return;
    }
    let alone = games.len() == 1;
    for (index, game) in games.into_iter().enumerate() {
        let mut opened =
            OpenRecord::new(if file.is_some() { Editor::new(game) } else { Editor::unsaved(game) });
        if let Some(viewpoint) = viewpoint.filter(|_| alone) {
            opened.document.go_to(viewpoint.node);
            opened.near = viewpoint.near;
        }
        opened.notice = damage_notice(told(Some(index).filter(|_| !alone)));
        // Saving over the file would drop its other games, or the part that could not be read, or its link.
        opened.document.file = file.clone().filter(|_| alone && damage.is_empty() && viewpoint.is_none());
        opened.source = name.clone().map(|name| if alone { name } else { format!("{name} ({})", index + 1) });
        shell.settings.layout.side_open |= opened.notice.is_some();
        shell.push(opened);
    }
}
