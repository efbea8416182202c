//! A named set of option values, and its file.

use std::path::Path;

use komadai_core::files::{FileError, read_text};
use komadai_core::tr;
use komadai_core::usi::OptionValues;
use serde::{Deserialize, Serialize};

use super::versioned::{from_ron, write_ron};
use super::{ConfigError, OlderFile, Unreadable, shogihome};

/// The profile that every engine has, and that is used when none is named.
pub const DEFAULT_PROFILE: &str = "default";

/// Of an exported profile. When it is raised, a migration such as [`Stored::migrate`](super::Stored::migrate) takes
/// the place of `OlderFile::read` below. `engines.ron` holds profiles too, and needs its own.
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    /// The values that were set. All other options keep the engine's defaults.
    pub values: OptionValues,
    /// Whether the default profile's values lie under these. That is for a profile that comes with the engine,
    /// when the default one has nothing yet to start from.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub follows_default: bool,
}

impl Profile {
    pub fn new(name: impl Into<String>, values: OptionValues) -> Self {
        Self { name: name.into(), values, follows_default: false }
    }

    pub fn export(&self, path: &Path) -> Result<(), ConfigError> {
        Ok(write_ron(path, self, VERSION)?)
    }

    pub fn import(path: &Path) -> Result<Self, ConfigError> {
        Self::from_text(&read_text(path)?)
            .map_err(|error| FileError::Read { path: path.to_owned(), cause: error.to_string() }.into())
    }

    /// Reads an exported profile, or options that ShogiHome has put on the clipboard.
    pub fn from_text(text: &str) -> Result<Self, ConfigError> {
        let read = if text.trim_start().starts_with(shogihome::CLIPBOARD_MARK) {
            shogihome::clipboard_values(text).map(|values| Self::new("ShogiHome", values))
        } else {
            from_ron(text, VERSION, OlderFile::read).map_err(|unreadable| match unreadable {
                Unreadable::Damaged(cause) => cause,
                Unreadable::Newer(version) => tr!("config-newer-profile", version = version),
            })
        };
        read.map_err(|cause| ConfigError::NotAProfile { cause })
    }
}
