//! Where to log in, and as whom.

use std::fmt;
use std::time::Duration;

use komadai_core::tr;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Server {
    pub host: String,
    pub port: u16,
}

/// It cannot be printed or stored by accident.
#[derive(Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Password(String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub server: Server,
    pub name: String,
    pub password: Password,
    /// Whether a move comes with its score and line, which is shogi-server's extension.
    pub sends_scores: bool,
    /// How long the line may be silent before a blank line keeps it alive.
    pub keep_alive: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Floodgate,
    Wcsc,
    Denryusen,
}

impl Server {
    pub const USUAL_PORT: u16 = 4081;
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}

impl Password {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    /// With the name of the game that it asks for, unless it has one already.
    pub fn for_game(self, game: &str) -> Self {
        if game.is_empty() || self.0.contains(',') { self } else { Self(format!("{game},{}", self.0)) }
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("***")
    }
}

impl Account {
    /// The standard allows one in 30 s.
    pub const KEEP_ALIVE: Duration = Duration::from_secs(40);

    pub fn new(server: Server, name: String, password: Password) -> Self {
        Self { server, name, password, sends_scores: true, keep_alive: Self::KEEP_ALIVE }
    }

    /// Refuses what could not be sent as one line, or would wait for a game that never comes.
    pub fn check(&self) -> Result<(), String> {
        let is_in_names = |letter: char| letter.is_ascii_alphanumeric() || "_-@.".contains(letter);
        let password = self.password.text();
        if self.server.host.trim().is_empty() {
            Err(tr!("csa-no-host"))
        } else if !(1..=32).contains(&self.name.len()) || !self.name.chars().all(is_in_names) {
            Err(tr!("csa-bad-name"))
        } else if password.is_empty()
            || password.ends_with(',')
            || !password.bytes().all(|byte| byte.is_ascii_graphic())
        {
            Err(tr!("csa-bad-password"))
        } else if self.server.host == Preset::Floodgate.host() && !password.contains(',') {
            Err(tr!("csa-no-game-name", game = Preset::Floodgate.game()))
        } else {
            Ok(())
        }
    }
}

impl Preset {
    pub const ALL: [Self; 3] = [Self::Floodgate, Self::Wcsc, Self::Denryusen];

    pub fn key(self) -> &'static str {
        ["floodgate", "wcsc", "denryusen"][self as usize]
    }

    pub fn name(self) -> String {
        tr!(["csa-floodgate", "csa-wcsc", "csa-denryusen"][self as usize])
    }

    /// Empty where the organisers give it out for each event.
    pub fn host(self) -> &'static str {
        ["wdoor.c.u-tokyo.ac.jp", "gserver.computer-shogi.org", ""][self as usize]
    }

    /// Empty where the organisers pair the players.
    pub fn game(self) -> &'static str {
        ["floodgate-300-10F", "", ""][self as usize]
    }

    /// The CSA's own server keeps to the standard.
    pub fn sends_scores(self) -> bool {
        self != Self::Wcsc
    }
}
