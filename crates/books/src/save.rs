//! Saving, converting and merging, which are all the same: books are read through, and one is written.

use std::collections::HashSet;
use std::path::Path;

use crate::book::{Base, Book};
use crate::entry::BookPosition;
use crate::error::{BookError, Flaw};
use crate::format::Format;
use crate::format::apery::{self, Apery};
use crate::format::sorted::Layout;
use crate::progress::{Progress, Span};
use crate::writer::{Size, Writer};

/// Writes `books` as one, in the format that `path` names. The path may be one of theirs.
pub fn merge(books: &[Book], path: &Path, progress: Progress) -> Result<Size, BookError> {
    let whole = Span::whole(progress);
    let mut writer = Writer::new(path)?;
    for (at, book) in books.iter().enumerate() {
        copy(book, &mut writer, None, &whole.part(0.0, 0.8).nth(at, books.len()))
            .map_err(blame(book, path))?;
    }
    writer.finish(&whole.part(0.8, 1.0))
}

/// Names the file that a flaw is about, while `book` is being written to `path`.
pub(crate) fn blame<'a>(book: &'a Book, path: &'a Path) -> impl Fn(Flaw) -> BookError + 'a {
    |flaw| match flaw {
        Flaw::Unwritable(_) | Flaw::Cancelled => flaw.at(path),
        _ => flaw.at(book.path()),
    }
}

/// Gives `writer` each position of `book`, as `revise` leaves it.
pub(crate) fn copy(
    book: &Book,
    writer: &mut Writer,
    revise: Option<&dyn Fn(&mut BookPosition)>,
    span: &Span,
) -> Result<(), Flaw> {
    if let Base::ShogiGui(states) = &*book.base {
        writer.imprint.get_or_insert_with(|| states.imprint.clone());
    }
    // From one Apery book to another, entries go over without their positions being known.
    let raw = match &*book.base {
        Base::Apery(file) if writer.format == Format::Apery => Some(file),
        _ => None,
    };
    let mut written = HashSet::new();
    let mut write = |mut entry: BookPosition, share| {
        span.tick(share)?;
        if let Some(revise) = revise {
            revise(&mut entry);
        }
        if raw.is_some() {
            written.insert(Apery::key(&entry.position));
        }
        writer.push(entry)
    };
    if raw.is_some() && revise.is_none() {
        book.read_edits(&mut write)?;
    } else {
        book.read_all(&mut write)?;
    }
    let Some(file) = raw else { return Ok(()) };
    apery::read_raw(&file.source, |key, entries, share| {
        span.tick(share)?;
        if written.contains(&key) { Ok(()) } else { writer.push_raw(key, entries) }
    })
}

impl Book {
    /// Writes the book with its edits, and opens what was written. If its own file has been written by another program
    /// since, the edits go into that.
    pub fn save(&self, path: &Path, progress: Progress) -> Result<(Self, Size), BookError> {
        let book = if path == self.path() { self.refreshed()? } else { self.clone() };
        let size = merge(&[book], path, progress)?;
        Ok((Self::open(path)?, size))
    }
}
