//! The names of headers, in the user's language.

use crate::record::Headers;
use crate::tr;

/// KIF's keys, with those of their names. The first six are always offered.
pub const KNOWN_HEADERS: [(&str, &str); 22] = [
    (Headers::EVENT, "header-event"),
    (Headers::STARTED, "header-started"),
    (Headers::ENDED, "header-ended"),
    (Headers::TIME_CONTROL, "header-time-control"),
    ("場所", "header-site"),
    ("戦型", "header-opening"),
    ("先手", "side-black"),
    ("後手", "side-white"),
    ("下手", "header-shitate"),
    ("上手", "header-uwate"),
    ("手合割", "header-handicap"),
    ("対局日", "header-date"),
    ("表題", "header-title"),
    ("秒読み", "header-byoyomi"),
    ("消費時間", "header-time-used"),
    ("掲載", "header-published"),
    ("備考", "header-note"),
    ("作品名", "header-problem"),
    ("作者", "header-author"),
    ("発表誌", "header-magazine"),
    ("出典", "header-source"),
    ("手数", "header-length"),
];

pub fn header_name(key: &str) -> String {
    KNOWN_HEADERS.iter().find(|&&(known, _)| known == key).map_or(key.to_owned(), |&(_, name)| tr!(name))
}
