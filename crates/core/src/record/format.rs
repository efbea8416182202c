//! The formats in which a record can be saved.

use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Format {
    Kif,
    Kifu,
    Ki2,
    Ki2u,
    Csa,
    Jkf,
    Usi,
    Sfen,
    Bod,
    Psn,
    Usen,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("format-unknown", text = .0, known = Format::ALL.map(Format::extension).join(", ")))]
pub struct UnknownFormat(pub String);

impl Format {
    pub const ALL: [Self; 11] = [
        Self::Kif,
        Self::Kifu,
        Self::Ki2,
        Self::Ki2u,
        Self::Csa,
        Self::Jkf,
        Self::Usi,
        Self::Sfen,
        Self::Bod,
        Self::Psn,
        Self::Usen,
    ];

    /// The format that holds every record exactly.
    pub const EXACT: Self = Self::Jkf;

    pub fn extension(self) -> &'static str {
        ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "usi", "sfen", "bod", "psn", "usen"][self as usize]
    }

    /// The format to save `path` in. What a file is read as depends on its content alone.
    pub fn from_path(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }

    pub fn label(self) -> String {
        match self {
            Self::Kif => "KIF (Shift_JIS)".to_owned(),
            Self::Kifu => "KIF (UTF-8)".to_owned(),
            Self::Ki2 => "KI2 (Shift_JIS)".to_owned(),
            Self::Ki2u => "KI2 (UTF-8)".to_owned(),
            _ => self.extension().to_ascii_uppercase(),
        }
    }

    /// What stands between two games, if a file can hold several.
    pub fn separator(self) -> Option<&'static [u8]> {
        match self {
            Self::Csa => Some(b"/\n"),
            Self::Psn => Some(b"\n"),
            Self::Usi | Self::Sfen | Self::Usen => Some(b""),
            _ => None,
        }
    }

    pub(super) fn is_shift_jis(self) -> bool {
        matches!(self, Self::Kif | Self::Ki2)
    }

    /// The same format in UTF-8.
    pub fn in_utf8(self) -> Self {
        match self {
            Self::Kif => Self::Kifu,
            Self::Ki2 => Self::Ki2u,
            other => other,
        }
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(text: &str) -> Result<Self, UnknownFormat> {
        let name = text.trim_start_matches('.');
        let known = Self::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(name));
        known.ok_or_else(|| UnknownFormat(text.to_owned()))
    }
}
