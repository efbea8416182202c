//! Reads a record in any format. The content decides which.

use std::borrow::Cow;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8};

use super::builder::Games;
use super::lines::{Lines, line_at_end};
use super::{Cause, Damage, Format, MAX_BYTES, ReadError, Record, csa, jkf, kif, psn, usi};
use crate::text;

/// What a file holds.
#[derive(Clone, Debug)]
pub struct Reading {
    /// At least one.
    pub games: Vec<Record>,
    pub format: Format,
    pub encoding: &'static Encoding,
    /// If there is any, `games` has only what could be read, and must not be saved over the file unasked.
    pub damage: Vec<Damage>,
}

pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    let (text, encoding) = text::decode(bytes);
    let mut reading = parse(&text, encoding)?;
    // Text that was sound UTF-8 is borrowed, and any replacement character in it is the author's.
    if let Cow::Owned(text) = &text
        && let Some(at) = text.find(char::REPLACEMENT_CHARACTER)
        && let line = line_at_end(&text[..at])
        && reading.damage.iter().all(|damage| damage.line != line)
    {
        reading.damage.push(Damage { game: 0, line, in_variation: false, cause: Cause::Bytes });
    }
    Ok(reading)
}

pub fn read_text(text: &str) -> Result<Reading, ReadError> {
    if text.len() > MAX_BYTES { Err(ReadError::TooLarge) } else { parse(text, UTF_8) }
}

type Reader = fn(&str, &mut Games) -> Result<Format, ReadError>;

type Sign = fn(&str) -> bool;

/// The lines that tell a format, the surest first: a header or a title may quote a position or a move.
const SIGNS: [&[(Sign, Reader)]; 3] = [
    &[
        (jkf::begins_at, jkf::read),
        (csa::owns, csa::read),
        (psn::owns, psn::read),
        (kif::is_heading, kif::read),
    ],
    &[(usi::owns, usi::read), (kif::is_moves, kif::read)],
    &[(kif::has_moves, kif::read)],
];

fn detect(text: &str) -> Option<Reader> {
    // No record has so long a preamble, and a large file of another kind is refused quickly.
    let lines = || Lines::new(text).take(20_000).map(|(_, line)| &line[..line.floor_char_boundary(1000)]);
    let told = |signs: &[(Sign, Reader)]| {
        lines().find_map(|line| signs.iter().find(|(sign, _)| sign(line)).copied())
    };
    SIGNS.into_iter().find_map(told).map(|(_, reader)| reader)
}

fn parse(text: &str, encoding: &'static Encoding) -> Result<Reading, ReadError> {
    Lines::new(text).next().ok_or(ReadError::Empty)?;
    let linked = usi::in_link(text);
    let text = linked.as_deref().unwrap_or(text);
    let reader = detect(text).ok_or(ReadError::NotARecord)?;
    let mut games = Games::default();
    let format = reader(text, &mut games)?;
    if games.records.is_empty() {
        return Err(games.damage.into_iter().next().map_or(ReadError::NotARecord, ReadError::Start));
    }
    let format = if encoding == SHIFT_JIS { format } else { format.in_utf8() };
    Ok(Reading { games: games.records, format, encoding, damage: games.damage })
}
