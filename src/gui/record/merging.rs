//! Merging a file's games, or pasted ones, into a record.

use std::path::PathBuf;

use super::actions::RecordAction;
use super::open_record::OpenRecord;
use super::{pasting, reading};
use crate::gui::shell::{Command, FileDialog, Shell, Wanted};
use crate::record::{Edit, MergeError, NodeId, Reading, Record, Revision};
use crate::shogi::{Move, notation};
use crate::tr;

#[derive(Clone, Copy, PartialEq)]
pub enum MergePoint {
    /// The whole of each game, with its headers.
    Start,
    /// What follows this node's position in each game.
    Node(NodeId),
}

/// A copy of the record with the games merged in.
pub struct Merged {
    record: Record,
    /// That of the record when it was copied.
    revision: Revision,
    added: usize,
    results: Vec<Result<(), MergeError>>,
    point: MergePoint,
    reading: Reading,
}

pub fn choose(shell: &mut Shell) {
    let dialog = FileDialog::new(Command::Merge.label(), Wanted::File, |shell, path| {
        shell.push(RecordAction::Merge(path))
    });
    shell.push(reading::of_records(dialog).asked_by(shell.tab));
}

pub fn read(point: MergePoint, path: PathBuf, shell: &mut Shell) {
    let tab = shell.tab;
    shell.try_on_disk(
        move || reading::read(&path),
        move |shell, (reading, _)| shell.push(tab.address(RecordAction::MergeReading(point, reading))),
    );
}

impl OpenRecord {
    pub(super) fn merge_text(&self, point: MergePoint, text: String, shell: &mut Shell) {
        let tab = shell.tab;
        // Moves with no position before them are played from here.
        if let MergePoint::Node(node) = point {
            let previous = self.document.last_move_at(node).map(Move::to);
            let (moves, rest) = notation::read_line(&self.document.position_at(node), &text, previous);
            if !moves.is_empty() && rest.is_empty() {
                return shell.push(tab.address(Edit::Branch(node, moves)));
            }
        }
        match pasting::pasted_path(&text) {
            Some(path) => read(point, path.to_owned(), shell),
            None => pasting::read(shell, text, move |shell, reading| {
                shell.push(tab.address(RecordAction::MergeReading(point, reading)))
            }),
        }
    }

    /// A large record takes a while, so a copy is merged on the disk's thread.
    pub(super) fn merge(&self, point: MergePoint, reading: Reading, shell: &mut Shell) {
        let tab = shell.tab;
        let mut record = self.document.record().clone();
        let revision = self.document.revision();
        let merge = move || {
            let before = record.move_count();
            let merge = |game| match point {
                MergePoint::Start => record.merge(game),
                MergePoint::Node(node) => record.merge_at(node, game),
            };
            let results = reading.games.iter().map(merge).collect();
            Merged { added: record.move_count() - before, record, revision, results, point, reading }
        };
        shell.on_disk(merge, move |shell, merged| {
            shell.push(tab.address(RecordAction::Merged(merged.into())))
        });
    }

    pub(super) fn take_merged(&mut self, merged: Merged, shell: &mut Shell) {
        let Merged { record, revision, added, results, point, reading } = merged;
        if self.document.revision() != revision {
            return self.merge(point, reading, shell);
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
