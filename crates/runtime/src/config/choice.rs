//! An engine as a user names it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use komadai_core::builtin::{self, Style};
use komadai_core::tr;
use serde::{Deserialize, Serialize};

use super::{ConfigError, DEFAULT_PROFILE};

pub(super) const BUILTIN: &str = "builtin";

/// Written as `builtin`, `builtin:STYLE`, `NAME`, `NAME:PROFILE` or a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum EngineChoice {
    Builtin(Style),
    Registered { name: String, profile: Option<String> },
    Path(PathBuf),
}

impl EngineChoice {
    /// The name that people see.
    pub fn label(&self) -> String {
        match self {
            Self::Builtin(Style::Full) => builtin::NAME.to_owned(),
            Self::Builtin(style) => tr!("builtin-name", style = style.name()),
            Self::Registered { name, profile: Some(profile) } if profile != DEFAULT_PROFILE => {
                format!("{name} ({profile})")
            }
            Self::Registered { name, .. } => name.clone(),
            Self::Path(path) => file_label(path),
        }
    }
}

pub(super) fn file_label(path: &Path) -> String {
    path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

impl Default for EngineChoice {
    fn default() -> Self {
        Self::Builtin(Style::Full)
    }
}

impl FromStr for EngineChoice {
    type Err = ConfigError;

    fn from_str(text: &str) -> Result<Self, ConfigError> {
        if text.contains(['/', '\\']) {
            return Ok(Self::Path(text.into()));
        }
        let (name, profile) = match text.split_once(':') {
            Some((name, profile)) => (name.trim(), Some(profile.trim())),
            None => (text.trim(), None),
        };
        match (name.eq_ignore_ascii_case(BUILTIN), profile) {
            (true, None) => Ok(Self::default()),
            (true, Some(style)) => style.parse().map(Self::Builtin).map_err(ConfigError::NoSuchStyle),
            _ if name.is_empty() => Err(ConfigError::BadName { name: text.to_owned() }),
            _ => Ok(Self::Registered { name: name.to_owned(), profile: profile.map(str::to_owned) }),
        }
    }
}

impl fmt::Display for EngineChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(Style::Full) => f.write_str(BUILTIN),
            Self::Builtin(style) => write!(f, "{BUILTIN}:{style}"),
            Self::Registered { name, profile: Some(profile) } => write!(f, "{name}:{profile}"),
            Self::Registered { name, profile: None } => f.write_str(name),
            Self::Path(path) if path.components().count() == 1 => Path::new(".").join(path).display().fmt(f),
            Self::Path(path) => path.display().fmt(f),
        }
    }
}

impl From<EngineChoice> for String {
    fn from(choice: EngineChoice) -> Self {
        choice.to_string()
    }
}

impl TryFrom<String> for EngineChoice {
    type Error = ConfigError;

    fn try_from(text: String) -> Result<Self, ConfigError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_reads_back_as_it_was_written() {
        for text in ["builtin", "builtin:3", "builtin:random", "水匠 5", "Suisho:fast", "./engine"] {
            assert_eq!(text.parse::<EngineChoice>().unwrap().to_string(), text);
        }
        assert_eq!(r"C:\shogi\a.exe".parse(), Ok(EngineChoice::Path(r"C:\shogi\a.exe".into())));
    }

    #[test]
    fn an_unknown_style_is_refused() {
        for text in ["builtin:0", "builtin:99", "builtin:clever", ""] {
            assert!(text.parse::<EngineChoice>().is_err(), "{text}");
        }
    }
}
