//! Everything that a menu, a button, a key or a click on the board can ask for.

use std::path::PathBuf;

use super::Command;
use super::panels::RecordPage;
use super::state::{
    AnalysisEdit, Edit, EngineEdit, GameForm, InspectorEdit, RecordFile, RestrictionEdit, Setting,
    StudyAction, TabId,
};
use crate::config::{Profile, Program};
use crate::engine::EngineId;
use crate::record::{Format, NodeId, Record};
use crate::shogi::{Move, Position};
use crate::usi::OptionValues;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Command(Command),
    Set(Setting),
    /// Scales the whole window to this many per cent.
    Zoom(u16),
    CopyTheme,
    Toast(String),
    CopyText(String),

    SelectTab(TabId),
    /// Goes back to a tab to carry out what it has asked for.
    InTab(TabId, Box<Action>),
    CloseTab(TabId),
    /// Closes a tab without asking.
    DiscardTab(TabId),
    /// Asks for a file, and then uses it.
    Choose(Purpose),
    Use(Purpose, PathBuf),
    /// As `Use`, for a path that was typed: asks before it replaces a file.
    UseTyped(Purpose, PathBuf),
    Open(PathBuf),
    OpenGame(String, Box<Record>),
    Paste(String),
    CopyAs(Format),
    Save {
        tab: TabId,
        close: bool,
    },
    /// Writes a record without asking any more.
    Write {
        tab: TabId,
        file: RecordFile,
        close: bool,
    },
    DismissNotice,
    ShowPage(RecordPage),

    GoTo(NodeId),
    Step(isize),
    Move(Move),
    Edit(Edit),
    /// Leaves the position editor with this position, and then carries out a command.
    FinishPosition(Position, Option<Command>),

    StartGame(Box<GameForm>),
    /// Looks for reasons to warn about these players.
    CheckGame(Box<GameForm>),
    /// Sends a command to a tab's game without asking.
    ToGame(TabId, crate::play::GameCommand),
    Analysis(AnalysisEdit),
    Restrict(RestrictionEdit),
    Inspect(InspectorEdit),
    Tournament(TournamentAction),
    /// Shows the file under this title.
    ShowTranscript(String, PathBuf),
    Study(StudyAction),

    ShowEngine(String, String),
    ShowConsole(EngineId),
    /// Starts a program to learn its options: to add it, or to refresh the engine named.
    Probe(Program, Option<String>),
    CancelProbe(EngineId),
    /// Has the doctor check a registered engine, with one of its profiles.
    Examine(String, Option<String>),
    Engines(EngineEdit),
    /// Asks for a new name for an engine, or for one of its profiles.
    Rename(String, Option<String>),
    /// Asks for the name under which an engine is to keep these values.
    NameProfile(String, OptionValues),
    /// Asks first, for an edit that destroys something.
    Confirm {
        question: String,
        verb: String,
        action: Box<Action>,
    },
    ToEngine(EngineId, ToEngine),
}

/// What a file is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    /// To open, from among the games that were saved by themselves.
    OpenGames,
    Merge,
    SaveAs {
        tab: TabId,
        format: Format,
        close: bool,
    },
    Picture(PictureKind),
    AddEngine,
    ImportEngines,
    Program(String),
    Folder(String),
    OptionFile {
        engine: String,
        profile: String,
        option: String,
    },
    ImportProfile(String),
    ExportProfile(Profile),
    Console(EngineId),
    LoadTournament,
    SaveTournament,
    Openings,
    OpenRun,
    Book,
    ReviewFolder,
}

impl Purpose {
    /// `action`, tied to the `tab` that asked for the file if it concerns that tab. The user may change tabs while
    /// the system's dialog is open.
    pub fn asked_in(&self, tab: TabId, action: Action) -> Action {
        let concerns_tab =
            matches!(self, Self::Merge | Self::Picture(_) | Self::SaveTournament | Self::Openings);
        if concerns_tab { Action::InTab(tab, Box::new(action)) } else { action }
    }
}

/// For the tournament in the active tab.
#[derive(Clone, Debug, PartialEq)]
pub enum TournamentAction {
    Check,
    Start,
    Pause,
    GoOn,
    Stop,
    /// Takes up a run that was stopped or killed.
    Resume,
    /// Begins a new run with the config of one that cannot be resumed.
    Restart,
    OpenGame(Box<crate::tournament::GameRow>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PictureKind {
    Png,
    Svg,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ToEngine {
    Line(String),
    Press(String),
    WaitLonger,
    GiveUp,
    SaveProfile,
}

/// The actions that a frame has asked for, in order.
#[derive(Default)]
pub struct Actions(pub Vec<Action>);

impl Actions {
    pub fn push(&mut self, action: impl Into<Action>) {
        self.0.push(action.into());
    }

    pub fn on_click(&mut self, response: egui::Response, action: impl Into<Action>) {
        if response.clicked() {
            self.push(action);
        }
    }
}

macro_rules! wraps {
    ($($variant:ident($inner:ty)),*) => {$(
        impl From<$inner> for Action {
            fn from(inner: $inner) -> Self {
                Self::$variant(inner)
            }
        }
    )*};
}

wraps!(
    Command(Command),
    Set(Setting),
    Edit(Edit),
    Analysis(AnalysisEdit),
    Restrict(RestrictionEdit),
    Inspect(InspectorEdit),
    Engines(EngineEdit),
    Choose(Purpose),
    Tournament(TournamentAction),
    Study(StudyAction)
);
