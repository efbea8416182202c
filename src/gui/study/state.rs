//! What a tab is being studied with: a review, a search for mate, or its mistakes as puzzles.

use std::path::PathBuf;

use super::mate_search::MateSearch;
use super::training::Training;
use crate::gui::record::OpenRecord;
use crate::record::{Document, NodeId, Revision};
use crate::review::{MoveReview, ReviewSummary, VerdictScale};
use crate::service::Review;
use crate::shogi::{ByColor, Color, Score};

#[derive(Default)]
pub struct Study {
    pub review: Option<Review>,
    /// The record as the last review found it.
    pub before_review: Revision,
    /// The games of a folder's review, as they are finished.
    pub folder: Option<Vec<ReviewedGame>>,
    pub(super) summary: Option<KeptSummary>,
    pub mate: Option<MateSearch>,
    pub training: Option<Training>,
}

/// The record's review, with what it was worked out from.
pub struct KeptSummary {
    pub revision: Revision,
    pub scale: VerdictScale,
    pub summary: ReviewSummary,
}

/// A record that is opened to be studied. As an action, it opens in a tab.
pub struct StudyTab {
    pub record: OpenRecord,
    pub study: Study,
}

impl Study {
    /// The summary, if the record has been reviewed.
    pub fn summary(&self) -> Option<&ReviewSummary> {
        self.summary.as_ref().map(|kept| &kept.summary).filter(|summary| !summary.moves.is_empty())
    }

    /// The score that wins 73% of games, for the scores that the record holds.
    pub fn scale(&self) -> f64 {
        self.summary().and_then(ReviewSummary::centipawns).unwrap_or(Score::WIN_RATE_SCALE)
    }

    /// The move that follows the position on the board, if the review faults it.
    pub fn mistake_ahead(&self, document: &Document) -> Option<&MoveReview> {
        let &(next, _) = document.line().get(document.ply() + 1)?;
        self.summary()?.at(next).filter(|review| review.is_mistake())
    }

    /// Of one side, or of either.
    pub fn has_mistakes(&self, side: Option<Color>) -> bool {
        let mut moves = self.summary().into_iter().flat_map(|summary| &summary.moves);
        moves.any(|review| review.is_mistake() && side.is_none_or(|side| review.color == side))
    }
}

/// Where a move is best looked at: a mistake from the position before it, where the better move can be seen too.
pub(super) fn viewpoint(document: &Document, review: &MoveReview) -> NodeId {
    document.record()[review.node].parent().filter(|_| review.is_mistake()).unwrap_or(review.node)
}

pub struct ReviewedGame {
    pub path: PathBuf,
    pub accuracy: ByColor<Option<f64>>,
}
