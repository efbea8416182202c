//! The program behind the window: the tabs, the features that they share, and the order of a frame's work.

use std::path::PathBuf;

use egui::Ui;

use super::last_tabs;
use super::menus::MenuContext;
use super::palette::Palette;
use super::recovery::Recovery;
use super::tabs::{Tab, Tabs};
use crate::config::{ConfigError, EngineChoice};
use crate::gui::analysis::{Analysis, AnalysisAction};
use crate::gui::book::Books;
use crate::gui::crash;
use crate::gui::engines::Engines;
use crate::gui::library::GameLibrary;
use crate::gui::look::{Theme, fonts, sprite};
use crate::gui::play::{NewGameAction, NewGameDialog, levels};
use crate::gui::record::{OpenAction, RecordAction, reading};
use crate::gui::record_page::{self, Shared};
use crate::gui::settings::{changes, zoom};
use crate::gui::shell::{Actions, Command, OpenFile, Shell, TabId, View};
use crate::gui::sound::Sound;
use crate::gui::stored::{GameForm, Setting, TabCopy};
use crate::gui::tournament::UnfinishedRun;
use crate::record::{Document, Record};
use crate::service::ServiceOptions;
use crate::shogi::Position;

/// What the window is asked to do as it opens.
#[derive(Default)]
pub struct Opening {
    pub files: Vec<PathBuf>,
    /// The number of the move at which each file is shown.
    pub ply: Option<u64>,
    pub analysts: Vec<EngineChoice>,
    pub game: Option<GameForm>,
    pub out: Option<PathBuf>,
}

pub struct App {
    pub(super) tabs: Tabs,
    pub(super) shared: Shared,
    pub(super) recovery: Recovery,
    /// The window closes as soon as no tab has a question left.
    pub(super) quitting: bool,
    /// The tabs that have been closed on the way out, each with its place. They come back like the others.
    pub(super) answered: Vec<(usize, Option<TabCopy>)>,
    /// The user has been told how the keys work on the board.
    pub(super) knows_keys: bool,
    /// Last, so that its service is dropped after the games and engines that it runs.
    pub(super) shell: Shell,
}

impl App {
    pub fn new(ctx: &egui::Context, options: ServiceOptions, opening: Opening) -> Result<Self, ConfigError> {
        ctx.set_fonts(fonts::definitions());
        let tabs = Tabs::default();
        let mut shell = Shell::new(ctx, options, tabs.active().id)?;
        changes::wear_first_settings(&mut shell);
        Recovery::look_for_copies(&mut shell);
        Books::recover(&mut shell);
        if opening.files.is_empty() && opening.game.is_none() {
            last_tabs::look_for(&mut shell);
        }
        let shared = Shared {
            layouts: record_page::read_layouts(&mut shell),
            analysis: Analysis::new(&shell.settings.analysts),
            ..Shared::default()
        };
        let mut app = Self {
            tabs,
            shared,
            recovery: Recovery::new(&shell.home),
            quitting: false,
            answered: Vec::new(),
            knows_keys: false,
            shell,
        };
        for path in opening.files {
            let wants_record = opening.ply.is_some() || !opening.analysts.is_empty();
            if wants_record && crate::gui::page::opener_by_name(&path).is_none() {
                reading::open_with(&mut app.shell, path, OpenAction::ShowRecords);
            } else {
                app.carry_out(OpenFile(path).into());
            }
            if let Some(number) = opening.ply {
                app.shell.push_after_disk(RecordAction::GoToMove(number));
            }
        }
        // Behind the files in the disk's queue, so that these find them open.
        if let Some(form) = opening.game {
            app.shell.push_after_disk(NewGameAction::Start(form.into(), opening.out));
        }
        app.shell.push_after_disk(AnalysisAction::StartWith(opening.analysts));
        Engines::discover(&mut app.shell);
        GameLibrary::resume(&mut app.shell);
        UnfinishedRun::look_for(&mut app.shell);
        levels::read_results(&mut app.shell);
        Ok(app)
    }

    /// `speaker` is given each sound, with a volume from 0 to 1. Without one the window is silent.
    pub fn with_speaker(mut self, speaker: impl FnMut(Sound, f32) + 'static) -> Self {
        self.shell.speaker = Box::new(speaker);
        self
    }

    /// Makes the window the parent of its file dialogs.
    pub(in crate::gui) fn in_window(mut self, context: &eframe::CreationContext) -> Self {
        if let Some(window) = context.winit_window().cloned() {
            self.shell.new_file_dialog = Box::new(move || rfd::AsyncFileDialog::new().set_parent(&window));
        }
        self
    }

    pub fn active_tab(&self) -> TabId {
        self.tabs.active().id
    }

    /// The record in the active tab; an empty one if the tab shows none.
    pub fn record(&self) -> &Record {
        static EMPTY: std::sync::LazyLock<Record> = std::sync::LazyLock::new(Record::default);
        self.tabs.active().page.document().map_or(&EMPTY, Document::record)
    }

    /// The position on the board; the start position if the tab has no board.
    pub fn position(&self) -> Position {
        self.tabs.active().page.position().unwrap_or_else(Position::start)
    }

    /// Whether a file is still being chosen, read or written.
    pub fn is_busy(&self) -> bool {
        self.shell.is_busy()
    }

    /// The work that goes on while the window is hidden too.
    pub fn tick(&mut self) {
        crash::follow();
        self.listen();
        self.shared.servers.tick(&mut self.shell);
        self.shared.networks.tick(&mut self.shell);
        self.shared.book.tick(&mut self.shell);
        let active = self.active_tab();
        for tab in self.tabs.all_mut() {
            tab.page.tick(tab.id == active, &mut self.shell);
        }
        let engines_are_needed = self.shared.analysis.is_on
            || self.shared.servers.is_playing()
            || self.tabs.all().iter().any(|tab| tab.page.needs_engines());
        self.shared.library.tick(engines_are_needed, &mut self.shell);
        self.carry_out_queue();
        self.answer_close_request();
        self.recovery.keep(&self.tabs, &mut self.shell);
    }

    /// Draws one frame, and carries out what the user asked for in it.
    pub fn show(&mut self, ui: &mut Ui) {
        // Keys come first, so that the frame in which one is pressed already shows its result.
        self.read_input();
        zoom::fit_screen(&self.shell);
        zoom::fit_zoom(&self.shell);
        self.follow();
        let allowed = self.allowed_commands();
        self.follow_palette(&allowed);
        let mut actions = Actions::default();
        self.draw(ui, &allowed, &mut actions);
        sprite::finish(ui);
        if !actions.0.is_empty() {
            for action in actions.0 {
                self.carry_out(action);
            }
            self.shell.ctx.request_repaint();
        }
    }

    /// Starts what the active tab and the open dialogs call for.
    fn follow(&mut self) {
        let Self { shell, shared, tabs, .. } = self;
        let Tab { id, page } = tabs.active_mut();
        page.follow(shared, shell);
        if shared.analysis.is_on
            && let Some(game) = page.record_mut().and_then(|page| page.game.as_mut())
        {
            game.note_help();
        }
        let recalls = shared.analysis.is_on || page.record().is_some_and(|page| page.welcomes_findings());
        shared.analysis.recall(*id, page.document().filter(|_| recalls), shell);
        shared.analysis.follow(*id, page.document(), page.position().unwrap_or_else(Position::start), shell);
        let is_reviewing = page.record().is_some_and(|page| page.study.review.is_some());
        shared.networks.follow(shared.analysis.is_on || is_reviewing, shell);
        shared.engines.follow(shared.analysis.running(), shell);
        if shell.dialogs.find::<NewGameDialog>().is_some() {
            shared.book.open_remembered(shell);
        }
        if let Some(dialog) = shell.dialogs.find::<NewGameDialog>() {
            dialog.books = shared.book.all().iter().map(|book| book.path().to_owned()).collect();
        }
        self.carry_out_queue();
    }

    /// The palette gives way to any dialog that opens over it.
    fn follow_palette(&mut self, allowed: &[Command]) {
        let is_on_top = self.shell.dialogs.top::<Palette>().is_some();
        if let Some(mut palette) = self.shell.dialogs.take::<Palette>()
            && is_on_top
        {
            palette.follow(self.view(allowed), self.menu_context(), self.tabs.all());
            self.shell.dialogs.open(palette);
        }
    }

    pub(super) fn view<'a>(&'a self, allowed: &'a [Command]) -> View<'a> {
        let tab = self.tabs.active();
        View { board: tab.page.document(), ..self.shell.view(tab.id, allowed) }
    }

    pub(super) fn menu_context(&self) -> MenuContext<'_> {
        MenuContext { page: &self.tabs.active().page, shared: &self.shared }
    }
}

impl eframe::App for App {
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.tick();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        Theme::of(&self.shell.ctx).window.backdrop.to_normalized_gamma_f32()
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.shell.set(Setting::Layout(self.shell.settings.layout));
        self.shared.book.tick(&mut self.shell);
        // Otherwise every tab comes back from its recovery copy.
        if !self.tabs.all().iter().any(|tab| tab.page.has_unsaved_work()) {
            last_tabs::remember(&self.tabs, std::mem::take(&mut self.answered), &mut self.shell);
        }
        self.recovery.leave(&self.tabs, &mut self.shell);
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.recovery.rescue(&self.tabs, &mut self.shell);
        }
    }
}
