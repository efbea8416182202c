//! CSA, versions 1 to 3.0.

mod read;
mod verdict;
mod write;

pub use read::{owns, read};
pub use write::write;

use super::Headers;

/// CSA's keys, with those of KIF. The two time controls differ in the form of their value.
const KEYS: [(&str, &str); 12] = [
    ("EVENT", Headers::EVENT),
    ("SITE", "場所"),
    ("START_TIME", Headers::STARTED),
    ("END_TIME", Headers::ENDED),
    ("OPENING", "戦型"),
    ("TIME_LIMIT", Headers::TIME_CONTROL),
    ("TIME", Headers::TIME_CONTROL),
    ("TIME+", "先手持ち時間"),
    ("TIME-", "後手持ち時間"),
    ("MAX_MOVES", "最大手数"),
    ("JISHOGI", "持将棋"),
    ("NOTE", "備考"),
];

/// A header that CSA has no key for stands in a comment that begins so.
const OTHER_HEADER: &str = "'$";

/// As does an ending that it has no code for.
const OTHER_ENDING: &str = "'%";

/// Follows a code that stands in for this ending, because other programs take the right winner from it.
const EXACT_ENDING: &str = "'ending:";

/// An illegal move stands in a comment that begins so. `%ILLEGAL_MOVE` then blames the side that played it.
const ILLEGAL_MOVE: &str = "'illegal:";
