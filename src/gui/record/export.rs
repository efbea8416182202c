//! Taking a record to the clipboard, or to be shared.

use super::open_record::OpenRecord;
use super::saving;
use crate::gui::share::{Share, Subject};
use crate::gui::shell::Shell;
use crate::record::{self, Format, Record};
use crate::tr;

pub enum Export {
    Copy(Format),
    /// Copies what follows the position on the board, as a record that starts from it.
    CopyFromHere(Format),
    Share(Share),
}

impl OpenRecord {
    pub(crate) fn export(&self, export: Export, shell: &mut Shell) {
        let document = &self.document;
        match export {
            // The formats of a single position take the one on the board.
            Export::Copy(format @ (Format::Sfen | Format::Bod)) => {
                let position = document.position();
                copy(move || Record::new(position), format, shell);
            }
            Export::Copy(format) => {
                let record = document.record().clone();
                copy(|| record, format, shell);
            }
            Export::CopyFromHere(format) => {
                let record = document.record().clone();
                let node = document.playable_node();
                copy(move || record.rest_from(node), format, shell);
            }
            Export::Share(share) => {
                let subject = Subject::new(document, self.near, self.file_stem(&shell.settings), shell);
                share.begin(subject, shell);
            }
        }
    }
}

fn copy(record: impl FnOnce() -> Record + Send + 'static, format: Format, shell: &mut Shell) {
    shell.on_disk(
        move || {
            let record = record();
            (record::write(&record, format), saving::losses(&record, format))
        },
        |shell, (text, lost)| {
            shell.ctx.copy_text(if text.lines().count() == 1 { text.trim_end().to_owned() } else { text });
            shell.toasts.tell(if lost.is_empty() {
                tr!("copied")
            } else {
                tr!("copied-without", losses = lost.join("\n"))
            });
        },
    );
}
