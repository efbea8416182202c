//! The page on which a position is set up.

use egui::{ScrollArea, Ui};

use super::composing::{self, Trial};
use super::position_editor::PositionEditor;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::record::{BoardAction, Export, OpenRecord};
use crate::gui::shell::{Action, Actions, Command, Menu, Question, Shell, TabAction, TabId, View, panes};
use crate::gui::stored::{Layout, TabCopy};
use crate::record::{Editor, Format, Reading, Record};
use crate::shogi::{Color, Position};
use crate::tr;

/// As an action, it opens in a tab.
pub struct SetupPage {
    editor: PositionEditor,
    /// The side at the bottom of the board.
    near: Color,
    trial: Option<Trial>,
}

pub enum SetupAction {
    /// Opens a page with the position on the board.
    Begin,
    /// Makes a record of the position in the page's place, and then carries out a command.
    Finish(Option<Command>),
    /// Solves the position as a mating problem, and looks for second solutions.
    Solve,
    StopSolving,
}

impl SetupAction {
    pub(crate) fn of(command: Command) -> Option<Action> {
        (command == Command::EditPosition).then(|| Self::Begin.into())
    }
}

impl SetupPage {
    pub fn new(position: Position, near: Color) -> Self {
        Self { editor: PositionEditor::new(position), near, trial: None }
    }

    pub fn title(&self) -> String {
        tr!("editor-title")
    }

    pub fn position(&self) -> Position {
        self.editor.position()
    }

    pub fn is_edited(&self) -> bool {
        self.editor.can_undo()
    }

    pub fn has_keyboard(&self) -> bool {
        self.editor.has_keyboard()
    }

    pub fn allows(&self, command: Command) -> bool {
        match command {
            Command::Undo => self.editor.can_undo(),
            Command::Redo => self.editor.can_redo(),
            Command::FindMate => composing::can_solve(&self.position()),
            Command::CopyRecord
            | Command::CopyPosition
            | Command::ShareDiagram
            | Command::Flip
            | Command::UseKeys => true,
            _ => false,
        }
    }

    pub fn closing_question(&self, tab: TabId) -> Option<Question> {
        self.is_edited().then(|| Question {
            title: tr!("close-position-title"),
            paragraphs: vec![tr!("close-position-text")],
            answers: vec![(tr!("discard"), TabAction::Discard(tab).into())],
        })
    }

    pub fn copy(&self) -> TabCopy {
        TabCopy { near: self.near, position_editor: Some(self.position()), ..TabCopy::default() }
    }

    pub fn restore(position: Position, near: Color) -> Self {
        // As an edit, so that closing the tab asks.
        let mut page = Self::new(Position::start(), near);
        page.editor.set(position);
        page
    }

    /// Takes the position that a link shows, or else the last of what has been pasted.
    pub fn paste(&mut self, reading: &Reading) {
        if let Some(game) = reading.games.first() {
            let node = reading.viewpoint.map_or_else(|| game.end_of_main_line(), |viewpoint| viewpoint.node);
            self.editor.set(game.position_at(node));
        }
    }

    /// A record that starts from the position.
    pub fn to_record(&self) -> OpenRecord {
        let position = self.position();
        let editor = if position == Position::start() { Editor::new } else { Editor::unsaved };
        OpenRecord { near: self.near, ..OpenRecord::new(editor(Record::new(position))) }
    }

    pub fn carry_out_on_board(&mut self, action: BoardAction, shell: &mut Shell) {
        let export = match action {
            BoardAction::Undo => return self.editor.undo(),
            BoardAction::Redo => return self.editor.redo(),
            BoardAction::Flip => return self.near = !self.near,
            BoardAction::Copy => Export::Copy(Format::Sfen),
            BoardAction::Export(export) => export,
        };
        OpenRecord { source: Some(self.title()), ..self.to_record() }.export(export, shell);
    }

    pub fn solve(&mut self, shell: &Shell) {
        self.trial = Some(Trial::start(self.position(), shell));
    }

    pub fn stop_solving(&mut self) {
        self.trial = None;
    }

    pub fn tick(&mut self, shell: &Shell) {
        if let Some(trial) = &mut self.trial {
            trial.follow(shell);
        }
    }

    pub fn at_hand(&self, menu: &mut Menu) {
        menu.item_if(composing::can_solve(&self.position()), tr!("editor-solve"), SetupAction::Solve);
    }

    pub fn ui(&mut self, ui: &mut Ui, view: View, layout: &mut Layout, actions: &mut Actions) {
        panes::side_panel(ui, &mut layout.side_share, |ui| {
            ScrollArea::vertical().auto_shrink(false).scrolled(ui, |ui| {
                panes::padded(ui).show(ui, |ui| {
                    self.editor.panel(ui, self.near, actions);
                    ui.separator();
                    let position = self.position();
                    self.trial.take_if(|trial| trial.position != position);
                    composing::solver(ui, &position, self.trial.as_ref(), view.notation(), actions);
                });
            });
        });
        panes::middle(ui, |ui| self.editor.board(ui, self.near, view.settings));
    }
}
