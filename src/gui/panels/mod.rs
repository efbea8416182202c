//! The parts of the main window. Each reads state, draws, and asks for actions.

pub mod analysis;
mod book_page;
pub mod cards;
mod completion;
mod console;
pub mod engine_card;
pub mod engine_picker;
pub mod game_card;
mod game_info;
pub mod graph;
mod inspector;
pub mod menu;
mod move_list;
mod pondering;
mod position_editor;
mod record_panel;
mod restriction;
mod review_page;
pub mod samples;
mod saved_lines;
mod study_cards;
pub mod table;
pub mod tabs;
mod toasts;
mod tree_view;
mod votes;
pub mod welcome;

pub use console::ConsolePanel;
pub use position_editor::PositionEditor;
pub use record_panel::{RecordPage, RecordPanel};
pub use toasts::Toasts;

use super::Command;
use super::action::Actions;
use super::state::{Analysis, OpenBook, OwnLooks, Settings, Tab};
use crate::config::EngineList;
use crate::shogi::notation::{Marks, Notation};
use crate::shogi::{Move, Position};

/// What every panel may read.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub tab: &'a Tab,
    /// The position on the board.
    pub position: &'a Position,
    pub settings: &'a Settings,
    pub looks: &'a OwnLooks,
    pub engines: &'a EngineList,
    pub analysis: &'a Analysis,
    pub book: &'a OpenBook,
}

impl View<'_> {
    pub fn side(&self, color: crate::shogi::Color) -> crate::shogi::Side {
        self.tab.document.record().side(color)
    }

    pub fn notation(&self) -> Notation {
        self.settings.notation()
    }

    /// A move from the position on the board, as the user reads it.
    pub fn written(&self, mv: Move) -> String {
        self.notation().line(self.position, &[mv], self.tab.document.last_move().map(Move::to), Marks::Pieces)
    }

    /// Whether an engine's thoughts must be kept from the human who is playing it.
    pub fn conceals(&self) -> bool {
        !self.settings.show_thinking && self.tab.running_game().is_some_and(|game| game.form.has_human())
    }

    /// Whether `command` makes sense now.
    pub fn allows(&self, command: Command) -> bool {
        let tab = self.tab;
        let document = &self.tab.document;
        let game = tab.running_game();
        let to_move = game.map(|game| document.position_at(game.tip).turn());
        let editable = game.is_none() && tab.shows_record();
        match command {
            Command::Undo => tab
                .position_editor
                .as_ref()
                .map_or(editable && document.editor().can_undo(), PositionEditor::can_undo),
            Command::Redo => tab
                .position_editor
                .as_ref()
                .map_or(editable && document.editor().can_redo(), PositionEditor::can_redo),
            Command::Save
            | Command::SaveAs
            | Command::EditPosition
            | Command::Bookmark
            | Command::Comment
            | Command::Analyse => tab.shows_record(),
            Command::CopyRecord
            | Command::CopyPosition
            | Command::Flip
            | Command::ShowTree
            | Command::UseKeys => tab.contest.is_none(),
            Command::Merge | Command::PlayFromHere => editable,
            Command::DeleteMove => editable && document.ply() > 0,
            Command::ClearMarks => !document.record()[document.cursor()].notes().marks.is_empty(),
            Command::Back | Command::First => document.ply() > 0,
            Command::Forward | Command::Last => document.ply() + 1 < document.line().len(),
            Command::Autoplay => editable && document.line().len() > 1,
            Command::TakeBack => game.is_some_and(|game| {
                let played = document.record()[game.tip].ply() - game.start.moves().len();
                let first = game.start.position().turn();
                played > usize::from(!game.form.is_human(first)) && game.form.has_human()
            }),
            Command::Hint | Command::Declare => tab.awaits_human(),
            Command::MoveNow => {
                game.zip(to_move).is_some_and(|(game, turn)| !game.paused && !game.form.is_human(turn))
            }
            Command::Pause => game.is_some_and(|game| !game.paused),
            Command::Resume => game.is_some_and(|game| game.paused),
            Command::Resign => game.is_some_and(|game| game.form.has_human()),
            Command::Abort => game.is_some(),
            Command::Rematch => tab.game.is_some() && game.is_none(),
            Command::Review => editable && tab.study.review.is_none() && document.line().len() > 1,
            Command::PreviousMistake | Command::NextMistake => tab.study.summary().is_some(),
            Command::Train => tab.study.has_mistakes(None),
            Command::ClearReview => self.allows(Command::Review) && tab.study.summary().is_some(),
            Command::FindMate => tab.shows_record(),
            Command::CloseAnalysis => self.analysis.is_shown(),
            _ => true,
        }
    }

    /// A button for `command`, dimmed when it makes no sense.
    pub fn button(&self, ui: &mut egui::Ui, command: Command, actions: &mut Actions) {
        actions.on_click(ui.add_enabled(self.allows(command), egui::Button::new(command.label())), command);
    }
}
