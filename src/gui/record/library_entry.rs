//! A record that is saved in the library, in place of a file.

use super::actions::RecordAction;
use super::open_record::OpenRecord;
use crate::gui::shell::{Shell, TabAction, TabId};
use crate::library::{Arrival, GameId, Library};
use crate::record::{Record, Revision};
use crate::tr;

pub struct LibraryEntry {
    pub id: GameId,
    /// The game as it was last read or saved, to tell what others have added since.
    pub stored: Record,
}

/// What the library holds after a save.
pub struct Stored {
    entry: LibraryEntry,
    /// The tab's record at `revision`.
    sent: Record,
    revision: Revision,
    close: bool,
}

impl OpenRecord {
    pub(super) fn save_in_library(&self, entry: &LibraryEntry, close: bool, shell: &mut Shell) {
        let (id, opened, edited) = (entry.id, entry.stored.clone(), self.document.record().clone());
        let (tab, revision) = (shell.tab, self.document.revision());
        let save = move |library: &mut Library| Ok((library.save(id, &opened, &edited)?, edited));
        shell.change_library(save, move |shell, (stored, sent)| {
            shell.toasts.tell(tr!("library-saved"));
            let stored = Stored { entry: LibraryEntry { id, stored }, sent, revision, close };
            shell.push(tab.address(RecordAction::Stored(stored.into())));
        });
    }

    /// Takes up what a review or another window has stored, unless it has edits of its own.
    pub(crate) fn catch_up(&self, tab: TabId, shell: &mut Shell) {
        let Some(entry) = self.entry.as_ref().filter(|_| self.document.is_saved()) else { return };
        let (id, revision, sent) = (entry.id, self.document.revision(), self.document.record().clone());
        shell.read_library(
            move |library| library.record(id),
            move |shell, stored| {
                if stored != sent {
                    let stored = Stored { entry: LibraryEntry { id, stored }, sent, revision, close: false };
                    shell.push(tab.address(RecordAction::Stored(stored.into())));
                }
            },
        );
    }

    /// A record that has no file is saved there from now on.
    pub(super) fn add_to_library(&self, shell: &mut Shell) {
        let (tab, revision, record) = (shell.tab, self.document.revision(), self.document.record().clone());
        let has_file = self.document.file.is_some();
        let add = move |library: &mut Library| {
            let arrival = library.add(std::slice::from_ref(&record))?[0];
            library.set_deleted(&[arrival.id()], false)?;
            Ok((arrival, library.record(arrival.id())?, record))
        };
        shell.change_library(add, move |shell, (arrival, stored, added)| {
            shell.toasts.tell(tr!(if matches!(arrival, Arrival::Known(_)) {
                "library-had-it"
            } else {
                "library-saved"
            }));
            if !has_file && stored.holds(&added) {
                let stored = Stored {
                    entry: LibraryEntry { id: arrival.id(), stored },
                    sent: added,
                    revision,
                    close: false,
                };
                shell.push(tab.address(RecordAction::Stored(stored.into())));
            }
        });
    }

    pub(super) fn take_stored(&mut self, Stored { entry, sent, revision, close }: Stored, shell: &mut Shell) {
        self.document.mark_saved(revision);
        if self.document.is_saved() && entry.stored != *self.document.record() {
            // The nodes are others now, so the page begins afresh, with what has been merged in.
            let merged = Self::restore(self.copy(), entry.stored.clone());
            shell.push(shell.tab.address(Reloaded(Self { entry: Some(entry), ..merged })));
        } else {
            // An edit made since lacks what was merged in, which the next save must not take for a deletion.
            self.entry = Some(LibraryEntry { stored: sent, ..entry });
        }
        if close && self.document.is_saved() {
            shell.push(TabAction::Discard(shell.tab));
        }
    }
}

/// As an action, it takes the place of its tab's record.
pub struct Reloaded(pub OpenRecord);
