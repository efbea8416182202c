//! The extensions to USI that an engine may have. `docs/usi-extensions.md` defines them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Extension {
    ListCommands,
    Id,
    IgnoreMoves,
    Book,
    DeclareWin,
    FreePonder,
    LegalMoves,
    AnalyzeCommands,
}

/// A set of extensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extensions(u8);

impl Extension {
    pub const ALL: [Self; 8] = [
        Self::ListCommands,
        Self::Id,
        Self::IgnoreMoves,
        Self::Book,
        Self::DeclareWin,
        Self::FreePonder,
        Self::LegalMoves,
        Self::AnalyzeCommands,
    ];

    /// Its name in the answer to `list_commands`.
    pub fn word(self) -> &'static str {
        match self {
            Self::ListCommands => "list_commands",
            Self::Id => "id",
            Self::IgnoreMoves => "ignoremoves",
            Self::Book => "book",
            Self::DeclareWin => "declarewin",
            Self::FreePonder => "freeponder",
            Self::LegalMoves => "legalmoves",
            Self::AnalyzeCommands => "gogui-analyze_commands",
        }
    }

    /// What it is for, in the user's language.
    pub fn purpose(self) -> String {
        match self {
            Self::ListCommands => tr!("extension-list-commands"),
            Self::Id => tr!("extension-id"),
            Self::IgnoreMoves => tr!("extension-ignoremoves"),
            Self::Book => tr!("extension-book"),
            Self::DeclareWin => tr!("extension-declarewin"),
            Self::FreePonder => tr!("extension-freeponder"),
            Self::LegalMoves => tr!("extension-legalmoves"),
            Self::AnalyzeCommands => tr!("extension-analyze-commands"),
        }
    }
}

impl Extensions {
    pub fn has(self, extension: Extension) -> bool {
        self.0 >> extension as u8 & 1 == 1
    }
}

impl FromIterator<Extension> for Extensions {
    fn from_iter<I: IntoIterator<Item = Extension>>(extensions: I) -> Self {
        Self(extensions.into_iter().fold(0, |set, extension| set | 1 << extension as u8))
    }
}

/// What follows the first word of a line: ` id=N`, or nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tag(pub Option<u64>);

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |id| write!(f, " id={id}"))
    }
}
