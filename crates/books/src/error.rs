//! Why a book cannot be read or written.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use komadai_core::tr;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {flaw}", path.display())]
pub struct BookError {
    pub path: PathBuf,
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    Unreadable(String),
    UnknownFormat,
    /// The content is not of the format that this program writes.
    NotABookOf(&'static str),
    Version(String),
    Line {
        number: u64,
        text: String,
    },
    TooLarge {
        most_mb: u64,
    },
    BadPosition(String),
    Unwritable(String),
    HoldsNoScores,
    BeingGrown,
    Cancelled,
}

impl Flaw {
    pub(crate) fn writing(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::Unwritable(komadai_core::files::explain(&error)))
    }

    pub(crate) fn at(self, path: &Path) -> BookError {
        BookError { path: path.to_owned(), flaw: self }
    }
}

impl std::error::Error for Flaw {}

impl From<io::Error> for Flaw {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(komadai_core::files::explain(&error))
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Unreadable(cause) => tr!("book-unreadable", cause = cause),
            Self::UnknownFormat => tr!("book-unknown-format"),
            Self::NotABookOf(program) => tr!("book-not-a-book", program = program),
            Self::Version(version) => tr!("book-version", version = version),
            Self::Line { number, text } => tr!("book-bad-line", number = number, text = text),
            Self::TooLarge { most_mb } => tr!("book-too-large", most = most_mb),
            Self::BadPosition(text) => tr!("book-bad-position", text = text),
            Self::Unwritable(cause) => tr!("book-unwritable", cause = cause),
            Self::HoldsNoScores => tr!("book-holds-no-scores"),
            Self::BeingGrown => tr!("book-being-grown"),
            Self::Cancelled => tr!("book-cancelled"),
        })
    }
}
