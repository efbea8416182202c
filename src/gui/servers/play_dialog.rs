//! Asks where to play, as whom, and who is to play.

use egui::{DragValue, Ui};

use super::state::{ServerAction, account};
use crate::csa::{Password, Preset, Server};
use crate::gui::engines::engine_picker;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::{Actions, Command, Dialog, Flow, View, buttons, entered, title};
use crate::gui::stored::{Player, ServerForm};
use crate::tr;

pub struct PlayDialog {
    form: ServerForm,
    /// The one that was last used stands while nothing is typed.
    earlier: Password,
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
    pub fn new(form: ServerForm, earlier: Password) -> Self {
        Self { form, earlier, typed: String::new(), error: None }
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
        let hint =
            if self.earlier == Password::default() { String::new() } else { tr!("server-password-earlier") };
        text_row(ui, &tr!("server-password"), &mut self.typed, &hint, true);
        controls::form_row(ui, "", |ui| {
            ui.add(egui::Label::new(controls::faint(tr!("server-password-help"))).wrap())
        });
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
            let password =
                if self.typed.is_empty() { self.earlier.clone() } else { Password::new(&self.typed) };
            self.error = account(&self.form, &password).check().err();
            if self.error.is_none() {
                actions.push(ServerAction::Play(self.form.clone().into(), password));
                return Flow::Close;
            }
        }
        Flow::close_if(cancels)
    }
}
