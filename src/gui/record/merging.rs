//! Merging a file's games into a record.

use std::path::PathBuf;

use super::actions::RecordAction;
use super::open_record::OpenRecord;
use super::reading;
use crate::gui::shell::{Command, FileDialog, Shell, Wanted};
use crate::record::{MergeError, Reading, Record, Revision};
use crate::tr;

/// A copy of the record with the games merged in.
pub struct Merged {
    record: Record,
    /// That of the record when it was copied.
    revision: Revision,
    added: usize,
    results: Vec<Result<(), MergeError>>,
    reading: Reading,
}

pub fn choose(shell: &mut Shell) {
    let dialog = FileDialog::new(Command::Merge.label(), Wanted::File, |shell, path| {
        shell.push(RecordAction::Merge(path))
    });
    shell.push(reading::of_records(dialog).asked_by(shell.tab));
}

pub fn read(path: PathBuf, shell: &mut Shell) {
    let tab = shell.tab;
    shell.try_on_disk(
        move || reading::read(&path),
        move |shell, (reading, _)| shell.push(tab.address(RecordAction::MergeReading(reading))),
    );
}

impl OpenRecord {
    /// A large record takes a while, so a copy is merged on the disk's thread.
    pub(super) fn merge(&self, reading: Reading, shell: &mut Shell) {
        let tab = shell.tab;
        let mut record = self.document.record().clone();
        let revision = self.document.revision();
        let merge = move || {
            let before = record.move_count();
            let results = reading.games.iter().map(|game| record.merge(game).map(drop)).collect();
            Merged { added: record.move_count() - before, record, revision, results, reading }
        };
        shell.on_disk(merge, move |shell, merged| {
            shell.push(tab.address(RecordAction::Merged(merged.into())))
        });
    }

    pub(super) fn take_merged(&mut self, merged: Merged, shell: &mut Shell) {
        let Merged { record, revision, added, results, reading } = merged;
        if self.document.revision() != revision {
            return self.merge(reading, shell);
        }
        self.document.change(|own| *own = record);
        self.notice = reading::damage_notice(
            reading.damage.iter().take(reading::MOST_DAMAGE).map(ToString::to_string).collect(),
        );
        if results.iter().any(Result::is_ok) {
            shell.toasts.tell(tr!("merged", count = added));
        }
        if let Some(error) = results.into_iter().find_map(Result::err) {
            shell.toasts.error(error);
        }
        shell.on_disk(move || drop(reading), |_, ()| {});
    }
}
