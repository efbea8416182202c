//! Turns the bytes of a file or of an engine's output into text.
//!
//! ```
//! let (text, encoding) = komadai::text::decode(b"\x90\xe6\x8e\xe8\x81\x46\x95\xbd\x8e\xe8");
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

/// One line of a program's output as text that is safe to show.
pub fn printable(line: &[u8]) -> String {
    one_line(&decode(line).0)
}
