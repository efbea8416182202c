//! Why a network was not installed.

use crate::config::ConfigError;
use crate::fetch::{ArchiveError, DownloadError};
use crate::files::FileError;
use crate::search::nnue::NetworkError;
use crate::tr;

/// Whatever it is, the installed networks and the one in use are as they were.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InstallError {
    #[error("{}", tr!("networks-cancelled"))]
    Cancelled,
    /// The network or its server is at fault, so another may do.
    #[error("{0}")]
    Network(String),
    /// This computer or the request is.
    #[error("{0}")]
    Local(String),
}

impl InstallError {
    pub(super) fn of_download(error: DownloadError, host: &str) -> Self {
        match error {
            DownloadError::Cancelled => Self::Cancelled,
            DownloadError::Write(_) => Self::Local(tr!("networks-not-stored", cause = error)),
            _ => Self::Network(tr!("networks-not-downloaded", host = host, cause = error)),
        }
    }
}

impl From<ArchiveError> for InstallError {
    fn from(error: ArchiveError) -> Self {
        match error {
            ArchiveError::Cancelled => Self::Cancelled,
            ArchiveError::File(error) => error.into(),
            _ => Self::Network(error.to_string()),
        }
    }
}

impl From<NetworkError> for InstallError {
    fn from(error: NetworkError) -> Self {
        Self::Network(error.cause())
    }
}

impl From<FileError> for InstallError {
    fn from(error: FileError) -> Self {
        Self::Local(match error {
            // Its path is that of a scratch file.
            FileError::Write { cause, .. } => tr!("networks-not-stored", cause = cause),
            _ => error.to_string(),
        })
    }
}

impl From<ConfigError> for InstallError {
    fn from(error: ConfigError) -> Self {
        Self::Local(error.to_string())
    }
}
