//! What every feature may use: the service, the settings, toasts, dialogs and files.

use std::path::PathBuf;

use super::action::{Action, Actions, TabId};
use super::command::Command;
use super::dialog::Dialogs;
use super::file_dialog::UsePath;
use super::question::Question;
use super::tasks::AwaitedTasks;
use super::toasts::Toasts;
use super::transcript::Transcript;
use super::view::View;
use crate::config::{ConfigError, EngineList, Home};
use crate::engine::EngineHandle;
use crate::gui::sound::Sound;
use crate::gui::stored::{LevelResults, OwnLooks, Setting, Settings};
use crate::library::SharedLibrary;
use crate::service::{Service, ServiceOptions};
use crate::tr;

/// The consoles of this many ended engines stay readable.
const PAST_ENGINES: usize = 6;

pub struct Shell {
    pub ctx: egui::Context,
    pub home: Home,
    pub settings: Settings,
    pub own_looks: OwnLooks,
    pub level_results: LevelResults,
    pub engines: EngineList,
    pub library: SharedLibrary,
    /// Engines that have ended, the latest last, kept for their consoles.
    pub past_engines: Vec<EngineHandle>,
    pub toasts: Toasts,
    pub dialogs: Dialogs,
    pub speaker: Box<dyn FnMut(Sound, f32)>,
    /// One that stays in front of the window.
    pub new_file_dialog: Box<dyn Fn() -> rfd::AsyncFileDialog>,
    /// The tab that the action in hand is for.
    pub tab: TabId,
    /// The system's file dialog is open.
    pub(super) is_choosing: bool,
    pub(super) awaited: AwaitedTasks,
    queue: Actions,
    /// Last, so that it is dropped after the games and engines that it runs.
    pub service: Service,
}

pub enum ShellAction {
    Toast(String),
    CopyText(String),
    /// Asks first, for an edit that destroys something.
    Confirm {
        question: String,
        verb: String,
        action: Action,
    },
    /// Asks first if there is a file at this path.
    ConfirmReplacing(PathBuf, Action),
    /// Does with a path what a file dialog was opened for.
    UsePath(UsePath, PathBuf),
    /// Shows the file under this title.
    ShowTranscript(String, PathBuf),
}

impl Shell {
    pub fn new(ctx: &egui::Context, options: ServiceOptions, tab: TabId) -> Result<Self, ConfigError> {
        let home = options.home.clone();
        let mut toasts = Toasts::default();
        let waker = ctx.clone();
        Ok(Self {
            ctx: ctx.clone(),
            settings: home.load().inspect_err(|error| toasts.error(error)).unwrap_or_default(),
            own_looks: OwnLooks::at(home.settings.clone()),
            engines: home.load().unwrap_or_else(|error| {
                toasts.error(error);
                EngineList::unregistered(&home)
            }),
            level_results: LevelResults::default(),
            library: SharedLibrary::at(home.library()),
            past_engines: Vec::new(),
            dialogs: Dialogs::default(),
            speaker: Box::new(|_, _| {}),
            new_file_dialog: Box::new(rfd::AsyncFileDialog::new),
            tab,
            is_choosing: false,
            awaited: AwaitedTasks::default(),
            queue: Actions::default(),
            service: Service::start(options, move || waker.request_repaint())?,
            home,
            toasts,
        })
    }

    /// Has `action` carried out as soon as the work in hand is done. This is how one feature reaches another.
    pub fn push(&mut self, action: impl Into<Action>) {
        self.queue.push(action);
    }

    pub fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.queue.0)
    }

    pub fn view<'a>(&'a self, tab: TabId, allowed: &'a [Command]) -> View<'a> {
        View {
            tab,
            board: None,
            settings: &self.settings,
            looks: &self.own_looks,
            level_results: &self.level_results,
            engines: &self.engines,
            allowed,
        }
    }

    pub fn carry_out(&mut self, action: ShellAction) {
        match action {
            ShellAction::Toast(text) => self.toasts.tell(text),
            ShellAction::CopyText(text) => {
                self.ctx.copy_text(text);
                self.toasts.tell(tr!("copied"));
            }
            ShellAction::Confirm { question, verb, action } => {
                self.ask(question, Vec::new(), vec![(verb, action)])
            }
            ShellAction::ConfirmReplacing(path, action) => self.confirm_replacing(path, action),
            ShellAction::UsePath(then, path) => then(self, path),
            ShellAction::ShowTranscript(title, path) => {
                self.try_on_disk(
                    move || Transcript::read(title, path),
                    |shell, transcript| shell.dialogs.open(transcript),
                );
            }
        }
    }

    pub fn ask(&mut self, title: String, paragraphs: Vec<String>, answers: Vec<(String, Action)>) {
        self.dialogs.open(Question { title, paragraphs, answers });
    }

    /// Changes a setting in memory, and then in the file as the file is by then.
    pub fn set(&mut self, setting: Setting) {
        self.settings.apply(setting.clone());
        let home = self.home.clone();
        let change = |settings: &mut Settings| {
            settings.apply(setting);
            Ok(())
        };
        self.try_on_disk(move || home.update(change), |_, _| {});
    }

    pub fn sound(&mut self, sound: Sound) {
        let sounds = self.settings.sounds;
        let (is_on, volume) = match sound {
            Sound::Move => (sounds.moves, sounds.volume.min(100)),
            _ => (sounds.byoyomi, sounds.clock_volume()),
        };
        if is_on && volume > 0 {
            (self.speaker)(if sounds.low_pitch { sound.lowered() } else { sound }, f32::from(volume) / 100.0);
        }
    }

    pub fn retire(&mut self, engine: Option<&EngineHandle>) {
        self.past_engines.extend(engine.cloned());
        self.past_engines.drain(..self.past_engines.len().saturating_sub(PAST_ENGINES));
    }
}
