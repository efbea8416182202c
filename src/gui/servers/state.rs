//! The window's stays on servers.

use super::passwords::{Login, Passwords};
use super::play_dialog::PlayDialog;
use super::watch_dialog::WatchDialog;
use crate::config::EngineChoice;
use crate::csa::{Account, GameSummary, Password, Series, Server, Status, Wish};
use crate::gui::analysis::AnalysisAction;
use crate::gui::play::{GameTab, LiveGame};
use crate::gui::record::OpenRecord;
use crate::gui::shell::{Action, Command, Shell};
use crate::gui::stored::{GameForm, Player, ServerForm, Setting};
use crate::record::{Editor, NodeId, Record};
use crate::service::{Game, ServerEvent, Task, Visit, VisitId};
use crate::shogi::ByColor;
use crate::tr;

pub enum ServerAction {
    AskToPlay,
    AskToWatch,
    /// With no password, the keyring has it.
    Play(Box<ServerForm>, Option<Password>),
    StopAfterGame,
    List(Server),
    Watch(Server, String),
}

struct Playing {
    visit: Visit,
    form: ServerForm,
    status: Status,
}

#[derive(Default)]
pub struct Servers {
    playing: Option<Playing>,
    watching: Vec<Visit>,
    listing: Option<Task<Result<Vec<String>, String>>>,
    passwords: Passwords,
    recalling: Option<(ServerForm, Task<Result<Password, String>>)>,
    keyring_change: Option<Task<Result<(), String>>>,
}

impl ServerAction {
    pub(crate) fn of(command: Command) -> Option<Action> {
        Some(match command {
            Command::PlayOnServer => Self::AskToPlay.into(),
            Command::WatchOnServer => Self::AskToWatch.into(),
            Command::LeaveServer => Self::StopAfterGame.into(),
            _ => return None,
        })
    }
}

pub(super) fn account(form: &ServerForm, password: &Password) -> Account {
    let account = Account::new(
        form.server.clone(),
        form.name.trim().to_owned(),
        password.clone().for_game(form.game.trim()),
    );
    Account { sends_scores: form.sends_scores, ..account }
}

fn tab(summary: GameSummary, handle: Game, own: Option<&Player>) -> GameTab {
    let player = |color| match own.filter(|_| summary.own_side == Some(color)) {
        Some(own) => own.clone(),
        // Whoever it is, no move of theirs is made on this board.
        None => {
            Player::Engine(EngineChoice::Registered { name: summary.names[color].clone(), profile: None })
        }
    };
    let form = GameForm {
        players: ByColor::from_fn(player),
        names: summary.names.clone(),
        limits: summary.limits(),
        rules: summary.rules(),
        ..GameForm::default()
    };
    let mut record = OpenRecord::new(Editor::new(Record::from(&summary.start)));
    record.near = summary.own_side.unwrap_or_default();
    let mut game = LiveGame::new(handle, form, summary.start, NodeId::ROOT);
    game.on_server = Some(summary.own_side);
    GameTab { record, game }
}

impl Servers {
    /// For the commands of a stay that may or may not be under way.
    pub fn allows(&self, command: Command) -> bool {
        match command {
            Command::PlayOnServer => self.playing.is_none() && self.recalling.is_none(),
            Command::LeaveServer => self.playing.as_ref().is_some_and(|playing| !playing.visit.is_stopping()),
            _ => true,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn status(&self) -> Option<String> {
        let Playing { visit, form, status } = self.playing.as_ref()?;
        let stopping = if visit.is_stopping() { tr!("server-stopping") } else { String::new() };
        let text = format!("{} {stopping}", status.text()).trim_end().to_owned();
        Some(if text.contains(&form.server.host) { text } else { format!("{}: {text}", form.server.host) })
    }

    pub fn carry_out(&mut self, action: ServerAction, shell: &mut Shell) {
        match action {
            ServerAction::AskToPlay => self.ask(shell.settings.server.clone(), None, shell),
            ServerAction::AskToWatch => {
                shell.dialogs.open(WatchDialog::new(shell.settings.server.server.clone()))
            }
            ServerAction::Play(form, Some(password)) => {
                self.update_keyring(&form, password.clone(), shell);
                self.play(*form, password, shell);
            }
            ServerAction::Play(form, None) => {
                let login = Login::of(&form);
                self.recalling = Some((*form, shell.service.in_background(move || login.recall())));
            }
            ServerAction::StopAfterGame => {
                if let Some(playing) = &self.playing {
                    playing.visit.wish(Wish::StopAfterGame);
                }
            }
            ServerAction::List(server) => self.listing = Some(shell.service.games_on_server(server)),
            ServerAction::Watch(server, id) => {
                self.watching.push(shell.service.watch_on_server(
                    server,
                    id,
                    shell.settings.game_files.clone(),
                ));
            }
        }
    }

    fn ask(&self, form: ServerForm, error: Option<String>, shell: &mut Shell) {
        shell.dialogs.open(PlayDialog::new(form, self.passwords.clone(), error));
    }

    /// The keyring is left alone unless the user has asked for it, now or the time before.
    fn update_keyring(&mut self, form: &ServerForm, password: Password, shell: &mut Shell) {
        let login = Login::of(form);
        let before = &shell.settings.server;
        if form.remembers_password {
            self.keyring_change = Some(shell.service.in_background(move || login.remember(&password)));
        } else if before.remembers_password {
            self.keyring_change = Some(shell.service.in_background(move || login.forget()));
        }
    }

    fn play(&mut self, form: ServerForm, password: Password, shell: &mut Shell) {
        let launch = match &form.player {
            Player::Human => Ok(None),
            Player::Engine(choice) => shell.engines.resolve(choice).map(Some),
        };
        let launch = match launch {
            Ok(launch) => launch,
            Err(error) => return shell.toasts.error(error),
        };
        let series = Series {
            account: account(&form, &password),
            games: Some(form.games).filter(|&games| games > 0),
            logs_in_again: true,
            restarts_engine: false,
            ponders: form.ponders,
        };
        shell.set(Setting::Server(form.clone().into()));
        self.passwords.insert(Login::of(&form), password);
        let visit = shell.service.play_on_server(series, launch, shell.settings.game_files.clone());
        self.playing = Some(Playing { visit, form, status: Status::Connecting });
    }

    pub fn tick(&mut self, shell: &mut Shell) {
        if let Some(listed) = self.listing.as_mut().and_then(Task::take)
            && let Some(dialog) = shell.dialogs.find::<WatchDialog>()
        {
            dialog.listed = Some(listed);
        }
        if let Some(Err(error)) = self.keyring_change.as_mut().and_then(Task::take) {
            // An error would stay, and hide how the login goes.
            shell.toasts.tell(error);
            let form = ServerForm { remembers_password: false, ..shell.settings.server.clone() };
            shell.set(Setting::Server(form.into()));
        }
        if let Some(recalled) = self.recalling.as_mut().and_then(|(_, task)| task.take())
            && let Some((form, _)) = self.recalling.take()
        {
            match recalled.and_then(|password| account(&form, &password).check().map(|()| password)) {
                Ok(password) => self.play(form, password, shell),
                Err(error) => self.ask(form, Some(error), shell),
            }
        }
    }

    pub fn hear(&mut self, id: VisitId, event: ServerEvent, shell: &mut Shell) {
        let playing = self.playing.as_mut().filter(|playing| playing.visit.id() == id);
        match (event, playing) {
            (ServerEvent::Status(Status::Notice(text)), _) => shell.toasts.tell(text),
            (ServerEvent::Status(status), Some(playing)) => playing.status = status,
            (ServerEvent::GameBegun, Some(Playing { visit, form, .. })) => {
                if let Some((summary, game)) = visit.take_game() {
                    shell.push(AnalysisAction::Close);
                    shell.push(tab(summary, game, Some(&form.player)));
                }
            }
            (ServerEvent::GameBegun, None) => {
                if let Some((summary, game)) =
                    self.watching.iter().find(|visit| visit.id() == id).and_then(Visit::take_game)
                {
                    shell.push(tab(summary, game, None));
                }
            }
            (ServerEvent::Left(failure), _) => {
                self.playing.take_if(|playing| playing.visit.id() == id);
                self.watching.retain(|visit| visit.id() != id);
                if let Some(failure) = failure {
                    shell.toasts.error(failure);
                }
            }
            (ServerEvent::Status(_) | ServerEvent::Line { .. }, _) => {}
        }
    }
}
