//! What can go wrong with settings and saved files.

use std::fmt;
use std::path::PathBuf;

use komadai_core::builtin::{NoNetworkError, ParseStyleError};
use komadai_core::files::FileError;
use komadai_core::tr;
use komadai_core::usi::Misfit;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    NoHome,
    NoThread {
        cause: String,
    },
    File(FileError),
    /// A settings file that is not understood. It is left as it is.
    Damaged {
        path: PathBuf,
        cause: String,
    },
    Newer {
        path: PathBuf,
        version: u32,
    },
    NotAnEngineList {
        path: PathBuf,
        cause: String,
    },
    NotAProfile {
        cause: String,
    },
    NoSuchStyle(ParseStyleError),
    NoNetwork(NoNetworkError),
    NoSuchEngine {
        name: String,
        known: Vec<String>,
    },
    NoSuchProfile {
        engine: String,
        name: String,
        known: Vec<String>,
    },
    NoSuchNetwork {
        name: String,
        known: Vec<String>,
    },
    BadName {
        name: String,
    },
    NameTaken {
        name: String,
    },
    DefaultProfile,
    BadCouncil {
        name: String,
        cause: String,
    },
    InCouncil {
        engine: String,
        council: String,
    },
    Misfit(Misfit),
}

impl From<FileError> for ConfigError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::NoHome => tr!("config-no-home"),
            Self::NoThread { cause } => tr!("config-no-thread", cause = cause),
            Self::File(error) => error.to_string(),
            Self::Damaged { path, cause } => tr!("config-damaged", path = path.display(), cause = cause),
            Self::Newer { path, version } => tr!("config-newer", path = path.display(), version = version),
            Self::NotAnEngineList { path, cause } => {
                tr!("config-not-a-list", path = path.display(), cause = cause)
            }
            Self::NotAProfile { cause } => tr!("config-not-a-profile", cause = cause),
            Self::NoSuchStyle(error) => error.to_string(),
            Self::NoNetwork(error) => error.to_string(),
            Self::NoSuchEngine { name, known } => {
                tr!("config-no-such-engine", name = name, known = known.join(", "))
            }
            Self::NoSuchProfile { engine, name, known } => {
                tr!("config-no-such-profile", engine = engine, name = name, known = known.join(", "))
            }
            Self::NoSuchNetwork { name, known } => {
                tr!("config-no-such-network", name = name, known = known.join(", "))
            }
            Self::BadName { name } => tr!("config-bad-name", name = name),
            Self::NameTaken { name } => tr!("config-name-taken", name = name),
            Self::DefaultProfile => tr!("config-default-profile"),
            Self::BadCouncil { name, cause } => tr!("config-bad-council", name = name, cause = cause),
            Self::InCouncil { engine, council } => {
                tr!("config-in-council", engine = engine, council = council)
            }
            Self::Misfit(misfit) => misfit.to_string(),
        })
    }
}
