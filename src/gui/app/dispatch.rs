//! Takes each [`Action`] to the feature that carries it out.

use super::last_tabs::ReadTabs;
use super::recovery::RecoveryAction;
use super::window::App;
use crate::gui::analysis::{AnalysisAction, AnalysisEdit, InspectorEdit, RestrictionEdit};
use crate::gui::book::{AskLibrary, BookAction};
use crate::gui::engines::{AddToBook, EngineAction, EngineEdit, EngineNews, RunningEngine};
use crate::gui::library::{LibraryAction, OpenGame, ShowLibrary};
use crate::gui::networks::NetworkAction;
use crate::gui::page::{self, Page, PageAction};
use crate::gui::play::{LiveGame, NewGameAction, Origin};
use crate::gui::record::{OpenAction, RecordAction, reading};
use crate::gui::record_page;
use crate::gui::servers::ServerAction;
use crate::gui::settings::{SettingsAction, changes};
use crate::gui::share::ShareAction;
use crate::gui::shell::{Action, Command, FileDialog, OpenFile, ShellAction, TabAction, routes};
use crate::gui::stored::{LayoutEdit, Setting};
use crate::gui::study::ReviewAction;
use crate::gui::tournament::UnfinishedRun;
use crate::gui::tsume::OpenTsume;
use crate::shogi::Position;
use crate::tr;

routes! {
    /// The actions that are for no page. Those that are, are listed in [`PageAction`].
    enum WindowAction {
        Command(Command),
        Shell(ShellAction),
        Choose(FileDialog),
        Tab(TabAction),
        OpenFile(OpenFile),
        Open(OpenAction),
        Share(ShareAction),
        Set(Setting),
        Settings(SettingsAction),
        Engine(EngineAction),
        EngineEdit(EngineEdit),
        EngineNews(EngineNews),
        Network(NetworkAction),
        Book(BookAction),
        AddToBook(AddToBook),
        AskLibrary(AskLibrary),
        Library(LibraryAction),
        Server(ServerAction),
        ShowLibrary(ShowLibrary),
        OpenGame(OpenGame),
        Analysis(AnalysisAction),
        AnalysisEdit(AnalysisEdit),
        Restrict(RestrictionEdit),
        Inspect(InspectorEdit),
        NewGame(NewGameAction),
        Review(ReviewAction),
        Tsume(OpenTsume),
        Unfinished(UnfinishedRun),
        Recovery(RecoveryAction),
        LastTabs(ReadTabs),
        Layout(LayoutEdit),
    }
}

impl App {
    /// Carries out `action`, and then all that it has asked for in its turn.
    pub fn carry_out(&mut self, action: Action) {
        self.shell.tab = action.tab.unwrap_or(self.tabs.active().id);
        match action.into_route::<PageAction>() {
            Ok(action) => self.carry_out_on_page(action),
            Err(action) => match action.into_route() {
                Ok(action) => self.carry_out_on_window(action),
                Err(_) => unreachable!("only `PageAction` and `WindowAction` make actions"),
            },
        }
        self.carry_out_queue();
    }

    pub(super) fn carry_out_queue(&mut self) {
        for action in self.shell.take_actions() {
            self.carry_out(action);
        }
    }

    fn carry_out_on_page(&mut self, action: PageAction) {
        let Some(page) = self.tabs.page_mut(self.shell.tab) else { return };
        if let Some(opened) = page.carry_out(action, &self.shared, &mut self.shell) {
            self.tabs.open(opened);
        }
    }

    fn carry_out_on_window(&mut self, action: WindowAction) {
        let Self { shell, shared, tabs, .. } = self;
        let page = &tabs.active().page;
        let position = || page.position().unwrap_or_else(Position::start);
        match action {
            WindowAction::Command(command) => self.command(*command),
            WindowAction::Shell(action) => shell.carry_out(*action),
            WindowAction::Choose(dialog) => shell.choose(*dialog, page.file()),
            WindowAction::Tab(action) => self.carry_out_on_tabs(*action),
            WindowAction::OpenFile(file) => match page::opener_by_name(&file.0) {
                Some(opener) => shell.push(opener(file.0)),
                None => reading::open(shell, file.0),
            },
            WindowAction::Open(action) => match OpenTsume::in_place_of(&action) {
                Some(problems) => problems.carry_out(shell),
                None => action.carry_out(shell),
            },
            WindowAction::Tsume(action) => action.carry_out(shell),
            WindowAction::Share(action) => action.carry_out(shell),
            WindowAction::Set(setting) => changes::set(shell, *setting),
            WindowAction::Settings(action) => action.carry_out(shell),
            WindowAction::Engine(action) => {
                let running = self.running_engines();
                self.shared.engines.carry_out(*action, &running, &mut self.shell);
            }
            WindowAction::EngineEdit(edit) => shared.engines.edit(*edit, shell),
            WindowAction::EngineNews(news) => shared.analysis.hear(*news, shell),
            WindowAction::Network(action) => shared.networks.carry_out(*action, shell),
            WindowAction::Book(action) => {
                let closes = matches!(*action, BookAction::Discard(_));
                let remembered = shell.settings.book.clone();
                shared.book.carry_out(*action, page.document(), shell);
                // A book that is closed on the way out is open again at the next start.
                if closes && self.quitting {
                    self.shell.set(Setting::Book(remembered));
                    self.go_on_quitting();
                }
            }
            WindowAction::AddToBook(lines) => shell.push(BookAction::of_lines(*lines, page.document())),
            WindowAction::AskLibrary(asked) => crate::gui::library::repertoire::answer(*asked, shell),
            WindowAction::Library(action) => shared.library.carry_out(*action, shell),
            WindowAction::Server(action) => shared.servers.carry_out(*action, shell),
            WindowAction::ShowLibrary(show) => self.show_library(*show),
            WindowAction::OpenGame(game) => self.open_game(*game),
            WindowAction::Analysis(action) => shared.analysis.carry_out(*action, shell),
            WindowAction::AnalysisEdit(edit) => shared.analysis.edit(*edit, shell),
            WindowAction::Restrict(edit) => shared.analysis.restrict(*edit, position(), shell),
            WindowAction::Inspect(edit) => shared.analysis.inspect(*edit),
            WindowAction::NewGame(action) => {
                let game = page.record().and_then(|page| page.game.as_ref());
                let origin = Origin { position: position(), document: page.document(), game };
                action.carry_out(&origin, &shared.book.all(), shell);
            }
            WindowAction::Review(action) => action.carry_out(shell),
            WindowAction::Unfinished(run) => shared.unfinished = *run,
            WindowAction::LastTabs(read) => read.open(tabs, shell),
            WindowAction::Layout(edit) => record_page::edit_layouts(&mut shared.layouts, *edit, shell),
            WindowAction::Recovery(action) => self.recovery.carry_out(*action, tabs, shell),
        }
    }

    /// One tab shows the library.
    fn show_library(&mut self, ShowLibrary(edit): ShowLibrary) {
        match self.tabs.all().iter().find(|tab| matches!(tab.page, Page::Library(_))) {
            Some(tab) => _ = self.tabs.select(tab.id),
            None => self.tabs.open(Page::Library(Box::default())),
        }
        self.shell.push(LibraryAction::Wake);
        if let Some(edit) = edit {
            self.shell.push(edit);
        }
    }

    fn open_game(&mut self, game: OpenGame) {
        for tab in self.tabs.all() {
            let Some(record) = tab.page.record().map(|page| &page.record) else { continue };
            if record.entry.as_ref().is_some_and(|entry| entry.id == game.id) {
                self.shell.push(TabAction::Return(
                    tab.id,
                    RecordAction::GoTo(game.node(record.document.record())).into(),
                ));
                record.catch_up(tab.id, &mut self.shell);
                return;
            }
        }
        game.open(&mut self.shell);
    }

    fn carry_out_on_tabs(&mut self, action: TabAction) {
        match action {
            TabAction::Select(id) => _ = self.tabs.select(id),
            TabAction::Return(id, action) => {
                if self.tabs.select(id) {
                    self.shell.push(action);
                } else {
                    self.shell.toasts.tell(tr!("tab-was-closed"));
                }
            }
            TabAction::SelectShowing { path, modified, otherwise } => {
                match self.tabs.all().iter().find(|tab| tab.page.shows(&path, modified)) {
                    Some(tab) => _ = self.tabs.select(tab.id),
                    None => self.shell.push(otherwise),
                }
            }
            TabAction::Close(id) => self.close_tab(id),
            TabAction::Discard(id) => self.discard_tab(id),
        }
    }

    /// Every engine that has a console: the analysts, and then the players, those of the active tab first.
    pub(super) fn running_engines(&self) -> Vec<RunningEngine> {
        let active = self.tabs.active();
        let others = self.tabs.all().iter().filter(|tab| tab.id != active.id);
        let games = std::iter::once(active).chain(others).filter_map(|tab| tab.page.record()?.game.as_ref());
        let mut engines = self.shared.analysis.running();
        engines.extend(games.flat_map(LiveGame::engines));
        engines.extend(self.shared.engines.others(&self.shell));
        engines.into_iter().flat_map(RunningEngine::with_members).collect()
    }
}
