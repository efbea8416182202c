//! Why a tournament cannot be read, started or stored.

use std::fmt::Display;
use std::path::Path;

use crate::config::ConfigError;
use crate::tr;

/// A message in the user's language that names the cause and its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(super) String);

impl Error {
    pub(super) fn at(place: impl Display, message: impl Display) -> Self {
        Self(format!("{place}: {message}"))
    }

    pub(super) fn reading<E: Display>(path: &Path) -> impl Fn(E) -> Self + '_ {
        |cause| Self(tr!("config-read", path = path.display(), cause = cause))
    }

    pub(super) fn writing<E: Display>(path: &Path) -> impl Fn(E) -> Self + '_ {
        |cause| Self(tr!("config-write", path = path.display(), cause = cause))
    }
}

impl From<ConfigError> for Error {
    fn from(error: ConfigError) -> Self {
        Self(error.to_string())
    }
}
