//! What a format cannot hold of a book.

use std::collections::BTreeMap;

use komadai_core::shogi::Score;
use komadai_core::tr;

use crate::book::Book;
use crate::entry::BookPosition;
use crate::error::BookError;
use crate::format::{Format, ybb};
use crate::progress::{Progress, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Unreached,
    Impossible,
    Scores,
    Depths,
    Counts,
    LargeCounts,
    Replies,
    Marks,
    MoveComments,
    Comments,
    Plies,
    Statistics,
}

/// How often each would happen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses(pub BTreeMap<Loss, u64>);

impl Loss {
    fn label(self) -> String {
        match self {
            Self::Unreached => tr!("book-loss-unreached"),
            Self::Impossible => tr!("book-loss-impossible"),
            Self::Scores => tr!("book-loss-scores"),
            Self::Depths => tr!("book-loss-depths"),
            Self::Counts => tr!("book-loss-counts"),
            Self::LargeCounts => tr!("book-loss-large-counts"),
            Self::Replies => tr!("book-loss-replies"),
            Self::Marks => tr!("book-loss-marks"),
            Self::MoveComments => tr!("book-loss-move-comments"),
            Self::Comments => tr!("book-loss-comments"),
            Self::Plies => tr!("book-loss-plies"),
            Self::Statistics => tr!("book-loss-statistics"),
        }
    }
}

impl Losses {
    pub fn lines(&self) -> Vec<String> {
        self.0.iter().map(|(loss, times)| tr!("book-loss", what = loss.label(), times = times)).collect()
    }

    fn note(&mut self, loss: Loss, happens: bool) {
        if happens {
            *self.0.entry(loss).or_default() += 1;
        }
    }

    /// The binary formats write 0 for what is missing, so a 0 is no loss.
    fn count(&mut self, entry: &BookPosition, format: Format, has_own_plies: bool) {
        use Format::{Apery, Db, ShogiGui, Ybb};
        let holds_comment = format == ShogiGui || format == Db && !entry.moves.is_empty();
        let holds_ply = matches!(format, Db | Ybb);
        self.note(Loss::Impossible, format == Ybb && ybb::key(&entry.position).is_none());
        self.note(Loss::Comments, !holds_comment && !entry.comment.is_empty());
        self.note(Loss::Plies, has_own_plies && !holds_ply && entry.ply > Some(1));
        self.note(Loss::Statistics, format != ShogiGui && entry.statistics.is_some());
        let most = match format {
            Apery => u16::MAX.into(),
            ShogiGui => i32::MAX as u64,
            Db | Ybb => u64::MAX,
        };
        for listed in &entry.moves {
            self.note(
                Loss::Scores,
                format == ShogiGui && listed.score.is_some_and(|score| score != Score::Cp(0)),
            );
            self.note(Loss::Depths, matches!(format, Apery | ShogiGui) && listed.depth > Some(0));
            self.note(Loss::Counts, format == Ybb && listed.count > Some(0));
            self.note(Loss::LargeCounts, listed.count > Some(most));
            self.note(Loss::Replies, format != Db && listed.reply.is_some());
            self.note(Loss::Marks, format != ShogiGui && listed.mark.is_some());
            self.note(Loss::MoveComments, format != Db && !listed.comment.is_empty());
        }
    }
}

/// Of a book that is in `format` already, only the edits are read.
pub fn losses(books: &[Book], format: Format, progress: Progress) -> Result<Losses, BookError> {
    let mut losses = Losses::default();
    for (at, book) in books.iter().enumerate() {
        let span = Span::whole(progress).nth(at, books.len());
        let has_own_plies = matches!(book.format(), Some(Format::Db | Format::Ybb));
        let mut count = |entry: BookPosition, share| {
            losses.count(&entry, format, has_own_plies);
            span.tick(share)
        };
        let read = if book.format() == Some(format) {
            book.read_edits(&mut count).map(|()| 0)
        } else {
            book.read_all(&mut count)
        };
        let unreached = read.map_err(|flaw| flaw.at(book.path()))?;
        if unreached > 0 {
            *losses.0.entry(Loss::Unreached).or_default() += unreached;
        }
    }
    Ok(losses)
}
