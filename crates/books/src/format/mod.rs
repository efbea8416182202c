//! The four formats of books.

pub(crate) mod apery;
pub(crate) mod packed;
pub(crate) mod shogigui;
pub(crate) mod sorted;
pub(crate) mod yaneuraou;
pub(crate) mod ybb;

use std::path::Path;

use komadai_core::tr;

use crate::entry::BookPosition;
use crate::error::{BookError, Flaw};

pub const EXTENSIONS: [&str; 4] = ["db", "ybb", "bin", "sbk"];

/// It is given each position of a book, and the share of the book that has been read.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(BookPosition, f32) -> Result<(), Flaw>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Db,
    Ybb,
    Apery,
    ShogiGui,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Db, Self::Ybb, Self::Apery, Self::ShogiGui];

    /// Two of the formats have no signature, so the file's extension tells which it is.
    pub fn of(path: &Path) -> Result<Self, BookError> {
        let extension = path.extension().unwrap_or_default();
        let format = Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()));
        format.ok_or_else(|| Flaw::UnknownFormat.at(path))
    }

    /// As [`Format::of`], for a book that is to be given scores.
    pub fn with_scores(path: &Path) -> Result<Self, BookError> {
        match Self::of(path)? {
            Self::ShogiGui => Err(Flaw::HoldsNoScores.at(path)),
            format => Ok(format),
        }
    }

    /// What to tell someone who builds the book at `path` from games, if it cannot hold their counts.
    pub fn building_remark(path: &Path) -> Option<String> {
        matches!(Self::of(path), Ok(Self::Ybb)).then(|| tr!("book-holds-no-counts"))
    }

    pub fn extension(self) -> &'static str {
        EXTENSIONS[self as usize]
    }
}
