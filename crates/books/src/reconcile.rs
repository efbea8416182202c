//! Joining an edit of a position with what another writer has done to the same position.

use crate::entry::{BookMove, BookPosition};

/// Where both have changed a value, the edit wins.
fn pick<T: PartialEq>(was: T, edited: T, now: T) -> T {
    if edited == was { now } else { edited }
}

fn one_move(was: &BookMove, edited: &BookMove, now: &BookMove) -> BookMove {
    // A score means nothing with another search's depth.
    let search = |listed: &BookMove| (listed.score, listed.depth, listed.reply);
    let (score, depth, reply) = pick(search(was), search(edited), search(now));
    BookMove {
        score,
        depth,
        reply,
        count: pick(was.count, edited.count, now.count),
        mark: pick(was.mark, edited.mark, now.mark),
        comment: pick(&was.comment, &edited.comment, &now.comment).clone(),
        ..BookMove::new(edited.mv)
    }
}

/// Makes the changes that led from `was` to `edited` in `now`.
pub(crate) fn position(was: &BookPosition, edited: &BookPosition, now: &BookPosition) -> BookPosition {
    let order = |entry: &BookPosition| -> Vec<_> {
        entry
            .moves
            .iter()
            .map(|listed| listed.mv)
            .filter(|&mv| was.find(mv).and(edited.find(mv)).is_some())
            .collect()
    };
    let (first, second) = if order(edited) == order(was) { (now, edited) } else { (edited, now) };
    let others = second.moves.iter().filter(|listed| first.find(listed.mv).is_none());
    let moves = first.moves.iter().chain(others).filter_map(|&BookMove { mv, .. }| {
        match (was.find(mv), edited.find(mv), now.find(mv)) {
            (was, Some(edited), Some(now)) => Some(one_move(was.unwrap_or(&BookMove::new(mv)), edited, now)),
            (was, edited, now) => pick(was, edited, now).cloned(),
        }
    });
    BookPosition {
        position: edited.position,
        ply: pick(was.ply, edited.ply, now.ply),
        comment: pick(&was.comment, &edited.comment, &now.comment).clone(),
        moves: moves.collect(),
        statistics: pick(&was.statistics, &edited.statistics, &now.statistics).clone(),
    }
}
