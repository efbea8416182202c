//! The moves that a comment speaks of.
//!
//! A move is tried as the next of the line being told, as a reply on the board, and in the place of the move that
//! led there. One that is legal in none of these stays text.

use std::ops::Range;

use super::{Document, NodeId, Step};
use crate::shogi::notation::Written;
use crate::shogi::{Move, Position, Square};

/// The moves in a longer comment stay text from here on.
const MOST_BYTES: usize = 20_000;
const MOST_MENTIONS: usize = 400;

/// After a full stop, these say that the line goes on.
const GOING_ON: [&str; 4] = ["以下", "続いて", "そこで", "Then"];

/// One move in a comment, with the line that leads to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// Its bytes in the comment.
    pub range: Range<usize>,
    pub from: NodeId,
    /// The last is the one that is written.
    pub moves: Vec<Move>,
    pub after: Position,
}

#[derive(Clone)]
struct Line {
    from: NodeId,
    moves: Vec<Move>,
    position: Position,
    previous: Option<Square>,
}

impl Line {
    fn at(document: &Document, from: NodeId) -> Self {
        let previous = document.last_move_at(from).map(Move::to);
        Self { from, moves: Vec::new(), position: document.position_at(from), previous }
    }

    fn followed_by(&self, written: &Written) -> Option<Self> {
        let mv = written.resolve(&self.position, self.previous).ok()?;
        let position = self.position.checked(mv).ok()?;
        let moves = self.moves.iter().copied().chain([mv]).collect();
        Some(Self { from: self.from, moves, position, previous: Some(mv.to()) })
    }
}

fn is_bare(gap: &str) -> bool {
    gap.chars().all(|letter| letter != '\n' && (letter.is_whitespace() || ",、，・→!?！？".contains(letter)))
}

fn begins_anew(gap: &str) -> bool {
    gap.contains(['\n', '。', '.']) && !GOING_ON.iter().any(|word| gap.contains(word))
}

/// Each written move in `text`, with its place.
fn written_moves(text: &str) -> impl Iterator<Item = (Range<usize>, Written)> {
    let mut at = 0;
    let mut is_in_word = false;
    std::iter::from_fn(move || {
        while let Some(letter) = text[at..].chars().next().filter(|_| at < MOST_BYTES) {
            let start = at;
            let may_begin = !(letter.is_whitespace() || is_in_word && letter.is_ascii_alphanumeric());
            if may_begin && let Some((written, rest)) = Written::scan(&text[at..]) {
                at = text.len() - rest.len();
                is_in_word = false;
                return Some((start..start + text[start..at].trim_end().len(), written));
            }
            is_in_word = letter.is_ascii_alphanumeric();
            at += letter.len_utf8();
        }
        None
    })
}

impl Document {
    /// The moves in the comment at the cursor.
    pub fn mentions(&self) -> Vec<Mention> {
        let record = self.record();
        let text = &record[self.cursor()].notes().comment;
        if text.is_empty() {
            return Vec::new();
        }
        let node = self.playable_node();
        let before = record[node].parent().filter(|_| matches!(record[node].step(), Step::Move(_)));
        let starts: Vec<_> = [node].into_iter().chain(before).map(|from| Line::at(self, from)).collect();

        let mut mentions = Vec::new();
        // The line being told, as it stood before each of its moves and after the last.
        let mut told: Vec<Line> = Vec::new();
        let mut end = None;
        for (range, written) in written_moves(text).take(MOST_MENTIONS) {
            let gap = end.replace(range.end).map_or("\n", |end| &text[end..range.start]);
            let within = |length: usize| {
                let next = told.get(length.checked_sub(1)?)?.followed_by(&written)?;
                Some((length, None, next))
            };
            let anew = || {
                starts.iter().find_map(|start| Some((0, Some(start.clone()), start.followed_by(&written)?)))
            };
            let going_on = || within(told.len());
            let instead = || within(told.len().saturating_sub(1));
            let found = if is_bare(gap) {
                // A list of candidates looks like a line. After a move that was not understood, nothing is.
                going_on().or_else(instead)
            } else if begins_anew(gap) {
                anew().or_else(going_on).or_else(instead)
            } else {
                going_on().or_else(instead).or_else(anew)
            };
            let Some((kept, start, line)) = found else {
                told.clear();
                continue;
            };
            mentions.push(Mention {
                range,
                from: line.from,
                moves: line.moves.clone(),
                after: line.position,
            });
            told.truncate(kept);
            told.extend(start);
            told.push(line);
        }
        mentions
    }
}
