//! What readers pass over, and a file that is written again must not lose: the lines that begin with `#`, and the
//! fields that other programs add to JKF.

use super::lines::Lines;
use super::write::shift_jis;
use super::{Format, jkf, kif, read};
use crate::text;

/// The asides of a file, each with whether it stands above the moves.
fn asides(text: &str) -> Vec<(&str, bool)> {
    let mut found = Vec::new();
    let mut is_above = true;
    for (_, line) in Lines::new(text) {
        if kif::is_aside(line) {
            found.push((line, is_above));
        } else if is_above && (line.starts_with("手数--") || kif::is_moves(line)) {
            is_above = false;
        }
    }
    found
}

/// The file `new` with the asides of the `old` one that it replaces, unless its `format` cannot take them.
pub fn with_asides(new: &[u8], format: Format, old: &[u8]) -> Option<Vec<u8>> {
    if new != old && jkf::has_foreign_fields(old) {
        return None;
    }
    if new == old || !old.contains(&b'#') {
        return Some(new.to_vec());
    }
    let (old, _) = text::decode(old);
    let asides = asides(&old);
    if asides.is_empty() {
        return Some(new.to_vec());
    }
    let encode = |above: bool| {
        let line_end = if format.is_shift_jis() { "\r\n" } else { "\n" };
        let text: String =
            asides.iter().filter(|aside| aside.1 == above).flat_map(|aside| [aside.0, line_end]).collect();
        if format.is_shift_jis() { shift_jis(&text) } else { text.into_bytes() }
    };
    // The line that names the encoding stays the first.
    let first_line =
        new.split_inclusive(|&byte| byte == b'\n').next().filter(|line| line.starts_with(b"#KI"));
    let (head, body) = new.split_at(first_line.map_or(0, <[u8]>::len));
    let bytes = [head, &encode(true), body, &encode(false)].concat();
    let is_kif = matches!(format, Format::Kif | Format::Kifu | Format::Ki2 | Format::Ki2u);
    let (text, _) = text::decode(&bytes);
    let has_all = self::asides(&text).iter().map(|aside| aside.0).eq(asides.iter().map(|aside| aside.0));
    let is_sound = is_kif && has_all && read(&bytes).ok()?.games == read(new).ok()?.games;
    is_sound.then_some(bytes)
}
