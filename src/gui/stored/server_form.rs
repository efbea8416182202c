//! The choices that start a game on a server. The password is not among them.

use serde::{Deserialize, Serialize};

use super::game_form::Player;
use crate::config::EngineChoice;
use crate::csa::{Preset, Server};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ServerForm {
    pub server: Server,
    pub name: String,
    /// In the system's keyring.
    pub remembers_password: bool,
    /// The game that is asked for, or empty.
    pub game: String,
    pub player: Player,
    /// 0 for no end.
    pub games: u32,
    pub sends_scores: bool,
    pub ponders: bool,
}

impl Default for ServerForm {
    fn default() -> Self {
        let preset = Preset::Floodgate;
        Self {
            server: Server { host: preset.host().to_owned(), port: Server::USUAL_PORT },
            name: String::new(),
            remembers_password: false,
            game: preset.game().to_owned(),
            player: Player::Engine(EngineChoice::default()),
            games: 1,
            sends_scores: preset.sends_scores(),
            ponders: false,
        }
    }
}
