//! Finds fields of a JKF file that Komadai does not read.

use crate::text;

const KNOWN: [&str; 39] = [
    "header",
    "initial",
    "moves",
    "komadai",
    "movesBefore",
    "preset",
    "data",
    "board",
    "hands",
    "kind",
    "color",
    "move",
    "from",
    "to",
    "x",
    "y",
    "piece",
    "same",
    "promote",
    "capture",
    "relative",
    "special",
    "comments",
    "bookmark",
    "forks",
    "time",
    "now",
    "total",
    "h",
    "m",
    "s",
    "ns",
    "FU",
    "KY",
    "KE",
    "GI",
    "KI",
    "KA",
    "HI",
];

/// It scans the text, since forks nest deeper than a JSON parser goes.
pub fn has_foreign_fields(file: &[u8]) -> bool {
    let (text, _) = text::decode(&file[..file.len().min(100)]);
    if !text.trim_start().starts_with('{') {
        return false;
    }
    let (text, _) = text::decode(file);
    let mut rest = &*text;
    let mut is_in_header = false;
    while let Some(start) = rest.find('"') {
        is_in_header &= !rest[..start].contains('}');
        let mut strings = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<String>();
        let Some(Ok(string)) = strings.next() else { return true };
        rest = rest[start + strings.byte_offset()..].trim_start();
        if rest.starts_with(':') && !is_in_header {
            if !KNOWN.contains(&&*string) {
                return true;
            }
            is_in_header = string == "header";
        }
    }
    false
}
