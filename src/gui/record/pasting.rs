//! What is pasted: a record, a link, the path of a file, or the address of one.

use std::path::Path;
use std::time::Duration;

use egui::{Event, Ui, ViewportCommand};

use super::actions::RecordAction;
use super::merging::MergePoint;
use crate::fetch::Download;
use crate::gui::shell::{Actions, Command, Dialog, Flow, OpenFile, Shell, TabId, View, buttons, title};
use crate::record::{self, Format, ReadError, Reading};
use crate::tr;

const MOST_BYTES: u64 = 8_000_000;
const MOST_TIME: Duration = Duration::from_secs(30);

/// What has been read from the clipboard. As an action, it is offered to the active page first.
pub struct Pasted(pub Reading);

pub fn paste(shell: &mut Shell, text: String) {
    match pasted_path(&text) {
        Some(path) => shell.push(OpenFile(path.to_owned())),
        None => read(shell, text, |shell, reading| shell.push(Pasted(reading))),
    }
}

/// File managers copy a file as its path, and Windows puts quotes around it.
pub(super) fn pasted_path(text: &str) -> Option<&Path> {
    let path = Path::new(text.trim().trim_matches('"'));
    (path.is_absolute() && Format::from_path(path).is_some() && text.trim().lines().count() == 1)
        .then_some(path)
}

/// Reads the record that `text` holds, or else the one that it is the address of.
pub(super) fn read(shell: &mut Shell, text: String, then: impl FnOnce(&mut Shell, Reading) + 'static) {
    shell.on_disk(
        move || (record::read_text(&text), record::file_address(&text)),
        |shell, read| match read {
            (Ok(reading), _) => then(shell, reading),
            (Err(ReadError::NotARecord), Some(address)) => download(shell, address, then),
            (Err(error), _) => shell.toasts.error(tr!("paste-failed", error = error)),
        },
    );
}

fn download(shell: &mut Shell, address: String, then: impl FnOnce(&mut Shell, Reading) + 'static) {
    let download = Download { most_time: MOST_TIME, ..Download::new(&address, MOST_BYTES) };
    let shown: String = address.chars().take(120).collect();
    shell.job(
        tr!("address-opening"),
        address,
        move |report| {
            let failed =
                |error: &dyn ToString| tr!("address-failed", address = shown, error = error.to_string());
            let mut bytes = Vec::new();
            download
                .write_to(&mut bytes, &|progress| report(progress.share().unwrap_or(0.0)))
                .map_err(|error| failed(&error))?;
            // A page may quote moves, and is no record for that.
            if is_web_page(&bytes) {
                return Err(failed(&tr!("address-web-page")));
            }
            record::read(&bytes).map_err(|error| failed(&error))
        },
        then,
    );
}

fn is_web_page(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_lowercase();
    start.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}').starts_with('<')
        && (start.contains("<html") || start.contains("<!doctype html"))
}

/// It takes the clipboard's text at once, and so is only seen if there is none.
pub struct PasteToMerge {
    tab: TabId,
    point: MergePoint,
}

impl PasteToMerge {
    pub fn open(point: MergePoint, shell: &mut Shell) {
        shell.dialogs.open(Self { tab: shell.tab, point });
        shell.ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
    }
}

impl Dialog for PasteToMerge {
    fn ui(&mut self, ui: &mut Ui, _: View, actions: &mut Actions) -> Flow {
        let pasted = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
        if let Some(text) = ui.input(|input| input.events.iter().find_map(pasted)) {
            actions.push(self.tab.address(RecordAction::MergeText(self.point, text)));
            return Flow::Close;
        }
        let command =
            if self.point == MergePoint::Start { Command::PasteMerge } else { Command::PasteMergeHere };
        title(ui, command.label(), 420.0);
        ui.label(tr!("merge-paste-help", keys = Command::shortcut_text(ui, &Command::Paste.shortcuts()[0])));
        Flow::close_if(buttons(ui, |ui| ui.button(tr!("cancel")).clicked()))
    }
}
