//! A game with everything worked out that storing it needs, so that any thread can do that work.

use komadai_core::record::Record;
use komadai_core::review::{ReviewSummary, VerdictScale, is_reviewed};
use komadai_core::text::half_width;

use super::index::Visit;
use super::packed::{Line, pack_rest, to_bytes};
use crate::digest::digest;
use crate::facts::MoveFacts;
use crate::summary::Summary;

pub(crate) struct Prepared {
    pub(super) summary: Summary,
    pub(super) line: Line,
    pub(super) packed_summary: Vec<u8>,
    pub(super) packed_line: Vec<u8>,
    pub(super) rest: Vec<u8>,
    pub(super) comments: String,
    pub(super) facts: Option<Vec<u8>>,
    /// With no game's id yet.
    pub(super) visits: Vec<Visit>,
    pub(super) likeness: Likeness,
}

/// The hashes by which a game is found when it comes again.
pub(super) struct Likeness {
    /// Of the whole record. It is kept however the game is edited, so that its source never comes back.
    pub exact: i64,
    pub moves: i64,
    /// Of the players and the time, which an unfinished copy has too.
    pub meeting: Option<i64>,
}

impl Likeness {
    pub fn meeting_of(game: &Summary) -> Option<i64> {
        let began = game.began.filter(|began| began.has_time())?;
        let players = (game.players.black.key(), game.players.white.key());
        Some(digest(&[b"meeting", &to_bytes(&(began, players))]))
    }

    /// Those that an edit may change.
    pub fn of_content(&self) -> impl Iterator<Item = i64> + use<> {
        [Some(self.moves), self.meeting].into_iter().flatten()
    }
}

impl Prepared {
    pub fn new(record: &Record) -> Self {
        let review = is_reviewed(record).then(|| ReviewSummary::of(record, &VerdictScale::default()));
        let summary = Summary::of(record, review.as_ref());
        let line = Line::of(record);
        let packed_line = to_bytes(&line);
        let rest = pack_rest(record, &line);
        let mut comments = String::new();
        for notes in record.walk().map(|node| record[node].notes()).filter(|notes| !notes.comment.is_empty())
        {
            comments.extend([&Self::fold(&notes.comment), "\n"]);
        }
        Self {
            likeness: Likeness {
                exact: digest(&[&packed_line, &rest]),
                moves: digest(&[&packed_line]),
                meeting: Likeness::meeting_of(&summary),
            },
            packed_summary: to_bytes(&summary),
            facts: review.map(|review| to_bytes(&MoveFacts::all(record, &review))),
            visits: Visit::all(&line),
            summary,
            line,
            packed_line,
            rest,
            comments,
        }
    }

    /// `text` as it is searched: neither case nor width matters.
    pub fn fold(text: &str) -> String {
        if text.is_ascii() {
            return text.to_ascii_lowercase();
        }
        text.chars().map(half_width).flat_map(char::to_lowercase).collect()
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        512 + self.rest.len() + self.comments.len() + self.visits.len() * (size_of::<Visit>() + 4)
    }
}
