//! Turns the bytes of a file or of an engine's output into text, and guesses at mistyped words.
//!
//! ```
//! let (text, encoding) = komadai_core::text::decode(b"\x90\xe6\x8e\xe8\x81\x46\x95\xbd\x8e\xe8");
//! assert_eq!((&*text, encoding.name()), ("先手：平手", "Shift_JIS"));
//! ```

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Guessing costs about 50 ns a byte, so it sees this many, from the first that is not ASCII.
const SAMPLE: usize = 256;

/// Decodes `bytes`, and tells which encoding they were in.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let plain = Encoding::ascii_valid_up_to(bytes);
    // Old Japanese mail is all ASCII, and leaves it by an escape.
    let rest =
        &bytes[if plain < bytes.len() { plain } else { Encoding::iso_2022_jp_ascii_valid_up_to(bytes) }..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    // Never the last piece: a file cut off in the middle of a character is still in its encoding.
    detector.feed(&rest[..rest.len().min(SAMPLE)], false);
    let (text, encoding, _) = detector.guess(Some(b"jp"), Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

/// `text` with a space for each control character, so that it can neither steer a terminal nor start a
/// second command.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The ASCII character that `letter` is a wide or typographic form of.
#[inline]
pub fn half_width(letter: char) -> char {
    match letter {
        '！'..='～' => char::from_u32(letter as u32 - 0xfee0).unwrap_or(letter),
        // What word processors and Japanese input make of a hyphen.
        '‐'..='―' | '−' | 'ー' => '-',
        _ => letter,
    }
}

/// One line of a program's output as text that is safe to show.
pub fn printable(line: &[u8]) -> String {
    one_line(&decode(line).0)
}

/// The one of `known` that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(100).collect();
    let likeness = |known: &str| {
        let known = known.to_lowercase();
        strsim::jaro_winkler(&word, &known).midpoint(strsim::normalized_damerau_levenshtein(&word, &known))
    };
    let likeliest =
        known.into_iter().map(|known| (likeness(known), known)).max_by(|a, b| a.0.total_cmp(&b.0));
    likeliest.filter(|&(likeness, _)| likeness > 0.55).map(|(_, known)| known)
}

/// What to write in place of `word`.
pub fn suggestion(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(nearest) => crate::tr!("did-you-mean", nearest = nearest),
        None => crate::tr!("one-of", known = known.join(", ")),
    }
}
