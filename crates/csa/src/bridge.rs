//! The configs of usi-csa-bridge, which ShogiHome exports too.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use komadai_core::{files, tr};
use serde::Deserialize;

use crate::account::{Account, Password};

/// Keys that it does not have are passed over.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BridgeConfig {
    usi: Usi,
    pub server: ServerSection,
    pub repeat: Option<u32>,
    pub auto_relogin: Option<bool>,
    pub restart_player_every_game: bool,
    pub record_file_format: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Usi {
    path: Option<PathBuf>,
    options: BTreeMap<String, OptionSection>,
    extra_book: Book,
    enable_early_ponder: bool,
}

#[derive(Debug, Deserialize)]
struct OptionSection {
    value: Option<serde_json::Value>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Book {
    enabled: bool,
    file_path: Option<PathBuf>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ServerSection {
    protocol_version: Option<String>,
    pub host: Option<String>,
    pub port: Option<u16>,
    pub id: Option<String>,
    pub password: Option<Password>,
    blank_line_ping: Option<Ping>,
}

#[derive(Debug, Deserialize)]
struct Ping {
    interval: u64,
}

impl BridgeConfig {
    /// In YAML or JSON.
    pub fn read(path: &Path) -> Result<Self, String> {
        let text = files::read_text(path).map_err(|error| error.to_string())?;
        let mut config: Self = serde_saphyr::from_str(&text).map_err(|error| {
            // The parser's own message quotes the lines around the fault, and one may hold the password.
            let is_syntax = matches!(error.without_snippet(), serde_saphyr::Error::ExternalMessage { .. });
            tr!(
                if is_syntax { "csa-config-syntax" } else { "csa-config-value" },
                path = path.display(),
                line = error.location().map_or(1, |place| place.line())
            )
        })?;
        let beside = path.parent().unwrap_or(Path::new(""));
        for file in [&mut config.usi.path, &mut config.usi.extra_book.file_path].into_iter().flatten() {
            let found = if file.exists() { file.clone() } else { beside.join(&*file) };
            *file = std::path::absolute(&found).unwrap_or(found);
        }
        Ok(config)
    }

    pub fn engine(&self) -> Option<&Path> {
        self.usi.path.as_deref()
    }

    pub fn book(&self) -> Option<&Path> {
        self.usi.extra_book.file_path.as_deref().filter(|_| self.usi.extra_book.enabled)
    }

    pub fn ponders_early(&self) -> bool {
        self.usi.enable_early_ponder
    }

    pub fn options(&self) -> Vec<(String, String)> {
        let text =
            |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let given =
            |(name, option): (&String, &OptionSection)| Some((name.clone(), text(option.value.as_ref()?)));
        self.usi.options.iter().filter_map(given).collect()
    }

    /// None if it names no version of the protocol.
    pub fn sends_scores(&self) -> Option<bool> {
        self.server.protocol_version.as_ref().map(|version| version != "v121")
    }

    pub fn keep_alive(&self) -> Duration {
        let interval = self
            .server
            .blank_line_ping
            .as_ref()
            .map(|ping| Duration::from_secs(ping.interval.clamp(30, 3600)));
        interval.unwrap_or(Account::KEEP_ALIVE)
    }
}
