//! A record as the text or the bytes of a format.

use encoding_rs::{EncoderResult, SHIFT_JIS};

use super::{Format, NodeId, Record, bod, csa, jkf, kif, psn, usen, usi};

/// The text of `record`. SFEN and BOD hold the position at the end of its main line.
pub fn write(record: &Record, format: Format) -> String {
    text(record, format, 6)
}

fn text(record: &Record, format: Format, ki2_moves_per_row: usize) -> String {
    let mut out = String::with_capacity(4096);
    let last_position = || record.position_at(record.end_of_main_line());
    let played = || match record.moves_before {
        0 => 0,
        _ => {
            record.number(record.line_from(NodeId::ROOT).filter_map(|node| record[node].step().mv()).count())
        }
    };
    match format {
        Format::Kif | Format::Kifu | Format::Ki2 | Format::Ki2u => {
            kif::write(&mut out, record, format, ki2_moves_per_row)
        }
        Format::Csa => csa::write(&mut out, record),
        Format::Jkf => jkf::write(&mut out, record),
        Format::Psn => psn::write(&mut out, record),
        Format::Usi => usi::write(&mut out, record),
        Format::Usen => out.extend([&usen::text(record, usen::Branching::FromPrevious), "\n"]),
        Format::Sfen => out.extend([&last_position().sfen(), " ", &(played() + 1).to_string(), "\n"]),
        Format::Bod => bod::write(&mut out, &last_position(), ["先手", "後手"], played()),
    }
    out
}

/// The bytes of a file. KIF and KI2 are in Shift_JIS with Windows's line ends, and the rest in UTF-8.
pub fn encode(record: &Record, format: Format) -> Vec<u8> {
    // cshogi reads only KI2 that has one move to a line.
    let text = text(record, format, 1);
    if format.is_shift_jis() { shift_jis(&with_crlf(&text)) } else { text.into_bytes() }
}

/// It takes half the time of `replace`.
fn with_crlf(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + text.len() / 8);
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
        out.push_str(&text[start..end]);
        out.push('\r');
        start = end;
    }
    out + &text[start..]
}

/// The bytes of a file that holds all of `records`, if `format` can hold that many.
pub fn encode_all(records: &[Record], format: Format) -> Option<Vec<u8>> {
    let separator = format.separator().or((records.len() == 1).then_some(&[]))?;
    Some(records.iter().map(|record| encode(record, format)).collect::<Vec<_>>().join(separator))
}

/// `text` in Shift_JIS, with a stand-in for each character that it lacks.
pub(super) fn shift_jis(mut text: &str) -> Vec<u8> {
    let mut encoder = SHIFT_JIS.new_encoder();
    // No character takes more bytes than in UTF-8.
    let mut bytes = Vec::with_capacity(text.len() + 2);
    loop {
        let (result, read) = encoder.encode_from_utf8_to_vec_without_replacement(text, &mut bytes, false);
        text = &text[read..];
        let stand_in = match result {
            EncoderResult::InputEmpty => return bytes,
            EncoderResult::OutputFull => "",
            EncoderResult::Unmappable('☗') => "▲",
            EncoderResult::Unmappable('☖') => "△",
            EncoderResult::Unmappable('〜') => "～",
            EncoderResult::Unmappable(_) => "?",
        };
        bytes.extend_from_slice(&SHIFT_JIS.encode(stand_in).0);
        bytes.reserve(2);
    }
}
