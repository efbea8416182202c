//! Asks where to play, as whom, and who is to play.

use egui::{DragValue, Ui};

use super::passwords::{Login, Passwords};
use super::state::{ServerAction, account};
use crate::csa::{Password, Preset, Server};
use crate::gui::engines::engine_picker;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Command, Dialog, Flow, View, buttons, entered, title};
use crate::gui::stored::{Player, ServerForm};
use crate::tr;

pub struct PlayDialog {
    form: ServerForm,
    /// The one that was last used for the login stands while nothing is typed.
    earlier: Passwords,
    typed: String,
    error: Option<String>,
}

fn text_row(ui: &mut Ui, label: &str, text: &mut String, hint: &str, is_secret: bool) {
    controls::form_row(ui, label, |ui| {
        ui.add(controls::field(text, hint).password(is_secret)).accessible_name(label)
    });
}

pub(super) fn address_row(ui: &mut Ui, server: &mut Server) {
    controls::form_row(ui, &tr!("server-host"), |ui| {
        let port = |ui: &mut Ui| {
            ui.add(DragValue::new(&mut server.port).range(1..=u16::MAX).speed(0.1))
                .accessible_name(tr!("server-port"))
        };
        controls::ends(ui, port, |ui| {
            _ = ui.add(controls::field(&mut server.host, "")).accessible_name(tr!("server-host"))
        });
    });
}

impl PlayDialog {
    pub fn new(form: ServerForm, earlier: Passwords, error: Option<String>) -> Self {
        Self { form, earlier, typed: String::new(), error }
    }

    fn password_rows(&mut self, ui: &mut Ui, view: View) {
        let login = Login::of(&self.form);
        let last = &view.settings.server;
        let is_known = self.earlier.contains_key(&login)
            || self.form.remembers_password && last.remembers_password && Login::of(last) == login;
        let hint = if is_known { tr!("server-password-earlier") } else { String::new() };
        text_row(ui, &tr!("server-password"), &mut self.typed, &hint, true);
        controls::form_row(ui, "", |ui| {
            ui.add(egui::Label::new(controls::faint(tr!("server-password-help"))).wrap())
        });
        controls::form_row(ui, "", |ui| {
            ui.checkbox(&mut self.form.remembers_password, tr!("server-remembers-password"))
        });
    }

    /// None if the keyring is to be asked.
    fn password(&self) -> Result<Option<Password>, String> {
        let password = match self.earlier.get(&Login::of(&self.form)) {
            _ if !self.typed.is_empty() => Password::new(&self.typed),
            Some(earlier) => earlier.clone(),
            None if self.form.remembers_password => return Ok(None),
            None => Password::default(),
        };
        account(&self.form, &password).check().map(|()| Some(password))
    }

    fn presets(&mut self, ui: &mut Ui) {
        let form = &mut self.form;
        controls::form_row(ui, &tr!("server-preset"), |ui| {
            for preset in Preset::ALL {
                if ui.button(preset.name()).clicked() {
                    form.server = Server { host: preset.host().to_owned(), port: Server::USUAL_PORT };
                    form.game = preset.game().to_owned();
                    form.sends_scores = preset.sends_scores();
                }
            }
        });
    }

    fn player(&mut self, ui: &mut Ui, view: View) {
        let form = &mut self.form;
        let players = engine_picker::opponents(view.engines).map(Player::Engine).chain([Player::Human]);
        let label = |player: &Player| match player {
            Player::Human => tr!("player-you"),
            Player::Engine(choice) => choice.label(),
        };
        controls::form_row(ui, &tr!("library-player"), |ui| {
            controls::choice(
                ui,
                &tr!("library-player"),
                ui.available_width(),
                &mut form.player,
                players,
                label,
            )
        });
        controls::form_row(ui, &tr!("server-games"), |ui| {
            ui.add(DragValue::new(&mut form.games).range(0..=9999).speed(0.1))
                .accessible_name(tr!("server-games"));
            ui.label(controls::faint(tr!("server-games-help")));
        });
        ui.add_enabled_ui(form.player != Player::Human, |ui| {
            controls::form_row(ui, "", |ui| ui.checkbox(&mut form.ponders, tr!("server-ponders")));
            controls::form_row(ui, "", |ui| ui.checkbox(&mut form.sends_scores, tr!("server-sends-scores")));
        });
    }
}

impl Dialog for PlayDialog {
    fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) -> Flow {
        title(ui, Command::PlayOnServer.label().trim_end_matches('…'), 540.0);
        self.presets(ui);
        address_row(ui, &mut self.form.server);
        text_row(ui, &tr!("server-game"), &mut self.form.game, &tr!("server-game-hint"), false);
        text_row(ui, &tr!("server-name"), &mut self.form.name, "", false);
        self.password_rows(ui, view);
        ui.separator();
        self.player(ui, view);
        if let Some(error) = &self.error {
            ui.colored_label(Theme::of(ui).window.danger, error);
        }
        let (logs_in, cancels) = buttons(ui, |ui| {
            (
                ui.add(controls::primary(ui, tr!("server-log-in"))).clicked() || entered(ui),
                ui.button(tr!("cancel")).clicked(),
            )
        });
        if logs_in {
            match self.password() {
                Ok(password) => {
                    actions.push(ServerAction::Play(self.form.clone().into(), password));
                    return Flow::Close;
                }
                Err(error) => self.error = Some(error),
            }
        }
        Flow::close_if(cancels)
    }
}
