//! What a format cannot hold of a record. It is found by writing the record and reading it back.

use std::collections::BTreeSet;
use std::fmt;

use encoding_rs::SHIFT_JIS;

use super::damage::excerpt;
use super::write::shift_jis;
use super::{Format, Headers, Node, NodeId, Record, Step, read_text, write};
use crate::shogi::Color;
use crate::tr;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Moves,
    IllegalMove,
    Variations,
    Ending,
    /// That the moves are numbered on from those before a diagram.
    Numbering,
    /// The keys of the headers.
    Headers(Vec<String>),
    Comments,
    Bookmarks,
    Evaluations,
    Marks,
    Times,
    Fractions,
    /// Characters that Shift_JIS lacks.
    Characters(String),
}

impl Loss {
    /// Whether it is only that times are cut to whole seconds.
    pub fn is_minor(&self) -> bool {
        *self == Self::Fractions
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Moves => tr!("loss-moves"),
            Self::IllegalMove => tr!("loss-illegal-move"),
            Self::Variations => tr!("loss-variations"),
            Self::Ending => tr!("loss-ending"),
            Self::Numbering => tr!("loss-numbering"),
            Self::Headers(keys) => tr!("loss-headers", keys = excerpt(&keys.join(", "))),
            Self::Comments => tr!("loss-comments"),
            Self::Bookmarks => tr!("loss-bookmarks"),
            Self::Evaluations => tr!("loss-evaluations"),
            Self::Marks => tr!("loss-marks"),
            Self::Times => tr!("loss-times"),
            Self::Fractions => tr!("loss-fractions"),
            Self::Characters(text) => tr!("loss-characters", text = excerpt(text)),
        })
    }
}

fn lost_headers(original: &Headers, copy: &Headers) -> Vec<String> {
    let kept = |key: &str| match Color::ALL.into_iter().find(|&color| original.player_key(color) == key) {
        Some(color) => copy.player(color),
        None => copy.get(key).map(str::trim),
    };
    let is_lost = |&(key, value): &(&str, &str)| kept(key).unwrap_or("") != value.trim();
    original.iter().filter(is_lost).map(|(key, _)| key.to_owned()).collect()
}

/// What `copy` lacks of the notes and the time of `node`.
fn lost_at(node: &Node, copy: Option<&Node>) -> impl Iterator<Item = Loss> {
    let nothing = Default::default();
    let notes = node.notes();
    let kept = copy.map_or(&nothing, Node::notes);
    let time = node.time.unwrap_or_default();
    let kept_time = copy.and_then(|copy| copy.time);
    let is_cut = time.as_millis() != kept_time.unwrap_or_default().as_millis();
    let has_seconds = kept_time.is_some_and(|kept| kept.as_secs() == time.as_secs());
    [
        (notes.comment != kept.comment).then_some(Loss::Comments),
        (notes.bookmark != kept.bookmark).then_some(Loss::Bookmarks),
        (notes.evaluations != kept.evaluations).then_some(Loss::Evaluations),
        (notes.marks != kept.marks).then_some(Loss::Marks),
        is_cut.then_some(if has_seconds { Loss::Fractions } else { Loss::Times }),
    ]
    .into_iter()
    .flatten()
}

fn differences(record: &Record, copy: &Record) -> BTreeSet<Loss> {
    let mut lost = BTreeSet::new();
    let mut pending = vec![(NodeId::ROOT, Some(NodeId::ROOT), true)];
    while let Some((id, twin, is_main)) = pending.pop() {
        let node = &record[id];
        pending.extend(
            node.alternative().map(|other| (other, twin.and_then(|at| copy[at].alternative()), false)),
        );
        let twin = twin.map(|twin| &copy[twin]).filter(|twin| twin.step() == node.step());
        if let Some(next) = node.next() {
            pending.push((next, twin.and_then(Node::next), is_main));
        }
        lost.extend(lost_at(node, twin));
        if twin.is_none() {
            lost.insert(match node.step() {
                _ if !is_main => Loss::Variations,
                Step::Foul(_) => Loss::IllegalMove,
                Step::End(_) => Loss::Ending,
                Step::Start | Step::Move(_) => Loss::Moves,
            });
        }
    }
    if copy.moves_before < record.moves_before {
        lost.insert(Loss::Numbering);
    }
    let keys = lost_headers(&record.headers, &copy.headers);
    if !keys.is_empty() {
        lost.insert(Loss::Headers(keys));
    }
    lost
}

fn outside_shift_jis(text: &str) -> String {
    let survives = |text: &str| SHIFT_JIS.decode_without_bom_handling(&shift_jis(text)).0 == text;
    if survives(text) {
        return String::new();
    }
    let letters: BTreeSet<_> = text.chars().collect();
    letters.into_iter().filter(|letter| !survives(&letter.to_string())).collect()
}

/// What would be missing from `record` after saving it as `format` and opening it again.
pub fn losses(record: &Record, format: Format) -> Vec<Loss> {
    let text = write(record, format);
    let copy = read_text(&text).ok().and_then(|reading| reading.games.into_iter().next());
    let mut lost = differences(record, &copy.unwrap_or_default());
    let letters = format.is_shift_jis().then(|| outside_shift_jis(&text));
    lost.extend(letters.filter(|letters| !letters.is_empty()).map(Loss::Characters));
    lost.into_iter().collect()
}

/// The format nearest to `wanted` that loses nothing of `record`.
pub fn lossless_format(record: &Record, wanted: Format) -> Format {
    let mut formats = vec![wanted, wanted.in_utf8(), Format::Kifu, Format::Csa];
    formats.dedup();
    formats.into_iter().find(|&format| losses(record, format).is_empty()).unwrap_or(Format::EXACT)
}
