//! What can be asked of a record. Its [`Edit`]s and moves are actions too.

use std::path::PathBuf;

use super::export::Export;
use super::impasse::ImpasseDialog;
use super::library_entry::Stored;
use super::merging::{self, MergePoint, Merged};
use super::open_record::OpenRecord;
use super::panel_action::PanelAction;
use super::pasting::PasteToMerge;
use super::{reading, saving};
use crate::gui::share::Share;
use crate::gui::shell::{Action, Command, FileDialog, OpenFile, Shell, TabAction, Wanted};
use crate::record::{Edit, Format, NodeId, Reading, RecordFile, Revision};
use crate::tr;

pub enum RecordAction {
    GoTo(NodeId),
    /// Shows the position after the move with this number, or the nearest that the line has.
    GoToMove(u64),
    Step(isize),
    ChangeVariation(isize),
    /// Goes to the next place at which the record has the position on the board.
    NextTransposition,
    CountImpasse,
    ReturnToMainLine,
    ToggleAutoplay,
    ToggleBookmark,
    DeleteMove,
    DismissNotice,
    Save {
        close: bool,
    },
    /// Asks for a file, proposing `format` or else the record's own.
    SaveAs {
        format: Option<Format>,
        close: bool,
    },
    SaveTo {
        path: PathBuf,
        format: Format,
        close: bool,
    },
    /// Writes the record without asking any more.
    Write {
        file: RecordFile,
        close: bool,
    },
    Written {
        file: RecordFile,
        revision: Revision,
        close: bool,
    },
    AddToLibrary,
    Stored(Box<Stored>),
    ChooseMerge,
    Merge(PathBuf),
    /// Takes the clipboard's text to merge, at the position on the board or else at the start.
    PasteToMerge {
        is_here: bool,
    },
    MergeText(MergePoint, String),
    MergeReading(MergePoint, Reading),
    Merged(Box<Merged>),
}

/// For any page with a board, whether or not it holds a record.
pub enum BoardAction {
    Undo,
    Redo,
    Flip,
    /// Copies all that the page holds.
    Copy,
    Export(Export),
}

pub enum OpenAction {
    Choose,
    /// Chooses among the games that were saved by themselves.
    ChooseSavedGames,
    /// Asks how new records are to be named.
    AskForTemplate,
    /// Shows what has been read, from this file or from none.
    Show(Reading, Option<RecordFile>),
    /// As `Show`, even for a file of mating problems, which otherwise opens to be solved.
    ShowRecords(Reading, Option<RecordFile>),
}

impl RecordAction {
    pub(crate) fn of(command: Command) -> Option<Action> {
        Some(match command {
            Command::Open => OpenAction::Choose.into(),
            Command::OpenGames => OpenAction::ChooseSavedGames.into(),
            Command::Save => Self::Save { close: false }.into(),
            Command::SaveAs => Self::SaveAs { format: None, close: false }.into(),
            Command::AddToLibrary => Self::AddToLibrary.into(),
            Command::Merge => Self::ChooseMerge.into(),
            Command::PasteMerge => Self::PasteToMerge { is_here: false }.into(),
            Command::PasteMergeHere => Self::PasteToMerge { is_here: true }.into(),
            Command::FileNames => OpenAction::AskForTemplate.into(),
            Command::ShareDiagram => BoardAction::Export(Export::Share(Share::Diagram)).into(),
            Command::ShareAnimation => BoardAction::Export(Export::Share(Share::Animation)).into(),
            Command::ShareSheet => BoardAction::Export(Export::Share(Share::Sheet)).into(),
            Command::Undo => BoardAction::Undo.into(),
            Command::Redo => BoardAction::Redo.into(),
            Command::Flip => BoardAction::Flip.into(),
            Command::CopyRecord => BoardAction::Copy.into(),
            Command::CopyPosition => BoardAction::Export(Export::Copy(Format::Sfen)).into(),
            Command::DeleteMove => Self::DeleteMove.into(),
            Command::Bookmark => Self::ToggleBookmark.into(),
            Command::ClearMarks => Edit::ClearMarks.into(),
            Command::Back => Self::Step(-1).into(),
            Command::Forward => Self::Step(1).into(),
            Command::First => Self::Step(isize::MIN).into(),
            Command::Last => Self::Step(isize::MAX).into(),
            Command::PreviousVariation => Self::ChangeVariation(-1).into(),
            Command::NextVariation => Self::ChangeVariation(1).into(),
            Command::NextTransposition => Self::NextTransposition.into(),
            Command::CountImpasse => Self::CountImpasse.into(),
            Command::MainLine => Self::ReturnToMainLine.into(),
            Command::NextPanel => PanelAction::Cycle(1).into(),
            Command::PreviousPanel => PanelAction::Cycle(-1).into(),
            Command::Autoplay => Self::ToggleAutoplay.into(),
            Command::ShowTree => PanelAction::ToggleTree.into(),
            Command::Comment => PanelAction::WriteComment.into(),
            _ => return None,
        })
    }
}

impl OpenAction {
    pub(crate) fn carry_out(self, shell: &mut Shell) {
        let folder = match self {
            Self::Choose => None,
            Self::ChooseSavedGames => Some(shell.settings.game_files.folder(&shell.home)),
            Self::AskForTemplate => return saving::ask_for_template(shell),
            Self::Show(reading, file) | Self::ShowRecords(reading, file) => {
                return reading::show(shell, reading, file);
            }
        };
        let dialog =
            FileDialog::new(Command::Open.label(), Wanted::Files, |shell, path| shell.push(OpenFile(path)));
        shell.push(reading::of_records(dialog).in_folder(folder));
    }
}

impl OpenRecord {
    /// `is_playing` tells whether a game is being played in the record.
    pub(crate) fn allows(&self, command: Command, is_playing: bool) -> bool {
        let document = &self.document;
        match command {
            Command::Save
            | Command::SaveAs
            | Command::Bookmark
            | Command::Comment
            | Command::CountImpasse
            | Command::CopyRecord
            | Command::CopyPosition
            | Command::ShareDiagram
            | Command::ShareSheet
            | Command::Flip
            | Command::ShowTree
            | Command::UseKeys
            | Command::NextPanel
            | Command::PreviousPanel
            | Command::PreviousVariation
            | Command::NextVariation => true,
            Command::AddToLibrary => !is_playing && self.entry.is_none() && !self.is_blank(),
            Command::MainLine => self.branching_ply().is_some(),
            Command::Undo => !is_playing && document.editor().can_undo(),
            Command::Redo => !is_playing && document.editor().can_redo(),
            Command::Merge | Command::PasteMerge => !is_playing,
            Command::PasteMergeHere => !is_playing && !document.is_after_foul(),
            Command::ShareAnimation => {
                document.line().get(1).is_some_and(|&(node, _)| document.record()[node].step().mv().is_some())
            }
            Command::DeleteMove => !is_playing && document.ply() > 0,
            Command::Autoplay => !is_playing && document.line().len() > 1,
            Command::NextTransposition => document.transpositions().has(document.cursor()),
            Command::ClearMarks => !document.record()[document.cursor()].notes().marks.is_empty(),
            Command::Back | Command::First => document.ply() > 0,
            Command::Forward | Command::Last => document.ply() + 1 < document.line().len(),
            _ => false,
        }
    }

    pub(crate) fn carry_out(&mut self, action: RecordAction, is_playing: bool, shell: &mut Shell) {
        let cursor = self.document.cursor();
        match action {
            RecordAction::GoTo(node) => self.document.go_to(node),
            RecordAction::GoToMove(number) => {
                let ply = number.saturating_sub(self.document.record().moves_before.into());
                self.step(isize::MIN);
                self.step(ply.try_into().unwrap_or(isize::MAX));
            }
            RecordAction::Step(plies) => self.step(plies),
            RecordAction::ChangeVariation(by) => self.document.change_variation(by),
            RecordAction::NextTransposition => {
                self.document.go_to(self.document.transpositions().next(cursor).unwrap_or(cursor))
            }
            RecordAction::CountImpasse => shell.dialogs.open(ImpasseDialog),
            RecordAction::ReturnToMainLine => self.return_to_main_line(),
            RecordAction::ToggleAutoplay => self.toggle_autoplay(),
            RecordAction::ToggleBookmark => {
                let record = self.document.record();
                let name = || tr!("bookmark-name", ply = record.number(record[cursor].ply()));
                shell.push(Edit::Bookmark(record[cursor].notes().bookmark.is_none().then(name)));
            }
            RecordAction::DeleteMove => shell.push(Edit::Delete(cursor)),
            RecordAction::DismissNotice => self.notice = None,
            RecordAction::Save { close } => self.save(close, shell),
            RecordAction::SaveAs { format, close } => self.save_as(format, close, shell),
            RecordAction::SaveTo { path, format, close } => self.save_to(path, format, close, shell),
            RecordAction::Write { file, close } => self.write(file, close, shell),
            RecordAction::Written { file, revision, close } => {
                self.document.mark_saved(revision);
                self.document.file = Some(file);
                self.entry = None;
                if close && self.document.is_saved() {
                    shell.push(TabAction::Discard(shell.tab));
                }
            }
            RecordAction::AddToLibrary => self.add_to_library(shell),
            RecordAction::Stored(stored) => self.take_stored(*stored, shell),
            RecordAction::ChooseMerge => merging::choose(shell),
            RecordAction::Merge(path) => merging::read(MergePoint::Start, path, shell),
            RecordAction::PasteToMerge { is_here } => {
                let here = MergePoint::Node(self.document.playable_node());
                PasteToMerge::open(if is_here { here } else { MergePoint::Start }, shell);
            }
            RecordAction::MergeText(point, text) => self.merge_text(point, text, shell),
            RecordAction::MergeReading(point, reading) => self.merge(point, reading, shell),
            RecordAction::Merged(_) if is_playing => {}
            RecordAction::Merged(merged) => self.take_merged(*merged, shell),
        }
    }

    pub(crate) fn carry_out_on_board(&mut self, action: BoardAction, shell: &mut Shell) {
        match action {
            BoardAction::Undo => shell.push(Edit::Undo),
            BoardAction::Redo => shell.push(Edit::Redo),
            BoardAction::Flip => self.near = !self.near,
            BoardAction::Copy => self.export(Export::Copy(Format::Kifu), shell),
            BoardAction::Export(export) => self.export(export, shell),
        }
    }
}
