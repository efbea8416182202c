//! The program behind the window: it holds the state, hears the service, and carries out actions.

mod analysis;
mod chooser;
mod commands;
mod dispatch;
mod engines;
mod extensions;
mod frame;
mod games;
mod input;
mod opening;
mod own_looks;
mod recovery;
mod reviews;
mod saving;
mod settings;
mod sounds;
mod study;
mod tabs;
mod tournaments;
mod zoom;

use std::path::PathBuf;

use crossbeam_channel::{Receiver, Sender};

use super::action::Actions;
use super::dialogs::{Dialogs, Probing};
use super::panels::welcome::Offers;
use super::panels::{ConsolePanel, Toasts, View, graph};
use super::sound::Sound;
use super::state::{Analysis, GameForm, OpenBook, OwnLooks, Setting, Settings, Tab, TabId};
use super::{crash, look};
use crate::config::{ConfigError, EngineChoice, EngineList, Home, Stored};
use crate::engine::EngineHandle;
use crate::record::{NodeId, Record};
use crate::service::{Event, Service, ServiceOptions};
use crate::shogi::Position;

/// What the window is asked to do as it opens.
#[derive(Default)]
pub struct Opening {
    pub files: Vec<PathBuf>,
    pub analysts: Vec<EngineChoice>,
    pub game: Option<GameForm>,
    pub out: Option<PathBuf>,
}

/// The second half of work that was done on another thread.
type Sequel = Box<dyn FnOnce(&mut App) + Send>;

pub struct App {
    ctx: egui::Context,
    home: Home,
    settings: Settings,
    own_looks: OwnLooks,
    speaker: Box<dyn FnMut(Sound, f32)>,
    engines: EngineList,
    /// Changes to the engines that are not on the disk yet.
    unwritten_edits: usize,
    /// Never empty.
    tabs: Vec<Tab>,
    active: usize,
    analysis: Analysis,
    /// What the analysts were last told to follow.
    followed: Option<(TabId, NodeId, u64)>,
    book: OpenBook,
    probes: Vec<Probing>,
    /// Engines that have ended, the latest last, kept for their consoles.
    past_engines: Vec<EngineHandle>,
    offers: Offers,
    console: ConsolePanel,
    graph: graph::Page,
    dialogs: Dialogs,
    toasts: Toasts,
    recovery: recovery::Recovery,
    /// The window closes as soon as no tab has a question left.
    quitting: bool,
    /// The user has been told how the keys work on the board.
    knows_keys: bool,
    /// The system's file dialog is open.
    choosing: bool,
    /// Work on other threads that the user has asked for, and is waiting on.
    jobs: usize,
    sequels: (Sender<Sequel>, Receiver<Sequel>),
    /// Last, so that it is dropped after the games and engines that it runs.
    service: Service,
}

impl App {
    pub fn new(ctx: &egui::Context, options: ServiceOptions, opening: Opening) -> Result<Self, ConfigError> {
        fn load<T: Stored>(home: &Home, toasts: &mut Toasts) -> T {
            home.load().inspect_err(|error| toasts.error(error)).unwrap_or_default()
        }
        ctx.set_fonts(look::fonts::definitions());
        let home = options.home.clone();
        let mut toasts = Toasts::default();
        let waker = ctx.clone();
        let settings: Settings = load(&home, &mut toasts);
        let analysts = settings.analysts.iter().cloned().map(Into::into).collect();
        let mut app = Self {
            ctx: ctx.clone(),
            engines: load(&home, &mut toasts),
            own_looks: OwnLooks::at(home.settings.clone()),
            speaker: Box::new(|_, _| {}),
            unwritten_edits: 0,
            tabs: vec![Tab::default()],
            active: 0,
            analysis: Analysis { analysts, ..Analysis::default() },
            followed: None,
            book: OpenBook::default(),
            probes: Vec::new(),
            past_engines: Vec::new(),
            offers: Offers::default(),
            console: ConsolePanel::default(),
            graph: graph::Page::default(),
            dialogs: Dialogs::default(),
            recovery: recovery::Recovery::new(&home),
            quitting: false,
            knows_keys: false,
            choosing: false,
            jobs: 0,
            sequels: crossbeam_channel::unbounded(),
            service: Service::start(options, move || waker.request_repaint())?,
            home,
            settings,
            toasts,
        };
        app.wear_first_settings();
        app.recover();
        for path in opening.files {
            app.open(path);
        }
        // Behind the files in the disk's queue, so that these find them open.
        app.on_disk(
            || (),
            move |app, ()| {
                if let Some(form) = opening.game {
                    app.start_game(form, opening.out.clone());
                }
                app.analyse_with(opening.analysts);
            },
        );
        app.look_for_offers();
        Ok(app)
    }

    pub fn active_tab(&self) -> TabId {
        self.tab().id
    }

    /// The record in the active tab.
    pub fn record(&self) -> &Record {
        self.tab().document.record()
    }

    /// The position on the board.
    pub fn position(&self) -> Position {
        let tab = self.tab();
        tab.position_editor.as_ref().map_or_else(|| tab.document.position(), |editor| editor.position())
    }

    /// Whether a file is still being chosen, read or written.
    pub fn is_busy(&self) -> bool {
        self.jobs > 0
    }

    fn view<'a>(&'a self, position: &'a Position) -> View<'a> {
        View {
            tab: self.tab(),
            position,
            settings: &self.settings,
            looks: &self.own_looks,
            engines: &self.engines,
            analysis: &self.analysis,
            book: &self.book,
        }
    }

    /// Runs `job` on the disk's thread, and then `sequel` on this one.
    fn on_disk<T: Send + 'static>(
        &mut self,
        job: impl FnOnce() -> T + Send + 'static,
        sequel: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let job = self.with_sequel(job, sequel);
        self.service.on_disk(job);
    }

    /// As [`App::on_disk`] but on a thread of its own, for work that would hold up the saving of files.
    fn in_background<T: Send + 'static>(
        &mut self,
        job: impl FnOnce() -> T + Send + 'static,
        sequel: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        std::thread::spawn(self.with_sequel(job, sequel));
    }

    fn with_sequel<T: Send + 'static, J, S>(
        &mut self,
        job: J,
        sequel: S,
    ) -> impl FnOnce() + Send + use<T, J, S>
    where
        J: FnOnce() -> T + Send,
        S: FnOnce(&mut Self, T) + Send + 'static,
    {
        self.jobs += 1;
        let sequels = self.sequels.0.clone();
        let ctx = self.ctx.clone();
        move || {
            let result = job();
            // With no receiver the window has closed.
            let _ = sequels.send(Box::new(move |app| {
                app.jobs -= 1;
                sequel(app, result);
            }));
            ctx.request_repaint();
        }
    }

    /// As [`App::on_disk`], with a failure shown to the user.
    fn try_on_disk<T: Send + 'static, E: ToString>(
        &mut self,
        job: impl FnOnce() -> Result<T, E> + Send + 'static,
        sequel: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.on_disk(
            || job().map_err(|error| error.to_string()),
            |app, result| match result {
                Ok(value) => sequel(app, value),
                Err(error) => app.toasts.error(error),
            },
        );
    }

    /// Takes in all that has happened on other threads.
    fn listen(&mut self) {
        while let Ok(sequel) = self.sequels.1.try_recv() {
            sequel(self);
        }
        while let Ok(event) = self.service.events().try_recv() {
            match event {
                Event::Game { game, event } => self.game_event(game, event),
                Event::Saved { game, saved } => {
                    if let Some(notice) = saved.notice() {
                        self.toasts.tell(notice);
                    }
                    self.game_saved(game, Ok(saved.path));
                }
                Event::SaveFailed { game, error } => self.game_saved(game, Err(error.to_string())),
                // The best of some moves says nothing of the position.
                Event::Analysed { query, .. } if query.is_restricted() => {}
                Event::Analysed { engine, best, answer, .. } => {
                    for answer in answer.iter() {
                        self.study_answered(engine, Ok((answer, &best)));
                    }
                    self.analysed(engine, &best, answer);
                }
                Event::Review { review, event } => self.review_event(review, event),
                Event::Probed { engine, program, identity } => self.probed(engine, program, &identity),
                Event::Failed { engine, failure } => {
                    self.study_answered(engine, Err(&failure));
                    self.hint_failed(engine, &failure);
                }
                Event::Warning { warning, .. } => self.toasts.tell(warning),
                // An engine's card shows these from its state.
                Event::Overdue { .. } | Event::GameClosed { .. } => {}
            }
        }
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
        look::Theme::of(&self.ctx).window.backdrop.to_normalized_gamma_f32()
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.set(Setting::Layout(self.settings.layout));
        self.leave_recovery();
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.rescue();
        }
    }
}

impl App {
    /// The work that goes on while the window is hidden too.
    pub fn tick(&mut self) {
        crash::follow();
        self.listen();
        self.follow_games();
        self.count_down();
        self.answer_close_request();
        self.keep_recovery();
    }

    /// Draws one frame, and carries out what the user asked for in it.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        // Keys come first, so that the frame in which one is pressed already shows its result.
        self.read_input();
        self.fit_screen();
        self.fit_zoom();
        self.autoplay();
        self.follow_board();
        self.follow_study();
        self.follow_inspector();
        self.follow_palette();
        let mut actions = Actions::default();
        self.draw(ui, &mut actions);
        if !actions.0.is_empty() {
            for action in actions.0 {
                self.carry_out(action);
            }
            self.ctx.request_repaint();
        }
    }
}
