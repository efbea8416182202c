//! Whether a move's verdict needs a longer search.

use super::{MoveReview, Verdict};

/// A first look underrates some faults, so this share of the least loss with a verdict is suspect.
const SUSPECT_SHARE: f64 = 0.7;
/// A second look may be out by this many points of win rate.
const MARGIN: f64 = 3.0;

/// Whether the score moved in a way that no fault of the player explains: the engine has changed its mind.
fn is_unstable(review: &MoveReview) -> bool {
    let fall = review.scale.fall(review.before, review.after, review.color);
    (fall - review.loss).abs() >= review.scale.threshold(Verdict::Dubious)
}

/// `pass` is that of the shorter of the two searches on which `review` rests.
pub(super) fn is_in_doubt(review: &MoveReview, pass: usize) -> bool {
    let threshold = |verdict| review.scale.threshold(verdict);
    let is_borderline = match pass {
        0 => review.is_fault() || review.loss > SUSPECT_SHARE * threshold(Verdict::Inaccuracy),
        // Players take a dubious move to heart, and an inaccuracy much less.
        _ => review.loss > 0.0 && (review.loss - threshold(Verdict::Dubious)).abs() < MARGIN,
    };
    is_borderline || is_unstable(review)
}
