//! Carries the scores of a book's leaves back to its root.

use std::cmp::Reverse;
use std::path::Path;

use komadai_core::shogi::Score;

use crate::book::Book;
use crate::entry::{BookPosition, MATE};
use crate::error::BookError;
use crate::format::Format;
use crate::graph::Graph;
use crate::progress::{Progress, Span};
use crate::save::{blame, copy};
use crate::solve::{Values, solve};
use crate::writer::{Size, Writer};

/// Writes `book` to `path`, with each move's score that of best play within the book, and its depth that line's length.
pub fn minimax(book: &Book, path: &Path, progress: Progress) -> Result<Size, BookError> {
    Format::with_scores(path)?;
    let whole = Span::whole(progress);
    let mut writer = Writer::new(path)?;
    let graph = Graph::of(book, &whole.part(0.0, 0.5)).map_err(blame(book, path))?;
    let values = solve(&graph);
    let revise = |entry: &mut BookPosition| rescore(entry, &graph, &values);
    copy(book, &mut writer, Some(&revise), &whole.part(0.5, 0.9)).map_err(blame(book, path))?;
    writer.finish(&whole.part(0.9, 1.0))
}

fn rescore(entry: &mut BookPosition, graph: &Graph, values: &Values) {
    let position = entry.position;
    let mover = position.turn();
    let Some(at) = graph.find(&position).filter(|_| !entry.moves.is_empty()) else { return };
    let Some(best) = values.0[at] else { return };
    let node = &graph.nodes[at];
    let has_best = node.edges.iter().any(|edge| values.of(edge) == Some(best));
    for edge in &node.edges {
        let Some(value) = values.of(edge) else { continue };
        // An engine that took any move with the best score could go round a loop for ever.
        let is_detour = has_best && value.score == best.score && value.depth != best.depth;
        let listed = entry.entry(node.orient(edge.mv, &position));
        listed.score =
            Some(Score::from_cp(mover, (i32::from(value.score) - i32::from(is_detour)).max(-MATE)));
        listed.depth = Some(value.depth.into());
    }
    entry.moves.sort_by_key(|listed| Reverse(listed.centipawns(mover)));
}
