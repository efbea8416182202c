//! Why a tournament cannot be read, started or stored.

use std::any::Any;
use std::fmt::Display;
use std::path::Path;

use komadai_core::files::{FileError, explain};
use komadai_runtime::config::ConfigError;
use tokio::task::spawn_blocking;

/// A message in the user's language that names the cause and its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

impl Error {
    pub(crate) fn at(place: impl Display, message: impl Display) -> Self {
        Self(format!("{place}: {message}"))
    }

    pub(crate) fn reading<E: Display + Any>(path: &Path) -> impl Fn(E) -> Self + '_ {
        |cause| Self(FileError::Read { path: path.to_owned(), cause: in_words(&cause) }.to_string())
    }

    pub(crate) fn writing<E: Display + Any>(path: &Path) -> impl Fn(E) -> Self + '_ {
        |cause| Self(FileError::Write { path: path.to_owned(), cause: in_words(&cause) }.to_string())
    }
}

fn in_words(cause: &(impl Display + Any)) -> String {
    (cause as &dyn Any).downcast_ref().map_or_else(|| cause.to_string(), explain)
}

impl From<ConfigError> for Error {
    fn from(error: ConfigError) -> Self {
        Self(error.to_string())
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self(error.to_string())
    }
}

/// Runs `job` off the thread that the games share. A panic in it is an error.
pub async fn on_thread<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<T, Error> {
    spawn_blocking(job).await.map_err(|panic| Error(panic.to_string()))
}
