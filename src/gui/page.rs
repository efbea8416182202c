//! What a tab shows. A new kind of page needs its own folder, its place here, and an item in the menus.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use egui::Ui;

use super::analysis::{AnalysisAction, ReadLines};
use super::book::BookAction;
use super::engines::EngineAction;
use super::library::{LibraryAction, LibraryPage, PageEdit};
use super::play::{GameAction, GameTab, LiveGame};
use super::record::{BoardAction, OpenAction, OpenRecord, PanelAction, Pasted, RecordAction, Reloaded};
use super::record_page::{RecordPage, Shared};
use super::setup::{SetupAction, SetupPage};
use super::shell::{Action, Actions, Command, Menu, Question, Shell, TabId, View, routes};
use super::stored::{Layout, Stamp, TabCopy};
use super::study::{StudyAction, StudyTab};
use super::suite::{SuiteAction, SuitePage};
use super::tournament::{OpenTournament, TournamentAction, TournamentPage, UnfinishedRun};
use super::tsume::{OpenTsume, TsumeAction, TsumePage};
use crate::record::{Document, Edit, Record};
use crate::shogi::{Move, Position};

pub enum Page {
    Record(Box<RecordPage>),
    Setup(Box<SetupPage>),
    Tournament(Box<TournamentPage>),
    Library(Box<LibraryPage>),
    Tsume(Box<TsumePage>),
    Suite(Box<SuitePage>),
}

routes! {
    /// The actions that are for the page of one tab, or that open a page.
    pub enum PageAction {
        Move(Move),
        Edit(Edit),
        Record(RecordAction),
        Board(BoardAction),
        Panel(PanelAction),
        Pasted(Pasted),
        ReadLines(ReadLines),
        Game(GameAction),
        Study(StudyAction),
        Setup(SetupAction),
        Tournament(TournamentAction),
        OpenTournament(OpenTournament),
        Library(PageEdit),
        Reloaded(Reloaded),
        NewRecord(OpenRecord),
        NewGame(GameTab),
        NewStudy(StudyTab),
        NewTournament(TournamentPage),
        Tsume(TsumeAction),
        NewTsume(TsumePage),
        Suite(SuiteAction),
        NewSuite(SuitePage),
    }
}

impl Default for Page {
    fn default() -> Self {
        Self::of_record(OpenRecord::default())
    }
}

impl Page {
    fn of_record(page: impl Into<RecordPage>) -> Self {
        Self::Record(Box::new(page.into()))
    }

    /// The action of a command that belongs to a kind of page.
    pub fn action_of(command: Command) -> Option<Action> {
        let features = [
            RecordAction::of,
            GameAction::of,
            StudyAction::of,
            SetupAction::of,
            OpenTournament::of,
            OpenTsume::of,
            SuiteAction::of,
        ];
        features.iter().find_map(|action_of| action_of(command))
    }

    /// Returns a page to open in another tab. An action that this kind of page has no use for lapses.
    pub fn carry_out(&mut self, action: PageAction, shared: &Shared, shell: &mut Shell) -> Option<Self> {
        match (action, &mut *self) {
            (PageAction::NewRecord(record), _) => return Some(Self::of_record(*record)),
            (PageAction::NewGame(game), _) => return Some(Self::of_record(*game)),
            (PageAction::NewStudy(study), _) => return Some(Self::of_record(*study)),
            (PageAction::NewTournament(page), _) => return Some(Self::Tournament(page)),
            (PageAction::NewTsume(page), _) => return Some(Self::Tsume(page)),
            (PageAction::NewSuite(page), _) => return Some(Self::Suite(page)),

            (PageAction::Move(mv), Self::Record(page)) => page.make_move(*mv, &shared.analysis, shell),
            (PageAction::Edit(edit), Self::Record(page)) => page.edit(*edit, shell),
            (PageAction::Record(action), Self::Record(page)) => page.carry_out(*action, shell),
            (PageAction::Panel(action), Self::Record(page)) => {
                page.carry_out_on_panels(*action, &shared.layouts, shell)
            }
            (PageAction::ReadLines(action), Self::Record(page)) => page.read_lines(*action, shared, shell),
            (PageAction::Game(action), Self::Record(page)) => page.carry_out_in_game(*action, shell),
            (PageAction::Study(action), Self::Record(page)) => page.carry_out_study(*action, shell),
            (PageAction::Board(action), Self::Record(page)) => page.record.carry_out_on_board(*action, shell),
            (PageAction::Board(action), Self::Setup(page)) => page.carry_out_on_board(*action, shell),
            (PageAction::Study(action), Self::Setup(page))
                if matches!(*action, StudyAction::FindMate(None)) =>
            {
                page.solve(shell)
            }
            (PageAction::Pasted(pasted), Self::Setup(page)) => page.paste(&pasted.0),
            (PageAction::Pasted(pasted), Self::Library(_)) if pasted.0.damage.is_empty() => {
                shell.push(LibraryAction::Add(pasted.0.games))
            }
            (PageAction::Move(mv), Self::Library(page)) => page.make_move(*mv, shell),
            (PageAction::Library(edit), Self::Library(page)) => page.edit(*edit, shell),
            (PageAction::Reloaded(reloaded), page) => *page = Self::of_record(reloaded.0),
            (PageAction::Record(action), Self::Tournament(page))
                if matches!(*action, RecordAction::AddToLibrary) =>
            {
                if let Some(folder) = page.folder() {
                    shell.push(LibraryAction::Import(folder));
                }
            }
            (PageAction::Pasted(pasted), _) => shell.push(OpenAction::Show(pasted.0, None)),

            (PageAction::Tsume(action), Self::Tsume(page)) => page.carry_out(*action, shell),
            (PageAction::Board(action), Self::Tsume(page)) => page.carry_out_on_board(*action, shell),
            (PageAction::Game(action), Self::Tsume(page)) => page.carry_out_in_game(*action, shell),
            (PageAction::Record(action), Self::Tsume(page)) => {
                if let RecordAction::Step(plies) = *action {
                    page.carry_out(TsumeAction::Step(plies), shell);
                }
            }

            (PageAction::Suite(action), Self::Suite(page)) => page.carry_out(*action, shell),
            (PageAction::Setup(action), page) => return page.set_up(*action, shell),
            (PageAction::Tournament(action), Self::Tournament(page)) => page.carry_out(*action, shell),
            (PageAction::OpenTournament(action), Self::Tournament(page)) => {
                action.carry_out(Some(page), shell)
            }
            (PageAction::OpenTournament(action), _) => action.carry_out(None, shell),

            (
                PageAction::Move(_)
                | PageAction::Edit(_)
                | PageAction::Record(_)
                | PageAction::Panel(_)
                | PageAction::ReadLines(_)
                | PageAction::Game(_)
                | PageAction::Study(_)
                | PageAction::Board(_)
                | PageAction::Tsume(_)
                | PageAction::Suite(_)
                | PageAction::Library(_)
                | PageAction::Tournament(_),
                _,
            ) => {}
        }
        None
    }

    /// Goes from a record to the position editor, or back.
    fn set_up(&mut self, action: SetupAction, shell: &mut Shell) -> Option<Self> {
        match (action, &mut *self) {
            (SetupAction::Begin, Self::Record(page)) => {
                Some(Self::Setup(SetupPage::new(page.record.document.position(), page.record.near).into()))
            }
            (SetupAction::Solve, Self::Setup(page)) => {
                page.solve(shell);
                None
            }
            (SetupAction::StopSolving, Self::Setup(page)) => {
                page.stop_solving();
                None
            }
            (SetupAction::Finish(then), Self::Setup(page)) => {
                *self = Self::of_record(page.to_record());
                // Analysis is about to be asked for, or not; either way it starts from off.
                shell.push(AnalysisAction::Stop);
                if let Some(command) = then {
                    shell.push(command);
                }
                None
            }
            _ => None,
        }
    }

    pub fn record(&self) -> Option<&RecordPage> {
        if let Self::Record(page) = self { Some(page) } else { None }
    }

    pub fn record_mut(&mut self) -> Option<&mut RecordPage> {
        if let Self::Record(page) = self { Some(page) } else { None }
    }

    pub fn document(&self) -> Option<&Document> {
        Some(&self.record()?.record.document)
    }

    /// Whether it holds nothing, so that another page may take its place.
    pub fn is_blank(&self) -> bool {
        self.record().is_some_and(RecordPage::is_blank)
    }

    pub fn title(&self) -> String {
        match self {
            Self::Record(page) => page.record.title(),
            Self::Setup(page) => page.title(),
            Self::Tournament(page) => page.title(),
            Self::Tsume(page) => page.title(),
            Self::Suite(page) => page.title(),
            Self::Library(page) => page.title(),
        }
    }

    /// The position on its board, if it has one.
    pub fn position(&self) -> Option<Position> {
        match self {
            Self::Record(page) => Some(page.record.document.position()),
            Self::Setup(page) => Some(page.position()),
            Self::Tournament(_) | Self::Tsume(_) | Self::Suite(_) => None,
            Self::Library(page) => page.position(),
        }
    }

    /// The file that Save writes to.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Record(page) => Some(&page.record.document.file.as_ref()?.path),
            Self::Setup(_) | Self::Tournament(_) | Self::Tsume(_) | Self::Library(_) | Self::Suite(_) => None,
        }
    }

    /// Whether it shows this file or folder, as it was when `modified`.
    pub fn shows(&self, path: &Path, modified: Option<SystemTime>) -> bool {
        match self {
            Self::Record(page) => page
                .record
                .document
                .file
                .as_ref()
                .is_some_and(|file| file.path == path && file.modified == modified),
            Self::Setup(_) | Self::Tsume(_) | Self::Library(_) | Self::Suite(_) => false,
            Self::Tournament(page) => page.folder().as_deref() == Some(path),
        }
    }

    /// Whether it has changes that Save would write.
    pub fn is_modified(&self) -> bool {
        match self {
            Self::Record(page) => !page.record.document.is_saved(),
            Self::Setup(_) | Self::Tournament(_) | Self::Tsume(_) | Self::Library(_) | Self::Suite(_) => {
                false
            }
        }
    }

    /// While something is being played in it, whether that is paused.
    pub fn is_paused(&self) -> Option<bool> {
        match self {
            Self::Record(page) => Some(page.running_game()?.paused),
            Self::Setup(_) | Self::Tsume(_) | Self::Library(_) | Self::Suite(_) => None,
            Self::Tournament(page) => page.is_paused(),
        }
    }

    /// Whether a game, a tournament, a review or a suite in it has a use for the processor.
    pub fn needs_engines(&self) -> bool {
        self.is_paused() == Some(false)
            || self.record().is_some_and(|page| page.study.review.is_some())
            || matches!(self, Self::Suite(page) if page.is_running())
    }

    /// For a command whose [`Scope`](super::shell::Scope) is the page.
    pub fn allows(&self, command: Command) -> bool {
        match self {
            Self::Record(page) => page.allows(command),
            Self::Setup(page) => page.allows(command),
            Self::Tournament(page) => command == Command::AddToLibrary && page.folder().is_some(),
            Self::Tsume(page) => page.allows(command),
            Self::Suite(_) => false,
            Self::Library(page) => page.allows(command),
        }
    }

    /// What to ask before its tab is closed, if something would be lost.
    pub fn closing_question(&self, tab: TabId) -> Option<Question> {
        match self {
            Self::Record(page) => page.closing_question(tab),
            Self::Setup(page) => page.closing_question(tab),
            Self::Tournament(page) => page.closing_question(tab),
            Self::Suite(page) => page.closing_question(tab),
            Self::Tsume(_) | Self::Library(_) => None,
        }
    }

    pub fn close(self, shell: &mut Shell) {
        match self {
            Self::Record(page) => {
                for engine in page.game.iter().flat_map(LiveGame::engines) {
                    shell.retire(Some(&engine.handle));
                }
            }
            Self::Setup(_) | Self::Tsume(_) | Self::Library(_) | Self::Suite(_) => {}
            Self::Tournament(_) => shell.push(UnfinishedRun(None)),
        }
    }

    /// Its recovery copy is written again when this changes. With none, it has no copy.
    pub fn stamp(&self) -> Option<Stamp> {
        match self {
            Self::Record(page) => (!page.is_blank()).then(|| page.record.stamp()),
            Self::Setup(page) => Some(Stamp::Position(page.position())),
            Self::Tournament(page) => page.folder().map(Stamp::Folder),
            Self::Tsume(page) => Some(Stamp::Problems(page.source().clone())),
            Self::Library(_) | Self::Suite(_) => None,
        }
    }

    pub fn copy(&self) -> (TabCopy, Record) {
        match self {
            Self::Record(page) => (page.record.copy(), page.record.document.record().clone()),
            Self::Setup(page) => (page.copy(), Record::default()),
            Self::Tournament(page) => {
                (TabCopy { run: page.folder(), ..TabCopy::default() }, Record::default())
            }
            Self::Tsume(page) => {
                (TabCopy { problems: Some(page.source().clone()), ..TabCopy::default() }, Record::default())
            }
            Self::Library(_) => (TabCopy { shows_library: true, ..TabCopy::default() }, Record::default()),
            Self::Suite(_) => Default::default(),
        }
    }

    /// What opens it again from its own file or folder, if it has one.
    pub fn reopening(&self) -> Option<TabCopy> {
        match self {
            Self::Record(page) => page.reopening(),
            Self::Setup(_) | Self::Suite(_) => None,
            Self::Tournament(page) => Some(TabCopy { run: Some(page.folder()?), ..TabCopy::default() }),
            Self::Tsume(_) | Self::Library(_) => Some(self.copy().0),
        }
    }

    /// The page of a copy that needs no other file.
    pub fn restore(copy: TabCopy, record: Record) -> Self {
        match copy {
            TabCopy { shows_library: true, .. } => Self::Library(Box::default()),
            TabCopy { position_editor: Some(position), near, .. } => {
                Self::Setup(SetupPage::restore(position, near).into())
            }
            copy => Self::of_record(OpenRecord::restore(copy, record)),
        }
    }

    /// Whether its recovery copy has work that is nowhere else.
    pub fn has_unsaved_work(&self) -> bool {
        match self {
            Self::Record(_) => self.is_modified(),
            Self::Setup(page) => page.is_edited(),
            Self::Tournament(_) | Self::Tsume(_) | Self::Library(_) | Self::Suite(_) => false,
        }
    }

    /// The work that goes on whether or not the page is on show.
    pub fn tick(&mut self, is_shown: bool, shell: &mut Shell) {
        match self {
            Self::Record(page) => page.tick(is_shown, shell),
            Self::Setup(page) => page.tick(shell),
            Self::Tsume(page) => page.tick(is_shown, shell),
            Self::Suite(page) => page.tick(),
            Self::Tournament(_) | Self::Library(_) => {}
        }
    }

    /// Brings the page up to date before it is drawn.
    pub fn follow(&mut self, shared: &mut Shared, shell: &mut Shell) {
        match self {
            Self::Record(page) => page.follow(shared, shell),
            Self::Setup(_) | Self::Tournament(_) | Self::Tsume(_) | Self::Suite(_) => {}
            Self::Library(page) => page.follow(&mut shared.library, shell),
        }
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        view: View,
        shared: &Shared,
        layout: &mut Layout,
        actions: &mut Actions,
    ) {
        match self {
            Self::Record(page) => page.ui(ui, view, shared, actions),
            Self::Setup(page) => page.ui(ui, view, layout, actions),
            Self::Tournament(page) => page.ui(ui, view, actions),
            Self::Suite(page) => page.ui(ui, view, actions),
            Self::Tsume(page) => page.ui(ui, view, layout, actions),
            Self::Library(page) => page.ui(ui, view, &shared.library, actions),
        }
    }

    /// Whether its board has the keyboard, and so draws its own ring.
    pub fn has_keyboard(&self) -> bool {
        match self {
            Self::Record(page) => page.has_keyboard(),
            Self::Setup(page) => page.has_keyboard(),
            Self::Tournament(_) | Self::Suite(_) => false,
            Self::Tsume(page) => page.has_keyboard(),
            Self::Library(page) => page.has_keyboard(),
        }
    }

    /// What its own buttons offer, which no menu of the bar does.
    pub fn at_hand(&self, menu: &mut Menu, shared: &Shared) {
        match self {
            Self::Record(page) => page.at_hand(menu, shared),
            Self::Setup(page) => page.at_hand(menu),
            Self::Tournament(page) => page.at_hand(menu),
            Self::Tsume(page) => page.at_hand(menu),
            Self::Suite(page) => page.at_hand(menu),
            Self::Library(page) => page.at_hand(menu, &shared.library),
        }
    }
}

/// The action that opens a file, if its name says that it is no record.
pub fn opener_by_name(path: &Path) -> Option<fn(PathBuf) -> Action> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "json" if path.file_stem()? == "usi_engine" => Some(|path| EngineAction::Import(path).into()),
        "yaml" | "yml" => Some(|path| OpenTournament::Config(path).into()),
        extension if crate::book::EXTENSIONS.contains(&extension) => {
            Some(|path| BookAction::Open(path).into())
        }
        _ => None,
    }
}

/// The action that opens a folder which is dropped on the window.
pub fn open_folder(folder: PathBuf) -> Action {
    OpenTournament::Run(folder).into()
}
